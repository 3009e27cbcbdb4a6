"""printf's dialects, parsed into arguments with a position and a type."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sempos.data.offsets import Span


class Argument(NamedTuple):
    position: str
    """Its number, from 1, or its name."""
    type: str
    text: str
    span: Span
    is_numbered: bool = False
    """Whether it states its position. The others are filled in order."""


class Dialect(NamedTuple):
    directive: re.Pattern[str]
    types: Mapping[str, str]
    """By conversion. One that takes no argument has none."""


def _types(**conversions: str) -> dict[str, str]:
    return {letter: name for name, letters in conversions.items() for letter in letters} | {"%": ""}


_WIDTH = r"(?P<width>\*(?:\d+\$)?|\d*)(?:\.(?P<precision>\*(?:\d+\$)?|\d*))?"
_SIZE = r"(?P<size>(?:hh|ll|[hlLqjzZt])(?=[a-zA-Z]))?"
_FLOAT = "eEfFgG"
_C = Dialect(
    re.compile(rf"%(?:(?P<position>\d+)\$)?[-+ #0'I]*{_WIDTH}{_SIZE}(?P<conversion><PRI\w+>|.?)"),
    _types(int="di", unsigned="ouxX", float=_FLOAT + "aA", char="c", string="s", pointer="p")
    | {"m": "", "n": "count", "C": "wide char", "S": "wide string", "@": "object"},
)
_PYTHON = Dialect(
    re.compile(
        rf"%(?:\((?P<position>[^()]*)\))?[-+ #0]*{_WIDTH}[hlL]?(?P<size>)(?P<conversion>.?)"
    ),
    _types(int="diouxX", float=_FLOAT, char="c", string="sr"),
)
DIALECTS = {"c": _C, "objc": _C, "python": _PYTHON}
ANY = Dialect(
    re.compile(rf"%(?:[(\[]?(?P<position>\w+)[$)\]])?[-+#0',]*{_WIDTH}{_SIZE}(?P<conversion>.?)"),
    _types(int="di", unsigned="ouxX", float=_FLOAT, char="c", string="sr", pointer="p")
    | {"m": "", "q": "quoted", "v": "value", "@": "object"},
)
"""For a line whose file names no dialect: what those of C, Python, Java and Go have together."""


class Format(NamedTuple):
    arguments: list[Argument]
    faults: list[tuple[str, Span]]
    """What is no valid format, whatever it translates."""

    @property
    def types(self) -> dict[str, str]:
        return {argument.position: argument.type for argument in self.arguments}


def _type(directive: re.Match[str], dialect: Dialect) -> str | None:
    conversion, size = directive["conversion"], directive["size"] or ""
    if conversion.startswith("<PRI"):
        return conversion
    name = dialect.types.get(conversion)
    return name and (name if (name, size) == ("float", "l") else size + name)


def parse(directives: Iterable[re.Match[str]], dialect: Dialect) -> Format:
    parsed, turn = Format([], []), 0
    for directive in directives:
        text, span = directive[0], directive.span()
        if (own_type := _type(directive, dialect)) is None:
            parsed.faults.append((f'"{text}" is no placeholder: a percent sign is "%%"', span))
            continue
        sizes = directive["width"], directive["precision"] or ""
        taken = [(size[1:-1], "int") for size in sizes if size.startswith("*")]
        if own_type:
            taken.append((directive["position"], own_type))
        for position, name in taken:
            turn += not position
            parsed.arguments.append(
                Argument(position or str(turn), name, text, span, bool(position))
            )
    return parsed._replace(faults=parsed.faults or _contradictions(parsed))


def _contradictions(parsed: Format) -> list[tuple[str, Span]]:
    types = parsed.types
    for argument in parsed.arguments:
        if argument.is_numbered != (first := parsed.arguments[0]).is_numbered:
            problem = f'"{first.text}" and "{argument.text}": all or none must name their value'
            return [(problem, argument.span)]
        if argument.type != types[argument.position]:
            return [(f'"{argument.text}" takes a value that has another type too', argument.span)]
    return []
