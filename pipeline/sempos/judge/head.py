"""All that is fitted after the encoder: the words' costs, and the confidence of findings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from sempos.common.arrays import Array, probability
from sempos.errors import SemposError
from sempos.judge.forest import Forest, Trees
from sempos.judge.identity import rule_name
from sempos.judge.suspects import Suspect
from sempos.weights.loading import load_table

HEAD_FILE = "head.json.gz"
FALSE_ALARMS = "false alarms"
_SUREST = 0.99
"""Only a check is certain."""


class Scale(Struct):
    """How a score is made, with a reference or with none."""

    first: list[list[float]]
    second: list[float]
    """Two layers that correct the network's cost of a word; the last row of each is its bias."""
    terms: dict[str, float]
    """The weights in the score's formula."""


class Head(Struct):
    by_reference: Scale
    by_source: Scale
    rule_trees: Trees
    encoder_trees: Trees
    line_trees: Trees
    """For the suspects of rules, those of the encoder and the table, and those of a whole line."""
    false_alarms: dict[str, float]
    """By rule and anchor: its suspects in a thousand right lines. A rare one can be believed."""
    major: float
    minor: float
    """From these confidences on, a finding is major, and is shown at all."""


class Weigher:
    """Gives suspects their confidence."""

    def __init__(self, head: Head, trees: Trees, names: Sequence[str]) -> None:
        if not {FALSE_ALARMS, *names}.issuperset(trees.names):
            raise _unusable("the model", "it was fitted on other features")
        self._forest, self._alarms = Forest(trees, [FALSE_ALARMS, *names]), head.false_alarms

    def __call__(
        self, suspects: Sequence[Suspect], features: Array, has_reference: bool
    ) -> list[Suspect]:
        alarms = [self._alarms.get(rule_name(suspect, has_reference), 0.0) for suspect in suspects]
        chances = probability(self._forest.log_odds(np.column_stack([alarms, features])))
        return [
            replace(suspect, confidence=min(chance, _SUREST))
            for suspect, chance in zip(suspects, chances.tolist(), strict=True)
        ]


class Costs:
    def __init__(self, scale: Scale) -> None:
        self.terms = scale.terms
        self._first, self._second = (
            np.array(scale.first, np.float32),
            np.array(scale.second, np.float32),
        )

    def __call__(self, features: Array) -> Array:
        hidden = np.maximum(0, features[:, 1:] @ self._first[:-1] + self._first[-1])
        corrected = features[:, 0] + hidden @ self._second[:-1] + self._second[-1]
        return np.asarray(np.logaddexp(0, corrected.astype(float)))


def _unusable(model: object, cause: object) -> SemposError:
    return SemposError(
        f"{model} has no usable head ({cause}). Train it again, by scripts/train_deep.py."
    )


def read_head(folder: Path) -> Head:
    try:
        return load_table(folder / HEAD_FILE, Head)
    except (OSError, ValueError, EOFError) as error:
        raise _unusable(folder, error) from error


load_head = lru_cache(maxsize=4)(read_head)
