"""Runs the network over tokenised sentences."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sempos.analysers.builtin.decoding import best_trees, head_probabilities
from sempos.analysers.builtin.features import ROOT_KEY, feature_rows, sentence_keys
from sempos.analysers.builtin.finishing import Finisher
from sempos.analysers.builtin.lemmatiser import Lemmatiser
from sempos.analysers.builtin.sentences import Tokenised
from sempos.analysers.builtin.tables import Inventory, Lexicon
from sempos.analysers.builtin.tags import tag_chooser
from sempos.common.arrays import Array
from sempos.data.trees import Word
from sempos.errors import SemposError
from sempos.languages import load_language
from sempos.languages.record import Language
from sempos.weights.loading import FeatureIndex, load_network, load_table
from sempos.weights.models import MANIFEST, read_manifest

_BATCH_WORDS = 384
"""Larger batches fall out of the processor's cache."""
_REMEMBERED_WORDS = 1 << 15
RULES_FILE = "rules.onnx"


def _require_language(folder: Path, language: Language) -> None:
    if not (manifest := read_manifest(folder)):
        raise SemposError(f"the model in {folder} has no {MANIFEST}. Train it again.")
    other = manifest.languages[0]
    if language.code not in manifest.languages:
        raise SemposError(
            f"the model in {folder} is for {load_language(other).name}, not {language.name}. "
            f"Give -l {other}, or another model."
        )


class Parser:
    """Sentences run in batches of one length and in integers of fixed scale.

    Hence no sentence's analysis depends on the others in its batch.
    """

    def __init__(self, folder: Path, language: Language) -> None:
        self.inventory = load_table(folder / "inventory.json.gz", Inventory)
        lexicon = load_table(folder / "lexicon.json.gz", Lexicon)
        self._lemmatiser = Lemmatiser(lexicon, language.tokens.commas_group_digits)
        _require_language(folder, language)
        self._tags = tag_chooser(self.inventory)
        self._finisher = Finisher(folder, language, self._lemmatiser, self._tags)
        self._encoder = load_network(folder / "encoder.onnx")
        self._labeller = load_network(folder / "relations.onnx")
        has_rules = (folder / RULES_FILE).exists()
        self._rule_scorer = load_network(folder / RULES_FILE) if has_rules else None
        """With none, the encoder itself scores the edit rules, for every word."""
        self._relations = [*self.inventory.relations, "root"]
        self._index = FeatureIndex(np.load(folder / "hashes.npy"))
        self._table = np.load(folder / "embeddings.npy", mmap_mode="r").view(np.ndarray)
        self._row_of: dict[str, int] = {}
        self._vectors = np.empty((_REMEMBERED_WORDS, self._table.shape[1]), dtype=np.int16)

    def _remember(self, keys: set[str]) -> None:
        new = list(keys.difference(self._row_of))
        if len(self._row_of) + len(new) > len(self._vectors):
            self._row_of.clear()
            new = list(keys)
        if new:
            start = len(self._row_of)
            features = self._table.take(feature_rows(new, self._index).T, axis=0)
            self._vectors[start : start + len(new)] = features.sum(0, dtype=np.int16)
            self._row_of.update(zip(new, range(start, start + len(new)), strict=True))

    def _embed(self, batch: Sequence[Tokenised]) -> NDArray[np.int16]:
        keys: list[str] = []
        for forms, spaces in batch:
            keys.append(ROOT_KEY)
            keys += sentence_keys(forms, spaces)
        self._remember(set(keys))
        rows = np.array(list(map(self._row_of.__getitem__, keys))).reshape(len(batch), -1)
        vectors: NDArray[np.int16] = self._vectors[rows.T]
        return vectors

    def parse(self, sentences: Sequence[Tokenised]) -> list[list[Word]]:
        """A sentence that recurs, as in several systems' paragraphs, is parsed once."""
        by_length: dict[int, list[int]] = defaultdict(list)
        first_of: dict[tuple[str, tuple[bool, ...]], int] = {}
        repeats = []
        for i, (forms, spaces) in enumerate(sentences):
            if (first := first_of.setdefault((" ".join(forms), tuple(spaces)), i)) == i:
                by_length[len(forms)].append(i)
            else:
                repeats.append((i, first))
        parsed: list[list[Word]] = [[]] * len(sentences)
        for length, group in by_length.items():
            # Batches of even size: a last one of a sentence or two would be twice as slow.
            size = math.ceil(len(group) / math.ceil(len(group) / max(8, _BATCH_WORDS // length)))
            for start in range(0, len(group), size):
                batch = group[start : start + size]
                found = self._parse_batch([sentences[i] for i in batch])
                for i, words in zip(batch, found, strict=True):
                    parsed[i] = words
        for i, first in repeats:
            parsed[i] = list(map(replace, parsed[first]))
        return parsed

    def _rule_scores(self, given: Array, words: list[int]) -> Array:
        rows = given.reshape(-1, given.shape[-1])[words]
        return self._rule_scorer.run(None, {"tags": rows})[0] if self._rule_scorer else rows

    def _parse_batch(self, batch: list[Tokenised]) -> list[list[Word]]:
        arcs, tag_scores, casings, for_rules, from_word, from_head = self._encoder.run(
            None, {"words": self._embed(batch)}
        )
        heads = best_trees(arcs)
        pairs = from_word + from_head[np.arange(len(batch))[:, None], heads]
        relations = self._labeller.run(None, {"pairs": pairs})[0].argmax(-1)
        relations[heads == 0] = -1

        forms = [form for sentence, _ in batch for form in sentence]
        tags = [self._tags.tags[i] for i in self._tags.best(tag_scores.reshape(len(forms), -1))]
        upos, feats = [tag[0] for tag in tags], [tag[1] for tag in tags]
        lemmas = self._lemmatiser.lemmas(
            forms, upos, partial(self._rule_scores, for_rules), casings.argmax(-1).ravel().tolist()
        )
        deprels = [self._relations[i] for i in relations.ravel().tolist()]
        spaces = [space for _, sentence in batch for space in sentence]
        words = list(map(Word, forms, lemmas, upos, feats, heads.ravel().tolist(), deprels, spaces))
        for word, probability in zip(words, head_probabilities(arcs, heads), strict=True):
            word.head_probability = probability
        length = len(words) // len(batch)
        sentences = [words[start : start + length] for start in range(0, len(words), length)]
        for sentence, scores in zip(sentences, tag_scores, strict=True):
            self._finisher.finish(sentence, scores)
        return sentences
