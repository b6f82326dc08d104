"""Makes any fault in a page stop the build, with the page's name, the line and the remedy."""

import contextlib
import traceback
from collections.abc import Iterator
from typing import Any

import jinja2
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from callthecurve.errors import CourseError, unknown


@contextlib.contextmanager
def blaming(page: Page) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        raise PluginError(f"{page.file.src_uri}: {error}") from None


def catch_macro_faults(environment: jinja2.Environment) -> list[Exception]:
    """Collect what goes wrong while pages render. Left to itself, the macros plugin prints it into the page."""
    faults: list[Exception] = []
    compile_page = environment.from_string

    class Guarded:
        def __init__(self, source: str) -> None:
            self.source = source

        def render(self, **variables: Any) -> str:
            try:
                return compile_page(self.source).render(**variables)
            except Exception as fault:
                faults.append(fault)
                return ""

    class Misspelt(jinja2.StrictUndefined):
        @property
        def _undefined_message(self) -> str:
            if self._undefined_hint or self._undefined_obj is not jinja2.utils.missing:
                return super()._undefined_message
            return str(unknown("macro or variable", self._undefined_name, environment.globals))

    environment.undefined = Misspelt
    environment.from_string = Guarded  # type: ignore[assignment, method-assign]
    return faults


def explain(fault: Exception, page: Page, markdown_lines: int) -> PluginError:
    """`markdown_lines` is the page's length without its front matter, from where Jinja counts."""
    lines = [frame.lineno or 0 for frame in traceback.extract_tb(fault.__traceback__) if frame.filename == "<template>"]
    line = fault.lineno if isinstance(fault, jinja2.TemplateSyntaxError) else lines[-1] if lines else 1
    line += page.file.content_string.count("\n") - markdown_lines
    if isinstance(fault, jinja2.TemplateSyntaxError):
        cause = f"{fault.message} To show braces as they are, put them between {{% raw %}} and {{% endraw %}}."
    else:
        cause = (
            str(fault) if isinstance(fault, CourseError | jinja2.UndefinedError) else f"{type(fault).__name__}: {fault}"
        )
    return PluginError(f"{page.file.src_uri}, line {line}: {cause}")
