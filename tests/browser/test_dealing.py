"""Properties of state/dealing.js and state/spacing.js."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.phone import hosting
from support import ROOT

DAY = 86_400_000
LEVELS = st.integers(1, 3)
SEEDS = st.integers(1, 2**30)
# A kind and a level for each case.
CLINICS = st.lists(st.tuples(st.sampled_from("abcde"), LEVELS), min_size=1, max_size=16)
# The level asked for, and whether the call was right. None skips the case.
TURNS = st.lists(st.tuples(LEVELS, st.sampled_from([True, False, None])), min_size=10, max_size=40)
CALLS = st.lists(st.fixed_dictionaries({"at": st.integers(0, 99 * DAY), "right": st.booleans()}), max_size=8)

PLAY = """async ([clinic, turns, seed]) => {
  const { deal, earnedLevel } = await import("./dealing.js");
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const cases = clinic.map(([kind, level], id) => ({ id: String(id), kind, level }));
  const [results, seen] = [[], []];
  return turns.map(([level, right]) => {
    const dealt = deal(cases, level ?? earnedLevel(results), results, seen);
    seen.push(dealt.id);
    if (right !== null) results.push({ ...dealt, right });
    return dealt;
  });
}"""


@pytest.fixture(scope="module")
def page(browser):
    with hosting(course=ROOT / "site_js") as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url("state/dealing.js"))
        yield page


def spacing(page, name, *arguments):
    return page.evaluate("async ([name, all]) => (await import('./spacing.js'))[name](...all)", [name, [*arguments]])


@given(CLINICS, TURNS, SEEDS)
def test_no_case_repeats_until_its_kind_is_used_up_and_then_the_oldest_does(page, clinic, turns, seed):
    dealt = page.evaluate(PLAY, [clinic, turns, seed])
    for kind, count in Counter(kind for kind, _ in clinic).items():
        ids = [case["id"] for case in dealt if case["kind"] == kind]
        assert len(set(ids[:count])) == len(ids[:count])
        assert ids[count:] == ids[:-count]


@given(SEEDS)
def test_levels_rise_with_right_calls_alone_and_a_kind_rests_between_cases(page, seed):
    clinic = [(kind, level) for kind in "abcdef" for level in (1, 2, 3)] * 6
    dealt = page.evaluate(PLAY, [clinic, [(None, False)] * 2 + [(None, True)] * 10, seed])
    assert [case["level"] for case in dealt] == [1] * 5 + [2] * 5 + [3] * 2
    assert all(one["kind"] != other["kind"] for one, other in pairwise(dealt))


def test_waits_lengthen_from_a_day_to_five_weeks(page):
    calls, waits = [{"at": 0, "right": False}], []
    for _ in range(6):
        calls.append({"at": max(spacing(page, "standing", calls)["due"], 1), "right": True})
        waits.append(round((spacing(page, "standing", calls)["due"] - calls[-1]["at"]) / DAY))
    assert waits == [1, 3, 7, 16, 35, 35]


@given(CALLS)
def test_a_miss_is_due_at_once_and_cramming_earns_nothing(page, earlier):
    now = 100 * DAY
    calls = [*earlier, {"at": now, "right": False}]
    assert spacing(page, "standing", calls)["due"] <= now
    calls += [{"at": now + minute * 60_000, "right": True} for minute in range(1, 6)]
    assert now < spacing(page, "standing", calls[::-1])["due"] <= now + DAY


@given(st.lists(CALLS, max_size=6), st.integers(99 * DAY, 140 * DAY))
def test_the_queue_holds_each_topic_met_with_the_weakest_due_one_first(page, histories, now):
    queue = spacing(page, "queue", [{"name": name, "calls": calls} for name, calls in enumerate(histories)], now)
    assert sorted(topic["name"] for topic in queue) == [name for name, calls in enumerate(histories) if calls]
    due = [(topic["strength"], topic["last"]) for topic in queue if topic["due"] <= now]
    assert [(topic["strength"], topic["last"]) for topic in queue[: len(due)]] == sorted(due)
