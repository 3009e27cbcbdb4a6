"""Of several suspects at one place, one stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sempos.judge.suspects import Suspect

LEAST_CONFIDENCE = 0.05
_LIKELY, _NAMING = 0.5, 0.3
_NEARLY_AS_SURE = 0.6


def _places(suspect: Suspect) -> set[int]:
    """The characters of the translation, and those of the anchor as negative numbers."""
    start, end = suspect.anchor_span or (0, 0)
    return {*range(*suspect.span or (0, 0)), *range(-end, -start)}


def _precedence(suspect: Suspect) -> tuple[bool, bool, float]:
    """A likely fault of a whole stretch stands for all that is wrong in it."""
    is_likely_stretch = suspect.extent > 0 and suspect.confidence >= _LIKELY
    return (
        suspect.is_sure,
        is_likely_stretch,
        suspect.confidence + is_likely_stretch * suspect.extent,
    )


def distinct(suspects: Sequence[Suspect]) -> list[Suspect]:
    """The likeliest at each place. A rule's closer name replaces that of the encoder's suspect."""
    kept, owners = list[Suspect](), dict[int, int]()
    for suspect in sorted(suspects, key=_precedence, reverse=True):
        if suspect.confidence < LEAST_CONFIDENCE:
            continue
        places = _places(suspect)
        rivals = sorted({owners[place] for place in places if place in owners})
        if suspect.is_sure or not rivals:
            owners.update(dict.fromkeys(places, len(kept)))
            kept.append(suspect)
            continue
        rival = kept[rivals[0]]
        is_likely = suspect.confidence >= max(_NAMING, _NEARLY_AS_SURE * rival.confidence)
        is_closer = rival.is_by_encoder and not suspect.is_by_encoder and suspect.extent < 1
        if is_likely and is_closer and len(rivals) == 1:
            kept[rivals[0]] = replace(suspect, confidence=rival.confidence)
            owners.update(dict.fromkeys(places, rivals[0]))
    return kept
