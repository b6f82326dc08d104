"""Notes that the learner keeps, lists that draw on the whole course, and examples for a manual."""

from collections.abc import Callable

import jinja2
from jinja2.runtime import Context

from callthecurve.site.templating import element
from callthecurve.site.weave import block


def takeaway(id: str, suggestion: str) -> str:
    return element(
        "note", id=id, label="Keep this line, or put it in your own words.", text=suggestion, kind="takeaway"
    )


def note(id: str, label: str, text: str = "") -> str:
    return element("note", id=id, label=label, text=text, kind="note")


def listing(name: str) -> str:
    """Filled in from templates/listings/ once every page has been read."""
    return block(f"<!--listing {name}-->")


@jinja2.pass_context
def example(context: Context, *, caller: Callable[[], str]) -> str:
    """The body's source, then what it gives."""
    source = caller().strip()
    return f"````jinja\n{source}\n````\n\n{context.environment.from_string(source).render(**context.get_all())}"
