"""What checks, rules and the encoder give: a place where something is, or may be, wrong."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.line import Line
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail

SAME_THING = 0.5
"""From this similarity on, two linked nodes stand for the same thing."""


class Proposer(StrEnum):
    """From the one that names an error best."""

    CHECK = auto()
    RULE = auto()
    SOURCE_RULE = auto()
    """A rule that read the source, where the anchor is a reference."""
    TRANSLATION_TABLE = auto()
    ENCODER = auto()


class Defence(StrEnum):
    """What a rule knows against an error."""

    EQUAL_VALUE = auto()
    EQUAL_VALUE_IN_WORDS = auto()
    """A word can have the right value in a wrong form."""
    AS_IN_SOURCE = auto()
    SAME_ROLE = auto()
    NEGATED_ELSEWHERE = auto()
    """*Is unsafe* for *is not safe*."""
    NEGATED_OPPOSITE = auto()
    """*Closed* for *not open*."""


class Defended(NamedTuple):
    defence: Defence
    span: Span | None
    anchor_span: Span | None


class Suspect(Struct, frozen=True, gc=False, kw_only=True):
    kind: Kind
    detail: Detail = Detail.PLAIN
    message: str
    span: Span | None = None
    anchor_span: Span | None = None
    source_span: Span | None = None
    """Its places in the hypothesis, in the anchor and in the source."""
    proposer: Proposer = Proposer.RULE
    strength: float = 0.0
    """The rule's own measure of how clear the case is."""
    extent: float = 0.0
    """The share of the line that it spoils, where that is more than a few words."""
    defences: frozenset[Defence] = frozenset()
    confidence: float = 0.0
    """The probability that it is an error. The head sets it; a rule does not."""
    is_minor: bool = False
    """A failed check that is certain, but does little harm."""

    @property
    def is_by_rule(self) -> bool:
        return self.proposer in (Proposer.RULE, Proposer.SOURCE_RULE)


def failed_check(
    kind: Kind,
    message: str,
    span: Span | None = None,
    anchor_span: Span | None = None,
    source_span: Span | None = None,
    *,
    is_minor: bool = False,
) -> Suspect:
    return Suspect(
        kind=kind,
        message=message,
        span=span,
        anchor_span=anchor_span,
        source_span=source_span,
        proposer=Proposer.CHECK,
        confidence=1.0,
        is_minor=is_minor,
    )


def overlaps(first: Span | None, second: Span | None) -> bool:
    return bool(first and second and first[0] < second[1] and second[0] < first[1])


def touch(first: Suspect | Defended, second: Suspect | Defended) -> bool:
    return overlaps(first.span, second.span) or overlaps(first.anchor_span, second.anchor_span)


def close_links(comparison: Comparison, least: float = SAME_THING) -> list[Link]:
    return [link for link in comparison.links if link[2] >= least]


def covering(*spans: Span) -> Span:
    return min(start for start, _ in spans), max(end for _, end in spans)


def whole(line: Line) -> Span:
    return line.given_span((0, len(line.plain)))
