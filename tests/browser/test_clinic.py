"""Taking cases in the clinic, and meeting them again in review."""

import re

import pytest
from playwright.sync_api import expect

from hands import LESSON, Keys, Thumb, call
from legibility import assert_legible

# A zero start among the pumps. IDs stay the same when cases are recorded again.
ZERO_START = "clinic/?case=9744a9"
RIGHT, WRONG = "label:has(+ [data-right]) input", "label:not(:has(+ [data-right])) input"


@pytest.fixture
def page(phone, host):
    return phone(host.url(ZERO_START), reduced_motion="reduce")


def button(page, name):
    return page.get_by_role("button", name=name).first


def case_on(page):
    return page.locator("ctc-case").get_attribute("data-case")


def findings(page):
    return page.locator(".ctc-findings h3:visible")


def diagnose(hands, diagnosis=RIGHT, fix=RIGHT):
    for group, options in enumerate((diagnosis, fix)):
        hands.choose(hands.page.locator("ctc-case fieldset").nth(group).locator(options).first)
    hands.press(button(hands.page, "Run the fix"))
    return hands.page.locator(".ctc-outcome .ctc-status")


def double_tap(page, control):
    """Both taps fall on one spot of the glass, whatever has moved under it."""
    control.tap(trial=True)
    box = control.bounding_box()
    for pause in 50, 0:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)


@pytest.mark.parametrize("kind_of_hands", [Thumb, Keys])
def test_a_first_case_is_plain_and_can_be_solved(phone, host, kind_of_hands):
    hands = kind_of_hands(page := phone(host.url("clinic/"), reduced_motion="reduce"))
    hands.press(button(page, "Take a case"))
    expect(page.locator("ctc-case h2").first).to_contain_text("Level 1")
    first = case_on(page)
    hands.press(button(page, "Activations"))
    expect(diagnose(hands)).to_contain_text("Right.")
    expect(page.get_by_text("The test that settles it")).to_be_visible()
    hands.press(button(page, "Next case"))
    expect(page.locator("ctc-case")).not_to_have_attribute("data-case", first)
    expect(page.get_by_text("Right first time: 1 of 1.")).to_be_visible()


def test_three_tests_can_be_afforded_until_the_first_call(page):
    for name in "Labels", "Labels", "Outputs", "Batches":
        button(page, name).tap()
    expect(page.get_by_text("0 of 3 left")).to_be_visible()
    expect(page.locator(".ctc-tests button:enabled")).to_have_count(3)
    button(page, "Run the fix").tap()
    expect(page.get_by_text("Name a fault and pick a fix first.")).to_be_visible()
    expect(button(page, "Activations")).to_be_disabled()
    diagnose(Thumb(page), WRONG)
    button(page, "Activations").tap()
    expect(findings(page)).to_have_text(["Activations", "Batches", "Outputs", "Labels"])


def test_only_the_first_call_counts(page):
    expect(diagnose(Thumb(page), WRONG)).to_contain_text("Not yet. Your diagnosis does not fit.")
    expect(page.get_by_text("Solved:")).to_be_hidden()
    expect(diagnose(Thumb(page))).to_contain_text("Right.")
    expect(page.get_by_text("Right first time: 0 of 1.")).to_be_visible()
    expect(page.get_by_role("heading", name="Its look-alike")).to_be_visible()
    one, other = (each.bounding_box() for each in page.locator("[data-while=solved] .ctc-chart").all()[:2])
    assert one["y"] == other["y"]


def test_a_wrong_fix_plays_its_own_run(phone, host):
    page = phone(host.url(ZERO_START))
    verdict = diagnose(Thumb(page), fix="[value=lower-rate]")
    run = page.locator("[data-fixes]:visible")
    expect(run).to_have_attribute("data-fixes", "lower-rate")
    assert run.evaluate("run => run.getAnimations({subtree: true}).length")
    expect(verdict).to_contain_text("Your fix is not the cure.")
    ending = run.locator("tbody tr:last-child td:last-child").first
    assert float(ending.text_content()) == pytest.approx(1.39, abs=0.03)
    diagnose(Thumb(page))
    assert float(ending.text_content()) < 0.7


def test_a_case_survives_a_reload_a_visit_elsewhere_and_a_bad_link(page, host):
    for name in "Labels", "Activations", "Outputs":
        button(page, name).tap()
    page.reload()
    expect(findings(page)).to_have_text(["Outputs", "Activations", "Labels"])
    page.goto(host.url("clinic/?case=<b>none"))
    expect(page.get_by_text("That case is not in the clinic.")).to_be_visible()
    expect(button(page, "Take a case")).to_be_enabled()
    page.goto(host.url("clinic/"))
    expect(page.get_by_text("0 of 3 left")).to_be_visible()
    verdict = diagnose(Thumb(page), WRONG).text_content()
    page.reload()
    expect(page.locator(".ctc-outcome .ctc-status")).to_have_text(verdict)


def test_a_link_opens_the_same_case_for_a_class_and_gives_nothing_away(page, phone, host):
    unsolved = page.locator("ctc-case").inner_text()
    diagnose(Thumb(page))
    link = page.get_by_role("link", name="Link to this case").evaluate("link => link.href")
    assert link == host.url(ZERO_START)
    pupil = phone(link)
    assert pupil.locator("ctc-case").inner_text() == unsolved
    # The fault is named just as often as each of the other suspects.
    spoken = pupil.locator("ctc-case").aria_snapshot()
    suspects = re.search("Suspects: (.*)", unsolved)[1].split(" · ")
    assert len({spoken.count(suspect) for suspect in suspects}) == 1
    assert "Zero start" in suspects
    assert "zero" not in pupil.title().lower()


