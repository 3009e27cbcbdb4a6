"""Chooses a word's tag, which is its UPOS and its features, from the network's scores."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from sempos.analysers.builtin.tables import Inventory
from sempos.common.arrays import Array, starts_of

Tag = tuple[str, str]
_STEPS = 64
"""Scores are rounded to whole steps, so that their sums do not depend on the order of adding."""


def tag_columns(tags: Sequence[Tag], fields: Mapping[str, Sequence[str]]) -> Array:
    """By tag and field, the place of its value among those of all the fields."""
    columns: dict[str, tuple[int, int]] = {}
    for field, (name, values) in enumerate(fields.items()):
        for value in values:
            columns[f"{name}={value}"] = field, len(columns)
    unmarked, rows = [columns[f"{name}=_"][1] for name in fields], []
    for upos, feats in tags:
        rows.append(row := unmarked.copy())
        for pair in (f"UPOS={upos}" if feats == "_" else f"UPOS={upos}|{feats}").split("|"):
            field, column = columns[pair]
            row[field] = column
    return np.array(rows, dtype=np.uint16)


class TagChooser:
    """For a network that scores whole tags."""

    def __init__(self, tags: list[Tag]) -> None:
        self.tags = tags
        self._fitting = cache(self._tags_with)

    def _tags_with(self, upos: str, feature: str) -> Array:
        return np.flatnonzero([own == upos and feature in feats for own, feats in self.tags])

    def of_tags(self, scores: Array) -> Array:
        return scores

    def best(self, scores: Array) -> list[int]:
        """`scores` has a row for each word."""
        best: list[int] = self.of_tags(scores).argmax(-1).tolist()
        return best

    def best_with(self, upos: str, feature: str, scores: Array) -> Tag | None:
        if not (fitting := self._fitting(upos, feature)).size:
            return None
        return self.tags[int(fitting[self.of_tags(scores)[fitting].argmax()])]


class FieldChooser(TagChooser):
    """For one that scores each field's values, which are far fewer than the Czech tags."""

    def __init__(self, tags: list[Tag], fields: dict[str, list[str]]) -> None:
        super().__init__(tags)
        sizes = np.array([len(values) for values in fields.values()])
        columns = tag_columns(tags, fields)
        self._starts, self._columns = starts_of(sizes), np.arange(sizes.sum(), dtype=np.int64)
        self._sums = np.zeros((len(self._columns), len(tags)), dtype=np.float32)
        self._sums[columns.T, np.arange(len(tags))] = 1
        self._numbers = {row: number for number, row in enumerate(_as_bytes(columns))}

    def of_tags(self, scores: Array) -> Array:
        return np.asarray(np.rint(scores * _STEPS) @ self._sums)

    def best(self, scores: Array) -> list[int]:
        # With its column in its low bits, a field's highest score also says where it is.
        marked = np.rint(scores * _STEPS).astype(np.int64) << 16 | self._columns
        columns = np.maximum.reduceat(marked, self._starts, axis=1).astype(np.uint16)
        best = [self._numbers.get(row, -1) for row in _as_bytes(columns)]
        # The best values nearly always make a known tag, which is then the best one.
        if unknown := [i for i, number in enumerate(best) if number < 0]:
            for i, number in zip(unknown, super().best(scores[unknown]), strict=True):
                best[i] = number
        return best


def _as_bytes(table: Array) -> list[bytes]:
    rows: list[bytes] = table.view(f"V{table[0].nbytes}").ravel().tolist()
    return rows


def tag_chooser(inventory: Inventory) -> TagChooser:
    if inventory.fields:
        return FieldChooser(inventory.tags, inventory.fields)
    return TagChooser(inventory.tags)
