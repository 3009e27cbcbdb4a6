"""Rebuild the built-in analyser of one language from CoNLL-U files; see docs/training.md."""

from __future__ import annotations

import argparse
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from sempos.analysers.builtin.finishing import XPOS_FILE
from sempos.weights.loading import save_table
from sempos.weights.models import MODELS
from training.analyser.export import export
from training.analyser.fit import Trainer
from training.analyser.lexicon import build_lexicon
from training.analyser.material import AMPLE, FOR_SHRINKING, SPARING, prepare
from training.analyser.xpos import learn_xpos
from training.common.cached import cached, fingerprint
from training.common.loop import DEVICE, is_finished
from training.common.manifests import write_manifest
from training.common.pretrained import model_folder
from training.common.raw_text import open_sets
from training.common.treebanks import RECIPES, Source, read_source

_TEACHER_SHARE = 0.45
"""Of a limited time."""


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=RECIPES)
    parser.add_argument("data", type=Path, help="folder that holds ud/ and lexicon/")
    parser.add_argument("--treebank", action="append", help="use these files of DATA instead")
    parser.add_argument("--teacher", help="XLM-R, by name or folder, to label DATA's raw text")
    parser.add_argument(
        "--frozen", action="store_true", help="do not fine-tune the teacher's encoder"
    )
    parser.add_argument("--start", type=Path, help="with no checkpoint, go on from this model")
    parser.add_argument(
        "--shrink", type=int, metavar="UNITS", help="narrow the LSTMs of --start, which teaches"
    )
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--minutes", type=float, default=math.inf, help="train no longer")
    parser.add_argument("--checkpoint", type=Path, help="training goes on from it if it exists")
    parser.add_argument("--out", type=Path, help="default: the bundled model's folder")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    if args.shrink and (args.teacher or not args.start):
        parser.error("--shrink needs --start, and no --teacher.")
    return args


def _label(trainer: Trainer, args: argparse.Namespace, checkpoint: Path) -> None:
    labels = checkpoint.with_name(f"labels-{checkpoint.name}")
    if not labels.exists():
        if args.shrink:
            trainer.consult_start()
        else:
            consult = trainer.consult_frozen_teacher if args.frozen else trainer.consult_teacher
            teacher = checkpoint.with_name(f"teacher-{checkpoint.name}")
            consult(model_folder(args.teacher), _TEACHER_SHARE * args.minutes, teacher)
        trainer.save_labels(labels)
    trainer.load_labels(labels)


def main() -> None:
    args = _arguments()
    torch.set_num_threads(args.threads)
    recipe = RECIPES[args.language]
    if args.treebank:
        sources = [Source(path) for path in args.treebank]
        recipe = replace(recipe, sources=sources, word_lists=[], paradigms="")
    corpora = [read_source(args.data, source) for source in recipe.sources]
    checkpoint = args.checkpoint or Path(f"{args.language}.checkpoint")
    raw_text = (AMPLE if DEVICE.type == "cuda" else SPARING) if args.teacher else None
    raw_text = FOR_SHRINKING if args.shrink else raw_text
    inputs = [args.data / path for path in (*(s.path for s in recipe.sources), *recipe.word_lists)]
    material = cached(
        checkpoint.with_name(f"material-{checkpoint.name}"),
        fingerprint([*inputs, *(open_sets(args.data) if raw_text else ())], recipe, raw_text),
        lambda: prepare(args.data, args.language, recipe, corpora, raw_text),
        # Weights mean nothing without the numbering that they were trained with.
        [checkpoint.with_name(prefix + checkpoint.name) for prefix in ("", "labels-", "teacher-")],
    )

    if args.shrink:
        material.labels.hashes = np.load(args.start / "hashes.npy")
    trainer = Trainer(recipe, material, args.start)
    if raw_text and not is_finished(checkpoint):
        _label(trainer, args, checkpoint)
    if args.shrink:
        network = trainer.shrunk(args.shrink, args.epochs, args.minutes, checkpoint)
    elif args.teacher:
        network = trainer.taught(args.epochs, (1 - _TEACHER_SHARE) * args.minutes, checkpoint)
    else:
        network = trainer.alone(args.epochs, args.minutes, checkpoint)

    folder = args.out or MODELS / args.language
    folder.mkdir(parents=True, exist_ok=True)
    treebanks = [sentences for sentences, _ in corpora]
    export(network, material.labels, [s for own in treebanks for s in own], folder)
    lexicon = build_lexicon(recipe, treebanks, material.labels.rules, args.data)
    save_table(folder / "lexicon.json.gz", lexicon)
    save_table(folder / XPOS_FILE, learn_xpos(recipe, treebanks))
    write_manifest(args.language, folder)


if __name__ == "__main__":
    main()
