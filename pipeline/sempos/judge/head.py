"""The small network that joins the encoder's reading of a word to its place in the trees."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.errors import SemposError
from sempos.judge.encoder.readings import Reading, Words
from sempos.judge.features import word_features

HEAD_FILE = "head.json"


class Weights(msgspec.Struct):
    """All that is fitted after the encoder."""

    first: list[list[float]]
    second: list[list[float]]
    """Two layers; the last row of each is its bias."""
    rules: dict[str, float]
    """Each rule's log-odds of being right, before the evidence."""
    evidence: list[float]
    encoder_evidence: list[float]
    """Its weights: for a rule's suspect, and for one that only the encoder sees."""
    terms: dict[str, float]
    """The weights in the score's formula."""
    thresholds: dict[str, float]


class Verdicts(NamedTuple):
    """On each word of one side."""

    words: Words
    cost: Array
    error: Array
    """The log-odds that people would mark it."""
    fatal: Array
    """The log-odds that it changes the meaning."""
    unsupported: Array | None
    """The log-odds that the source does not say it."""


class Head:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._layers = np.array(weights.first, np.float32), np.array(weights.second, np.float32)

    def outputs(self, features: Array) -> tuple[Array, Array, Array]:
        """The head corrects the network's own cost, error and fatal error."""
        first, second = self._layers
        hidden = np.maximum(0, features[:, 3:] @ first[:-1] + first[-1])
        cost, error, fatal = (features[:, :3] + hidden @ second[:-1] + second[-1]).T.astype(float)
        return np.logaddexp(0, cost), error, fatal

    def _on_side(self, comparison: Comparison, reading: Reading, is_reference: bool) -> Verdicts:
        outputs = self.outputs(word_features(comparison, reading, is_reference))
        return Verdicts(
            reading.words, *outputs, reading.in_source and reading.in_source.unsupported
        )

    def verdicts(
        self, comparison: Comparison, readings: tuple[Reading, Reading]
    ) -> tuple[Verdicts, Verdicts]:
        """On the translation and on its anchor."""
        said, meant = readings
        return self._on_side(comparison, said, False), self._on_side(comparison, meant, True)


def read_head(folder: Path) -> Head:
    path = folder / HEAD_FILE
    try:
        return Head(msgspec.json.decode(path.read_bytes(), type=Weights))
    except (OSError, ValueError) as error:
        raise SemposError(f"{path} has no usable head ({error}). Fit it again.") from error
