"""Tags, links, addresses, code and inline codes, which a translation must keep as they are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from sempos.common.protected import Protected
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.judge.checks.pieces import Piece, differences, fault, specifying
from sempos.judge.checks.plurals import has_plural_forms
from sempos.judge.suspects import Suspect

REASONING = re.compile(r"<think(?:ing)?>.*</think(?:ing)?>")
_TAG_NAME = re.compile(r"<(/?)([^\s>/]+)")
_TRANSLATED_ATTRIBUTE = re.compile(
    r"""\b(alt|title|placeholder|aria-label|label)=("[^"]*"|'[^']*')"""
)
_LOCALE = re.compile(r"\b(?:cs|cz|en|com)(?:[-_][a-z]{2})?\b[./]?", re.IGNORECASE)
_EXAMPLE = re.compile(r"\bexample\.(?:com|org|net)\b")
_CZECH_EXAMPLE = re.compile(r"\bp[řr][ií]klad\.\w")
_HTML = frozenset("a b i u p br hr img em strong span div li ul ol code input sub sup".split())
_CHECKED = ("code", "tag", "link", "address", "handle")
_COUNTED = ("tag", "inline")
"""Of the other kinds, a piece may stand any number of times."""


def _key(kind: str, text: str) -> str:
    if kind == "address":
        host, slash, path = text.rpartition("://")[2].removeprefix("www.").partition("/")
        text = (host.lower() + slash + path).rstrip("/")
    if kind != "code":
        text = _TRANSLATED_ATTRIBUTE.sub(r"\1", text).replace("'", '"').replace("http:", "https:")
        # An address may lead to the same page in the reader's language, or to its heading.
        text = _LOCALE.sub("", text) if kind in ("address", "link") or "=" in text else text
        text = re.sub(r'(href="[^"#:]*)#[^"]*', r"\1", text)
        text = re.sub(r"(?<=<xliff:g) .*", "", text)
        text = re.sub(r' ?/>$|(?<=\S) ".*"\)$', lambda end: end[0][-1], text)
    return "".join(sorted(re.findall(r"[^ >]+", text))) if kind == "tag" else text.replace(" ", "")


def _is_metavariable(piece: Protected, line: Line) -> bool:
    """A word in angle brackets that is never closed, as in "copy <file>", is translated."""
    tag = re.fullmatch(r"<((?:[^\W\d]|-)+)>", piece.text)
    return bool(tag and tag[1].lower() not in _HTML and f"</{tag[1]}>" not in line.plain)


def _is_censored(piece: Protected, line: Line) -> bool:
    """Asterisks that stand for letters open no bold text."""
    inside = line.plain[max(0, piece.start - 1) : piece.end + 1].replace("*", "")
    is_in_a_word = len(inside) == 2 and inside.isalpha()
    return piece.text == "**" and is_in_a_word and line.plain.count("**") % 2 == 1


def _pieces(line: Line) -> list[Piece]:
    """A model's reasoning is chatter, with all that is in it."""
    pieces = [Piece("inline", _key("inline", c), c, None) for c in line.segment.codes or ()]
    reasoning = REASONING.search(line.plain)
    for piece in line.protected:
        if reasoning and reasoning.start() <= piece.start < reasoning.end():
            continue
        if piece.kind in _CHECKED and not (
            _is_metavariable(piece, line) or _is_censored(piece, line)
        ):
            key = _key(piece.kind, piece.text)
            pieces.append(Piece(piece.kind, key, piece.text, line.given_span(piece.span)))
    return pieces


def _name(piece: Piece, tag: re.Match[str]) -> str:
    return tag[2] if piece.span else piece.text.lstrip("</")


def _without_closers(pieces: list[Piece]) -> list[Piece]:
    """A pair of tags or inline codes that is lost, added or changed is one error."""
    opened, kept = Counter[str](), []
    for piece in pieces:
        tag = _TAG_NAME.match(piece.text)
        if tag and tag[1] and opened[_name(piece, tag)]:
            opened[_name(piece, tag)] -= 1
            continue
        if tag and not tag[1] and not piece.text.endswith("/>"):
            opened[_name(piece, tag)] += 1
        kept.append(piece)
    return kept


def _beyond(line: Line, other: Line) -> list[Piece]:
    left, beyond = Counter(piece.key for piece in other.prepared(_pieces)), []
    may_repeat = has_plural_forms(line) or has_plural_forms(other)
    for piece in line.prepared(_pieces):
        if piece.key in left and (may_repeat or piece.kind not in _COUNTED):
            continue
        left[piece.key] -= 1
        # Inline codes count only against a line that could have had them.
        if left[piece.key] < 0 and (piece.span or other.segment.codes is not None):
            beyond.append(piece)
    return _without_closers(beyond)


def _without_examples(added: list[Piece], lost: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """An address at a domain that is kept for examples may be put into Czech."""
    examples = (p for p in lost if p.kind == "address" and _EXAMPLE.search(p.text))
    in_czech = (p for p in added if p.kind == "address" and _CZECH_EXAMPLE.search(p.text))
    excused = [piece for pair in zip(examples, in_czech, strict=False) for piece in pair]
    return [p for p in added if p not in excused], [p for p in lost if p not in excused]


def _closed_too_early(line: Line) -> list[Piece]:
    opened, early = Counter[str](), []
    for piece in line.prepared(_pieces):
        if tag := _TAG_NAME.match(piece.text):
            opened[_name(piece, tag)] += -1 if tag[1] else 1
            if tag[1] and opened[_name(piece, tag)] < 0:
                early.append(piece)
    return early


def check_markup(comparison: Comparison) -> Iterator[Suspect]:
    line, anchors = comparison.hypothesis, specifying(comparison)
    if not any(side.protected or side.segment.codes for side in (line, *anchors)):
        return
    if all(_beyond(line, anchor) or _beyond(anchor, line) for anchor in anchors):
        added, lost = _without_examples(_beyond(line, anchors[0]), _beyond(anchors[0], line))
        yield from differences(comparison, added, lost)
    elif not any(map(_closed_too_early, anchors)):
        for piece in _closed_too_early(line):
            yield fault(f'"{piece.text}" stands before its opening tag', piece.span)
