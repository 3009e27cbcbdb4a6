"""Links the nodes of a comparison in context: by the encoder, their lemmas and their neighbours."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.alignment import weighed_sentences
from sempos.comparison.bilingual import USUAL, Bilingual
from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.content import TOP
from sempos.comparison.line import Line
from sempos.comparison.sentences import pair_sentences
from sempos.comparison.vocabulary import folded
from sempos.judge.encoder.readings import Encoder

_UNRELATED, _SYNONYMOUS = 0.2, 0.75
"""Cosines: between them, similarity runs from 0 to 1."""
_INEXACT, _RARE_TRANSLATION, _PRONOUNS = 0.9, 0.65, 0.3
_BY_CHANCE = 0.3
_SURE, _WORTH_A_LINK = 0.5, 0.25
_PARENT, _NEIGHBOUR, _FUNCTOR, _COSINE, _DISTANCE = 0.25, 0.1, 0.05, 0.3, 0.1
"""What counts for a link beside its similarity, and what against it."""
_BLOCK = 250
_STEM = 5


def word_lemmas(line: Line) -> list[str]:
    """Those of the words, as the dictionary has them. A pronoun's says nothing."""
    words = map(line.content.word, range(len(line.content.nodes)))
    return [
        word.lemma.lower() if word and lemma[0] != "#" else lemma
        for word, lemma in zip(words, line.content.lemmas, strict=True)
    ]


def _signs_across(line: Line) -> list[str]:
    """Equal for nodes that are the same on their face. Two languages share names and numbers."""
    return [
        folded(lemma)[:_STEM] if is_name else lemma
        for lemma, is_name in zip(line.content.lemmas, line.content.is_name, strict=True)
    ]


def _functors(line: Line) -> Array:
    return np.array([node.functor for node in line.content.nodes])


def _classes(line: Line) -> Array:
    """1 for a pronoun, 0 for a noun and -1 for any other node."""
    content = line.content
    nouns = [(node.sempos or "").startswith(("n.", "adj.pron")) for node in content.nodes]
    return np.array([content.is_pronoun(i) or is_noun - 1 for i, is_noun in enumerate(nouns)])


