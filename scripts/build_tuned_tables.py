"""Rebuild the lemma vectors and fluency tables of `sempos-tuned`; see docs/tuned.md."""

from __future__ import annotations

import argparse
from pathlib import Path

import torch

from sempos.bundled import MODELS
from training.corpus import RECIPES, read_source
from training.vectors import build_vectors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=RECIPES)
    parser.add_argument("data", type=Path, help="folder that holds ud/ and lexicon/")
    args = parser.parse_args()

    torch.set_num_threads(1)
    folder = MODELS / f"tuned-{args.language}"
    folder.mkdir(exist_ok=True)
    sources = RECIPES[args.language].sources
    sentences = [s for source in sources for part in read_source(args.data, source) for s in part]
    build_vectors(args.data, args.language, sentences, folder)


if __name__ == "__main__":
    main()
