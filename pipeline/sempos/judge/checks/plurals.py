"""Messages with a form for each number: ICU's, and those with bars between their forms."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from sempos.common.protected import icu_tree
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.judge.checks.pieces import fault, specifying
from sempos.judge.suspects import Suspect

_CATEGORY = re.compile(r"zero|one|two|few|many|other|=\d+")
_BRACKETED = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_Node = dict[str, Any]


def has_plural_forms(line: Line) -> bool:
    """Then a line says one thing several times, and as often as its language needs."""
    if "|" in line.prose and "|" in _BRACKETED.sub("", line.prose):
        printf = {piece.text for piece in line.protected if piece.kind == "printf"}
        return len(printf) < 2 and any(piece.stand_in.isalnum() for piece in line.protected)
    return any(piece.kind == "choice" for piece in line.protected)


@cache
def whole_numbers(language: str) -> dict[str, list[int]]:
    """Some for each plural category of CLDR."""
    from babel import Locale

    category_of, numbers = Locale(language).plural_form, dict[str, list[int]]()
    for number in range(200):
        numbers.setdefault(category_of(number), []).append(number)
    return numbers


def _nodes(tree: list[Any]) -> Iterator[_Node]:
    for node in tree:
        if isinstance(node, dict):
            yield node
            for form in node.get("options", {}).values():
                yield from _nodes(form)


def _choices(line: Line) -> dict[str, _Node]:
    if not any(piece.kind == "choice" for piece in line.protected):
        return {}
    return {node["name"]: node for node in _nodes(icu_tree(line.plain)) if "options" in node}


def _shows_number(choice: _Node) -> bool:
    return any(
        node["name"] == choice["name"] for node in _nodes(choice["options"].get("other", []))
    )


def _missing_categories(choice: _Node, language: str) -> Iterator[str]:
    """A message with `other` alone is worded for any number."""
    cases = choice["options"]
    if choice["type"] == "plural" and not {"one", "=1", "few"}.isdisjoint(cases):
        for category, numbers in whole_numbers(language).items():
            if category not in cases and not all(f"={number}" in cases for number in numbers):
                yield category


def _faults(line: Line, choice: _Node, original: _Node | None) -> Iterator[Suspect]:
    cases, given = choice["options"], original["options"] if original else {}
    strange = [c for c in cases if c not in given and not _CATEGORY.fullmatch(c)]
    if strange and (given or choice["type"] != "select"):
        for piece in line.protected:
            if piece.kind == "case" and piece.text in strange:
                yield fault(
                    f'"{piece.text}" is no case of this message', line.given_span(piece.span)
                )
    elif lost := [c for c in ["other", *given] if c not in cases and not _is_optional(c)]:
        yield fault(f'the case "{lost[0]}" is missing')
    elif original and _shows_number(original) and not _shows_number(choice):
        yield fault('the case "other" does not show its number: "#" is missing')
    else:
        for category in _missing_categories(choice, line.language.code):
            message = f'the case "{category}" is missing, which {line.language.name} needs'
            yield fault(message, is_minor=True)


def _is_optional(case: str) -> bool:
    return case != "other" and bool(_CATEGORY.fullmatch(case))


def check_plurals(comparison: Comparison) -> Iterator[Suspect]:
    """A language has its own plural cases, but their names are not translated."""
    line, originals = comparison.hypothesis, _choices(specifying(comparison)[0])
    for name, choice in _choices(line).items():
        yield from _faults(line, choice, originals.get(name))
