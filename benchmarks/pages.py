"""What each lesson costs a slow phone: loading, playing, resting and answering a tap."""

import contextlib
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, Locator, Page

from benchmarks.phone import PHONE, chromium, hosting, wait_for_layout
from benchmarks.row import Row
from benchmarks.sites import LESSONS, ROOT, build, stock_material

ROUNDS = 9
# Lighthouse's mobile profile: 1.6 Mbit/s, 150 ms, and a CPU four times slower.
SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
SLOW_CPU = {"rate": 4}
WATCH = """
window.seen = {shift: 0, event: 0};
const watch = (type, note) => new PerformanceObserver((list) => list.getEntries().forEach(note))
  .observe({type, buffered: true, durationThreshold: 16});
watch("layout-shift", ({value}) => { seen.shift += value; });
watch("event", ({duration}) => { seen.event = Math.max(seen.event, duration); });
"""
OPEN_GATES = "for (const gate of document.querySelectorAll('.ctc-gate')) gate.open = true"


@contextlib.contextmanager
def opened(browser: Browser) -> Iterator[tuple[Page, CDPSession]]:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        yield page, context.new_cdp_session(page)


def slow_load(browser: Browser, url: str) -> tuple[float, float]:
    """Seconds until the load event, and how far the layout shifted."""
    with opened(browser) as (page, devtools):
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", SLOW_CPU)
        page.goto(url)
        page.wait_for_timeout(300)
        loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
        return loaded / 1000, page.evaluate("seen.shift")


def busy(page: Page, devtools: CDPSession, seconds: float) -> float:
    """Milliseconds of the main thread's CPU in each of the next seconds."""

    def so_far() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    before = so_far()
    page.wait_for_timeout(1000 * seconds)
    return 1000 * (so_far() - before) / seconds


def ready(player: Locator) -> Locator:
    """The Play button of a player that has any mark it needs."""
    for mark in player.locator("[name=mark]:enabled").all():
        mark.tap()
    return player.locator("[name=play]")


def costs(browser: Browser, url: str) -> tuple[float, float, float]:
    """The most CPU that any player takes while playing and while paused, and the slowest answer to a tap."""
    with opened(browser) as (page, devtools):
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(url)
        wait_for_layout(page)
        page.evaluate(OPEN_GATES)
        playing, paused = [0.0], [0.0]
        for player in page.locator("ctc-player:visible").all():
            button = ready(player)
            button.tap()
            page.wait_for_timeout(300)
            playing.append(busy(page, devtools, min(2, 0.6 * float(player.get_attribute("data-seconds") or 0))))
            if button.inner_text() == "Pause":
                button.tap()
            page.wait_for_timeout(500)
            paused.append(busy(page, devtools, 0.5))

        devtools.send("Emulation.setCPUThrottlingRate", SLOW_CPU)
        page.evaluate("seen.event = 0")
        for control in page.locator("[type=range]:enabled, ctc-lookup .ctc-choices label:last-child").all():
            if control.is_visible():
                # A reader sees a control before tapping it, so drawing the new screenful is no part of the answer.
                control.scroll_into_view_if_needed()
                page.wait_for_timeout(400)
                control.tap()
                page.wait_for_timeout(300)
        return max(playing), max(paused), page.evaluate("seen.event")


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        site, stock = Path(temporary, "site"), stock_material(Path(temporary, "stock"))
        build(ROOT / "mkdocs.yml", site)
        with hosting(course=site, stock=stock) as host, chromium() as browser:
            for lesson in LESSONS:
                name, url = lesson.split("/")[1], host.url(lesson)
                loads = [
                    (*slow_load(browser, url), slow_load(browser, host.url(site="stock"))[0]) for _ in range(ROUNDS)
                ]
                times, shifts, baselines = zip(*loads, strict=True)
                ours, shift, theirs = statistics.median(times), max(shifts), statistics.median(baselines)
                yield Row(f"{name}: slow load", ours, theirs, "s", "≤ 0.8 × stock Material", ours <= 0.8 * theirs)
                yield Row("  layout shift on load", shift, 0, "CLS", "0", shift == 0)
                playing, paused, tap = costs(browser, url)
                if playing:
                    yield Row("  busiest player", playing, 33, "ms/s", "≤ 33", playing <= 33)
                    yield Row("  paused", paused, 0, "ms/s", "idle, < 2", paused < 2)
                yield Row("  slowest tap, CPU slowed 4 ×", tap, 100, "ms", "≤ 100", tap <= 100)
