"""What speaks for a suspect and against it: the encoder, the rest of the line and the source."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.data.offsets import Span
from sempos.judge.head import Verdicts
from sempos.judge.suspects import Suspect

EVIDENCE = 8
"""How many numbers `evidence` gives."""
NEVER = -12.0
"""As log-odds."""
_FIRM_CHANCE = 0.85
_FIRM = ("number", "unit", "date", "omission", "addition")
_FIRM_IN_A_NEAR_COPY = (
    *("name", "name:of the source", "negation", "antonym", "roles", "tense", "pronoun", "modality"),
    *("omission:phrase", "addition:phrase"),
)
"""The trees state these outright, and the encoder overlooks too many to have a veto."""
_NEAR_COPY = 5
"""The most content nodes, of both lines, that lack an equal partner."""
_SUPPORTED, _UNSUPPORTED = -2.0, 0.5
"""The log-odds that the source lacks a word, below and above which the encoder is believed."""


def _highest(values: Array, side: Verdicts, span: Span | None) -> float:
    return float(values[side.words.within(span)].max(initial=NEVER))


def _shared_nodes(comparison: Comparison) -> tuple[int, int]:
    """And all the content nodes, of both lines."""
    nodes = len(comparison.translation.content.nodes) + len(comparison.anchor.content.nodes)
    return 2 * sum(similarity == 1 for _, _, similarity in comparison.links), nodes


def least_chance(comparison: Comparison, suspect: Suspect) -> float:
    shared, nodes = _shared_nodes(comparison)
    is_near_copy = nodes - shared <= min(_NEAR_COPY, shared)
    is_firm = suspect.rule in _FIRM or (is_near_copy and suspect.rule in _FIRM_IN_A_NEAR_COPY)
    return _FIRM_CHANCE * is_firm


def is_the_references_error(suspect: Suspect, verdicts: Sequence[Verdicts]) -> bool:
    """Whether the source says what the translation does there, and not what the reference does."""
    said, wanted = verdicts
    if said.unsupported is None or wanted.unsupported is None:
        return False
    doubts = said.unsupported[said.words.within(suspect.span)] if suspect.span else said.unsupported
    is_unfounded = _highest(wanted.unsupported, wanted, suspect.anchor_span) > _UNSUPPORTED
    return doubts.max(initial=NEVER) < _SUPPORTED and (is_unfounded or suspect.kind == "addition")


def evidence(comparison: Comparison, suspect: Suspect, verdicts: Sequence[Verdicts]) -> list[float]:
    """The encoder's doubt at the place and in the line, and how much else differs."""
    said, wanted = verdicts
    there = (
        _highest(said.fatal, said, suspect.span),
        _highest(wanted.fatal, wanted, suspect.anchor_span),
    )
    anywhere = max(side.fatal.max() for side in verdicts)
    shared, nodes = _shared_nodes(comparison)
    by_source = against_reference = 0.0
    if said.unsupported is not None and wanted.unsupported is not None and suspect.span:
        by_source = _highest(said.unsupported, said, suspect.span) + 3
        if suspect.anchor_span:
            against_reference = (
                by_source - 3 - _highest(wanted.unsupported, wanted, suspect.anchor_span)
            )
    return [
        np.clip(max(there), -5, 4) + 2,
        np.clip(min(there), -5, 2) + 2 if suspect.span and suspect.anchor_span else 0.0,
        np.clip(anywhere, -5, 4) + 1,
        4 * (shared / max(1, nodes) - 0.6),
        np.log(max(2, nodes - shared) / 5),
        np.log(min(len(wanted.words), 100) / 15),
        np.clip(by_source, -3, 4),
        np.clip(against_reference, -4, 4),
    ]
