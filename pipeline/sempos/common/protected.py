"""Placeholders, tags, addresses and code. They are no words, and a translation must keep them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

_NAME, _NUMBER, _SILENT = "Abc", "20", '"'
_PATTERN = r"""
    (?P<code>(?<!`)(?P<ticks>`{1,3})(?![`\ ])
      (?!(?:%[\w$()]{1,20}|\{\w*\})`)  # Around a placeholder, they are quotes.
      (?:(?!'[\ .,]|'')[^`]){1,200}(?P=ticks)(?!`))
    | (?P<tag></?[A-Za-z_][\w:.-]{0,40}(?:\ [^<>]{0,300}=[^<>]{0,500})?\ ?/?> | </?\d{1,2}/?>
      | \[/?(?:b|i|u|url|img|code)\] | (?<!\*)\*\*(?!\*) | \{%[^%]{1,200}%\})
    | (?P<link>\]\([^)\ ]{1,500}(?:\ "[^"]{0,200}")?\) | (?<=[\w.!?])\]\[[^\W_A-Z][\w\ .-]{0,60}\])
    | (?P<syntax>!?\[(?=[^\[\]]{0,300}\]\([^)\ ]{1,500}[)\ ]) | \\[nt](?![a-z]{2}))
    | (?P<address>\b(?:(?:https?|ftp)://|mailto:)[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9/]
      | (?<![\w.+-])[\w.+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){1,5}
      | \bwww(?:\.[A-Za-z0-9-]{1,63}){2,5}(?:/[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9/])?
      | (?<![\w./-])(?:[a-z0-9-]{1,63}\.){1,4}(?:com|org|net|io|be|ly|co|cz|eu|gov|edu)
      /[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9/])
    | (?P<handle>(?<![\w@.%\#])@[A-Za-z_]\w{1,30}(?![\w@]|\.\w))
    | (?P<path>(?<![\w/<])~?(?:/[\w.-]*\w){2,}/?)
    | (?P<named>\{{2,3}[^{}]{1,80}\}{2,3} | [$%\#]?\{[^{}]{0,60}\} | \$t?\([\w.:-]{1,60}\)
      | %<\w{1,40}>[\d.]{0,4}[sdf]
      | %(?:\d\$)?\#@\w{1,40}@ | (?<!\d)%[A-Za-z_]\w{1,40}%(?![\w%]) | (?<!\w)%[A-Z]{4,40}\b
      | (?<!\w)\$[A-Za-z_]\w{2,40}\$? | (?<![\w:]):[a-z_]{3,40}\b(?!:)
      | &[a-z][\w-]{2,30};)
    | (?P<printf>%\(\w{1,60}\)[-+\#0]?\d{0,3}(?:\.\d)?[sdiouxXeEfgGcr]
      | (?<!\d)%(?:\d{1,2}\$|\[\d\])?[-+\#0',]{0,2}(?:\d{1,3}|\*)?(?:\.(?:\d{1,2}|\*))?
      (?:hh|ll|[hlLqjzt])?(?:[sd@](?![^\W\d]{3})|[iuxf](?![^\W\d]{2})|[oXeEgGcprqv](?![^\W\d])))
    | (?P<numbered>(?<![\d%])%L?(?:[1-9](?!\d)|n\b))
    | (?P<date>(?<!\d)%[-_0]?[YymBbHMSIZAa](?![^\W\d]))
    | (?P<percent>%%)"""
"""It is compiled on first use, since most lines never need it."""
_MAY_HAVE_ANY = re.compile(r"[`<\[*{\\@/%$&:](?:(?<!:)|(?<!\w:)[a-z_])")
_COUNTS = re.compile(r"%.*[diuf]$|.*(?:count|num|total|\bn\b)", re.IGNORECASE)
_CHOICE = re.compile(r"\{ ?[\w.]+ ?, ?(?:plural|select|selectordinal) ?,")
_DOUBLE_BRACES = re.compile(r"\{\{[^{}]*\}\}")
_SILENT_KINDS = ("tag", "link", "syntax", "choice", "case")


class Protected(NamedTuple):
    kind: str
    """A group of the pattern above, or of an ICU message: "choice", "case" or "count"."""
    start: int
    end: int
    text: str

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def stand_in(self) -> str:
        """What an analyser reads in its place: treebanks have no markup."""
        if self.kind in _SILENT_KINDS:
            return _SILENT
        if self.kind == "percent":
            return "%"
        is_count = self.kind in ("printf", "named") and _COUNTS.match(self.text)
        return _NUMBER if is_count or self.kind == "count" else _NAME


def _parse_icu(text: str) -> tuple[list[Any], list[dict[str, str]]]:
    """The tree and the tokens of an ICU message; none if it is broken."""
    from pyicumessageformat import Parser

    parser = Parser({"allow_tags": False, "require_other": False})
    # Angular puts its own placeholders inside.
    for message in (text, _DOUBLE_BRACES.sub(lambda found: "x" * len(found[0]), text)):
        tokens: list[dict[str, str]] = []
        try:
            tree = parser.parse(message, tokens)
        except (SyntaxError, ValueError, IndexError, RecursionError):
            continue
        return tree, tokens if "".join(token["text"] for token in tokens) == message else []
    return [], []


def icu_tree(text: str) -> list[Any]:
    return _parse_icu(text)[0]


def _icu_structure(text: str) -> Iterator[Protected]:
    """All of an ICU message's choices but their text. Its plain placeholders are left."""
    tokens, are_structure, before = _parse_icu(text)[1], [], ""
    starts = accumulate((len(token["text"]) for token in tokens), initial=0)
    for token, start in zip(tokens, starts, strict=False):
        kind, piece = token["type"], token["text"]
        if (kind, piece) == ("syntax", "{"):
            choice = _CHOICE.match(text, start) if before != "selector" else None
            are_structure.append(bool(choice) or before == "selector")
            if choice:
                yield Protected("choice", start, choice.end(), choice[0])
            elif before == "selector":
                yield Protected("syntax", start, start + 1, piece)
        elif kind in ("offset", "number") or (
            (kind, piece) == ("syntax", "}") and are_structure.pop()
        ):
            yield Protected("syntax", start, start + len(piece), piece)
        elif kind in ("selector", "hash"):
            yield Protected("count" if kind == "hash" else "case", start, start + len(piece), piece)
        before = before if kind == "space" else kind


def blanked(text: str, spans: list[Protected], filler: str = " ") -> str:
    """The text at its own length, with a filler for each protected character."""
    parts, position = list[str](), 0
    for span in spans:
        parts += text[position : span.start], filler * (span.end - span.start)
        position = span.end
    return "".join([*parts, text[position:]])


def protected_spans(plain: str) -> list[Protected]:
    """In their order. None overlaps another."""
    if not (_MAY_HAVE_ANY.search(plain) or "www." in plain):
        return []
    structure = list(_icu_structure(plain)) if _CHOICE.search(plain) else []
    found = [
        Protected(match.lastgroup or "", match.start(), match.end(), match[0])
        for match in re.finditer(_PATTERN, blanked(plain, structure, "\n"), re.VERBOSE)
        if "\n" not in match[0]
    ]
    return sorted(structure + found, key=lambda span: span.start)


def stand_ins(span: Protected) -> list[tuple[str, str]]:
    """Each of its runs with no space, and what stands in for it. Only the longest is a word."""
    pieces = span.text.split()
    main = pieces.index(max(pieces, key=len))
    return [(piece, span.stand_in if i == main else _SILENT) for i, piece in enumerate(pieces)]
