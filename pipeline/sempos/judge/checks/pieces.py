"""What a translation must keep, and how a difference in it is told."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.suspects import Suspect, failed_check


class Piece(NamedTuple):
    kind: str
    key: str
    """What must be the same on both sides."""
    text: str
    span: Span | None


def fault(message: str, span: Span | None = None, is_minor: bool = False) -> Suspect:
    return failed_check(Kind.MARKUP, message, span, is_minor=is_minor)


def specifying(comparison: Comparison) -> list[Line]:
    """The source, if there is one, says what the markup is; a line like the reference is right."""
    return [anchor for anchor in (comparison.source, comparison.reference) if anchor]


def _has(line: Line, piece: Piece) -> bool:
    return piece.text in line.plain or piece.text in (line.segment.codes or ())


def _difference(comparison: Comparison, added: Piece | None, lost: Piece | None) -> Suspect:
    anchor = specifying(comparison)[0]
    name = "source" if anchor is comparison.source else "reference"
    if added and lost:
        message = f'"{added.text}" should be "{lost.text}"'
    elif added and _has(anchor, added):
        message = f'"{added.text}" has no counterpart in the {name}'
    elif added:
        message = f'"{added.text}" is not in the {name}'
    elif lost and _has(comparison.hypothesis, lost):
        message = f'"{lost.text}" of the {name} has no counterpart'
    elif lost:
        message = f'"{lost.text}" is missing'
    in_source = lost.span if lost and anchor is comparison.source else None
    in_anchor = lost.span if lost and anchor is comparison.anchor else None
    if lost and not in_anchor and (start := comparison.anchor.text.find(lost.text)) >= 0:
        in_anchor = start, start + len(lost.text)
    # Outside Markdown, backticks are only quotes.
    is_requoted = bool(
        lost and lost.kind == "code" and lost.text.strip("`") in comparison.hypothesis.plain
    )
    spans = added and added.span, in_anchor, in_source
    return failed_check(Kind.MARKUP, message, *spans, is_minor=is_requoted and not added)


def differences(
    comparison: Comparison, added: Sequence[Piece], lost: Sequence[Piece]
) -> Iterator[Suspect]:
    """A piece that is added where another is lost was changed."""
    left = list(lost)
    for piece in added:
        changed = max(left, key=lambda other: other.kind == piece.kind, default=None)
        if changed:
            left.remove(changed)
        yield _difference(comparison, piece, changed)
    for piece in left:
        yield _difference(comparison, None, piece)
