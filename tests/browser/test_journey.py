"""The course on a phone with no network, and then in a second browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.phone import FLAGS, PHONE, hosting
from devices import choose_file, export, save_course, stored
from hands import LESSON, TRACE, Thumb, answer, call, gate, play, solve_case

TAKEAWAY = "Look at the <start> first."


@pytest.fixture
def second_browser(browser):
    with browser.browser_type.launch(executable_path=shutil.which("chromium"), args=FLAGS) as second:
        yield second


def finish_lesson(hands):
    page = hands.page
    hands.choose(page.get_by_role("radio", name="It never moves at all"))
    hands.press(gate(page, "Go on to the runs"))
    hands.choose(page.get_by_role("radio", name="Xavier"))
    play(hands, "xavier/32")
    for id, text in TRACE.items():
        expect(answer(hands, id, text)).to_contain_text("Right")
    hands.press(gate(page, "Compare all nine"))
    for rightly in True, False, True:
        call(hands, rightly=rightly)
    hands.type(page.locator("ctc-note textarea"), TAKEAWAY)


def test_save_go_offline_finish_a_lesson_and_a_case_export_and_continue_elsewhere(site, phone, second_browser):
    page = phone(service_workers="allow")
    page.clock.install()
    with hosting(course=site) as host:
        page.goto(host.url("progress/"))
        save_course(page)
    assert not any("/print/" in path or "/pyodide/" in path for path in host.sent)

    page.goto(host.url(LESSON))
    finish_lesson(Thumb(page))
    page.goto(host.url("clinic/"))
    case = solve_case(Thumb(page)).get_attribute("data-case")
    page.goto(host.url("progress/"))
    expect(page.locator("[data-total]")).to_have_text(["1", "1", "1"])
    file = export(page)

    with hosting(course=site) as host:
        other = second_browser.new_page(**PHONE)
        other.goto(host.url("progress/"))
        expect(choose_file(other, file)).to_contain_text("Imported")
        assert stored(other) == stored(page)
        assert other.locator("ctc-progress").inner_text() == page.locator("ctc-progress").inner_text()

        other.goto(host.url(LESSON))
        expect(other.locator("ctc-recall")).to_contain_text("It never moves at all")
        expect(other.locator('ctc-marked[data-run="xavier/32"]')).to_have_text(re.compile(r"\d"))
        expect(other.locator(".ctc-tally")).to_have_text("2 of 3 right · passed")
        expect(other.locator("ctc-note textarea")).to_have_value(TAKEAWAY)

        other.goto(host.url())
        other.get_by_role("link", name="Continue where you left off").tap()
        assert solve_case(Thumb(other)).get_attribute("data-case") != case
        expect(other.locator("ctc-clinic")).to_contain_text("Right first time: 2 of 2")
