"""Numbers as a reader should see them."""

from callthecurve.errors import CourseError

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def num(value: float, places: int | None = None, *, signed: bool = False) -> str:
    """`value` to `places` decimals. By default whole numbers stay whole and others keep three significant digits."""
    if isinstance(value, str) or not hasattr(value, "__float__"):
        raise CourseError(f"A number was expected, not {str(value)[:40]!r}.")
    if places is None:
        if value and not 1e-4 <= abs(value) < 1e9:
            return _scientific(value)
        is_whole = isinstance(value, int) or value == 0
        places = 0 if is_whole else max(0, 2 - int(f"{value:.2e}".partition("e")[2]))
    return f"{value:{'+' if signed else ''}z,.{places}f}".replace("-", "−")


def pct(share: float, places: int = 0) -> str:
    return f"{num(100 * share, places)}%"


def brief(value: float) -> str:
    """The shortest form of a round number, for ticks and sliders."""
    if value and not 1e-4 <= abs(value) < 1e12:
        return _scientific(value)
    for size, suffix in (1e9, "B"), (1e6, "M"), (1e3, "k"):
        if abs(value) >= max(size, 1e4) and value % (size / 10) == 0:
            return brief(value / size) + suffix
    return f"{value:z,.10f}".rstrip("0").rstrip(".").replace("-", "−")


def _scientific(value: float) -> str:
    digits, _, exponent = f"{value:.2e}".partition("e")
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return power if digits == "1.00" else f"{brief(float(digits))}×{power}"
