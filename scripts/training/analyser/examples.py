"""Sentences as arrays of numbers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from sempos.analysers.builtin.edit_rules import CASINGS, EditRule, casing_of, edit_rule
from sempos.analysers.builtin.features import ROOT_KEY, feature_hashes, sentence_keys
from sempos.data.trees import Sentence, Word
from training.common.treebanks import UNKNOWN

IGNORED = -100
MAX_RULES = 900
HEAD, RELATION, RULE, FIRST_FIELD = range(4)
"""Columns of a word's labels; the casing, the UPOS and the features start at FIRST_FIELD."""
_GOLD_WEIGHT = 3
"""How many occurrences in raw text one in a treebank is worth."""
_UNPREDICTED = {"Typo", "Style", "NumValue", "Hyph", "ConjType"}


def tag_fields(word: Word) -> dict[str, str]:
    pairs = (pair.split("=") for pair in word.feats.split("|") if pair != "_")
    return {"UPOS": word.upos, **{name: value for name, value in pairs if name not in _UNPREDICTED}}


def keys_of(words: Sequence[Word]) -> list[str]:
    return sentence_keys([word.form for word in words], [word.space_after for word in words])


@dataclass
class Labels:
    """The inventories that number the network's inputs and outputs."""

    hashes: np.ndarray
    fields: dict[str, list[str]]
    rules: list[EditRule]
    relations: list[str]

    @classmethod
    def collect(
        cls, sentences: Sequence[Sentence], raw: Iterable[list[str]], feature_count: int
    ) -> Labels:
        """`raw` has the keys of sentences with no labels, which only add features."""
        keys = Counter(chain.from_iterable(raw))
        for sentence in sentences:
            for key in (ROOT_KEY, *keys_of(sentence.words)):
                keys[key] += _GOLD_WEIGHT
        hashes: Counter[int] = Counter()
        for key, count in keys.items():
            for value in feature_hashes(key):
                hashes[value] += count
        kept = {0} | {
            value for value, count in hashes.most_common(feature_count) if count > _GOLD_WEIGHT
        }
        words = [word for sentence in sentences for word in sentence.words]
        fields: dict[str, set[str]] = defaultdict(lambda: {"_"})
        for word in {(w.upos, w.feats): w for w in words if w.head >= 0}.values():
            for name, value in tag_fields(word).items():
                fields[name].add("_" if value == UNKNOWN else value)
        pairs = Counter((w.form.lower(), w.lemma.lower()) for w in words if w.lemma != UNKNOWN)
        rules: Counter[EditRule] = Counter()
        for (form, lemma), count in pairs.items():
            rules[edit_rule(form, lemma)] += 1 + count // 20
        relations = Counter(word.deprel for word in words if word.head >= 0)
        return cls(
            np.array(sorted(kept), dtype=np.uint32),
            {"Casing": list(CASINGS), **{name: sorted(found) for name, found in fields.items()}},
            [rule for rule, count in rules.most_common(MAX_RULES) if count > 1],
            sorted(relation for relation, count in relations.items() if count > 4),
        )


@dataclass
class Examples:
    """Sentences end to end. Raw text has no labels."""

    keys: np.ndarray
    lengths: np.ndarray
    labels: np.ndarray | None


class Numbering:
    def __init__(self, labels: Labels) -> None:
        self.keys = {ROOT_KEY: 0}
        self._labels = labels
        self._rules = {rule: i for i, rule in enumerate(labels.rules)}
        self._relations = {name: i for i, name in enumerate(labels.relations)}
        self._tags: dict[tuple[str, str, bool], list[int]] = {}

    def _tag(self, word: Word) -> list[int]:
        key = word.upos, word.feats, word.head < 0
        if key not in self._tags:
            given, absent = tag_fields(word), UNKNOWN if word.head < 0 else "_"
            self._tags[key] = [
                values.index(value) if (value := given.get(name, absent)) in values else IGNORED
                for name, values in list(self._labels.fields.items())[1:]
            ]
        return self._tags[key]

    def _row(self, word: Word) -> list[int]:
        rule = casing = IGNORED
        if word.lemma != UNKNOWN:
            rule = self._rules.get(edit_rule(word.form.lower(), word.lemma.lower()), IGNORED)
            casing = CASINGS.index(casing_of(word.lemma))
        head = word.head if word.head >= 0 else IGNORED
        return [head, self._relations.get(word.deprel, IGNORED), rule, casing, *self._tag(word)]

    def raw(self, sentences: Sequence[list[str]]) -> Examples:
        keys = [self.keys.setdefault(key, len(self.keys)) for key in chain.from_iterable(sentences)]
        return Examples(np.int32(keys), np.int32(list(map(len, sentences))), None)

    def labelled(self, sentences: Sequence[Sequence[Word]]) -> Examples:
        examples = self.raw(list(map(keys_of, sentences)))
        examples.labels = np.int16(list(map(self._row, chain.from_iterable(sentences))))
        return examples
