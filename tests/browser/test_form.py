import io

import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from pypdf import PdfReader
from selectolax.lexbor import LexborHTMLParser

from support import BuildFailed

LABELS = [f"Line {letter}" for letter in "ABCDEFGHIJK"]
BLANKS = [f'blank("{label[-1]}", "{label}", "A hint that is long enough to need a second line.")' for label in LABELS]
PAGE = f"""
# Lesson

{"Words that are not on the form. " * 300}

{{{{ form("plan", "My plan", "Decisions", {", ".join(BLANKS[:4])}, "Measurements", {", ".join(BLANKS[4:])}) }}}}
"""
MARKUP = "<img src=x onerror=alert(1)> **bold** [link](x) &amp; `code` $x$\n# heading\n- item\n1. first\n---\n> 90%"
RENDERERS = [MarkdownIt("commonmark").enable(["table", "strikethrough"]).render, markdown.markdown]


def exported(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export as Markdown").click()
    assert download.value.suggested_filename == "plan.md"
    return download.value.path().read_text(encoding="utf-8")


def printed(page, paper="A4"):
    """The text of each page, with its white space evened out."""
    return [" ".join(each.extract_text().split()) for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


def press_print(page):
    page.evaluate("window.asked = 0; window.print = () => { asked++ }; 0")
    page.get_by_role("button", name="Print").tap()
    assert page.evaluate("asked") == 1


def test_each_blank_is_saved_under_its_own_key_and_two_tabs_lose_nothing(visit):
    page = visit(PAGE)
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_label("Line A").press_sequentially("Pick up parts")
    other.get_by_label("Line B").fill(MARKUP)
    expect(other.get_by_label("Line A")).to_have_value("Pick up parts")
    page.reload()
    expect(page.get_by_label("Line B")).to_have_value(MARKUP)
    expect(page.get_by_text("Kept on this device.")).to_be_visible()
    entries = page.evaluate("JSON.parse(localStorage['ctc:/course/:v1:plan'])")
    assert {entry["key"]: entry["value"] for entry in entries} == {
        "text A": "Pick up parts",
        "text B": MARKUP,
        "done": True,
    }


def test_with_storage_full_it_says_so_and_still_exports(visit):
    page = visit(PAGE)
    page.evaluate("Storage.prototype.setItem = () => { throw new Error() }; 0")
    page.get_by_label("Line A").fill("Pick up parts")
    expect(page.get_by_text("Not kept: export it")).to_be_visible()
    page.get_by_role("button", name="OK").click()
    assert "\n\nPick up parts\n\n" in exported(page)


def test_a_full_box_says_so(visit):
    page = visit(PAGE)
    page.get_by_label("Line A").fill("x" * 5001)
    expect(page.get_by_text("This box is full. It holds 5,000 characters.")).to_be_visible()


def test_the_export_shows_whatever_was_typed_as_text(visit):
    page = visit(PAGE)
    pieces = [*"\\`*_[]{}()<>#+-=|~$&!:.;a1 \n", "&lt;", "<b>", "```", "---", "1. ", "    ", "é", "\n\n"]

    @settings(max_examples=20)
    @given(st.lists(st.sampled_from(pieces), min_size=8, max_size=40).map("".join) | st.just(MARKUP))
    def shows_as_typed(typed):
        page.get_by_label("Line K").fill(typed)
        # Chromium drops downloads that come in a burst, so this reads the file as it is offered.
        text = page.evaluate(
            """() => new Promise((resolve) => {
              HTMLAnchorElement.prototype.click = function () { resolve(fetch(this.href).then((file) => file.text())) };
              document.querySelector("[value=export]").click();
            })"""
        )
        for render in RENDERERS:
            body = LexborHTMLParser(render(text)).body
            tags = [node.tag for node in body.css("*") if node.tag not in ("body", "p", "br")]
            assert tags == ["h1", "h2", *["strong"] * 4, "h2", *["strong"] * 7]
            assert body.text().rpartition("second line.")[2].split() == typed.split()

    shows_as_typed()


def test_the_export_keeps_line_breaks_and_leaves_plain_words_plain(visit):
    page = visit(PAGE)
    page.get_by_label("Line A").fill("0.5 mm (at most), 90% > rule!\nSecond line")
    assert exported(page).startswith(
        "# My plan\n\n## Decisions\n\n**Line A** A hint that is long enough to need a second line.\n\n"
        "0.5 mm (at most), 90% > rule!  \nSecond line\n\n**Line B**"
    )


@pytest.mark.parametrize("course_theme", [True, False])
def test_it_prints_alone_on_one_page_empty_or_full(course, visit, course_theme):
    course.configure(course_theme=course_theme)
    page = visit(PAGE, color_scheme="dark")
    for typed in "", "<b>Two</b> lines\nof text", "Many more words than most would write. " * 12:
        for label in LABELS:
            page.get_by_label(label).fill(f"{typed} END" if typed else "")
        press_print(page)
        for paper in "A4", "Letter":
            (text,) = printed(page, paper)
            assert text.startswith("My plan")
            assert all(label in text for label in LABELS)
            assert text.count("END") == (len(LABELS) if typed else 0)
            assert " ".join(typed.split()[:3]) in text
            assert "not on the form" not in text
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.keyboard.press("Shift")
    assert "not on the form" in printed(page)[0]


def test_too_much_for_one_page_is_announced_and_none_is_cut(visit):
    page = visit(PAGE)
    page.get_by_label("Line A").fill("word\n" * 200)
    press_print(page)
    expect(page.get_by_text("too long for one page")).to_be_visible()
    text = " ".join(printed(page))
    assert text.count("word") == 200
    assert LABELS[-1] in text


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ('"Only a heading"', "one or more blank"),
        ('blank("a", "A"), 3', "one or more blank"),
        ('blank("a", "A"), blank("a", "B")', "Rename 'a'"),
        ('blank("a b", "A")', "Rename 'a b'"),
    ],
)
def test_a_bad_form_stops_the_build(course, parts, message):
    with pytest.raises(BuildFailed, match=message):
        course.build('{{ form("plan", "My plan", ' + parts + ") }}")
