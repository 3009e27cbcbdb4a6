"""Whether a suspect is a real error, as far as a sample's labels tell."""

from __future__ import annotations

from collections.abc import Sequence

from sempos.judge.suspects import Suspect, overlaps
from training.deep.examples import Span
from training.deep.samples import Sample

_OF_CORRUPTIONS = {
    "unrelated": ("misaligned",),
    "shuffled": ("grammar:order",),
    "cut": ("truncated", "omission"),
    "padded": ("addition", "repetition"),
    "copied": ("wrong-language", "untranslated"),
    "refusal": ("chatter", "misaligned"),
    "markup": ("markup",),
}
"""The rules that are right about each kind."""
_OF_FORM = ("spelling", "grammar", "register")
_LONG, _MOSTLY = 40, 0.3


def hits(span: Span | None, marked: Sequence[Span]) -> bool:
    """A long span must be marked for a good part, or it would be right by chance."""
    if not span or span[1] - span[0] <= _LONG:
        return any(overlaps(span, other) for other in marked)
    shared = sum(max(0, min(span[1], end) - max(span[0], start)) for start, end in marked)
    return shared >= _MOSTLY * (span[1] - span[0])


def _by_people(sample: Sample, suspect: Suspect) -> bool | None:
    label = sample.label
    if sample.case.set == "corrected":
        is_named = suspect.kind in _OF_FORM and not suspect.is_by_encoder and not suspect.extent
        return hits(suspect.span, label.errors) if is_named else None
    if suspect.span:
        return hits(suspect.span, label.errors)
    # People may mark an omission at the words beside it.
    return label.has_omission or (None if label.major else False)


def _by_planting(sample: Sample, suspect: Suspect) -> bool | None:
    label = sample.label
    if label.kind in _OF_FORM:
        is_there = hits(suspect.span, label.errors) and suspect.extent < 1
        return is_there and (suspect.kind == label.kind or None)
    if suspect.extent == 1:
        return None if (label.kind, suspect.kind) == ("untranslated", "wrong-language") else False
    if hits(suspect.span, label.fatal or ()) or hits(suspect.anchor_span, label.anchor_fatal or ()):
        # A word that was put in at random seldom fits its neighbours, and that is not the error.
        return None if suspect.kind in _OF_FORM else True
    if not suspect.span and label.anchor_fatal is None:
        is_lost = label.kind == "omission" or (suspect.kind == label.kind and not label.fatal)
        return (is_lost and (not suspect.is_by_encoder or _is_worst(sample, suspect))) or None
    return False if label.fatal and label.kind not in ("roles", "negation") else None


def _is_worst(sample: Sample, suspect: Suspect) -> bool:
    """The encoder's suspects come in the order of its doubt."""
    return suspect is next(s for s in sample.suspects if s.rule == suspect.rule)


def is_real(sample: Sample, suspect: Suspect) -> bool | None:
    """None where the labels cannot tell."""
    label, is_synthetic = sample.label, sample.case.example.is_synthetic
    if rules := _OF_CORRUPTIONS.get(label.kind):
        is_named = suspect.rule.startswith(rules) and (suspect.extent > 0 or suspect.is_sure)
        if is_named and (label.fatal or label.anchor_fatal):
            return _by_planting(sample, suspect)
        is_beside = label.kind == "markup" or (suspect.extent == 1 and label.kind != "copied")
        return is_named or (False if is_beside else None)
    if label.is_fatal is False:
        # A rule that rewords a line may break its grammar, and a paraphrase its register.
        return (
            None
            if is_synthetic
            and suspect.kind in _OF_FORM
            and label.kind != "reference"
            and not suspect.extent
            else False
        )
    if sample.case.set == "natural":
        return None
    if is_synthetic:
        return _by_planting(sample, suspect)
    return None if label.errors is None else _by_people(sample, suspect)
