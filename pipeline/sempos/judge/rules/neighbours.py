"""A line that translates one of its anchor's neighbours."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import forms_of, letter_grams
from sempos.data.findings import Kind
from sempos.data.trees import Segment
from sempos.judge.details import Detail
from sempos.judge.suspects import Suspect, whole

Neighbours = Sequence[tuple[int, str]]
"""Lines of the anchor's text, by how many lines later they stand."""

_CLOSER_TO_A_NEIGHBOUR = 0.05
_UNLIKE = 0.45
_FEW_WORDS = 4
"""Shorter strings resemble their neighbours in a catalogue anyway."""


def _shared_grams(first: str, second: str) -> float:
    a, b = letter_grams(first), letter_grams(second)
    return 2 * len(a & b) / max(1, len(a) + len(b))


def _shifted(line: Line, offset: int, detail: Detail, margin: float) -> Suspect:
    distance = "1 line" if abs(offset) == 1 else f"{abs(offset)} lines"
    direction = "later" if offset > 0 else "earlier"
    return Suspect(
        kind=Kind.MISALIGNED,
        detail=detail,
        message=f"the line translates what stands {distance} {direction}",
        span=whole(line),
        strength=margin,
        extent=1.0,
    )


def shifted_by_letters(comparison: Comparison, neighbours: Neighbours) -> Iterator[Suspect]:
    """Against a reference, shared letters are proof enough."""
    if not (neighbours and (reference := comparison.reference)):
        return
    line = comparison.hypothesis
    forms, reference_forms = line.prepared(forms_of), reference.prepared(forms_of)
    if 4 * len(forms & reference_forms) > len(forms) + len(reference_forms):
        return
    likeness = _shared_grams(line.plain, reference.plain)
    best, offset = max((_shared_grams(line.plain, text), offset) for offset, text in neighbours)
    if best > max(2.2 * likeness, likeness + 0.14, 0.2):
        yield _shifted(line, offset, Detail.SHIFTED, best - likeness)


def shifted_by_meaning(
    comparison: Comparison,
    neighbours: Neighbours,
    least_likeness: float,
    likeness_of: Callable[[Line, Line], float],
) -> Iterator[Suspect]:
    """Against the source, it takes the encoder; so only a line that is unlike its own is tried."""
    line = comparison.hypothesis
    if comparison.reference or not neighbours or least_likeness >= _UNLIKE:
        return
    if len(line.prose.split()) < _FEW_WORDS:
        return
    likeness = likeness_of(line, comparison.anchor)
    best, offset = max((likeness_of(line, Line(Segment(text))), k) for k, text in neighbours)
    if best > likeness + _CLOSER_TO_A_NEIGHBOUR:
        yield _shifted(line, offset, Detail.SHIFTED_BY_MEANING, best - likeness)