def test_a_double_tap_buys_one_test(page):
    for name, edge in ("Validation curve", "start"), ("Activations", "center"), ("Duplicates", "end"):
        page.evaluate("localStorage.clear()")
        page.reload()
        button(page, name).evaluate("(button, block) => button.scrollIntoView({block})", edge)
        double_tap(page, button(page, name))
        assert findings(page).all_inner_texts() == [name]
        assert page.locator("ctc-case :checked").count() == 0


def test_a_double_tap_makes_one_call_and_deals_one_case(page):
    first = case_on(page)
    for group in page.locator("ctc-case fieldset").all():
        group.locator(RIGHT).first.tap()
    double_tap(page, button(page, "Run the fix"))
    expect(page.get_by_text("Right first time: 1 of 1.")).to_be_visible()
    button(page, "Next case").evaluate("button => button.scrollIntoView({block: 'end'})")
    double_tap(page, button(page, "Next case"))
    expect(page.locator("ctc-case")).not_to_have_attribute("data-case", first)
    assert page.get_by_text("3 of 3 left").is_visible()


def test_a_case_that_fails_to_load_can_be_tried_again_and_the_last_one_stays(page):
    first = case_on(page)
    page.route("**/*-part.json", lambda route: route.abort())
    button(page, "Skip this case").tap()
    expect(page.get_by_text("That did not load.")).to_be_in_viewport()
    assert case_on(page) == first
    page.unroute("**/*-part.json")
    button(page, "Try again").tap()
    expect(page.locator("ctc-case")).not_to_have_attribute("data-case", first)
    expect(page.get_by_text("That did not load.")).to_be_hidden()


def test_an_open_and_a_solved_case_are_legible_at_320_px(page):
    button(page, "Activations").tap()
    assert_legible(page)
    diagnose(Thumb(page))
    page.evaluate("for (const each of document.querySelectorAll('.ctc-tests button, ctc-case summary')) each.click()")
    expect(findings(page)).to_have_count(10)
    page.evaluate("scrollTo(0, 0)")
    assert_legible(page)


def test_the_atlas_reads_with_scripts_off(phone, host):
    page = phone(host.url("clinic/"), java_script_enabled=False)
    page.locator("noscript a").tap()
    expect(page.get_by_role("heading", name="Atlas of faults")).to_be_visible()
    expect(page.locator("main .ctc-finding:visible")).to_have_count(16)
    assert page.locator("main .ctc-chart:visible").count() >= 31
    assert page.locator("main pre:visible").count() >= 16


def test_review_brings_back_a_missed_kind_with_an_unseen_case(page, host):
    missed = case_on(page)
    diagnose(Thumb(page), WRONG)
    page.goto(host.url("review/"))
    expect(page.locator("[data-due] li")).to_have_text(["A clinic case: missed"])
    button(page, "Start").tap()
    expect(page.locator("ctc-case")).to_have_attribute("data-kind", "zero-start")
    assert (fresh := case_on(page)) != missed
    page.reload()
    assert page.get_by_role("link", name="Link to this case").get_attribute("href") == host.url(f"clinic/?case={fresh}")
    diagnose(Thumb(page))
    expect(page.get_by_text("Nothing is due.")).to_be_visible()
    page.clock.set_fixed_time(page.evaluate("Date.now() / 1000") + 86_400)
    page.reload()
    expect(page.locator("[data-due] li")).to_have_text(["A clinic case: not seen for a while"])


def test_a_skipped_case_does_not_come_back_before_the_rest_of_its_kind(page, host):
    seen = [case_on(page)]
    diagnose(Thumb(page), WRONG)
    page.goto(host.url("review/"))
    for _ in range(8):
        page.locator("ctc-review > .ctc-card button").press("Enter")
        expect(page.locator("ctc-case")).not_to_have_attribute("data-case", seen[-1])
        seen.append(case_on(page))
    assert len(set(seen)) == 9


def test_review_brings_back_a_missed_check_and_leaves_the_lesson_alone(phone, host):
    page = phone(host.url("review/"))
    expect(page.get_by_text("Nothing to review yet.")).to_be_visible()
    page.goto(host.url(LESSON))
    page.evaluate("for (const gate of document.querySelectorAll('details:has(ctc-check)')) gate.open = true")
    missed = call(Thumb(page), rightly=False)
    tally = page.locator(".ctc-tally").text_content()
    page.goto(host.url("review/"))
    expect(page.locator("[data-due] li")).to_have_text(["Starts and batches: missed"])
    button(page, "Start").tap()
    expect(button(page, "Check")).to_be_visible()
    for group in page.locator("ctc-check fieldset").all():
        group.locator(RIGHT).tap()
    button(page, "Check").tap()
    expect(page.get_by_text("Nothing is due.")).to_be_visible()
    assert page.locator("ctc-check ctc-player").get_attribute("data-run") != missed
    page.goto(host.url(LESSON))
    expect(page.locator(".ctc-tally")).to_have_text(tally)
