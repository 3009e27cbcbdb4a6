"""Sentences as arrays of numbers, augmented and batched."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from sempos.analysers.builtin.edit_rules import CASINGS, EditRule, casing_of, edit_rule
from sempos.analysers.builtin.features import (
    ROOT_KEY,
    feature_hashes,
    feature_rows,
    sentence_keys,
)
from sempos.bundled import FeatureIndex
from sempos.trees import Sentence, Word
from training.corpus import UNKNOWN

IGNORED = -100
MAX_RULES = 900
HEAD, RELATION, RULE, FIRST_FIELD = range(4)
"""Columns of a word's labels; the casing, the UPOS and the features start at FIRST_FIELD."""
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
    def collect(cls, sentences: Sequence[Sentence], feature_count: int) -> Labels:
        keys = Counter(key for sentence in sentences for key in keys_of(sentence.words))
        keys[ROOT_KEY] = len(sentences)
        hashes: Counter[int] = Counter()
        for key, count in keys.items():
            for value in feature_hashes(key):
                hashes[value] += count
        kept = {0} | {value for value, count in hashes.most_common(feature_count) if count > 1}
        words = [word for sentence in sentences for word in sentence.words]
        fields: dict[str, set[str]] = defaultdict(lambda: {"_"})
        for word in {(w.upos, w.feats): w for w in words if w.head >= 0}.values():
            for name, value in tag_fields(word).items():
                fields[name].add(value)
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
class Example:
    keys: list[str]
    labels: np.ndarray
    style: int


class Encoder:
    def __init__(self, labels: Labels) -> None:
        self._labels, self._index = labels, FeatureIndex(labels.hashes)
        self._rules = {rule: i for i, rule in enumerate(labels.rules)}
        self._relations = {name: i for i, name in enumerate(labels.relations)}
        self._rows: dict[str, np.ndarray] = {}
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

    def example(self, sentence: Sentence, style: int) -> Example:
        rows = []
        for word in sentence.words:
            rule = casing = IGNORED
            if word.lemma != UNKNOWN:
                rule = self._rules.get(edit_rule(word.form.lower(), word.lemma.lower()), IGNORED)
                casing = CASINGS.index(casing_of(word.lemma))
            head = word.head if word.head >= 0 else IGNORED
            relation = self._relations.get(word.deprel, IGNORED)
            rows.append([head, relation, rule, casing, *self._tag(word)])
        return Example(keys_of(sentence.words), np.array(rows, dtype=np.int16), style)

    def batch(self, examples: Sequence[Example]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Feature rows, styles and labels of sentences of one length, sentence first."""
        sentences = [[ROOT_KEY, *example.keys] for example in examples]
        if new := list({key for keys in sentences for key in keys} - self._rows.keys()):
            self._rows.update(zip(new, feature_rows(new, self._index), strict=True))
        rows = np.array([[self._rows[key] for key in keys] for keys in sentences])
        labels = np.stack([example.labels for example in examples]).astype(np.int64)
        styles = torch.tensor([example.style for example in examples])
        return torch.from_numpy(rows), styles, torch.from_numpy(labels)


def augment(example: Example, chance: random.Random) -> Example:
    """Now and then, the sentence as MT output has it: caseless, tokenised, with no full stop."""
    keys, labels, draw = example.keys, example.labels, chance.random()
    if draw < 0.12:
        keys = [key.lower() for key in keys]
    elif draw < 0.14:
        keys = [key[0].upper() + key[1:] if len(key) > 3 else key for key in keys]
    elif draw < 0.16:
        keys = [keys[0].lower(), *keys[1:]]
    if chance.random() < 0.1:
        keys = ["--" if key == "-" else key for key in keys]
    is_leaf = len(keys) > 2 and len(keys) not in labels[:, HEAD]
    if keys[-1] == "." and is_leaf and chance.random() < 0.05:
        keys, labels = keys[:-1], labels[:-1]
    # A little of every style passes as the main one, which so learns the others' domains.
    return Example(keys, labels, example.style if chance.random() < 0.92 else 0)


def equal_length_batches(examples: Sequence[Example], words: int) -> Iterator[list[Example]]:
    by_length = defaultdict(list)
    for example in examples:
        by_length[len(example.keys)].append(example)
    for length, group in by_length.items():
        parts = max(1, round(len(group) * (length + 1) / words))
        yield from (group[i::parts] for i in range(min(parts, len(group))))
