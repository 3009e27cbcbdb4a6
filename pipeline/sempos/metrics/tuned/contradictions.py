"""How many times a translation says something else than its reference, by the checks' own rules."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.judge.rules import names, negation, numbers, roles, verbs

_DETECTORS = {
    "negation": negation.negation_suspects,
    "numbers": numbers.number_suspects,
    "names": names.name_suspects,
    "roles": roles.role_suspects,
    "modality": verbs.modality_suspects,
}
CONTRADICTIONS = tuple(_DETECTORS)
_PLAIN = ("negation", "number", "unit", "date", "name", "roles", "modality")
_SHARES = {
    **dict.fromkeys(_PLAIN, 1.0),
    "roles:case": 1.0,
    "number:moved": 0.5,
    "negation:moved": 0.5,
}
_SLIGHT = 0.25
"""What a suspect of a less certain rule counts, such as a number that was only dropped."""


def contradictions(comparison: Comparison) -> Array:
    return np.array(
        [
            sum(_SHARES.get(s.rule, _SLIGHT) for s in find(comparison) if not s.is_clearance)
            for find in _DETECTORS.values()
        ]
    )
