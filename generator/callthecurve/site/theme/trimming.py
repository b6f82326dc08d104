"""Cuts a stylesheet down to the rules that can match a page."""

import itertools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import tinycss2

_NAME = re.compile(r"(?<![\w:-])[a-z][a-z0-9]*|\.[\w-]+")
_VARIABLE = re.compile(r"var\((--[\w-]+)")


class Rule(NamedTuple):
    # The at-rules around it, such as "@media print{".
    wrapper: str
    # Each selector, with the tags and classes that it cannot match without.
    selectors: dict[str, frozenset[str]]
    declarations: list[tuple[str, str]]


class Stylesheet:
    def __init__(self, css: str) -> None:
        self._rules = list(_rules(tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True), ""))

    def trimmed(self, html: str) -> str:
        present = {*re.findall(r"<([a-z][a-z0-9]*)", html)}
        present |= {f".{name}" for names in {*re.findall(r' class="([^"]*)"', html)} for name in names.split()}
        kept = [
            (rule, ",".join(selectors))
            for rule in self._rules
            if (selectors := [selector for selector, needs in rule.selectors.items() if needs <= present])
        ]
        used = _variables_used([declaration for rule, _ in kept for declaration in rule.declarations])
        css = ""
        for rule, selector in kept:
            if body := ";".join(
                f"{name}:{value}" for name, value in rule.declarations if name[1] != "-" or name in used
            ):
                css += f"{rule.wrapper}{selector}{{{body}}}{'}' * rule.wrapper.count('{')}"
        return css


def _rules(nodes: list[Any], wrapper: str) -> Iterator[Rule]:
    for node in nodes:
        prelude = tinycss2.serialize(node.prelude)
        if node.type == "qualified-rule":
            parsed = tinycss2.parse_blocks_contents(node.content, skip_comments=True, skip_whitespace=True)
            declarations = [
                (each.name, tinycss2.serialize(each.value) + "!important" * each.important)
                for each in parsed
                if each.type == "declaration"
            ]
            yield Rule(wrapper, dict(_selectors(node.prelude)), declarations)
        elif node.lower_at_keyword in ("media", "supports"):
            inner = tinycss2.parse_rule_list(node.content, skip_comments=True, skip_whitespace=True)
            yield from _rules(inner, f"{wrapper}@{node.at_keyword}{prelude}{{")


def _selectors(tokens: list[Any]) -> Iterator[tuple[str, frozenset[str]]]:
    commas = [-1, *(k for k, token in enumerate(tokens) if token == ","), len(tokens)]
    for start, end in itertools.pairwise(commas):
        selector = tinycss2.serialize(tokens[start + 1 : end])
        # What is inside brackets, such as :not(…), may be absent.
        outer = "".join(
            token.serialize() for token in tokens[start + 1 : end] if token.type in ("ident", "literal", "whitespace")
        )
        if "[dir=rtl]" not in selector and "[data-md-" not in selector:
            yield selector, frozenset(_NAME.findall(outer))


def _variables_used(declarations: list[tuple[str, str]]) -> set[str]:
    used: set[str] = set()
    while True:
        reached = {
            found
            for name, value in declarations
            if name[1] != "-" or name in used
            for found in _VARIABLE.findall(value)
        }
        if reached == used:
            return used
        used = reached
