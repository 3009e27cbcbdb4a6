"""Trains and exports sempos-deep. Run it again to go on from its checkpoints."""

from __future__ import annotations

import argparse
import json
import math
import pickle
import random
import shutil
from pathlib import Path

import torch
from safetensors.torch import load_file

from sempos.comparison.bilingual import BILINGUAL_FILE, Table
from sempos.judge.encoder.pieces import Vocabulary
from sempos.weights.loading import save_table
from training.common.cached import cached, fingerprint
from training.common.loop import is_finished, saved_weights
from training.common.manifests import write_manifest
from training.common.pretrained import MINILM, model_folder
from training.deep.bilingual import learn_bilingual, lemmatised_pairs
from training.deep.cases import choose_cases
from training.deep.corpus import Corpus
from training.deep.export import VOCABULARY_FILES, export, load_exported
from training.deep.fine_tune import TEACHER_PIECES, fine_tune, taught_examples, train_teacher
from training.deep.fit_head import fit_head
from training.deep.judged import LABELS
from training.deep.mixture import Repeated
from training.deep.network import Network, Shape
from training.deep.samples import read_samples
from training.deep.short_strings import read_pairs
from training.deep.student import Student
from training.deep.vocabulary import write_vocabulary

PIECES, TAUGHT_PIECES = 11_000_000, 300_000_000
_TEACHER_SHARE, _LABELLING_SHARE, _STUDENT_SHARE = 0.3, 0.15, 0.55
"""Of a limited time."""


def pretrained_network(corpus: Corpus, pretrained: Path, folder: Path) -> Network:
    weights = load_file(pretrained / "model.safetensors")
    config = json.loads((pretrained / "config.json").read_bytes())
    if not (folder / "pieces.model").exists():
        judged = [line for lines in corpus.judged.values() for line in lines]
        texts = [text for line in judged for text in (line.source, *line.references)]
        texts += [line.sentence.text for pool, _ in corpus.pools.values() for line in pool]
        model = pretrained / "sentencepiece.bpe.model"
        table = weights["embeddings.word_embeddings.weight"].numpy()
        write_vocabulary(model, table, texts, folder)
    layers = min(Shape.layers, config["num_hidden_layers"])
    network = Network(
        Shape(config["hidden_size"], config["num_attention_heads"], layers, layers // 2)
    )
    network.encoder.load_pretrained(weights)
    return network


def print_sample(corpus: Corpus, examples: int) -> None:
    chance = random.Random()
    for language in corpus.pools:
        synthesiser = corpus.synthesiser(language, False)
        for example in (synthesiser.example(chance) for _ in range(examples)):
            ranked = [label for label in reversed(example.labels) if label.target is not None]
            kinds = {label.hypothesis: label.kind for label in ranked} | {0: "original"}
            print(
                *(f"{kinds[i]:>12}: {line}" for i, line in enumerate(example.lines)), "", sep="\n"
            )


def bilingual_tables(data: Path, corpus: Corpus) -> tuple[Table, Table]:
    """Without the lines that the head is fitted on, and with them."""
    pairs = lemmatised_pairs(data, corpus)
    spared = corpus.held_out_sources() | {
        line.sentence.text for line in corpus.pools.get("en", [[]])[0] if line.is_held_out
    }
    # A string that other programs have too stays known, as it would be in any new program.
    spared |= {english for english, _ in read_pairs(data, held_out=True)} - dict(
        corpus.short_strings
    ).keys()
    return learn_bilingual(data, pairs, spared), learn_bilingual(data, pairs)


def export_and_fit(
    network: Network, corpus: Corpus, data: Path, checkpoints: Path, out: Path, lines: int
) -> None:
    export(network.eval(), checkpoints, out)
    inputs = "clean/parallel", "clean/catalogues", "raw/short-strings.tsv", "deep/dictionary"
    key = fingerprint([*map(data.joinpath, inputs), checkpoints / "corpus.pickle", LABELS])
    tables = cached(checkpoints / "bilingual.pickle", key, lambda: bilingual_tables(data, corpus))
    # The head must meet words as new to the table as its users' will be.
    save_table(out / BILINGUAL_FILE, tables[0])
    fit_head(read_samples(choose_cases(data, corpus, lines), out, checkpoints), out)
    save_table(out / BILINGUAL_FILE, tables[1])
    write_manifest("deep", out)


def consult_teacher(name: str, corpus: Corpus, folder: Path, minutes: float) -> list[Repeated]:
    cache = folder / "taught.pickle"
    if not cache.exists():
        teacher = train_teacher(
            model_folder(name), corpus, folder, TEACHER_PIECES, _TEACHER_SHARE * minutes
        )
        taught = taught_examples(teacher, corpus, folder, _LABELLING_SHARE * minutes)
        cache.write_bytes(pickle.dumps(taught))
    return pickle.loads(cache.read_bytes())


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds all of docs/data.md")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--checkpoints", type=Path, default=Path("checkpoints/deep"))
    parser.add_argument("--encoder", default=MINILM, help="what to fine-tune, by name or folder")
    parser.add_argument("--teacher", help="XLM-R, by name or folder, to label real output")
    parser.add_argument("--pieces", type=int, help="how long to fine-tune")
    parser.add_argument("--minutes", type=float, default=math.inf, help="fine-tune no longer")
    parser.add_argument(
        "--start", type=Path, help="with no checkpoint, go on from this model's folder"
    )
    parser.add_argument("--out", type=Path, help="default: 'model' among the checkpoints")
    parser.add_argument(
        "--head-lines", type=int, default=400, help="lines of each set for the head"
    )
    parser.add_argument("--sample", type=int, metavar="N", help="only print N synthetic examples")
    return parser.parse_args()


def train(network: Network, corpus: Corpus, arguments: argparse.Namespace) -> None:
    folder, minutes = arguments.checkpoints, arguments.minutes
    if is_finished(checkpoint := folder / "network.checkpoint") or arguments.pieces == 0:
        if checkpoint.exists():
            Student(network, Vocabulary(folder)).load_state_dict(saved_weights(checkpoint))
    elif arguments.teacher:
        taught = consult_teacher(arguments.teacher, corpus, folder, minutes)
        pieces = arguments.pieces or TAUGHT_PIECES
        fine_tune(network, corpus, taught, folder, pieces, _STUDENT_SHARE * minutes)
    else:
        fine_tune(network, corpus, [], folder, arguments.pieces or PIECES, minutes)


def main() -> None:
    arguments = _arguments()
    folder = arguments.checkpoints
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    corpus = Corpus.read(arguments.data, arguments.wordnet, folder / "corpus.pickle")
    if arguments.sample:
        return print_sample(corpus, arguments.sample)
    for name in VOCABULARY_FILES if arguments.start else ():
        shutil.copyfile(arguments.start / name, folder / name)
    network = pretrained_network(corpus, model_folder(arguments.encoder), folder)
    if arguments.start:
        load_exported(network, arguments.start)
    train(network, corpus, arguments)
    out = arguments.out or folder / "model"
    export_and_fit(network, corpus, arguments.data, folder, out, arguments.head_lines)


if __name__ == "__main__":
    main()
