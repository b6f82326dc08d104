"""The clinic and its atlas as they are built."""

import gzip
import json
import re

import msgspec
import pytest
from selectolax.lexbor import LexborHTMLParser

from callthecurve.recording.format import Imported, decode
from support import ROOT, BuildFailed


def part(site, name):
    return (site / f"assets/course/{name}-part.json").read_bytes()


def parsed(site, page):
    return LexborHTMLParser((site / page / "index.html").read_text(encoding="utf-8"))


def test_each_case_with_its_evidence_and_fixes_is_at_most_15_kb(site):
    index = json.loads(part(site, parsed(site, "clinic").css_first("ctc-clinic").attributes["data-src"]))
    sizes = [len(gzip.compress(part(site, row.split()[-1]), 6)) for row in index]
    assert len(sizes) >= 200
    assert max(sizes) <= 15_000


def test_every_kind_has_an_atlas_entry_whose_lessons_link_back(site):
    kinds = parsed(site, "clinic").css_first("ctc-clinic").attributes["data-kinds"].split()
    atlas = (ROOT / "docs/clinic/atlas.md").read_text(encoding="utf-8")
    entries = dict(re.findall(r"^## [^\n]*#([\w-]+) }(.*?)(?=^## |\Z)", atlas, re.M | re.S))
    assert set(entries) == set(kinds)
    for kind, entry in entries.items():
        assert all(piece in entry for piece in ("Mistaken for", "The test:", "The fix:", "recipe(")), kind
        lessons = re.findall(r"\.\./((?:learn|plan)/[\w-]+\.md)", entry)
        assert lessons, kind
        for lesson in lessons:
            assert "clinic/atlas.md#" in (ROOT / "docs" / lesson).read_text(encoding="utf-8"), lesson


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("clinic()", "takes one or more recordings"),
        ('clinic(recording("demo"))', "'demo' has no value 'casebook'"),
        ('clinic(recording("ward"), recording("ward"))', "Two of the clinic's recordings hold the case"),
        ('specimens(recording("ward"))("zero-strat")', "zero-start"),
    ],
)
def test_a_mistake_stops_the_build_and_says_what_is_wrong(course, call, message):
    ward = decode((ROOT / "recordings/clinic_pumps.json").read_bytes())
    course.shelf.write("ward", msgspec.structs.replace(ward, origin=Imported("ward.csv")))
    with pytest.raises(BuildFailed, match=message):
        course.build(f"{{{{ {call} }}}}")
