"""A grid of values as a small image."""

import base64
import io

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike
from PIL import Image

from callthecurve.errors import CourseError

# Sixteen shades look smooth at this size, in half the bytes.
SHADES = 16
BLACK, WHITE, ORANGE, BLUE = (0, 0, 0), (255, 255, 255), (200, 85, 0), (20, 85, 200)


def draw_picture(rows: ArrayLike, alt: str, *, signed: bool, limit: float | None, size: int) -> Markup:
    """From black at 0 to white at `limit`; or, if `signed`, from orange at −`limit` through white to blue."""
    values = np.asarray(rows, dtype=float)
    if values.ndim != 2 or not values.size:
        raise CourseError(f"A picture needs rows of numbers, not an array of shape {values.shape}.")
    shares = values / (limit or abs(values).max() or 1)
    # An odd number of shades keeps one for zero.
    shades, colors = (SHADES - 1, [ORANGE, WHITE, BLUE]) if signed else (SHADES, [BLACK, WHITE])
    levels = ((shares + 1) / 2 if signed else shares).clip(0, 1) * (shades - 1)
    spots, anchors = np.linspace(0, 1, shades), np.linspace(0, 1, len(colors))
    palette = np.column_stack([np.interp(spots, anchors, channel) for channel in zip(*colors, strict=True)])
    image = Image.fromarray(levels.round().astype(np.uint8))
    image.putpalette(palette.astype(np.uint8).tobytes())
    image.save(png := io.BytesIO(), "PNG", bits=4)
    return Markup('<img class="ctc-picture" src="data:image/png;base64,{}" alt="{}" width="{}" height="{}">').format(
        base64.b64encode(png.getvalue()).decode(), alt, size, round(size * image.height / image.width)
    )
