"""What a learner's browser keeps, and the ways to carry it to another."""

import json
import time

from playwright.sync_api import expect

from benchmarks.phone import wait_for_layout

KEPT = """async (url) => {
  const response = await caches.match(url.replace(/[?#].*/, ""));
  return response && {whole: response.headers.get("ctc-whole") === "true", text: await response.text()};
}"""


def until(condition, seconds=30):
    """The service worker's work shows nowhere on the page, so `expect` cannot wait for it."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def kept(page, url=None):
    """The offline copy of a page or file, or nothing."""
    return page.evaluate(KEPT, url or page.url) or {}


def stored(page):
    return page.evaluate("({...localStorage})")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save_course(page):
    page.get_by_role("button", name="Save the whole course (").click()
    expect(page.locator("ctc-offline")).to_contain_text("The whole course is saved", timeout=120_000)


def export(page):
    with page.expect_download() as download:
        press(page, "Export")
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def choose_file(page, content, button="Import"):
    """Hands over bytes, or a value as JSON, and returns where the page answers."""
    buffer = content if isinstance(content, bytes) else json.dumps(content).encode()
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": "mine.json", "mimeType": "application/json", "buffer": buffer})
    return page.locator("ctc-transfer").get_by_role("status")


def settle(page):
    """Lets a loaded page fetch what it will. Playwright's "networkidle" sometimes never comes."""
    page.evaluate("document.fonts.ready.then(() => {})")
    wait_for_layout(page)
    page.wait_for_timeout(300)
