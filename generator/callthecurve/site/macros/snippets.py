"""Code quoted from the files that run."""

import ast
import textwrap
from pathlib import Path

from callthecurve.errors import unknown


def code(folder: Path, file: str, *names: str, body: bool = False) -> str:
    """A file in `folder` as a code block: all of it, or the named functions, classes and constants, or their bodies."""
    if not (folder / file).is_file():
        raise unknown("file", file, (path.relative_to(folder).as_posix() for path in folder.rglob("*.py")))
    source = (folder / file).read_text(encoding="utf-8")
    definitions = {name: node for node in ast.parse(source).body for name in _names(node)}
    for name in names:
        if name not in definitions:
            raise unknown(f"definition in {file}", name, definitions)
    quoted = "\n\n".join(_quote(source.split("\n"), definitions[name], body) for name in names) or source.strip()
    return f"\n````python\n{quoted}\n````\n"


def _names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return [name.id for name in ast.walk(node) if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)]
    return []


def _quote(lines: list[str], node: ast.stmt, body: bool) -> str:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    if body and isinstance(node, ast.FunctionDef):
        first = node.body[ast.get_docstring(node) is not None].lineno
    # Comments just above belong to what is quoted.
    while first > 1 and lines[first - 2].lstrip().startswith("#"):
        first -= 1
    return textwrap.dedent("\n".join(lines[first - 1 : node.end_lineno]))
