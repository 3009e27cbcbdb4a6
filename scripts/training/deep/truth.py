"""Whether a suspect is a real error, as far as a sample's label tells."""

from __future__ import annotations

from collections.abc import Sequence

from sempos.data.findings import LINE_KINDS, Kind
from sempos.judge.details import Detail
from sempos.judge.suspects import Proposer, Suspect, overlaps
from training.deep.examples import Label, Span
from training.deep.samples import Sample

_OF_CORRUPTIONS = {
    "unrelated": (Kind.MISALIGNED,),
    "shuffled": (Kind.GRAMMAR,),
    "cut": (Kind.TRUNCATED, Kind.OMISSION),
    "padded": (Kind.ADDITION, Kind.REPETITION),
    "repeated": (Kind.REPETITION,),
    "copied": (Kind.WRONG_LANGUAGE, Kind.UNTRANSLATED),
    "foreign": (Kind.WRONG_LANGUAGE,),
    "talk": (Kind.CHATTER,),
    "refusal": (Kind.CHATTER, Kind.MISALIGNED),
    "emoji": (Kind.ADDITION,),
}
"""The kinds that are right about each way to spoil a line."""
_OF_FORM = (Kind.SPELLING, Kind.GRAMMAR, Kind.REGISTER)
_LONG, _MOSTLY = 40, 0.3
_MINOR_TARGET = 0.55


def hits(span: Span | None, marked: Sequence[Span]) -> bool:
    """A long span must be marked for a good part, or it would be right by chance."""
    if not span or span[1] - span[0] <= _LONG:
        return any(overlaps(span, other) for other in marked)
    shared = sum(max(0, min(span[1], end) - max(span[0], start)) for start, end in marked)
    return shared >= _MOSTLY * (span[1] - span[0])


def _by_marks(sample: Sample, suspect: Suspect) -> bool | None:
    label = sample.label
    if sample.case.set == "corrected":
        is_of_form = suspect.kind in _OF_FORM and suspect.proposer is Proposer.RULE
        return hits(suspect.span, label.errors) if is_of_form and not suspect.extent else None
    if suspect.span:
        return hits(suspect.span, label.errors)
    if label.omitted is None:
        # People may mark an omission at the words beside it.
        return label.has_omission or (None if label.major else False)
    if suspect.source_span:
        return hits(suspect.source_span, label.omitted)
    return label.has_omission


def _is_most_doubted(sample: Sample, suspect: Suspect) -> bool:
    """The encoder's suspects come in the order of its doubt."""
    alike = (s for s in sample.suspects if (s.kind, s.proposer) == (suspect.kind, suspect.proposer))
    return suspect is next(alike)


def _by_planting(sample: Sample, suspect: Suspect) -> bool | None:
    label = sample.label
    if label.kind in _OF_FORM:
        is_there = hits(suspect.span, label.errors) and suspect.extent < 1
        return is_there and (suspect.kind == label.kind or None)
    if suspect.kind in LINE_KINDS or suspect.extent == 1:
        if (label.kind, suspect.kind) == (Kind.CHATTER, Kind.CHATTER):
            return True
        return None if label.kind in ("untranslated", "omission", "chatter") else False
    is_lost = hits(suspect.anchor_span, label.anchor_fatal or ())
    if hits(suspect.span, label.fatal or ()) or is_lost:
        # A word that was put in at random seldom fits its neighbours, and that is not the error.
        is_of_form = suspect.kind in _OF_FORM and suspect.proposer is Proposer.RULE
        is_misnamed = suspect.kind is Kind.OMISSION and label.fatal
        return None if is_of_form or is_misnamed else True
    if not suspect.span and (label.anchor_fatal is None or not suspect.anchor_span):
        is_lost = label.kind == "omission" or (suspect.kind == label.kind and not label.fatal)
        is_first = suspect.proposer is not Proposer.ENCODER or _is_most_doubted(sample, suspect)
        return (is_lost and is_first) or None
    return False if label.fatal and label.kind not in ("roles", "negation") else None


def _by_corruption(sample: Sample, suspect: Suspect) -> bool | None:
    label = sample.label
    is_whole = suspect.extent > 0 or sample.case.set == "short"
    if not (is_whole and suspect.kind in _OF_CORRUPTIONS[label.kind]):
        is_its_language = label.kind in ("copied", "foreign", "refusal", "talk")
        return False if suspect.kind in LINE_KINDS and not is_its_language else None
    if label.kind == "emoji":
        return suspect.detail is Detail.EMOJI or None
    if (label.fatal or label.anchor_fatal) and suspect.kind not in LINE_KINDS:
        return _by_planting(sample, suspect)
    return True


def _in_a_right_line(label: Label, is_synthetic: bool, suspect: Suspect) -> bool | None:
    """A rule that rewords a line may break its grammar, and a paraphrase its register."""
    is_reworded = is_synthetic and label.kind != "reference"
    return None if is_reworded and suspect.kind in _OF_FORM and not suspect.extent else False


def is_real(sample: Sample, suspect: Suspect) -> bool | None:
    """None where the label cannot tell."""
    label, is_synthetic = sample.label, sample.case.example.is_synthetic
    if label.kind in _OF_CORRUPTIONS:
        return _by_corruption(sample, suspect)
    if label.kind.startswith("lone "):
        return (label.kind.endswith(suspect.kind) and hits(suspect.span, label.errors)) or None
    if label.is_fatal is False:
        return _in_a_right_line(label, is_synthetic, suspect)
    if sample.case.set == "natural":
        return None
    if is_synthetic:
        return _by_planting(sample, suspect)
    return None if label.errors is None else _by_marks(sample, suspect)


def _is_major(label: Label, suspect: Suspect) -> bool:
    return hits(suspect.span, label.major) if suspect.span else bool(label.is_fatal)


def target(sample: Sample, suspect: Suspect) -> float | None:
    """The confidence to aim at. An error that is marked as minor should stay under `major`."""
    if not (real := is_real(sample, suspect)):
        return None if real is None else 0.0
    has_severities = sample.label.major is not None and not sample.case.example.is_synthetic
    return _MINOR_TARGET if has_severities and not _is_major(sample.label, suspect) else 1.0
