"""Makes any fault in a page stop the build, with the page's name, the line and the remedy."""

import contextlib
import inspect
import re
import traceback
from collections.abc import Iterator
from typing import Any

import jinja2
from jinja2 import nodes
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
    # The sources being rendered, outermost first.
    sources: list[str] = []

    class Guarded:
        def __init__(self, source: str) -> None:
            self.source = source

        def render(self, **variables: Any) -> str:
            sources.append(self.source)
            try:
                return compile_page(self.source).render(**variables)
            except Exception as fault:
                faults.append(_with_suggestion(fault, environment))
                return ""
            finally:
                sources.pop()

    class Misspelt(jinja2.StrictUndefined):
        @property
        def _undefined_message(self) -> str:
            owner, name = self._undefined_obj, self._undefined_name
            if self._undefined_hint or not isinstance(name, str) or owner is None:
                return super()._undefined_message
            if owner is jinja2.utils.missing:
                own = [each for source in sources for each in _names_set(environment.parse(source)) if each != name]
                return str(unknown("macro or variable", name, [*environment.globals, *own]))
            parts = owner if isinstance(owner, dict) else [each for each in dir(owner) if not each.startswith("_")]
            return str(unknown(f"part of this {type(owner).__name__.lower()}", name, parts))

    environment.undefined = Misspelt
    environment.from_string = Guarded  # type: ignore[assignment, method-assign]
    return faults


def _names_set(page: nodes.Template) -> list[str]:
    variables = [name.name for name in page.find_all(nodes.Name) if name.ctx != "load"]
    return [*variables, *(macro.name for macro in page.find_all(nodes.Macro))]


def _with_suggestion(fault: Exception, environment: jinja2.Environment) -> Exception:
    """Jinja and Python name an unknown filter or argument, but not the nearest right one."""
    if found := re.match(r"No filter named '(\w+)'", str(fault)):
        advice = str(unknown("filter", found[1], environment.filters))
        if isinstance(fault, jinja2.TemplateSyntaxError):
            return jinja2.TemplateAssertionError(advice, fault.lineno)
        return CourseError(advice).with_traceback(fault.__traceback__)
    if found := re.match(r"(\w+)[\w.]*\(\) got an unexpected keyword argument '(\w+)'", str(fault)):
        name = found[1].lower()
        if callable(macro := (environment.filters | environment.globals).get(name)) and found[2] != "caller":
            error = unknown(f"argument of {name}", found[2], inspect.signature(macro).parameters)
            return error.with_traceback(fault.__traceback__)
    return fault


def explain(fault: Exception, page: Page, markdown_lines: int) -> PluginError:
    """`markdown_lines` is the page's length without its front matter, from where Jinja counts."""
    lines = [frame.lineno or 0 for frame in traceback.extract_tb(fault.__traceback__) if frame.filename == "<template>"]
    line = fault.lineno if isinstance(fault, jinja2.TemplateSyntaxError) else lines[-1] if lines else 1
    line += page.file.content_string.count("\n") - markdown_lines
    if isinstance(fault, jinja2.TemplateAssertionError):
        cause = f"{fault.message}"
    elif isinstance(fault, jinja2.TemplateSyntaxError):
        cause = f"{fault.message} To show braces as they are, put them between {{% raw %}} and {{% endraw %}}."
    else:
        cause = (
            str(fault) if isinstance(fault, CourseError | jinja2.UndefinedError) else f"{type(fault).__name__}: {fault}"
        )
    return PluginError(f"{page.file.src_uri}, line {line}: {cause}")
