"""A line that translates one of its anchor's neighbours."""

from __future__ import annotations

from collections.abc import Sequence

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import forms_of, letter_grams
from sempos.data.trees import Segment
from sempos.judge.encoder.readings import Encoder
from sempos.judge.suspects import Suspect, whole

Neighbours = Sequence[tuple[int, str]]
"""Lines of the anchor's text, by how many lines later they stand."""

_CLOSER_TO_A_NEIGHBOUR = 0.05
_PLAINLY_ITS_OWN = 0.72


def _shared_grams(first: str, second: str) -> float:
    a, b = letter_grams(first), letter_grams(second)
    return 2 * len(a & b) / max(1, len(a) + len(b))


def _misalignment(line: Line, offset: int) -> Suspect:
    lines = f"{abs(offset)} line{'s' * (abs(offset) > 1)} {'later' if offset > 0 else 'earlier'}"
    message = f"the line translates what stands {lines}"
    return Suspect("misaligned:shifted", whole(line), None, message, is_sure=True, extent=1.0)


def by_letters(comparison: Comparison, neighbours: Neighbours) -> list[Suspect]:
    """Against a reference, shared letters are proof enough."""
    line, reference = comparison.translation, comparison.anchor
    forms, wanted = line.prepared(forms_of), reference.prepared(forms_of)
    if not neighbours or 2 * len(forms & wanted) > 0.5 * (len(forms) + len(wanted)):
        return []
    likeness = _shared_grams(line.plain, reference.plain)
    best, offset = max((_shared_grams(line.plain, text), offset) for offset, text in neighbours)
    return [_misalignment(line, offset)] if best > max(1.5 * likeness, likeness + 0.12, 0.2) else []


def by_meaning(comparison: Comparison, neighbours: Neighbours, encoder: Encoder) -> list[Suspect]:
    line = comparison.translation
    if (
        not neighbours
        or (likeness := encoder.likeness(line, comparison.anchor)) >= _PLAINLY_ITS_OWN
    ):
        return []
    best, offset = max((encoder.likeness(line, Line(Segment(text))), k) for k, text in neighbours)
    return [_misalignment(line, offset)] if best > likeness + _CLOSER_TO_A_NEIGHBOUR else []