class _Linker:
    def __init__(self, comparison: Comparison, encoder: Encoder, bilingual: Bilingual) -> None:
        self._lines = hypothesis, anchor = comparison.hypothesis, comparison.anchor
        self._keys = encoder.words(hypothesis).node_keys, encoder.words(anchor).node_keys
        is_across = not comparison.reference
        self._signs = [
            line.prepared(_signs_across) if is_across else line.content.lemmas
            for line in self._lines
        ]
        self._translations: list[Mapping[str, int]] = [{}] * len(hypothesis.content.nodes)
        if is_across:
            code = hypothesis.language.code
            self._translations = [
                bilingual.translations(code, lemma) for lemma in hypothesis.prepared(word_lemmas)
            ]
        nodes = range(len(hypothesis.content.nodes)), range(len(anchor.content.nodes))
        self._whole = self._work_out(*nodes) if max(map(len, nodes)) <= _BLOCK else None

    def _cosines(self, rows: range, columns: range) -> Array:
        first, second = self._keys
        return np.asarray(first[rows.start : rows.stop] @ second[columns.start : columns.stop].T)

    def _work_out(self, rows: range, columns: range) -> tuple[Array, Array]:
        cosines = self._cosines(rows, columns)
        matrix = ((cosines - _UNRELATED) / (_SYNONYMOUS - _UNRELATED)).clip(0, _INEXACT)
        lemmas, content = self._lines[1].prepared(word_lemmas), self._lines[0].content
        by_sign, by_lemma = defaultdict(list), defaultdict(list)
        for column, j in enumerate(columns):
            by_sign[self._signs[1][j]].append(column)
            by_lemma[lemmas[j]].append(column)
        for row, i in enumerate(rows):
            known = self._translations[i]
            for lemma in known.keys() & by_lemma.keys() if known else ():
                least = 1 if known[lemma] >= USUAL else _RARE_TRANSLATION
                for column in by_lemma[lemma]:
                    matrix[row, column] = max(matrix.item(row, column), least)
            for column in by_sign.get(self._signs[0][i], ()):
                least = _PRONOUNS if content.is_pronoun(i) else 1
                matrix[row, column] = max(matrix.item(row, column), least)
        return cosines, matrix

    def _matrices(self, rows: range, columns: range) -> tuple[Array, Array]:
        """The cosines and the similarities. Those of two short lines are worked out once."""
        if self._whole is None:
            return self._work_out(rows, columns)
        block = slice(rows.start, rows.stop), slice(columns.start, columns.stop)
        return self._whole[0][block], self._whole[1][block]

    def similarity(self, rows: range, columns: range) -> Array:
        return self._matrices(rows, columns)[1]

    def _context(self, rows: range, columns: range, links: Array) -> Array:
        """What the links of each pair's parents and neighbours say for it."""
        around = np.zeros((len(rows) + 2, len(columns) + 2))
        around[1:-1, 1:-1] = links
        parents, functors = [], []
        for line, nodes in zip(self._lines, (rows, columns), strict=True):
            content = line.content
            parents.append(
                [1 + nodes.index(p) if (p := content.parents[i]) in nodes else TOP for i in nodes]
            )
            functors.append(line.prepared(_functors)[nodes.start : nodes.stop])
        beside = around[:-2, :-2] + around[2:, 2:]
        is_same_functor = functors[0][:, None] == functors[1]
        by_parents = around[parents[0]][:, parents[1]]
        return np.asarray(_PARENT * by_parents + _NEIGHBOUR * beside + _FUNCTOR * is_same_functor)

    def _fit(self, rows: range, columns: range) -> Array:
        """Whatever its context, a pronoun stands only for a noun or another pronoun."""
        hypothesis, anchor = (
            line.prepared(_classes)[nodes.start : nodes.stop]
            for line, nodes in zip(self._lines, (rows, columns), strict=True)
        )
        return np.asarray(hypothesis[:, None] * anchor >= 0)

    def _in_block(self, rows: range, columns: range) -> Iterator[Link]:
        cosines, similarity = self._matrices(rows, columns)
        places = np.arange(len(rows))[:, None] / len(rows) - np.arange(len(columns)) / len(columns)
        preference = _COSINE * cosines - _DISTANCE * np.abs(places)
        sure = np.zeros_like(similarity)
        for i, j in _best_first(similarity + preference, similarity >= _SURE):
            sure[i, j] = 1
        affinity = similarity + self._context(rows, columns, sure)
        hypothesis, anchor = (line.content for line in self._lines)
        is_allowed = (affinity >= _WORTH_A_LINK) & (
            (similarity >= _SURE) | self._fit(rows, columns)
        )
        for row, column in _best_first(affinity + preference, is_allowed):
            i, j = rows[row], columns[column]
            are_pronouns = hypothesis.is_pronoun(i) and anchor.is_pronoun(j)
            yield i, j, 1.0 if are_pronouns else round(similarity.item(row, column), 3)

    def in_pairing(self, rows: range, columns: range) -> Iterator[Link]:
        """A very long one is linked in parallel stretches."""
        parts = 1 + max(len(rows), len(columns)) // _BLOCK
        for k in range(parts):
            block = [
                nodes[k * len(nodes) // parts : (k + 1) * len(nodes) // parts]
                for nodes in (rows, columns)
            ]
            yield from self._in_block(*block) if all(block) else ()

    def with_left_overs(self, links: list[Link]) -> list[Link]:
        """Equal words in other sentences: no word may be both missing and surplus."""
        firm = [link for link in links if link[2] >= _BY_CHANCE]
        linked, anchor_linked, free = (
            {i for i, _, _ in firm},
            {j for _, j, _ in firm},
            defaultdict(list),
        )
        for j, sign in reversed(list(enumerate(self._signs[1]))):
            if j not in anchor_linked and sign[:1] != "#":
                free[sign].append(j)
        for i, sign in enumerate(self._signs[0]):
            if i not in linked and free[sign]:
                firm.append((i, j := free[sign].pop(), 1.0))
                linked.add(i)
                anchor_linked.add(j)
        return sorted(
            firm
            + [link for link in links if link[0] not in linked and link[1] not in anchor_linked]
        )


def _best_first(scores: Array, is_allowed: Array) -> Iterator[tuple[int, int]]:
    rows, columns = np.nonzero(is_allowed)
    order, taken_rows, taken_columns = (
        np.argsort(-scores[rows, columns], kind="stable"),
        set(),
        set(),
    )
    for i, j in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        if i not in taken_rows and j not in taken_columns:
            taken_rows.add(i)
            taken_columns.add(j)
            yield i, j


def link_nodes(comparison: Comparison, encoder: Encoder, bilingual: Bilingual) -> Comparison:
    """Both lines must have words. A source with no trees makes one passage, with no links."""
    hypothesis, anchor = comparison.hypothesis, comparison.anchor
    if not anchor.has_trees:
        return comparison.relinked(
            [(range(len(hypothesis.content.nodes)), range(0))], [], bilingual
        )
    linker = _Linker(comparison, encoder, bilingual)
    sentences = hypothesis.prepared(weighed_sentences), anchor.prepared(weighed_sentences)
    pairings = pair_sentences(*sentences, linker.similarity, _BY_CHANCE)
    links = [link for pairing in pairings for link in linker.in_pairing(*pairing)]
    return comparison.relinked(pairings, linker.with_left_overs(links), bilingual)
