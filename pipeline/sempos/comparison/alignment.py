"""The one-to-one alignment of content nodes: equal lemmas first, then the most alike."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array, ranges, starts_of
from sempos.comparison.lemmas import LemmaTable
from sempos.comparison.nodes import Side

_DISTANCE_COST = 0.02
"""Settles which of two equally good matches is meant: the one nearer the same place."""
_BLOCK = 200
"""Beyond this many nodes, they are compared only in parallel stretches, at a linear cost."""


class Links(NamedTuple):
    """Pairs of slots."""

    translation: Array
    anchor: Array
    similarity: Array

    def select(self, which: Array) -> Links:
        return Links(*(values[which] for values in self))


def _equal_runs(keys: Array, sorted_keys: Array) -> tuple[Array, Array]:
    """For each key, where its equals start among `sorted_keys`, and how many they are."""
    starts = sorted_keys.searchsorted(keys)
    return starts, sorted_keys.searchsorted(keys, "right") - starts


def _equal_lemmas(translation: Side, anchor: Side, lemmas: int) -> Links:
    """Every pair with one lemma. Very many repeats are paired only in their order."""
    keys = translation.comparisons * lemmas + translation.lemmas
    wanted = anchor.comparisons * lemmas + anchor.lemmas
    order, wanted_order = keys.argsort(kind="stable"), wanted.argsort(kind="stable")
    keys, wanted = keys[order], wanted[wanted_order]
    starts, sizes = _equal_runs(keys, wanted)
    said_starts, said_sizes = _equal_runs(keys, keys)
    crowded = sizes * said_sizes > _BLOCK
    repeat = np.arange(len(keys)) - said_starts
    rows, columns = ranges(starts + crowded * repeat, np.where(crowded, repeat < sizes, sizes))
    return Links(order[rows], wanted_order[columns], np.ones(len(rows)))


def _unlinked(side: Side, linked: Array) -> tuple[Array, Array]:
    """The slots that are left, and how many each comparison has."""
    is_left = np.ones(len(side.nodes), dtype=bool)
    is_left[linked] = False
    return np.flatnonzero(is_left), side.total(is_left).astype(np.intp)


def _stretch_of(side: Side, slots: Array, sizes: Array, stretches: Array) -> Array:
    """Cuts each comparison's `slots` into even stretches, numbered over all comparisons."""
    comparison_of = side.comparisons[slots]
    rank = np.arange(len(slots)) - starts_of(sizes)[comparison_of]
    return np.asarray(
        starts_of(stretches)[comparison_of]
        + ((rank + 1) * stretches[comparison_of] - 1) // sizes[comparison_of]
    )


def _similar_lemmas(translation: Side, anchor: Side, linked: Links, table: LemmaTable) -> Links:
    """Every pair of unlinked nodes that have anything in common."""
    unlinked, said_sizes = _unlinked(translation, linked.translation)
    wanted, wanted_sizes = _unlinked(anchor, linked.anchor)
    stretches = 1 + np.maximum(said_sizes, wanted_sizes) // _BLOCK
    runs = _equal_runs(
        _stretch_of(translation, unlinked, said_sizes, stretches),
        _stretch_of(anchor, wanted, wanted_sizes, stretches),
    )
    rows, columns = ranges(*runs)
    alike, values = table.alike(translation.lemmas[unlinked][rows], anchor.lemmas[wanted][columns])
    return Links(unlinked[rows[alike]], wanted[columns[alike]], values)


def _is_first(slots: Array, size: int) -> Array:
    first = np.full(size, len(slots))
    np.minimum.at(first, slots, np.arange(len(slots)))
    return np.asarray(first[slots] == np.arange(len(slots)))


def _greedy(candidates: Links, translation: Side, anchor: Side) -> list[Links]:
    """Takes the best link, then the best of those whose nodes are still free, and so on.

    A link that is the best of both its nodes is sure to be taken, so each round takes all such.
    """
    said_at, wanted = (
        side.places[slots] / side.sizes[side.comparisons[slots]]
        for side, slots in ((translation, candidates.translation), (anchor, candidates.anchor))
    )
    cost = _DISTANCE_COST * np.abs(said_at - wanted) - candidates.similarity
    left, rounds = candidates.select(cost.argsort(kind="stable")), []
    said_free, wanted_free = (
        np.ones(len(side.nodes), dtype=bool) for side in (translation, anchor)
    )
    while len(left.similarity):
        best_of_said = _is_first(left.translation, len(said_free))
        rounds.append(left.select(best_of_said & _is_first(left.anchor, len(wanted_free))))
        said_free[rounds[-1].translation] = wanted_free[rounds[-1].anchor] = False
        left = left.select(said_free[left.translation] & wanted_free[left.anchor])
    return [*rounds, left]


def _joined(parts: list[Links]) -> Links:
    return Links(*map(np.concatenate, zip(*parts, strict=True)))


def align(translation: Side, anchor: Side, table: LemmaTable) -> Links:
    """The links of all the comparisons, in the order of the translations' slots."""
    equal = _greedy(_equal_lemmas(translation, anchor, len(table)), translation, anchor)
    similar = _similar_lemmas(translation, anchor, _joined(equal), table)
    links = _joined(equal + _greedy(similar, translation, anchor))
    return links.select(links.translation.argsort())
