"""How many times a translation says something else than its reference, by the judge's rules."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.judge.details import Detail
from sempos.judge.rules import names, negation, numbers, roles, verbs
from sempos.judge.rules.registry import Rule
from sempos.judge.suspects import Suspect

_RULES: dict[str, Rule] = {
    "negation": negation.negation_suspects,
    "numbers": numbers.number_suspects,
    "names": names.name_suspects,
    "roles": roles.role_suspects,
    "modality": verbs.modality_suspects,
}
CONTRADICTIONS = tuple(_RULES)
_SHARES = {Detail.PLAIN: 1.0, Detail.ONLY_VALUE: 1.0, Detail.CASES: 1.0, Detail.MOVED: 0.5}
_SLIGHT = 0.25
"""What any other suspect counts, such as a number that was only dropped."""


def contradictions(comparison: Comparison) -> Array:
    counts = np.zeros(len(_RULES))
    for i, rule in enumerate(_RULES.values()):
        suspects = [found for found in rule(comparison) if isinstance(found, Suspect)]
        counts[i] = sum(_SHARES.get(suspect.detail, _SLIGHT) for suspect in suspects)
    return counts
