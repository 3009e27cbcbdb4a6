"""Rebuild the t-layer's models: lexicons, functors, frames, restored nodes and coreference."""

from __future__ import annotations

import argparse
import random
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import torch

from sempos.common.constants import LANGUAGES
from sempos.common.garbage import relax_garbage_collector
from sempos.languages import load_language
from sempos.languages.cs.aspect import VERBS_FILE
from sempos.languages.cs.derivations import DERIVATIONS_FILE
from sempos.tecto.build import complete_drafts
from sempos.tecto.draft import Node
from sempos.weights.loading import save_table
from sempos.weights.models import MODELS
from training.common.manifests import write_manifest
from training.common.raw_text import raw_lines
from training.common.treebanks import RECIPES, read_source
from training.tecto import choices, functors, lexicons
from training.tecto.choices import Choices, Oracle
from training.tecto.clusters import build_clusters
from training.tecto.confidence import fit_confidence
from training.tecto.corrected import read_corrected
from training.tecto.derivations import learn_derivations
from training.tecto.english_labels import Voices
from training.tecto.gold import GoldSentence, read_prague, read_treebank, with_trees
from training.tecto.verbs import learn_verbs

STAGES = ("tables", "shape", "functors", "frames", "coreference", "confidence")
_EVERYDAY_SHARE, _CORRECTED_SHARE = 3, 5
"""How often the few everyday Czech trees are read, beside the news."""
_OF_SHAPE = {
    "reflexive": choices.is_reflexive,
    "sempos": choices.right_class,
    "subject": choices.has_dropped_subject,
}
_HELD_OUT_OF = 6
"""One in so many corrected trees, and the tail of PCEDT's dev part, serve the confidence alone."""
_RAW_LINES = 12_000
_SENTENCES_IN_A_SEGMENT = 3


class Training:
    def __init__(self, language: str, data: Path, checkpoints: Path) -> None:
        self.language, self.data, self.checkpoints = language, data, checkpoints
        self.grammar = load_language(language).grammar
        self.folder = MODELS / self.grammar.model
        self.folder.mkdir(exist_ok=True)

    def parsed(self, name: str, gold_sentences: Iterable[GoldSentence]) -> list[GoldSentence]:
        return with_trees(list(gold_sentences), self.language, self.checkpoints / f"{name}.trees")

    def treebank(self, name: str) -> list[GoldSentence]:
        return self.parsed(name, read_treebank(self.data / f"ud/{self.language}/{name}.conllu"))

    def watch(
        self, gold_sentences: Sequence[GoldSentence], answers: dict, longest: int = 1
    ) -> dict[str, Choices]:
        """The choices of the steps as far as the tasks that `answers` has."""
        oracle = Oracle(self.folder, answers)
        for segments in oracle.shaped(gold_sentences, self.grammar, longest):
            if answers is not _OF_SHAPE:
                complete_drafts(segments, self.grammar)
        return oracle.choices

    def save(self, task: str, weights: dict[str, float]) -> None:
        save_table(self.folder / f"{task}.json.gz", weights)

    def fit_functors(
        self, gold_sentences: Sequence[GoldSentence], label: Callable[[Oracle, Node], str | None]
    ) -> None:
        examples = functors.read_examples(gold_sentences, self.grammar, self.folder, label)
        functors.export(*functors.train(*examples), self.folder)

    def fit_coreference(self, gold_sentences: Sequence[GoldSentence]) -> dict[str, Choices]:
        answers = {"antecedent": choices.right_antecedents, "relative": choices.right_noun}
        seen = self.watch(gold_sentences, answers, _SENTENCES_IN_A_SEGMENT)
        self.save("antecedent", seen["antecedent"].fit(ridge=1.5))
        return seen


