"""Properties of state/merge.js, over work that two devices could have done."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.phone import hosting
from support import ROOT

REPLACED = ["choice", "showing", "text", "text job"]
ADDED_ONCE = ["done", "tried"]
ACTS = st.lists(
    st.tuples(
        st.integers(0, 3),
        st.sampled_from([*REPLACED, *ADDED_ONCE, "right", "wrong"]),
        st.sampled_from(["", "a", "ab", "b", "c"]),
    ),
    max_size=8,
)


def after(entries, acts):
    """What the store holds once the learner has done these things."""
    for wait, key, value in acts:
        at = wait + 1 + max((entry["at"] for entry in entries), default=0)
        if key not in ADDED_ONCE or (key, value) not in pairs(entries):
            entries = [entry for entry in entries if entry["key"] != key or key not in REPLACED]
            entries.append({"at": at, "key": key, "value": value})
    return entries


def pairs(entries):
    return [(entry["key"].removeprefix("earlier "), entry["value"]) for entry in entries]


@st.composite
def devices(draw):
    shared = after([], draw(ACTS))
    return after(shared, draw(ACTS)), after(shared, draw(ACTS))


@pytest.fixture(scope="module")
def merge(browser):
    with hosting(course=ROOT / "site_js") as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url("state/merge.js"))
        yield lambda *sides: page.evaluate("async (sides) => (await import(location.href)).merge(...sides)", [*sides])


@given(devices())
def test_nothing_is_lost_from_either_side(merge, sides):
    merged = merge(*sides)
    for entry in sides[0] + sides[1]:
        if entry["key"].startswith("text"):
            assert any(key == entry["key"] and text.startswith(entry["value"]) for key, text in pairs(merged))
        elif entry["key"] in ADDED_ONCE:
            assert pairs(merged).count((entry["key"], entry["value"])) == 1
        elif entry["key"] != "showing":
            assert merged.count(entry) == 1


@given(devices())
def test_importing_again_changes_nothing(merge, sides):
    merged = merge(*sides)
    assert merge(merged, sides[1]) == merged
    assert merge(merged, merged) == merged


@given(devices())
def test_an_empty_device_gets_the_work_as_it_was(merge, sides):
    assert merge([], sides[0]) == sides[0]
