"""Small pieces of SVG. Paths live in a box that stretches; text is placed by percentage, so it keeps its size."""

import numpy as np
from markupsafe import escape

from callthecurve.figures.scales import Floats

WIDTH, HEIGHT = 1200, 1000


def stretched(paths: str) -> str:
    return f'<svg class="ctc-marks" viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none">{paths}</svg>'


def polyline(across: Floats, up: Floats, *, coarse: bool = False) -> str:
    """Path data through points given as shares of the box. Whole relative moves compress best."""
    points = _in_box(across, up, grain=4 if coarse else 1)
    moves = np.diff(points, axis=0)
    return f"M{_joined(points[:1])}l{_joined(moves[moves.any(axis=1)]) or '.1 0'}" if len(points) else ""


def specks(across: Floats, up: Floats) -> str:
    """Path data for strokes so short that only their caps show, which stay round however the box is stretched."""
    moves = np.diff(_in_box(across, up, grain=2), axis=0, prepend=[[0, 0]])
    return "".join(f"m{x} {y}h.01" for x, y in moves.tolist()).replace(" -", "-")


def text(words: str, left: float, top: float, anchor: str = "", *, dx: int = 0, dy: int = 0, look: str = "") -> str:
    """Text at a place given in percent, nudged by `dx` and `dy` pixels."""
    options = {"text-anchor": anchor, "dx": dx, "dy": dy, "class": look}
    attributes = "".join(f' {name}="{value}"' for name, value in options.items() if value)
    return f'<text x="{left:.4g}%" y="{top:.4g}%"{attributes}>{escape(words)}</text>' if words else ""


def level(top: float) -> str:
    return f'<line x2="100%" y1="{top:.4g}%" y2="{top:.4g}%"/>'


def upright(left: float) -> str:
    return f'<line y2="100%" x1="{left:.4g}%" x2="{left:.4g}%"/>'


def inward(left: float) -> str:
    """The anchor that keeps text at `left` percent inside the plot."""
    return "start" if left < 15 else "end" if left > 85 else "middle"


def _in_box(across: Floats, up: Floats, grain: int) -> np.ndarray:
    # Points far outside are drawn nearer, which keeps their numbers short and hardly bends the part that shows.
    xs, ys = WIDTH * across.clip(-20, 20), HEIGHT * (1 - up.clip(-20, 20))
    return np.column_stack([xs.round(), grain * (ys / grain).round()]).astype(int)


def _joined(points: np.ndarray) -> str:
    return " ".join(map(str, points.ravel().tolist())).replace(" -", "-")
