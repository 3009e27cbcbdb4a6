"""Rebuild the Czech derivation rules and functor labeller; see docs/t-layer.md."""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
import torch

from sempos.languages.cs.derivations import DERIVATIONS_FILE
from sempos.languages.cs.functors import FOLDER
from sempos.weights.loading import save_table
from training.tecto import functors
from training.tecto.derivations import learn_derivations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds tecto/ and lexicon/")
    parser.add_argument("--treebank", action="append", help="default: tecto/cs/pcedt-train.jsonl")
    args = parser.parse_args()

    torch.set_num_threads(1)
    FOLDER.mkdir(exist_ok=True)
    save_table(DERIVATIONS_FILE, learn_derivations(args.data))
    paths = args.treebank or ["tecto/cs/pcedt-train.jsonl"]
    examples = [functors.read_examples(args.data / path) for path in paths]
    features, labels = map(np.concatenate, zip(*examples, strict=True))
    functors.export(*functors.train(features, labels), FOLDER)


if __name__ == "__main__":
    main()
