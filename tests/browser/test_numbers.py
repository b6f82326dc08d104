import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.phone import hosting
from support import ROOT


@pytest.fixture(scope="module")
def read(browser):
    with hosting(course=ROOT / "site_js") as host, browser.new_page() as page:
        page.goto(host.url("state/numbers.js"))
        yield lambda *typed: page.evaluate(
            "async (typed) => (await import(location.href)).readNumber(...typed)", [*typed]
        )


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        (" .5 ", [0.5]),
        ("0,0625", [0.0625]),
        ("–1.8e-3", [-0.0018]),
        ("1/16", [0.0625]),
        ("٠٫٥", [0.5]),
        ("０．５", [0.5]),
        ("1 200", [1200]),
        ("1,200.5", [1200.5]),
        ("1.200,5", [1200.5]),
        ("1,200", [1.2, 1200]),
        *((text, []) for text in ["", "-", "abc", "1.2.3", "0x10", "Infinity", "1e999", "1/0", "1 2", "--1"]),
    ],
)
def test_numbers_as_people_type_them(read, typed, readings):
    assert read(typed) == readings


def test_the_unit_may_follow(read):
    assert read("37.5 %", "%") == [37.5]


@given(st.decimals(-9999, 9999, places=4), st.sampled_from(".,٫"), st.sampled_from("-−–"), st.sampled_from("0٠۰०０"))
def test_any_point_minus_and_script_reads_the_same(read, value, point, minus, zero):
    digits = "".join(chr(ord(zero) + k) for k in range(10))
    assert read(str(value).translate(str.maketrans("0123456789.-", digits + point + minus))) == [float(value)]
