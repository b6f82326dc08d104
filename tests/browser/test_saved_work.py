import pytest
from playwright.sync_api import expect

from benchmarks.phone import hosting

PAGE = """
{{ answer("sum", number("What is −1 − 1.5?", -2.5)) }}
{{ takeaway("line", "A suggestion.") }}
[Away](other.md)
"""
KEY = "ctc:/course/:v1:sum"


@pytest.fixture
def page(course, visit):
    course.write("docs/other.md", "# Other")
    return visit(PAGE)


def try_answer(page, text):
    page.locator("ctc-answer input").fill(text)
    page.get_by_role("button", name="Check").tap()
    return page.locator("ctc-answer .ctc-status")


def attempts(page):
    return expect(page.locator("ctc-answer .ctc-count"))


def test_work_survives_back_and_two_tabs_add_up(page):
    other = page.context.new_page()
    other.goto(page.url)
    try_answer(page, "1")
    attempts(other).to_have_text("1 attempt")
    try_answer(other, "2")
    attempts(page).to_have_text("2 attempts")
    page.get_by_role("link", name="Away").tap()
    page.wait_for_url("**/other/")
    try_answer(other, "3")
    page.go_back()
    attempts(page).to_have_text("3 attempts")


def test_two_courses_on_one_host_stay_apart(course, page, phone):
    with hosting(one=course.site, two=course.site) as host:
        page = phone(host.url(site="one"))
        try_answer(page, "1")
        page.goto(host.url(site="two"))
        attempts(page).to_have_text("0 attempts")
        page.goto(host.url(site="one"))
        attempts(page).to_have_text("1 attempt")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})", "blocks storage"),
        ("Storage.prototype.setItem = () => { throw new Error('quota') }", "storage is full"),
    ],
)
def test_without_storage_the_lesson_works_and_says_so(page, fault, cause):
    page.add_init_script(fault)
    page.reload()
    expect(try_answer(page, "-2.5")).to_contain_text("Right")
    attempts(page).to_have_text("1 attempt")
    expect(page.get_by_role("alert")).to_contain_text(cause)


@pytest.mark.parametrize("damage", ['[{"at": 1, "key": "tri', "null", '{"at": 1}', "[7]"])
def test_damaged_work_is_not_overwritten(page, damage):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, damage])
    page.reload()
    expect(try_answer(page, "-2.5")).to_contain_text("Right")
    expect(page.get_by_role("alert")).to_contain_text("not being kept")
    assert page.evaluate("key => localStorage.getItem(key)", KEY) == damage


def test_what_is_not_a_number_or_is_a_repeat_costs_no_attempt(page):
    for text in "", "two", "1.2.3":
        expect(try_answer(page, text)).to_contain_text("not a number")
    expect(try_answer(page, "1,200")).to_contain_text("could mean")
    attempts(page).to_have_text("0 attempts")
    try_answer(page, "4")
    expect(try_answer(page, "4.0")).to_contain_text("tried that before")
    attempts(page).to_have_text("1 attempt")


def test_a_negative_number_needs_no_minus_key(page):
    page.locator("ctc-answer input").fill("2,5")
    page.get_by_role("button", name="Change the sign").tap()
    page.get_by_role("button", name="Check").tap()
    expect(page.locator("ctc-answer .ctc-status")).to_contain_text("Right")


def test_a_takeaway_with_html_stays_text(page):
    text = "</textarea><img src=x onerror='document.title=1'> & <b>"
    page.locator("textarea").fill(text)
    page.reload()
    expect(page.locator("textarea")).to_have_value(text)
    expect(page.locator("main img")).to_have_count(0)
