"""Offline use, with the server really stopped, and across two builds."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from benchmarks.phone import hosting
from devices import kept, press, save_course, settle, until

LESSON = """
---
objectives: [Look things up.]
---
# Lesson NAME

This is page EDITION, with $x^2$ and ![a dot](dot.svg).

{% call(size) lookup("size-NAME", choices("Size", ["small", "large"])) %}
In NAME, data EDITION is {{ size }}.
{% endcall %}
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="4"/>'


def deploy(course, edition, names="ab"):
    shutil.rmtree(course.folder / "docs", ignore_errors=True)
    course.write("docs/dot.svg", DOT.format(len(edition)))
    lessons = {name: LESSON.replace("NAME", name).replace("EDITION", edition) for name in names}
    course.build('# Home\n\n{{ listing("offline") }}', **lessons)


@pytest.fixture
def host(course, online):
    deploy(course, "one")
    return online.enter_context(hosting(course=course.site, other=course.site))


@pytest.fixture
def page(phone):
    return phone(service_workers="allow")


def begin(page, url):
    page.goto(url)
    page.get_by_role("heading").first.tap()
    until(lambda: kept(page).get("whole"))
    page.wait_for_function("navigator.serviceWorker.controller")


def works(page, url, edition, picture=None):
    page.goto(url)
    expect(page.locator("main")).to_contain_text(f"This is page {edition}")
    page.get_by_label("large").check()
    expect(page.locator("ctc-lookup .ctc-shown")).to_contain_text(f"data {edition} is large")
    assert page.get_by_alt_text("a dot").evaluate("(img) => img.naturalWidth") == len(picture or edition)
    assert page.evaluate("""async () => (await document.fonts.load('1em "Course Math"', "2")).length""") == 1


def test_opening_a_page_keeps_it_and_fetches_only_the_worker_on_top(host, page, phone):
    settle(phone(host.url("a/")))
    without_worker = {*host.sent}
    page.goto(host.url("a/"))
    until(lambda: kept(page))
    assert {*host.sent} - without_worker <= {"/course/sw.js", "/course/manifest.json", "/course/assets/icon.svg"}
    assert not any("part" in path for path in host.sent)


@pytest.mark.parametrize("then", ["stays", "leaves"])
def test_a_lesson_that_was_never_tapped_works_offline(host, page, online, then):
    page.clock.install()
    page.goto(host.url("a/"))
    until(lambda: kept(page))
    page.clock.fast_forward(10_000) if then == "stays" else page.goto(host.url())
    until(lambda: kept(page, host.url("a/"))["whole"])
    online.close()
    works(page, host.url("a/"), "one")


def test_a_learner_who_saves_data_gets_parts_only_on_a_tap(host, page, online):
    page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
    page.clock.install()
    page.goto(host.url("a/"))
    until(lambda: kept(page))
    page.clock.fast_forward(10_000)
    page.wait_for_timeout(500)
    online.close()
    page.reload()
    page.get_by_label("large").check()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_lesson_once_tapped_works_offline_at_any_of_its_addresses(host, page, online):
    begin(page, host.url("a/"))
    online.close()
    for address in "a/", "a/index.html", "a/?at=size-a#top":
        works(page, host.url(address), "one")


def test_a_page_that_is_not_kept_points_to_those_that_are(host, page, online):
    begin(page, host.url("a/"))
    online.close()
    page.goto(host.url("b/"))
    expect(page.get_by_role("heading")).to_have_text("You are offline")
    page.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Lesson a")


def test_one_tap_saves_the_course_at_the_size_it_stated(host, page, online):
    page.goto(host.url())
    button = page.get_by_role("button", name="Save the whole course (")
    stated = int(re.search(r"\((\d+) KB\)", button.inner_text())[1])
    save_course(page)
    assert sum(host.sent.values()) / 1000 == pytest.approx(stated, rel=0.1)
    assert not any("/print/" in path for path in host.sent)
    online.close()
    works(page, host.url("b/"), "one")
    page.goto(host.url("search/?q=lesson"))
    expect(page.locator("ctc-search li")).to_have_count(2)


def test_a_save_that_fails_says_so_and_can_be_finished(course, host, page):
    page.goto(host.url())
    lost = (course.site / "b/index.html").rename(course.folder / "lost")
    page.get_by_role("button", name="Save the whole course (").click()
    expect(page.locator("ctc-offline")).to_contain_text("Saving again carries on")
    lost.rename(course.site / "b/index.html")
    save_course(page)
    assert kept(page, host.url("b/"))["whole"]


def test_the_next_online_visit_shows_a_new_deployment(course, host, page):
    # As GitHub Pages does, which would otherwise leave the old page showing for ten minutes.
    host.headers["Cache-Control"] = "max-age=600"
    begin(page, host.url("a/"))
    page.goto(host.url())
    deploy(course, "two")
    works(page, host.url("a/"), "two")


def test_a_kept_page_does_not_wait_for_a_network_that_never_answers(host, page):
    begin(page, host.url("a/"))
    over = threading.Event()
    host.find = lambda _: over.wait() and None
    try:
        page.goto(host.url("a/"), wait_until="domcontentloaded")
        page.get_by_label("large").check()
        expect(page.locator("ctc-lookup .ctc-shown")).to_contain_text("data one is large")
    finally:
        over.set()


def test_a_visit_to_any_page_updates_the_saved_course_and_drops_what_has_gone(course, host, page, online):
    page.goto(host.url())
    save_course(page)
    old = {host.url(f"assets/course/{part.name}") for part in course.site.glob("assets/course/*-part.json")}
    deploy(course, "second", names="ac")
    page.reload()
    until(lambda: not any(kept(page, url) for url in [host.url("b/"), *old]))
    online.close()
    works(page, host.url("a/"), "second")
    works(page, host.url("c/"), "second")


def test_an_update_that_is_cut_short_leaves_each_page_whole(course, host, page, online):
    begin(page, host.url("a/"))
    begin(page, host.url("b/"))
    deploy(course, "second")
    next(part for part in course.site.glob("assets/course/*-part.json") if "In b," in part.read_text()).unlink()
    page.reload()
    until(lambda: "page second" in kept(page, host.url("a/"))["text"])
    until(lambda: page.evaluate("async () => !(await navigator.serviceWorker.getRegistration()).installing"))
    online.close()
    works(page, host.url("a/"), "second")
    # An author's picture keeps its name, so the two pages share the newer one.
    works(page, host.url("b/"), "one", picture="second")


def test_two_courses_on_one_host_keep_their_own_copies(host, page, online):
    for site in "other", "course":
        page.goto(host.url(site=site))
        save_course(page)
    assert sorted(page.evaluate("caches.keys()")) == ["ctc:/course/", "ctc:/other/"]
    press(page, "Remove the saved copy")
    expect(page.locator("ctc-offline")).to_contain_text("has been removed")
    assert not kept(page, host.url("a/"))
    online.close()
    works(page, host.url("a/", site="other"), "one")


def test_the_browser_finds_a_manifest_with_icons_that_load(host, page):
    page.goto(host.url("a/"))
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert (found["manifest"]["startUrl"], found["manifest"]["display"]) == (host.url(), "kStandalone")
    for size in 192, 512:
        icon = next(icon for icon in found["manifest"]["icons"] if icon["sizes"] == f"{size}x{size}")
        width = "async (url) => (await createImageBitmap(await (await fetch(url)).blob())).width"
        assert page.evaluate(width, icon["url"]) == size
