"""The kit's own Jinja templates."""

import re
from pathlib import PurePosixPath

import jinja2

from callthecurve.figures.numerals import num
from callthecurve.site import weave


class _OneLineLoader(jinja2.PackageLoader):
    """Templates are indented for their readers; pages are sent without that white space."""

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        source, name, _ = super().get_source(environment, template)
        return re.sub(r"\s*\n\s*", " ", re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", source)).strip(), name, None


_templates = jinja2.Environment(
    loader=_OneLineLoader("callthecurve.site"), autoescape=True, undefined=jinja2.StrictUndefined, auto_reload=False
)
_templates.filters |= {"prose": weave.prose, "inline": weave.inline, "num": num}
_templates.globals["lazy"] = weave.lazy


def render(template: str, /, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(values)


def template_names(folder: str) -> list[str]:
    return [path.stem for path in map(PurePosixPath, _templates.list_templates()) if path.parent.name == folder]


def element(template: str, /, **values: object) -> str:
    """An element's HTML, ready to stand in Markdown."""
    return weave.block(render(f"elements/{template}", **values))
