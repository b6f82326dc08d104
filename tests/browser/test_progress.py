"""The progress page, its file, and the way back to where the learner left off."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.phone import hosting
from devices import choose_file, export, press, stored
from support import Course

# Learners hold work in these formats. Add a sample for each new version, and never edit an old one.
SAMPLES = Path(__file__).parent / "samples"
FILE = json.loads((SAMPLES / "progress-v1.json").read_text())
STORAGE = json.loads((SAMPLES / "storage-v1.json").read_text())

HEAD = "---\nobjectives: [Learn.]\n---\n# "
PIECES = [
    '{{ predict("guess", "Which way?", option("up", "Up"), option("down", "Down")) }}',
    '{{ answer("sum", number("2 + 2?", 4)) }}',
    '{% call(n) check("doubles", [3, 4, 5], draw=1, need=1) %}{{ number("Twice " ~ n, 2 * n) }}{% endcall %}',
    '{{ takeaway("line", "It falls.") }}',
]
PAGES = {
    "index": '# Home\n\n{{ listing("continue") }}',
    "a": HEAD + "First\n\n" + "\n\n".join(PIECES),
    "b": HEAD + "Second\n\n" + "Words.\n\n" * 60 + '{{ note("plan", "Your plan") }}\n\n{{ note("more", "More") }}',
    "clinic/index": "# Clinic",
    "clinic/atlas": "# Atlas\n\n## Zero start\n\n## Rate too high",
    "progress": '# Progress\n\n{{ listing("progress") }}\n\n{{ listing("transfer") }}',
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("progress"))
    course.build(**PAGES)
    return course.site


@pytest.fixture
def host(built):
    with hosting(course=built) as host:
        yield host


@pytest.fixture
def learner(host, phone):
    """On the progress page, with the sample's work stored."""
    page = phone(host.url("progress/"))
    page.evaluate("(items) => Object.assign(localStorage, items)", STORAGE)
    page.reload()
    return page


def shows_the_sample(page):
    expect(page.locator("[data-total]")).to_have_text(["1", "1", "2"])
    expect(page.locator(".ctc-course li span")).to_have_text(["✓ Done · check: 1 of 1 right", "Not started"])
    expect(page.locator("tbody :is(th, td)")).to_have_text(["Rate too high", "1 of 2", "Zero start", "1 of 1"])
    expect(page.locator(".ctc-takeaways p")).to_have_text(["Loss <b>falls</b>."])


def write_takeaway(page, host, text):
    page.goto(host.url("a/"))
    page.locator("textarea").fill(text)
    page.goto(host.url("progress/"))


def test_stored_work_of_version_1_shows_and_exports_as_the_sample_file(learner):
    shows_the_sample(learner)
    exported = export(learner)
    assert exported.keys() == FILE.keys()
    assert exported["work"] == FILE["work"]
    assert learner.context.cookies() == []


def test_a_file_of_version_1_puts_all_its_work_back(host, phone):
    page = phone(host.url("progress/"))
    expect(choose_file(page, FILE)).to_contain_text("Imported")
    shows_the_sample(page)
    assert stored(page) == STORAGE
    expect(choose_file(page, FILE)).to_contain_text("already here")
    page.goto(host.url("a/"))
    expect(page.get_by_label("Down")).to_be_checked()
    expect(page.locator("ctc-answer")).to_contain_text("2 attempts")
    expect(page.get_by_label("Twice 3")).to_have_value("6")


def test_two_edits_of_one_takeaway_both_survive_and_can_change_places(host, phone):
    first, second = phone(), phone()
    write_takeaway(first, host, "On the phone.")
    write_takeaway(second, host, "On the laptop.")
    file = export(first)
    expect(choose_file(second, file)).to_contain_text("both versions")
    expect(second.locator(".ctc-takeaways p")).to_have_text(["On the laptop.", "On the phone."])
    write_takeaway(second, host, "Edited again.")
    press(second, "Use this one")
    expect(choose_file(second, file)).not_to_be_empty()
    expect(second.locator(".ctc-takeaways p")).to_have_text(["On the phone.", "Edited again."])


def test_a_check_tried_on_both_devices_keeps_its_tally_and_goes_on(host, phone):
    page = phone(host.url("a/"))
    press(page, "Start the check")
    page.get_by_label("Twice").fill("1")
    page.locator("ctc-check").get_by_role("button", name="Check", exact=True).click()
    page.goto(host.url("progress/"))
    expect(choose_file(page, FILE)).to_contain_text("Imported")
    expect(page.locator(".ctc-course li").first).to_contain_text("Done · check: 1 of 2 right")
    page.goto(host.url("a/"))
    press(page, "Start the check")
    expect(page.get_by_label("Twice")).to_be_editable()


