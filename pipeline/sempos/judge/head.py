"""All that is fitted after the encoder: the words' costs, and the confidence of findings."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from msgspec import Struct

from sempos.common.arrays import Array
from sempos.errors import SemposError
from sempos.judge.forest import Trees
from sempos.weights.loading import load_table

HEAD_FILE = "head.json.gz"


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
    trees: Trees
    false_alarms: dict[str, float]
    """By rule and anchor: its suspects in a thousand right lines."""
    sure_rules: dict[str, float]
    """How often each of the rules that need no weighing is right."""
    major: float
    minor: float
    """From these confidences on, a finding is major, and is shown at all."""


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


def read_head(folder: Path) -> Head:
    path = folder / HEAD_FILE
    try:
        return load_table(path, Head)
    except (OSError, ValueError, EOFError) as error:
        raise SemposError(
            f"{path} is no usable head ({error}). Train the model again, from its folder: "
            "scripts/train_deep.py --start."
        ) from error
