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
"""The rule of a word that plays its part as in the reference, wherever it stands."""
_QUOTED = 60
_SAME_THING = 0.5


@dataclass(frozen=True)
class Suspect:
    rule: str
    """Its kind of finding, then perhaps a colon and which rule of that kind it was."""
    span: Span | None
    anchor_span: Span | None
    """Its place in the translation, and in the anchor."""
    message: str
    _: KW_ONLY
    is_sure: bool = False
    """If not, the judge weighs it against the encoder."""
    confidence: float = 0.0
    """The probability that it is an error. The judge sets this; a rule does not."""

    def __post_init__(self) -> None:
        if not (self.is_clearance or self.kind in KINDS or self.kind == "encoder"):
            raise ValueError(f"'{self.kind}' is no kind of finding: add it to data/findings.py")

    @property
    def is_clearance(self) -> bool:
        return self.rule in (CONFIRMED, IN_PLACE)

    @property
    def kind(self) -> str:
        return self.rule.partition(":")[0]


def quoted(line: Line, span: Span) -> str:
    text = " ".join(line.text[span[0] : span[1]].split())
    return f'"{text}"' if len(text) <= _QUOTED else f'"{text[: _QUOTED - 3]}..."'


def difference(
    rule: str, comparison: Comparison, span: Span | None, wanted: Span | None, remark: str = ""
) -> Suspect:
    """With the plain sentence for a word that was changed, added or lost."""
    said = span and quoted(comparison.translation, span)
    meant = wanted and quoted(comparison.anchor, wanted)
    anchor = "reference" if comparison.reference else "source"
    if said and meant:
        message = f"{said} should be {meant}"
    else:
        message = f"{said} is not in the {anchor}" if said else f"{meant} is missing"
    return Suspect(rule, span, wanted, f"{message}: {remark}" if remark else message)


def overlaps(first: Span | None, second: Span | None) -> bool:
    return bool(first and second and first[0] < second[1] and second[0] < first[1])


def touch(first: Suspect, second: Suspect) -> bool:
    return overlaps(first.span, second.span) or overlaps(first.anchor_span, second.anchor_span)


def close_links(comparison: Comparison, least: float = _SAME_THING) -> list[Link]:
    """Those whose nodes are alike enough to stand for the same thing."""
    return [link for link in comparison.links if link[2] >= least]


def covering(*spans: Span) -> Span:
    return min(start for start, _ in spans), max(end for _, end in spans)


def whole(line: Line) -> tuple[int, int]:
    return line.given_span((0, len(line.plain)))
