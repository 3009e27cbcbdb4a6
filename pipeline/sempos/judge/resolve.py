"""What is told. Nothing else drops or merges a suspect.

A failed check is always told. A suspect comes with the head's confidence, and then:

1. If it has a better name for a likelier suspect at its place, it takes that one's confidence.
2. The suspects take their turns, in the order of `_precedence`.
3. Each is left out if a row of `REASONS_TO_LEAVE_OUT` holds, and else stands.
4. Of those that stand, the ones with at least `min_confidence` are told.

A rule names an error better than the table of translations does, and that better than the encoder.
`chatter` names a refusal better than `wrong-language` does.
The faults of a line are `empty`, `wrong-language`, `chatter`, `truncated`, `repetition` and
`misaligned`. A suspect's `extent` is the share of the line that it spoils.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from sempos.data.findings import LINE_KINDS, Kind
from sempos.judge.suspects import Defence, Proposer, Suspect, overlaps, touch

LEAST_CONFIDENCE = 0.05
"""A suspect under this is forgotten."""
LIKELY = 0.6
"""From this confidence on, a fault of a line or of a stretch stands for what is inside it."""
_ENOUGH_TO_NAME, _NEARLY_AS_LIKELY = 0.3, 0.6
_A_FEW_WORDS = 16
"""In characters. A stretch is longer."""
_NAMING_ORDER = {proposer: rank for rank, proposer in enumerate(Proposer)}


def _is_likely_line_fault(suspect: Suspect) -> bool:
    return suspect.kind in LINE_KINDS and suspect.confidence >= LIKELY


def _is_likely_stretch(suspect: Suspect) -> bool:
    start, end = suspect.span or suspect.anchor_span or suspect.source_span or (0, 0)
    is_long = suspect.extent == 1 or end - start > _A_FEW_WORDS
    return suspect.extent > 0 and is_long and suspect.confidence >= LIKELY


def _are_at_one_place(first: Suspect, second: Suspect) -> bool:
    return touch(first, second) or overlaps(first.source_span, second.source_span)


def is_undone_by_a_negation(suspect: Suspect, standing: Sequence[Suspect]) -> bool:
    """*Not open* says what *closed* says."""
    is_of_polarity = suspect.kind in (Kind.NEGATION, Kind.ANTONYM)
    return is_of_polarity and Defence.NEGATED_OPPOSITE in suspect.defences


def doubts_a_right_value(suspect: Suspect, standing: Sequence[Suspect]) -> bool:
    """The rules have worked the value out, and the encoder and the table cannot count."""
    is_of_a_value = suspect.kind in (Kind.NUMBER, Kind.UNIT, Kind.DATE)
    is_right = Defence.EQUAL_VALUE in suspect.defences or (
        is_of_a_value and Defence.AS_IN_SOURCE in suspect.defences
    )
    return is_right and not suspect.is_by_rule and not suspect.extent


def is_in_a_faulty_line(suspect: Suspect, standing: Sequence[Suspect]) -> bool:
    return any(map(_is_likely_line_fault, standing))


def has_its_place_taken(suspect: Suspect, standing: Sequence[Suspect]) -> bool:
    """In the translation, the reference or the source."""
    return any(_are_at_one_place(suspect, other) for other in standing)


def is_told_by_the_other_anchor(suspect: Suspect, standing: Sequence[Suspect]) -> bool:
    """What is missing has no place in the translation, so the two anchors each show it."""
    return not suspect.span and any(
        not other.span and bool(other.anchor_span) != bool(suspect.anchor_span)
        for other in standing
        if other.proposer is not Proposer.CHECK
    )


def is_told_already(suspect: Suspect, standing: Sequence[Suspect]) -> bool:
    """A wrong word that recurs in a line is one error."""
    return any(other.message == suspect.message for other in standing)


REASONS_TO_LEAVE_OUT: tuple[Callable[[Suspect, Sequence[Suspect]], bool], ...] = (
    is_undone_by_a_negation,
    doubts_a_right_value,
    is_in_a_faulty_line,
    has_its_place_taken,
    is_told_by_the_other_anchor,
    is_told_already,
)
"""Each takes a suspect, and the failed checks and the suspects that stand before it."""


def _names_better(suspect: Suspect, rival: Suspect) -> bool:
    if suspect.extent == 1:
        return (suspect.kind, rival.kind) == (Kind.CHATTER, Kind.WRONG_LANGUAGE)
    return (
        _NAMING_ORDER[suspect.proposer] < _NAMING_ORDER[rival.proposer]
        and suspect.confidence >= _NEARLY_AS_LIKELY * rival.confidence
        and _are_at_one_place(suspect, rival)
    )


def _with_confidence_of_rivals(suspect: Suspect, suspects: Sequence[Suspect]) -> Suspect:
    if suspect.confidence < _ENOUGH_TO_NAME and suspect.extent < 1:
        return suspect
    rivals = [rival.confidence for rival in suspects if _names_better(suspect, rival)]
    return replace(suspect, confidence=max([suspect.confidence, *rivals]))


def _precedence(suspect: Suspect) -> tuple[float, ...]:
    """Likely faults of the line, then likely stretches from the largest, then the likeliest."""
    is_talk = suspect.kind is Kind.CHATTER and suspect.confidence >= LIKELY
    return (
        is_talk,
        _is_likely_line_fault(suspect) and suspect.proposer is Proposer.RULE,
        suspect.extent if _is_likely_stretch(suspect) else 0.0,
        suspect.confidence,
        -_NAMING_ORDER[suspect.proposer],
    )


def resolve(
    failed_checks: Sequence[Suspect],
    suspects: Sequence[Suspect],
    min_confidence: float = LEAST_CONFIDENCE,
) -> list[Suspect]:
    remembered = [suspect for suspect in suspects if suspect.confidence >= LEAST_CONFIDENCE]
    named = [_with_confidence_of_rivals(suspect, remembered) for suspect in remembered]
    standing = list(failed_checks)
    for suspect in sorted(named, key=_precedence, reverse=True):
        if not any(reason(suspect, standing) for reason in REASONS_TO_LEAVE_OUT):
            standing.append(suspect)
    return [suspect for suspect in standing if suspect.confidence >= min_confidence]
