"""Which suspects are told: of several at one place, one stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sempos.data.findings import LINE_KINDS
from sempos.judge.suspects import Suspect

LEAST_CONFIDENCE = 0.05
SURE_AT_FIRST = 0.9
"""The confidence of a sure rule that has no record yet."""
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


def _names_better(suspect: Suspect, rival: Suspect) -> bool:
    is_likely = suspect.confidence >= max(_NAMING, _NEARLY_AS_SURE * rival.confidence)
    return is_likely and rival.is_by_encoder and not suspect.is_by_encoder and suspect.extent < 1


def distinct(suspects: Sequence[Suspect]) -> list[Suspect]:
    """The likeliest at each place. A rule's closer name replaces that of the encoder's suspect."""
    kept, owners = dict[int, Suspect](), dict[int, int]()
    for number, suspect in enumerate(sorted(suspects, key=_precedence, reverse=True)):
        if suspect.confidence < LEAST_CONFIDENCE:
            continue
        places = _places(suspect)
        rivals = sorted({owners[place] for place in places if owners.get(place) in kept})
        if rivals and not suspect.is_sure:
            if not all(_names_better(suspect, kept[rival]) for rival in rivals):
                continue
            suspect = replace(suspect, confidence=max(kept.pop(i).confidence for i in rivals))
        kept[number] = suspect
        owners.update(dict.fromkeys(places, number))
    return list(kept.values())


def worth_telling(suspects: Sequence[Suspect], least: float, major: float) -> list[Suspect]:
    """A major fault of the whole line hides all others."""
    likely = [suspect for suspect in suspects if suspect.confidence >= least]
    of_line = [s for s in likely if s.kind in LINE_KINDS and s.confidence >= major]
    return of_line[:1] or likely
