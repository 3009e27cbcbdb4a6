"""Learns the t-layer's choices by watching its steps run, with people's answers at hand."""

from __future__ import annotations

import random
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from sempos.data.packing import unpack
from sempos.languages.cs.valency import is_passive
from sempos.tecto.build import shape_draft
from sempos.tecto.draft import Draft, Node, finish
from sempos.tecto.frames import cues_of, participants
from sempos.tecto.grammar import Grammar
from sempos.tecto.lexicon import Frame
from sempos.tecto.model import TectoModel
from training.tecto.gold import GoldNode, GoldSentence, word_offsets

_SEGMENTS_AT_ONCE = 64
_LEAST_WEIGHT = 0.02


@dataclass
class Choices:
    """Each is some options, with their features, of which some are right."""

    numbers: dict[str, int] = field(default_factory=dict)
    columns: array = field(default_factory=lambda: array("i"))
    option_ends: list[int] = field(default_factory=lambda: [0])
    is_right: list[bool] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)

    def add(self, options: Sequence[list[str]], is_right: Sequence[bool]) -> None:
        self.starts.append(len(self.is_right))
        self.is_right += is_right
        numbers = self.numbers
        for features in options:
            self.columns.extend([numbers.setdefault(name, len(numbers)) for name in features])
            self.option_ends.append(len(self.columns))

    def fit(self, ridge: float = 0.5, only_right: bool = False) -> dict[str, float]:
        """A conditional logit, over the features that occur twice (in right options)."""
        if not self.starts:
            return {}
        shape, right = (len(self.is_right), len(self.numbers)), np.array(self.is_right)
        x = csr_matrix((np.ones(len(self.columns)), self.columns, self.option_ends), shape)
        kept = np.flatnonzero(x.T @ (right | (not only_right)).astype(float) > 1)
        x, sizes = x[:, kept], np.diff([*self.starts, len(right)])

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores = x @ weights
            odds = np.exp(scores - np.maximum.reduceat(scores, self.starts).repeat(sizes)) + 1e-30
            of_all, of_right = (np.add.reduceat(v, self.starts) for v in (odds, odds * right))
            errors = odds / of_all.repeat(sizes) - odds * right / of_right.repeat(sizes)
            value = np.log(of_all / of_right).sum() + ridge * weights @ weights
            return value, x.T @ errors + 2 * ridge * weights

        options = {"maxiter": 200, "ftol": 1e-6}
        fitted = minimize(loss, np.zeros(len(kept)), jac=True, method="L-BFGS-B", options=options).x
        names = list(self.numbers)
        pairs = zip(kept.tolist(), fitted.round(2).tolist(), strict=True)
        return {names[i]: weight for i, weight in pairs if abs(weight) >= _LEAST_WEIGHT}


class Aligned:
    """Finds the gold nodes of a draft's nodes."""

    def __init__(self, gold_sentence: GoldSentence, offsets: Sequence[int | None]) -> None:
        self.sentence, self._offsets = gold_sentence, offsets
        self._words = {n.offset: i for i, n in enumerate(gold_sentence.nodes) if not n.is_generated}
        self._copies = {n.offset: i for i, n in enumerate(gold_sentence.nodes) if n.is_generated}

    def offset(self, node: Node) -> int | None:
        return None if node.lex is None else self._offsets[node.lex]

    def _index(self, node: Node) -> int | None:
        offset = self.offset(node)
        among = self._copies if node.is_generated else self._words
        return None if offset is None else among.get(offset)

    def gold(self, node: Node) -> GoldNode | None:
        if node.lex is None:
            return self.restored(node.governor(), node.functor)
        return None if (i := self._index(node)) is None else self.sentence.nodes[i]

    def restored(self, parent: Node, functor: str) -> GoldNode | None:
        """The wordless node in that role, even if the members of a coordination share it."""
        nodes, parents = self.sentence.nodes, [self._index(parent)]
        if parents[0] is None:
            return None
        while nodes[parents[-1]].is_member and nodes[parents[-1]].parent is not None:
            parents.append(nodes[parents[-1]].parent)
        unsaid = (n for n in nodes if n.offset is None and n.functor == functor)
        return next((node for node in unsaid if node.parent in parents), None)


Answer = Callable[["Oracle", Node, list], list[bool] | None]
"""Which of a choice's values are right; None if the gold trees cannot tell."""


