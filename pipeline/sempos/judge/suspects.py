"""What a rule gives: a place where something may be wrong."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.line import Line
from sempos.data.findings import KINDS
from sempos.data.offsets import Span

CONFIRMED = "confirmed"
"""The rule of a place that differs and is right, whatever the encoder makes of it."""
IN_PLACE = "in place"
"""The rule of a word that plays its part as in the anchor, wherever it stands."""
SAME_THING = 0.5
"""From this similarity on, two linked nodes stand for the same thing."""


@dataclass(frozen=True)
class Suspect:
    rule: str
    """Its kind of finding, then perhaps a colon and which rule of that kind it was."""
    span: Span | None
    anchor_span: Span | None
    """Its place in the translation, and in the anchor."""
    message: str
    _: KW_ONLY
    source_span: Span | None = None
    is_sure: bool = False
    """If not, the judge weighs it against all else that it knows of the place."""
    strength: float = 0.0
    """The rule's own measure of how clear the case is."""
    extent: float = 0.0
    """The share of the line that it spoils, where that is more than a few words."""
    confidence: float = 0.0
    """The probability that it is an error. The judge sets this; a rule does not."""

    def __post_init__(self) -> None:
        if not (self.is_clearance or self.kind in KINDS):
            raise ValueError(f"'{self.kind}' is no kind of finding: add it to data/findings.py")

    @property
    def is_clearance(self) -> bool:
        return self.rule in (CONFIRMED, IN_PLACE)

    @property
    def is_by_encoder(self) -> bool:
        return self.rule.endswith((":encoder", ":alone"))

    @property
    def kind(self) -> str:
        return self.rule.partition(":")[0]


def overlaps(first: Span | None, second: Span | None) -> bool:
    return bool(first and second and first[0] < second[1] and second[0] < first[1])


def touch(first: Suspect, second: Suspect) -> bool:
    return overlaps(first.span, second.span) or overlaps(first.anchor_span, second.anchor_span)


def close_links(comparison: Comparison, least: float = SAME_THING) -> list[Link]:
    return [link for link in comparison.links if link[2] >= least]


def covering(*spans: Span) -> Span:
    return min(start for start, _ in spans), max(end for _, end in spans)


def whole(line: Line) -> tuple[int, int]:
    return line.given_span((0, len(line.plain)))
