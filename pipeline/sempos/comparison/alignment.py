"""The one-to-one alignment of content nodes: equal lemmas first, then the most alike.

Nodes are linked inside pairs of sentences. Only equal lemmas that are left over reach further.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array, numbered, ranges, starts_of
from sempos.comparison.content import TOP
from sempos.comparison.lemmas import LemmaTable, load_lemmas
from sempos.comparison.line import Line
from sempos.comparison.nodes import Slots
from sempos.comparison.sentences import Pairing, Sentences, pair_sentences

_DISTANCE_COST, _CONTEXT_GAIN = 0.02, 0.025
"""They settle which of two equally good matches is meant: the one near the same place, and with
the same parent and neighbours."""
_SHARED_BY_CHANCE = 0.15
_BLOCK = 200
"""Beyond this many nodes, they are compared only in parallel stretches, at a linear cost."""


class Links(NamedTuple):
    """Pairs of slots."""

    hypothesis: Array
    anchor: Array
    similarity: Array

    def select(self, which: Array) -> Links:
        return Links(*(values[which] for values in self))


def _equal_runs(keys: Array, sorted_keys: Array) -> tuple[Array, Array]:
    """For each key, where its equals start among `sorted_keys`, and how many they are."""
    starts = sorted_keys.searchsorted(keys)
    return starts, sorted_keys.searchsorted(keys, "right") - starts


class _Free(NamedTuple):
    """The slots of one side that have no link yet, and the group that each may look in."""

    slots: Array
    groups: Array


def _equal_lemmas(
    hypothesis: _Free, anchor: _Free, hypotheses: Slots, anchors: Slots, lemmas: int
) -> Links:
    """Every pair with one lemma. Very many repeats are paired only in their order."""
    keys = hypothesis.groups * lemmas + hypotheses.lemmas[hypothesis.slots]
    others = anchor.groups * lemmas + anchors.lemmas[anchor.slots]
    order, anchor_order = keys.argsort(kind="stable"), others.argsort(kind="stable")
    keys, others = keys[order], others[anchor_order]
    starts, sizes = _equal_runs(keys, others)
    hypothesis_starts, hypothesis_sizes = _equal_runs(keys, keys)
    crowded = sizes * hypothesis_sizes > _BLOCK
    repeat = np.arange(len(keys)) - hypothesis_starts
    rows, columns = ranges(starts + crowded * repeat, np.where(crowded, repeat < sizes, sizes))
    return Links(
        hypothesis.slots[order[rows]], anchor.slots[anchor_order[columns]], np.ones(len(rows))
    )


def _unlinked(groups: Array, linked: Array) -> _Free:
    is_left = np.ones(len(groups), dtype=bool)
    is_left[linked] = False
    return _Free(np.flatnonzero(is_left), groups[is_left])


def _stretch_of(groups: Array, sizes: Array, stretches: Array) -> Array:
    """Cuts each group into even stretches, numbered over all groups."""
    rank = np.arange(len(groups)) - starts_of(sizes)[groups]
    return np.asarray(
        starts_of(stretches)[groups] + ((rank + 1) * stretches[groups] - 1) // sizes[groups]
    )


def _similar_lemmas(
    hypothesis: _Free, anchor: _Free, hypotheses: Slots, anchors: Slots, table: LemmaTable
) -> Links:
    """Every pair of one group that has anything in common."""
    groups = 1 + max(hypothesis.groups.max(initial=0), anchor.groups.max(initial=0))
    hypothesis_sizes, anchor_sizes = (
        np.bincount(side.groups, minlength=groups) for side in (hypothesis, anchor)
    )
    stretches = 1 + np.maximum(hypothesis_sizes, anchor_sizes) // _BLOCK
    runs = _equal_runs(
        _stretch_of(hypothesis.groups, hypothesis_sizes, stretches),
        _stretch_of(anchor.groups, anchor_sizes, stretches),
    )
    rows, columns = ranges(*runs)
    rows, columns = hypothesis.slots[rows], anchor.slots[columns]
    alike, values = table.alike(hypotheses.lemmas[rows], anchors.lemmas[columns])
    return Links(rows[alike], columns[alike], values)


class _Placed(NamedTuple):
    """By slot."""

    pairings: Array
    places: Array
    """From 0 to 1, in its side of the pairing."""
    contexts: Array
    """The lemmas of its parent and of its two neighbours."""


def _placed(side: Slots, pairing_sizes: Array) -> _Placed:
    pairings, ranks = ranges(np.zeros_like(pairing_sizes), pairing_sizes)
    sizes, lemmas = pairing_sizes[pairings], np.append(side.lemmas, TOP)
    slots = np.arange(len(ranks))
    before, after = np.where(ranks > 0, slots - 1, TOP), np.where(ranks + 1 < sizes, slots + 1, TOP)
    return _Placed(pairings, ranks / sizes, lemmas[np.stack([side.parents, before, after], -1)])


def _is_first(slots: Array, size: int) -> Array:
    first = np.full(size, len(slots))
    np.minimum.at(first, slots, np.arange(len(slots)))
    return np.asarray(first[slots] == np.arange(len(slots)))


def _greedy(candidates: Links, hypothesis: _Placed, anchor: _Placed) -> list[Links]:
    """Takes the best link, then the best of those whose nodes are still free, and so on.

    A link that is the best of both its nodes is sure to be taken, so each round takes all such.
    """
    i, j, similarity = candidates
    context = (hypothesis.contexts[i] == anchor.contexts[j]).sum(1)
    cost = (
        _DISTANCE_COST * np.abs(hypothesis.places[i] - anchor.places[j])
        - _CONTEXT_GAIN * context
        - similarity
    )
    left, rounds = candidates.select(cost.argsort(kind="stable")), []
    hypothesis_free, anchor_free = (
        np.ones(len(side.places), dtype=bool) for side in (hypothesis, anchor)
    )
    while len(left.similarity):
        best_of_hypothesis = _is_first(left.hypothesis, len(hypothesis_free))
        rounds.append(left.select(best_of_hypothesis & _is_first(left.anchor, len(anchor_free))))
        hypothesis_free[rounds[-1].hypothesis] = anchor_free[rounds[-1].anchor] = False
        left = left.select(hypothesis_free[left.hypothesis] & anchor_free[left.anchor])
    return [*rounds, left]


def _joined(parts: list[Links]) -> Links:
    return Links(*map(np.concatenate, zip(*parts, strict=True)))


def weighed_sentences(line: Line) -> Sentences:
    """A rare lemma tells more than a common one, and a restored node tells nothing."""
    content, lemmas = line.content, load_lemmas(line.language.code)
    weights = [
        lemmas.entry(lemma).weight * (not node.is_generated)
        for node, lemma in zip(content.nodes, content.lemmas, strict=True)
    ]
    return Sentences(content.starts, np.array(weights))


def pair_by_lemmas(hypothesis: Line, anchor: Line) -> list[Pairing]:
    if max(len(hypothesis.content.starts), len(anchor.content.starts)) <= 2:
        return [(range(len(hypothesis.content.nodes)), range(len(anchor.content.nodes)))]
    numbers: dict[str, int] = {}
    first, second = (
        numbered(hypothesis.content.lemmas, numbers),
        numbered(anchor.content.lemmas, numbers),
    )

    def are_equal(rows: range, columns: range) -> Array:
        return np.asarray(
            first[rows.start : rows.stop, None] == second[columns.start : columns.stop]
        )

    sides = hypothesis.prepared(weighed_sentences), anchor.prepared(weighed_sentences)
    return pair_sentences(*sides, are_equal, _SHARED_BY_CHANCE)


def align(
    hypotheses: Slots, anchors: Slots, pairings: Sequence[Pairing], table: LemmaTable
) -> Links:
    """The links of all the comparisons, whose `pairings` stand end to end, in the slots' order."""
    sizes = np.array(
        [(len(hypothesis), len(anchor)) for hypothesis, anchor in pairings], dtype=np.intp
    )
    hypothesis, anchor = _placed(hypotheses, sizes[:, 0]), _placed(anchors, sizes[:, 1])
    links = Links(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))
    for groups in (
        (hypothesis.pairings, anchor.pairings),
        (hypotheses.comparisons, anchors.comparisons),
    ):
        free = _unlinked(groups[0], links.hypothesis), _unlinked(groups[1], links.anchor)
        equal = _equal_lemmas(*free, hypotheses, anchors, len(table))
        links = _joined([links, *_greedy(equal, hypothesis, anchor)])
    free = (
        _unlinked(hypothesis.pairings, links.hypothesis),
        _unlinked(anchor.pairings, links.anchor),
    )
    similar = _similar_lemmas(*free, hypotheses, anchors, table)
    links = _joined([links, *_greedy(similar, hypothesis, anchor)])
    return links.select(links.hypothesis.argsort())
