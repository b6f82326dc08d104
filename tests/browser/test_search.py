import pytest
from playwright.sync_api import expect

from benchmarks.phone import hosting
from support import Course

LESSON = """
---
description: Where the weights begin.
objectives: [Choose an initialisation.]
---
# Starts

## Spread

Write `a <b> c` and call `zero_grad()`. A neuron has a spread.

{% call predict("guess", "Which?", option("up", "Up", "spoiler"), option("down", "Down")) %}
### A spoiler

The spoiler is [saturation](glossary.md#saturation).
{% endcall %}

{{ answer("sum", number("2 + 2?", 4, why="spoiler", slips=[(5, "spoiler")])) }}
{{ hints("spoiler", "spoiler", "spoiler", "spoiler", counting="sum") }}
{% call(n) check("doubles", [3, 4], draw=1, need=1) %}{{ number("spoiler", n) }}{% endcall %}
{{ number("A field on its own", 4, why="spoiler") }}
{{ takeaway("line", "spoiler") }}
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("search"))
    glossary = "# Glossary\n\n## Neuron\n\nA sum and a bend.\n\n## Saturation\n\nBeing pinned."
    private = "---\nsearch: {exclude: true}\n---\n# A spoiler"
    course.build("# Home", lesson=LESSON, glossary=glossary, private=private)
    return course.site


@pytest.fixture
def host(built):
    with hosting(course=built) as host:
        yield host


@pytest.fixture
def page(host, phone):
    page = phone(host.url("lesson/"))
    page.get_by_role("link", name="Search").tap()
    page.wait_for_url(host.url("search/"))
    return page


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    return page.locator("ctc-search li a")


def test_search_costs_nothing_until_a_letter_is_typed(host, page):
    def fetched():
        return [path for path in host.sent if path.endswith(("search-engine.js", "-part.json"))]

    expect(page.get_by_role("searchbox")).to_be_focused()
    assert fetched() == []
    expect(search(page, "starts")).to_have_text(["Starts"])
    assert len(fetched()) == 2


def test_it_finds_lessons_sections_and_terms_with_the_best_first(page):
    for query, titles in {
        "neuron": ["Neuron", "Spread"],
        "NEUR": ["Neuron", "Spread"],
        "initialization": ["Starts"],
        "zero_grad": ["Spread"],
        "saturation": ["Saturation", "Starts"],
        "pinned (.* unheard": ["Saturation"],
    }.items():
        expect(search(page, query), query).to_have_text(titles)


def test_no_answer_or_hint_is_in_the_index(built, page):
    search(page, "spoiler")
    expect(page.get_by_role("status")).to_have_text("Nothing found.")
    index = built / f"assets/course/{page.locator('ctc-search').get_attribute('data-src')}-part.json"
    assert "spoiler" not in index.read_text()


def test_a_result_stays_text_and_back_returns_to_it(host, page):
    search(page, "write").click()
    expect(page).to_have_url(host.url("lesson/#spread"))
    page.go_back()
    expect(page.locator("ctc-search li p")).to_contain_text("Write a <b> c")
    expect(page.locator("ctc-search li p b")).to_have_text(["Write"])


@pytest.mark.parametrize("lost", ["**/*-part.json", "**/search-engine.js"])
def test_a_failed_fetch_can_be_retried(page, lost):
    page.route(lost, lambda route: route.abort(), times=1)
    results = search(page, "starts")
    page.get_by_role("button", name="Try again").click()
    expect(results).to_have_text(["Starts"])


def test_an_authors_own_page_named_search_stands(course):
    home = course.build("# Home", search="# Searching for a rate")
    assert "Searching for a rate" in (course.site / "search/index.html").read_text()
    assert home.css_first("[aria-label=Search]").attributes["href"] == "course-search/"


def test_a_stock_site_gets_no_search_page_and_no_worker(course):
    course.configure(course_theme=False)
    course.build("# Home")
    assert not any((course.site / path).exists() for path in ["search/index.html", "sw.js", "manifest.json"])
