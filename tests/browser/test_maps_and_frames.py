"""The map look-up and the player's frames, on the lessons that lean on them."""

import itertools

import pytest
from playwright.sync_api import expect

SIZES = "learn/choosing-a-size/"


@pytest.fixture
def lesson(host, phone):
    return phone(host.url(SIZES))


def element(page, id):
    return page.locator(f'[data-id="{id}"]')


def tap_map(lookup, cm, kg):
    plot = lookup.locator(".ctc-map .ctc-plot")
    box = plot.bounding_box()
    plot.tap(position={"x": box["width"] * (cm - 150) / 45, "y": box["height"] * (105 - kg) / 60})


def open_training(page):
    element(page, "size-lines").get_by_role("radio").first.tap()
    page.get_by_text("Go on to the training").tap()
    return element(page, "size-training")


def test_a_tap_on_the_map_picks_the_nearest_customer_and_is_kept(lesson):
    lookup = element(lesson, "size-customer")
    shown = lookup.locator(".ctc-shown")
    expect(shown).to_contain_text("The shop says M, so the loss is −ln 0.297")
    tap_map(lookup, 158.7, 51)
    for _ in range(2):
        expect(shown).to_contain_text("The shop says S")
        expect(lookup.get_by_role("slider", name="Height")).to_have_attribute("aria-valuetext", "158")
        expect(lookup.get_by_role("slider", name="Mass")).to_have_attribute("aria-valuetext", "50")
        lesson.reload()


def test_the_keyboard_moves_the_pin_and_the_result_is_announced(lesson):
    lookup = element(lesson, "size-customer")
    pin = lookup.locator(".ctc-pin")
    lookup.get_by_role("slider", name="Height").focus()
    lesson.keyboard.press("ArrowRight")
    expect(lookup.locator(".ctc-unseen")).to_contain_text("The shop says L")
    for key in "Home", "Tab", "Home":
        lesson.keyboard.press(key)
    expect(lookup.locator(".ctc-unseen")).to_contain_text("The shop says S")
    assert pin.evaluate("({style}) => [style.left, style.bottom]") == ["0%", "0%"]


def test_the_diagram_follows_the_map_and_the_choice(lesson):
    lookup = element(lesson, "size-numbers")
    boxes = lookup.locator(".ctc-nodes b")
    sums = lookup.locator(".ctc-nodes").nth(1).locator("b")
    expect(sums).to_have_text(["2.2", "0.3", "0.9", "−1.4"])
    lookup.get_by_label("Before").tap()
    expect(sums).to_have_text(["−0.2", "−0.1", "−0.5", "−0.3"])
    tap_map(lookup, 186, 90)
    expect(boxes.nth(0)).to_have_text("1.6")
    expect(boxes.nth(1)).to_have_text("1.0")


def test_frames_and_the_loss_share_a_clock_by_tap(lesson):
    player = open_training(lesson)
    frame, loss = player.locator(".ctc-frame"), player.locator("[data-reading]")
    borders = frame.locator(".ctc-marks .ctc-region").last
    expect(loss).to_have_text("1.10")
    untrained = borders.get_attribute("d")
    player.get_by_role("button", name="Step forward").tap()
    expect(loss).to_have_text("1.02")
    for _ in range(2):
        player.get_by_role("button", name="Speed").tap()
    player.get_by_role("button", name="Play").tap()
    expect(player).to_contain_text("End of the run.")
    expect(frame).to_contain_text("80 of 80 right")
    expect(frame.locator(".ctc-notes text")).to_have_text(["1", "2", "3", "4"])
    expect(borders).not_to_have_attribute("d", untrained)


def test_frames_scrub_by_keyboard(lesson):
    player = open_training(lesson)
    frame, clock = player.locator(".ctc-frame"), player.get_by_role("slider", name="Step")
    first = frame.inner_text()
    clock.focus()
    for _ in range(11):
        lesson.keyboard.press("ArrowRight")
    expect(clock).to_have_attribute("aria-valuetext", "100, Loss 0.207")
    expect(frame).to_contain_text("75 of 80 right")
    lesson.keyboard.press("End")
    expect(frame).to_contain_text("80 of 80 right")
    lesson.keyboard.press("Home")
    expect(frame).to_have_text(first, use_inner_text=True)


def test_all_27_numbers_can_be_read_on_the_narrowest_phone(host, phone):
    page = phone(host.url(SIZES), viewport={"width": 320, "height": 640})
    lookup = element(page, "size-numbers")
    labels = lookup.locator(".ctc-edges b, .ctc-nodes :is(span, i)").evaluate_all(
        """(all) => all.map((each) => {
          const ink = new Range();
          ink.selectNodeContents(each);
          const {left, right, top, bottom} = (each.matches("i") ? ink : each).getBoundingClientRect();
          return {left, right, top, bottom, size: parseFloat(getComputedStyle(each).fontSize)};
        })"""
    )
    assert len(labels) == 27 + 9
    assert all(label["size"] >= 12 and 0 <= label["left"] < label["right"] <= 320 for label in labels)
    for a, b in itertools.combinations(labels, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 0, (a, b)
