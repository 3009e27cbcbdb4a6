"""Protected spans, which a translation must keep as they are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sempos.common.protected import Protected
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import forms_of
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.suspects import Suspect, failed_check

REASONING = re.compile(r"<think(?:ing)?>.*</think(?:ing)?>")
_TAG_NAME = re.compile(r"<(/?)([^\s>/]+)")
_TRANSLATED_ATTRIBUTE = re.compile(
    r"""\b(alt|title|placeholder|aria-label|label)=("[^"]*"|'[^']*')"""
)
_PRINTF = re.compile(r"%(?:(\d+)\$)?.*?((?:hh|ll|[hlLqjzt])?.)$")
_LOCALE = re.compile(r"\b(?:cs|cz|en|com)(?:[-_][a-z]{2})?\b[./]?", re.IGNORECASE)
_HTML = frozenset("a b i u p br hr img em strong span div li ul ol code input sub sup".split())
_PLURAL_CASE = re.compile(r"zero|one|two|few|many|other|=\d+")
_ONE = frozenset("one a an jeden jedna jedno jednu jednoho jedné jedním jednou jednom".split())
_UNCHECKED = ("syntax", "path", "date", "case")
_COUNTED = ("printf", "tag", "inline")
"""Of the other kinds, a piece may stand any number of times."""


class _Piece(NamedTuple):
    kind: str
    key: str
    """What must be the same on both sides."""
    text: str
    span: Span | None
    is_count: bool = False


def _key(piece: Protected) -> str:
    text = piece.text
    if piece.kind == "printf" and (parts := _PRINTF.match(text)):
        return parts[2].replace("i", "d")
    if piece.kind in ("tag", "link", "address"):
        # An address may lead to the same page in the reader's language.
        text = _TRANSLATED_ATTRIBUTE.sub(r"\1", text).replace("'", '"').replace("http:", "https:")
        text = _LOCALE.sub("", text) if "://" in text or piece.kind == "address" else text
        text = re.sub(r' ?/>$|(?<=\S) ".*"\)$', lambda end: end[0][-1], text)
    return text.lower().rstrip("/") if piece.kind == "address" else text.replace(" ", "")


def _is_metavariable(piece: Protected, line: Line) -> bool:
    """A word in angle brackets that is never closed, as in "copy <file>", is translated."""
    tag = re.fullmatch(r"<([A-Za-z_-]+)>", piece.text)
    return bool(tag and tag[1].lower() not in _HTML and f"</{tag[1]}>" not in line.plain)


def _is_censored(piece: Protected, line: Line) -> bool:
    """Asterisks that stand for letters open no bold text."""
    inside = line.plain[max(0, piece.start - 1) : piece.end + 1].replace("*", "")
    is_in_a_word = len(inside) == 2 and inside.isalpha()
    return piece.text == "**" and is_in_a_word and line.plain.count("**") % 2 == 1


def _pieces(line: Line) -> list[_Piece]:
    kinds = {piece.kind for piece in line.protected}
    unchecked = (*_UNCHECKED, "printf") if "date" in kinds else _UNCHECKED
    return [_Piece("inline", code, code, None) for code in line.segment.codes or ()] + [
        _Piece(
            piece.kind,
            _key(piece),
            piece.text,
            line.given_span(piece.span),
            piece.stand_in.isdigit(),
        )
        for piece in line.protected
        if piece.kind not in unchecked
        and not (_is_metavariable(piece, line) or _is_censored(piece, line))
    ]


def _with_positions(pieces: list[_Piece]) -> list[_Piece]:
    """A printf placeholder is known by its argument: the one it names, or else its turn."""
    placed, turn = [], 0
    for piece in pieces:
        if piece.kind == "printf" and (parts := _PRINTF.match(piece.text)):
            turn += not parts[1]
            piece = piece._replace(kind="numbered", key=f"{parts[1] or turn}${piece.key}")
        placed.append(piece)
    return placed


def has_plural_forms(line: Line) -> bool:
    """Then a line says one thing several times, and as often as its language needs."""
    has_bar = "|" in line.prose and any(piece.stand_in.isalnum() for piece in line.protected)
    return has_bar or any(piece.kind == "choice" for piece in line.protected)


def _beyond(line: Line, other: Line) -> list[_Piece]:
    pieces, others = line.prepared(_pieces), other.prepared(_pieces)
    if any(piece.kind == "printf" and "$" in piece.text for piece in (*pieces, *others)):
        pieces, others = _with_positions(pieces), _with_positions(others)
    left, beyond = Counter(piece.key for piece in others), []
    may_repeat = has_plural_forms(line) or has_plural_forms(other)
    says_one = not _ONE.isdisjoint(other.prepared(forms_of))
    for piece in pieces:
        if piece.key in left and (may_repeat or piece.kind not in _COUNTED):
            continue
        left[piece.key] -= 1
        # Inline codes count only against a line that could have had them.
        is_comparable = piece.span or other.segment.codes is not None
        is_spelt_out = piece.is_count and says_one and not any(p.is_count for p in others)
        if left[piece.key] < 0 and is_comparable and not is_spelt_out:
            beyond.append(piece)
    return _without_closers(beyond)


