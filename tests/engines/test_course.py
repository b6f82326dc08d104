import io
import json

import pytest
from PIL import Image, ImageChops
from selenium.webdriver import ActionChains

from hands import LESSON, TRACE
from support import ROOT


def tap(tab, selector, across=0.5, down=0.5):
    """At these shares of the element's width and height."""
    element = tab.reach(selector)
    x, y = (across - 0.5) * element.size["width"], (down - 0.5) * element.size["height"]
    ActionChains(tab.driver).move_to_element_with_offset(element, int(x), int(y)).click().perform()


def picture(tab, selector):
    return Image.open(io.BytesIO(tab.reach(selector).screenshot_as_png)).convert("RGB")


def choose_rightly(tab, within):
    for k, _ in enumerate(tab.all(f"{within} fieldset")):
        right = tab.all(f"{within} fieldset")[k].find_element("css selector", "label:has(+ [data-right])")
        tab.run("arguments[0].scrollIntoView({block: 'center'})", right)
        right.click()


def open_a_run(tab):
    tab.click("ctc-predict label", "It never moves")
    tab.click("summary", "Go on to the runs")
    tab.click("ctc-lookup label", "Xavier")
    tab.find('ctc-player[data-run="xavier/32"]')


def settle(tab, selector):
    """The clinic ignores taps for a moment after it has scrolled to something new."""
    tab.find(selector)
    tab.until(lambda _: tab.run("return !document.body.getAnimations().length"))


def solve_case(tab):
    tab.click("button", "Take a case")
    settle(tab, "ctc-case")
    tab.click(".ctc-tests button")
    settle(tab, ".ctc-findings .ctc-finding")
    choose_rightly(tab, "ctc-case")
    tab.click("button", "Run the fix")
    tab.find(".ctc-outcome .ctc-status", "Right")
    tab.find(".ctc-outcome .ctc-plot")


def test_the_core_lesson(tab, host):
    tab.driver.get(host.url(LESSON))
    assert tab.find("a.ctc-term").value_of_css_property("text-decoration-style") == "dotted"
    tab.click("a.ctc-term")
    tab.click(".ctc-sheet button", "Close")
    open_a_run(tab)
    assert not tab.find("[name=play]").is_enabled()
    tap(tab, "ctc-player .ctc-plot", down=0.3)
    covered = picture(tab, "ctc-player .ctc-plot")
    tab.click("[name=play]")
    tab.find("ctc-player .ctc-status", "You marked")
    left, _, right, _ = ImageChops.difference(covered, picture(tab, "ctc-player .ctc-plot")).getbbox()
    assert right - left > 0.9 * covered.width, "The curve is drawn across the plot."

    for id, text in TRACE.items():
        tab.reach(f"[data-id={id}] input").send_keys(text.replace("−", "-"))
        tab.click(f"[data-id={id}] button", "Check")
        tab.find(f"[data-id={id}] .ctc-status", "Right")
    tab.click("summary", "Compare all nine")
    for turn in 1, 2:
        tab.click("ctc-check [name=next]")
        tab.find("ctc-check form button", "Check")
        choose_rightly(tab, "ctc-check")
        tab.click("ctc-check form button", "Check")
        tab.find(".ctc-tally", f"{turn} right")
    tab.reach("ctc-note textarea").send_keys("Mine.")

    tab.driver.refresh()
    tab.find(".ctc-tally", "passed")
    tab.find("ctc-recall", "It never moves")
    assert "Mine." in tab.find("ctc-note textarea").get_property("value")
    assert tab.run("return document.documentElement.scrollWidth <= innerWidth")


def test_a_tap_on_a_map_looks_up_that_spot(tab, host):
    tab.driver.get(host.url("learn/choosing-a-size/?at=size-customer"))
    lookup = "[data-id=size-customer]"
    before = tab.find(f"{lookup} > .ctc-shown").text
    tap(tab, f"{lookup} .ctc-plot", across=0.2, down=0.8)
    tab.until(lambda _: tab.find(f"{lookup} > .ctc-shown").text != before)
    plot, pin = tab.find(f"{lookup} .ctc-plot").rect, tab.find(f"{lookup} .ctc-pin").rect
    assert (pin["x"] + pin["width"] / 2 - plot["x"]) / plot["width"] == pytest.approx(0.2, abs=0.06)
    assert (pin["y"] + pin["height"] / 2 - plot["y"]) / plot["height"] == pytest.approx(0.8, abs=0.06)


def test_a_clinic_case(tab, host):
    tab.driver.get(host.url("clinic/"))
    solve_case(tab)
    tab.driver.get(host.url("progress/"))
    tab.find("ctc-progress td", "1 of 1")


def test_maths_is_typeset_in_the_courses_font(tab, host):
    tab.driver.get(host.url(LESSON + "?at=trace-weight"))
    tab.find("math[display=block]")
    tab.until(lambda _: tab.run("return [...document.fonts].some((font) => font.status === 'loaded')"))
    boxes = "return [...document.querySelector(arguments[0]).children].map((e) => e.getBoundingClientRect().toJSON())"
    top, bottom = tab.run(boxes, "math[display=block] mfrac")
    assert top["bottom"] <= bottom["top"]
    base, index = tab.run(boxes, "math[display=block] msub")
    assert index["left"] > base["left"]
    assert index["bottom"] > base["bottom"]


def test_the_saved_course_works_with_the_server_stopped(tab, host, online):
    tab.driver.get(host.url("progress/"))
    tab.click("button", "Save the whole course (")
    tab.find("ctc-offline", "The whole course is saved")
    online.close()
    tab.driver.get(host.url(LESSON))
    open_a_run(tab)
    tab.driver.get(host.url("clinic/"))
    solve_case(tab)
    tab.driver.get(host.url("search/"))
    tab.find("input[type=search]").send_keys("dead relu")
    tab.find("ctc-search li", "Atlas")


def test_a_progress_file_is_imported_and_reset(tab, host, tmp_path):
    sample = json.loads((ROOT / "tests/browser/samples/progress-v1.json").read_text())
    file = tmp_path / "progress.json"
    file.write_text(json.dumps(sample | {"course": {"name": "Call the Curve"}}))
    tab.driver.get(host.url("progress/"))
    tab.all("input[type=file]")[0].send_keys(str(file))
    tab.find(".ctc-takeaways", "Loss <b>falls</b>.")
    tab.click("button", "Reset")
    tab.click("button", "Erase it all")
    tab.find("ctc-transfer", "has been erased")
    assert tab.run("return localStorage.length") == 0