class Czech(Training):
    def __init__(self, data: Path, checkpoints: Path, treebanks: Sequence[str]) -> None:
        super().__init__("cs", data, checkpoints)
        self.gold_sentences = []
        for path in (data / name for name in treebanks):
            layers = (data / f"deep/{layer}/cs/{path.name}" for layer in ("valency", "coref"))
            self.gold_sentences += self.parsed(path.stem, read_prague(path, *layers))

        corrected = self.parsed("corrected", read_corrected(data, "train"))
        self.held_out = corrected[::_HELD_OUT_OF]
        self.corrected = [own for i, own in enumerate(corrected) if i % _HELD_OUT_OF]

    def tables(self) -> None:
        save_table(DERIVATIONS_FILE, learn_derivations(self.data))
        sentences = [
            s for source in RECIPES["cs"].sources for s in read_source(self.data, source)[0]
        ]
        save_table(VERBS_FILE, learn_verbs(sentences, self.data / "deep/valency/vallex-aspect.tsv"))
        lexicons.save_lexicon(lexicons.czech_lexicon(self.data, self.gold_sentences), self.folder)
        build_clusters("cs", self.folder)

    def shape(self) -> None:
        seen = self.watch(self.gold_sentences + self.corrected * _CORRECTED_SHARE, _OF_SHAPE)
        for task in _OF_SHAPE:
            self.save(task, seen[task].fit())

    def functors(self) -> None:
        everyday = self.treebank("pdtc-train-ft") * _EVERYDAY_SHARE
        self.fit_functors(
            [*self.gold_sentences, *everyday, *self.corrected * _CORRECTED_SHARE],
            functors.czech_functor,
        )

    def frames(self) -> None:
        entries = lexicons.czech_lexicon(self.data, self.gold_sentences)
        seen = self.watch(
            self.gold_sentences + self.corrected * _CORRECTED_SHARE,
            {"frame": choices.right_frame, "restore": choices.right_filler},
        )
        self.save("restore", seen["restore"].fit(ridge=1.0))
        by_frame = defaultdict(dict)
        for feature, weight in seen["frame"].fit(ridge=0.3, only_right=True).items():
            frame, _, cue = feature.rpartition("\t")
            by_frame[frame][cue] = weight
        self.save("frame", by_frame.pop("", {}))
        for frame in (frame for frames in entries.values() for frame in frames):
            frame.weights = by_frame.get(frame.id, {})
        lexicons.save_lexicon(entries, self.folder)

    def coreference(self) -> None:
        seen = self.fit_coreference(self.gold_sentences)
        self.save("relative", seen["relative"].fit(ridge=1.5))

    def confidence(self) -> None:
        """On sentences that neither the labeller nor, for the most part, the parser has seen."""
        path = self.data / "tecto/cs/pcedt-dev.jsonl"
        news = (
            read_prague(path, path.with_name("none"), path.with_name("none"))
            if path.exists()
            else []
        )
        unseen = [*self.parsed("unseen", news[len(news) * 9 // 10 :]), *self.held_out * 2]
        self.save(
            "confidence", fit_confidence(unseen or self.gold_sentences, self.grammar, self.folder)
        )


class English(Training):
    def tables(self) -> None:
        lexicons.save_lexicon(lexicons.english_lexicon(self.data), self.folder)
        build_clusters("en", self.folder)

    def shape(self) -> None:
        """Its shaping steps are all rules."""

    def functors(self) -> None:
        lines = raw_lines(self.data, "en", 0)
        lines = random.Random(0).sample(lines, min(len(lines), _RAW_LINES))
        raw = self.parsed("raw-en", (GoldSentence("", line) for line in lines))
        gold_sentences = [*self.treebank("ewt-train"), *self.treebank("gum-train"), *raw]
        self.fit_functors(gold_sentences, Voices(self.data).functor)

    def frames(self) -> None:
        """How well children fill a frame's slots means the same as in Czech, which has labels."""
        shutil.copyfile(MODELS / "tecto-cs/frame.json.gz", self.folder / "frame.json.gz")

    def coreference(self) -> None:
        self.fit_coreference(self.treebank("gum-train"))

    def confidence(self) -> None:
        """English has no trees to fit it on, and its cues are those of Czech."""
        shutil.copyfile(MODELS / "tecto-cs/confidence.json.gz", self.folder / "confidence.json.gz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds tecto/, deep/, ud/ and lexicon/")
    parser.add_argument("--language", action="append", choices=LANGUAGES, help="default: both")
    parser.add_argument("--treebank", action="append", help="default: tecto/cs/pcedt-train.jsonl")
    parser.add_argument("--stage", action="append", choices=STAGES, help="default: all, in order")
    parser.add_argument("--checkpoints", type=Path, default=Path("checkpoints/tecto"))
    args = parser.parse_args()
    torch.set_num_threads(1)
    relax_garbage_collector()
    args.checkpoints.mkdir(parents=True, exist_ok=True)
    for language in args.language or LANGUAGES:
        if language == "cs":
            treebanks = args.treebank or ["tecto/cs/pcedt-train.jsonl"]
            training = Czech(args.data, args.checkpoints, treebanks)
        else:
            training = English(language, args.data, args.checkpoints)
        for stage in args.stage or STAGES:
            print(f"{language}: {stage}", flush=True)
            getattr(training, stage)()
        write_manifest(training.folder.name, training.folder)


if __name__ == "__main__":
    main()
