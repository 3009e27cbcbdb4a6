"""Rebuild the lemma vectors and fluency tables of `sempos-tuned`; see docs/training.md."""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
import torch

from sempos.comparison.fluency import gram_hashes
from sempos.comparison.hashed import Words
from sempos.data.trees import Segment, Sentence
from sempos.weights.models import MODELS
from training.common.manifests import write_manifest
from training.common.pretrained import MINILM
from training.common.treebanks import RECIPES, read_source
from training.tuned.vectors import build_vectors


def count_shape_grams(sentences: list[Sentence], folder: Path) -> None:
    shapes = Words([Segment("", [sentence]) for sentence in sentences]).shapes
    hashes, counts = np.unique(gram_hashes(shapes), return_counts=True)
    kept = (counts > 1) & (hashes > 0)
    table = [np.append(0, hashes[kept]), np.append(len(shapes.values), counts[kept])]
    np.save(folder / "grams.npy", np.array(table, dtype=np.uint32))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=RECIPES)
    parser.add_argument("data", type=Path, help="folder that holds ud/ and lexicon/")
    parser.add_argument("--encoder", default=MINILM, help="by name or folder")
    args = parser.parse_args()

    torch.set_num_threads(1)
    folder = MODELS / f"tuned-{args.language}"
    folder.mkdir(exist_ok=True)
    sources = RECIPES[args.language].sources
    sentences = [s for source in sources for part in read_source(args.data, source) for s in part]
    count_shape_grams([s for s in sentences if s.words[0].head >= 0], folder)
    build_vectors(args.data, args.language, sentences, args.encoder, folder)
    write_manifest(folder.name, folder)


if __name__ == "__main__":
    main()
