import pytest
from playwright.sync_api import expect

from benchmarks.phone import PHONE, chromium, hosting, wait_for_layout

# Only a failing test waits this long.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def host(site):
    with hosting(course=site) as host:
        yield host


@pytest.fixture
def phone(browser):
    """Opens a page on a new phone, with options for its context. An uncaught error on any page fails the test."""
    contexts, errors = [], []

    def open_page(url=None, **options):
        contexts.append(browser.new_context(**PHONE | options))
        contexts[-1].on("weberror", lambda failure: errors.append(failure.error.stack))
        page = contexts[-1].new_page()
        if url:
            page.goto(url)
            wait_for_layout(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def visit(course, phone):
    """Builds the small course with this Markdown as its home page, and opens it."""
    with hosting(course=course.site) as host:

        def build_and_open(markdown, **options):
            course.build(markdown)
            return phone(host.url(), **options)

        yield build_and_open
