"""The features that a suspect brings with it: what it is, and what its rule measured."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sempos.common.arrays import Array
from sempos.data.findings import Kind
from sempos.judge.details import Detail
from sempos.judge.suspects import Defence, Proposer, Suspect

_FLAGS = [
    *(f"kind {kind}" for kind in Kind),
    *(f"detail {detail}" for detail in Detail),
    *(f"proposer {proposer}" for proposer in Proposer),
    *(f"defence {defence}" for defence in Defence),
]
IDENTITY_FEATURES = ("strength", "extent", *_FLAGS)
_COLUMNS = {name: column for column, name in enumerate(IDENTITY_FEATURES)}


def identity_features(suspects: Sequence[Suspect]) -> Array:
    rows = np.zeros((len(suspects), len(IDENTITY_FEATURES)), np.float32)
    for row, suspect in zip(rows, suspects, strict=True):
        row[0], row[1] = suspect.strength, suspect.extent
        flags = f"kind {suspect.kind}", f"detail {suspect.detail}", f"proposer {suspect.proposer}"
        for flag in (*flags, *(f"defence {defence}" for defence in suspect.defences)):
            row[_COLUMNS[flag]] = 1
    return rows


def rule_name(suspect: Suspect, has_reference: bool) -> str:
    """Its key among the rates of false alarms."""
    is_by_reference = has_reference and suspect.proposer is not Proposer.SOURCE_RULE
    anchor = "reference" if is_by_reference else "source"
    proposer = Proposer.RULE if suspect.proposer is Proposer.SOURCE_RULE else suspect.proposer
    return f"{suspect.kind} {suspect.detail} {proposer} {anchor}"
