"""TeX becomes MathML at build time, with a font cut to the glyphs that the course uses."""

import base64
import functools
import html
import io
import re
import unicodedata
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from latex2mathml.converter import convert

from callthecurve.errors import CourseError

FONT = Path(__file__).parent / "fonts" / "stix-two-math.woff2"

# What pymdownx.arithmatex writes with `generic: true`.
_TEX = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)
_MATHML = re.compile(r"<math\b.*?</math>", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")


def typeset(page: str) -> str:
    return _TEX.sub(lambda found: _mathml(html.unescape(found[2]).strip(), found[1] == "div"), page)


def characters(page: str) -> set[str]:
    """The characters that a page's maths is drawn with. Browsers draw a lone letter from the italic block."""
    mathml = html.unescape("".join(_MATHML.findall(page)))
    lone = re.compile(r"<mi>(.)</mi>")
    drawn = {*_TAG.sub("", lone.sub("", mathml)), *(_italics().get(letter, letter) for letter in lone.findall(mathml))}
    return drawn | ({"√"} if "<msqrt" in mathml or "<mroot" in mathml else set())


@functools.lru_cache(maxsize=1)
def font(glyphs: frozenset[str]) -> str:
    """HTML that embeds the font and loads it at once. If it came later, the maths would be laid out twice and shift."""
    face = TTFont(FONT, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, desubroutinize=True))
    cutter.populate(text="".join(glyphs))
    cutter.subset(face)
    face.save(cut := io.BytesIO())
    url = f"data:font/woff2;base64,{base64.b64encode(cut.getvalue()).decode()}"
    return (
        f'<style>@font-face{{font-family:"Course Math";src:url({url})}}</style>'
        """<script>document.fonts.load('1em "Course Math"')</script>"""
    )


@functools.cache
def _mathml(tex: str, is_block: bool) -> str:
    if r"\begin{align" in tex:
        raise CourseError(f"Aligned maths is not supported: write each line as its own formula. In: {tex}")
    try:
        mathml = convert(tex, display="block" if is_block else "inline")
    except Exception as error:  # The converter's errors share no base class.
        raise CourseError(f"This maths cannot be read ({type(error).__name__}): {tex}") from None
    # The converter passes a command that it does not know through as text.
    if command := re.search(r"\\[a-zA-Z]+", mathml):
        raise CourseError(f"The maths command {command[0]} is not known. In: {tex}")
    mathml = re.sub(r' xmlns="[^"]*"| display="inline"', "", mathml)
    return f'<div class="ctc-scroll" tabindex="0">{mathml}</div>' if is_block else mathml


@functools.cache
def _italics() -> dict[str, str]:
    block = [*map(chr, range(0x1D434, 0x1D468)), *map(chr, range(0x1D6E2, 0x1D71C)), "ℎ"]
    return {chr(int(code.split()[1], 16)): each for each in block if (code := unicodedata.decomposition(each))}
