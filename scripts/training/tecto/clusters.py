"""Groups lemmas of like meaning, by the vectors of `sempos-tuned`."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from sempos.weights.loading import load_table, save_table
from sempos.weights.models import MODELS

_CLUSTERS, _ROUNDS = 600, 12


def build_clusters(language: str, folder: Path) -> None:
    """Spherical k-means."""
    tables = MODELS / f"tuned-{language}"
    lemmas = np.array(load_table(tables / "lemmas.json.gz", dict)["lemmas"])
    vectors = np.load(tables / "vectors.npy").astype(np.float32)
    centres = np.random.default_rng(0).permutation(vectors)[:_CLUSTERS]
    for _ in range(_ROUNDS):
        nearest = (vectors @ centres.T).argmax(1)
        np.add.at(centres, nearest, vectors)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    save_table(
        folder / "clusters.json.gz", [" ".join(lemmas[nearest == i]) for i in range(len(centres))]
    )