def with_entry(**entry):
    return FILE | {"work": {"new": [{"at": 1, "key": "done", "value": True}], "doubles": [entry]}}


REFUSED = {
    "picture": (b"\x89PNG\r\n\x1a\n\x00", "not a progress file"),
    "empty": (b"", "not a progress file"),
    "other JSON": ([1, 2], "not a progress file"),
    "null": (None, "not a progress file"),
    "cut short": (json.dumps(FILE).encode()[:-30], "damaged"),
    "no work": (FILE | {"work": None}, "damaged"),
    "work as a list": (FILE | {"work": []}, "damaged"),
    "no version": (FILE | {"version": None}, "damaged"),
    "bad date": (with_entry(at="soon", key="done", value=True), "damaged"),
    "bad answers": (with_entry(at=1, key="said", value="[6"), "damaged"),
    "newer": (FILE | {"version": 2, "work": "reshaped"}, "newer version"),
    "another course": (FILE | {"course": {"name": "<i>Art</i>", "address": "x"}}, "another course, “<i>Art</i>”"),
    "oversized": (b" " * 10_000_001, "too large"),
    "more than storage holds": (with_entry(at=1, key="text", value="x" * 6_000_000), "storage is full"),
}


def test_a_bad_file_gets_its_reason_and_changes_nothing(learner):
    for name, (content, reason) in REFUSED.items():
        status = choose_file(learner, content)
        expect(status, name).to_contain_text(reason)
        expect(status, name).to_contain_text("Nothing was changed")
        assert stored(learner) == STORAGE, name


def test_import_does_not_overwrite_what_cannot_be_read(learner):
    learner.evaluate("localStorage['ctc:/course/:v1:sum'] = '[{'")
    before = stored(learner)
    expect(choose_file(learner, FILE)).to_contain_text("cannot be read")
    assert stored(learner) == before


def test_a_teacher_looks_at_a_file_without_taking_it_in(host, phone):
    page = phone(host.url("progress/"))
    choose_file(page, FILE, button="Look at a file")
    expect(page.get_by_text("You are looking at mine.json")).to_be_in_viewport()
    shows_the_sample(page)
    assert stored(page) == {}
    press(page, "Back to my progress")
    expect(page.locator("[data-total]")).to_have_text(["0", "0", "0"])


def test_reset_asks_first_and_spares_other_courses(learner):
    other = {"ctc:/other/:v1:sum": "[]"}
    learner.evaluate("(items) => Object.assign(localStorage, items)", other)
    press(learner, "Reset")
    learner.keyboard.press("Enter")
    expect(learner.get_by_role("dialog")).to_be_hidden()
    assert stored(learner) == STORAGE | other
    press(learner, "Reset")
    press(learner, "Erase it all")
    expect(learner.locator("[data-total]")).to_have_text(["0", "0", "0"])
    assert stored(learner) == other


def test_the_home_page_leads_on_from_a_finished_lesson_and_back_into_an_unfinished_one(host, phone, learner):
    expect(phone(host.url()).locator("ctc-continue")).to_be_hidden()
    learner.goto(host.url())
    learner.get_by_role("link", name="Continue with Second").click()
    learner.get_by_label("Your plan").fill("Read on.")
    learner.goto(host.url())
    learner.get_by_role("link", name="Continue where you left off Second").click()
    expect(learner.get_by_label("Your plan")).to_be_in_viewport()


def test_progress_survives_a_lesson_being_reworded_reordered_and_moved(course, host, learner):
    pieces = [piece.replace("Which way?", "Where to?").replace("[3, 4, 5]", "[7, 8]") for piece in PIECES[2::-1]]
    course.build(**PAGES | {"a": "# Gone", "z": HEAD + "Renamed\n\n" + "\n\n".join(pieces)})
    host.sites["course"] = course.site
    learner.reload()
    expect(learner.locator(".ctc-course li").last).to_contain_text("Renamed✓ Done")
    expect(learner.locator(".ctc-takeaways p")).to_have_text(["Loss <b>falls</b>."])
    learner.goto(host.url("z/"))
    expect(learner.get_by_label("Down")).to_be_checked()
    expect(learner.locator("ctc-check")).to_contain_text("Passed")
