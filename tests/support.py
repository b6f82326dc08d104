"""Courses to build in tests."""

import logging
import textwrap
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from selectolax.lexbor import LexborHTMLParser

from callthecurve.recording.format import Imported, Recording, Series
from callthecurve.recording.shelf import Shelf

ROOT = Path(__file__).parents[1]
CONFIG = """
site_name: Trial
strict: true
theme: {{name: material, font: false, features: [{features}]}}
markdown_extensions: [attr_list, pymdownx.superfences, {{pymdownx.arithmatex: {{generic: true}}}}]
validation: {{anchors: warn}}
plugins: [macros, {{callthecurve: {{course_theme: {course_theme}}}}}]
"""


def manual_example(page, language):
    """The first block of code in that language on a page of the manual."""
    return (ROOT / "docs/manual" / page).read_text(encoding="utf-8").split(f"```{language}\n")[1].partition("```")[0]


class BuildFailed(Exception):
    """Holds what MkDocs printed."""


def mkdocs_build(config_file, site):
    printed = []
    listener = logging.Handler(logging.WARNING)
    listener.emit = lambda record: printed.append(record.getMessage())
    logging.getLogger("mkdocs").addHandler(listener)
    try:
        build(load_config(str(config_file), site_dir=str(site)))
    except Abort:
        raise BuildFailed("\n".join(printed)) from None
    finally:
        logging.getLogger("mkdocs").removeHandler(listener)


class Course:
    """Has one recording, "demo", whose run "a" has a falling series "loss"."""

    def __init__(self, folder):
        self.folder, self.site, self.config = folder, folder / "site", folder / "mkdocs.yml"
        self.shelf = Shelf(folder / "experiments", folder / "recordings")
        self.configure()
        (folder / "docs").mkdir(exist_ok=True)
        loss = Series.of(range(0, 101, 5), [1 / (1 + k) for k in range(21)], 4)
        self.shelf.write(
            "demo", Recording(origin=Imported("demo.csv"), values={"rate": 0.1}, runs={"a": {"loss": loss}})
        )

    def configure(self, course_theme=True, features=""):
        self.write("mkdocs.yml", CONFIG.format(course_theme=course_theme, features=features))

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")

    def build(self, index=None, **pages):
        """Write docs/NAME.md for each page, build, and return the home page, parsed."""
        for name, text in ({"index": index} if index else {}).items() | pages.items():
            self.write(f"docs/{name}.md", text)
        mkdocs_build(self.config, self.site)
        return LexborHTMLParser((self.site / "index.html").read_text(encoding="utf-8"))