def _without_closers(pieces: list[_Piece]) -> list[_Piece]:
    """A pair of tags or inline codes that is lost, added or changed is one error."""
    opened, kept = Counter[str](), []
    for piece in pieces:
        tag = _TAG_NAME.match(piece.text)
        name = tag[2] if tag and piece.span else piece.text.lstrip("</")
        if tag and tag[1] and opened[name]:
            opened[name] -= 1
        else:
            opened[name] += bool(tag and not tag[1] and not piece.text.endswith("/>"))
            kept.append(piece)
    return kept


def _closed_too_early(line: Line) -> list[_Piece]:
    opened, early = Counter[str](), []
    for piece in line.prepared(_pieces):
        if tag := _TAG_NAME.match(piece.text):
            name = tag[2] if piece.span else piece.text.lstrip("</")
            opened[name] += -1 if tag[1] else 1
            early += [piece] if tag[1] and opened[name] < 0 else []
    return early


def _in_turn(line: Line) -> list[_Piece]:
    """Placeholders that are filled in the order they stand in."""
    printf = [piece for piece in line.prepared(_pieces) if piece.kind == "printf"]
    return [] if has_plural_forms(line) or any("$" in piece.text for piece in printf) else printf


def _fault(span: Span | None, message: str) -> Suspect:
    return failed_check(Kind.MARKUP, message, span)


def _out_of_order(line: Line, anchors: list[Line]) -> Iterator[Suspect]:
    for piece in () if any(map(_closed_too_early, anchors)) else _closed_too_early(line):
        yield _fault(piece.span, f'"{piece.text}" stands before its opening tag')
    said, orders = _in_turn(line), list(map(_in_turn, anchors))
    keys = [[piece.key for piece in order] for order in (said, *orders)]
    if keys[0] not in keys[1:] and sorted(keys[0]) == sorted(keys[1]):
        piece, other = next(
            pair for pair in zip(said, orders[0], strict=True) if pair[0].key != pair[1].key
        )
        message = f'"{piece.text}" gets the value of "{other.text}": they are filled in order'
        yield _fault(piece.span, message)


def _cases(line: Line) -> Iterator[Protected]:
    return (piece for piece in line.protected if piece.kind == "case")


def _wrong_cases(line: Line, anchor: Line) -> Iterator[Suspect]:
    """A language has its own plural cases, but their names are not translated."""
    said, wanted = ({piece.text for piece in _cases(side)} for side in (line, anchor))
    strange = [
        p for p in _cases(line) if p.text not in wanted and not _PLURAL_CASE.fullmatch(p.text)
    ]
    for piece in strange:
        yield _fault(line.given_span(piece.span), f'"{piece.text}" is no case of this message')
    needed = {case for case in wanted - said if case == "other" or not _PLURAL_CASE.fullmatch(case)}
    for case in sorted(needed) if said and not strange else ():
        yield _fault(None, f'the case "{case}" is missing')


def _changed(
    comparison: Comparison, anchor: Line, piece: _Piece | None, other: _Piece | None
) -> Suspect:
    line, name = comparison.hypothesis, "source" if anchor is comparison.source else "reference"
    if piece and other:
        message = f'"{piece.text}" should be "{other.text}"'
    elif piece:
        is_there = piece.text in anchor.plain or piece.text in (anchor.segment.codes or ())
        message = f'"{piece.text}" ' + (
            f"has no counterpart in the {name}" if is_there else f"is not in the {name}"
        )
    elif other:
        is_there = other.text in line.plain or other.text in (line.segment.codes or ())
        message = f'"{other.text}" ' + (
            f"of the {name} has no counterpart" if is_there else "is missing"
        )
    places = {p.text: p.span for p in comparison.anchor.prepared(_pieces)}
    wanted = other and (other.span if anchor is comparison.anchor else places.get(other.text))
    in_source = other.span if other and anchor is comparison.source else None
    return failed_check(Kind.MARKUP, message, piece and piece.span, wanted, in_source)


def check_markup(comparison: Comparison) -> Iterator[Suspect]:
    """The source, if there is one, says what the markup is; a line like the reference is right."""
    line, reference, source = comparison.hypothesis, comparison.reference, comparison.source
    anchors = [anchor for anchor in (source, reference) if anchor]
    if not any(side.protected or side.segment.codes for side in (line, *anchors)):
        return
    yield from _wrong_cases(line, anchors[0])
    if not all(_beyond(line, anchor) or _beyond(anchor, line) for anchor in anchors):
        yield from _out_of_order(line, anchors)
        return
    added, lost = _beyond(line, anchors[0]), _beyond(anchors[0], line)
    if choices := [piece for piece in lost if piece.kind == "choice"]:
        # All else that differs follows from the broken message.
        message = f'the message that starts "{choices[0].text}" is lost or broken'
        yield _fault(None, message)
        return
    for piece in added:
        other = max(lost, key=lambda candidate: candidate.kind == piece.kind, default=None)
        lost = [candidate for candidate in lost if candidate is not other]
        yield _changed(comparison, anchors[0], piece, other)
    for other in lost:
        yield _changed(comparison, anchors[0], None, other)