class Oracle(TectoModel):
    """For the tasks that it can answer, it notes each choice and makes the right one."""

    def __init__(self, folder: Path, answers: Mapping[str, Answer]) -> None:
        super().__init__(folder)
        self._answers, self.choices = answers, defaultdict(Choices)
        self._by_root: dict[Node, Aligned] = {}

    def aligned(self, node: Node) -> Aligned:
        while node.parent is not node:
            node = node.parent
        return self._by_root.get(node) or self._being_shaped

    def gold(self, node: Node) -> GoldNode | None:
        return self.aligned(node).gold(node)

    def weights(self, task: str) -> dict[str, float]:
        is_learnt = task not in self._answers and (self.folder / f"{task}.json.gz").exists()
        return super().weights(task) if is_learnt else {}

    def choose(
        self, task: str, node: Node, options: Sequence, biases: Sequence | None = None
    ) -> Any:
        values = [value for value, _ in options]
        right = self._answers[task](self, node, values) if task in self._answers else None
        if not right or not any(right):
            return super().choose(task, node, options, biases)
        features = [own for _, own in options]
        if task == "frame":
            cues = cues_of(node, participants(node), self)
            features = [[*fit, *[f"{frame.id}\t{cue}" for cue in cues]] for frame, fit in options]
        self.choices[task].add(features, right)
        return values[right.index(True)]

    def shaped(
        self, gold_sentences: Sequence[GoldSentence], grammar: Grammar, longest: int = 1
    ) -> Iterator[list[list[Draft]]]:
        """Batches of segments, each of up to `longest` neighbouring gold_sentences."""
        chance, start = random.Random(0), 0
        while start < len(gold_sentences):
            segments, self._by_root = [], {}
            while start < len(gold_sentences) and len(segments) < _SEGMENTS_AT_ONCE:
                segments.append([])
                for gold_sentence in gold_sentences[
                    start : (start := start + chance.randint(1, longest))
                ]:
                    sentences = unpack(gold_sentence.packed_trees)
                    for sentence, offsets in zip(sentences, word_offsets(sentences), strict=True):
                        self._being_shaped = Aligned(gold_sentence, offsets)
                        segments[-1].append(shape_draft(sentence, grammar, self))
                        self._by_root[segments[-1][-1].root] = self._being_shaped
            yield segments
            for drafts in segments:
                finish(drafts)


def is_reflexive(oracle: Oracle, word: Node, values: list[bool]) -> list[bool] | None:
    verb = oracle.gold(word.parent)
    if verb is None or verb.sempos != "v":
        return None
    return [value == verb.t_lemma.endswith(("_se", "_si")) for value in values]


def has_dropped_subject(oracle: Oracle, verb: Node, values: list[bool]) -> list[bool] | None:
    if oracle.gold(verb) is None:
        return None
    subject = oracle.aligned(verb).restored(verb, "PAT" if is_passive(verb) else "ACT")
    return [value == (subject is not None and subject.t_lemma == "#PersPron") for value in values]


def right_class(oracle: Oracle, node: Node, values: list[str]) -> list[bool] | None:
    return (gold := oracle.gold(node)) and [value == gold.sempos for value in values]


def right_frame(oracle: Oracle, verb: Node, frames: list[Frame]) -> list[bool] | None:
    return (gold := oracle.gold(verb)) and [frame.id == gold.frame for frame in frames]


def right_filler(oracle: Oracle, node: Node, values: list[tuple[str, str]]) -> list[bool] | None:
    if oracle.gold(node) is None:
        return None
    restored = oracle.aligned(node).restored(node, values[0][0])
    return [t_lemma == (restored.t_lemma if restored else "") for _, t_lemma in values]


def _entities(oracle: Oracle, node: Node) -> set[str]:
    """UD heads a name by its first word, and Prague by its last."""
    words = [node, *(child for child in node.children if child.relation == "flat")]
    words += [node.parent] if node.is_member else []
    return {gold.entity for gold in map(oracle.gold, words) if gold and gold.entity}


def right_antecedents(oracle: Oracle, node: Node, values: list[Node | None]) -> list[bool] | None:
    gold = oracle.gold(node)
    if node.lex is None and not any(n.is_generated for n in oracle.aligned(node).sentence.nodes):
        return None
    entity = gold.entity if gold and gold.refers_back else None
    right = [value is not None and entity in _entities(oracle, value) for value in values]
    return [not any(right), *right[1:]]


def right_noun(oracle: Oracle, pronoun: Node, values: list[Node]) -> list[bool] | None:
    gold = oracle.gold(pronoun)
    if gold is None or not gold.refers_back:
        return None
    return [getattr(oracle.gold(value), "entity", None) == gold.entity for value in values]
