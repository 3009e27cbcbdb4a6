"""Suspects of a whole line. They are weighed by the text alone, so any metric can warn of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.comparison.vocabulary import forms_of
from sempos.judge.checks.empty import check_empty
from sempos.judge.head import Weigher, load_head
from sempos.judge.identity import IDENTITY_FEATURES, identity_features
from sempos.judge.resolve import resolve
from sempos.judge.rules.language import wrong_language
from sempos.judge.rules.lines import chatter, repetition, size_of, truncated
from sempos.judge.rules.neighbours import Neighbours, shifted_by_letters
from sempos.judge.suspects import Suspect

LINE_RULES = (chatter, wrong_language, repetition, truncated)
LINE_FEATURES = (
    *IDENTITY_FEATURES,
    *("has reference", "has source", "anchor size", "words", "protected", "capitals"),
    *("least length ratio", "greatest length ratio", "words in reference", "words in source"),
)


def line_suspects(comparison: Comparison) -> list[Suspect]:
    return [suspect for rule in LINE_RULES for suspect in rule(comparison)]


def line_features(comparison: Comparison, suspects: Sequence[Suspect]) -> Array:
    """A row of `LINE_FEATURES` for each suspect."""
    line, reference, source = comparison.hypothesis, comparison.reference, comparison.source
    words, forms = line.prose.split(), line.prepared(forms_of)
    ratios = [size_of(line) / size_of(anchor) for anchor in comparison.anchors]
    shared = [
        len(forms & anchor.prepared(forms_of)) / max(1, len(forms)) if anchor else np.nan
        for anchor in (reference, source)
    ]
    of_line = [
        *(bool(reference), bool(source), size_of(comparison.anchor), len(words)),
        *(len(line.protected), sum(not word.islower() for word in words) / max(1, len(words))),
        *(min(ratios), max(ratios), *shared),
    ]
    return np.hstack([identity_features(suspects), np.tile(of_line, (len(suspects), 1))])


@lru_cache(maxsize=4)
def _weigher(folder: Path) -> Weigher:
    head = load_head(folder)
    return Weigher(head, head.line_trees, LINE_FEATURES)


def weigh_line_suspects(
    comparison: Comparison, suspects: Sequence[Suspect], folder: Path
) -> list[Suspect]:
    if not suspects:
        return []
    features = line_features(comparison, suspects)
    return _weigher(folder)(suspects, features, bool(comparison.reference))


def line_errors(comparison: Comparison, neighbours: Neighbours, folder: Path) -> list[Suspect]:
    """The faults of the whole line that are told, with no need of trees or the encoder."""
    if comparison.reference and comparison.reference.plain == comparison.hypothesis.plain:
        return []
    if failed := check_empty(comparison):
        return failed
    if not (suspects := [*line_suspects(comparison), *shifted_by_letters(comparison, neighbours)]):
        return []
    return resolve([], weigh_line_suspects(comparison, suspects, folder), load_head(folder).minor)
