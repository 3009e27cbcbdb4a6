"""Clipped matches between bags of units, for all comparisons in one pass."""

from __future__ import annotations

import numpy as np

from sempos.common.arrays import Array, ranges, ratio, starts_of
from sempos.comparison.hashed import Units, combine

_HASH_BITS = np.uint64(44)
_HASH_MASK = (np.uint64(1) << _HASH_BITS) - np.uint64(1)


def _pack_keys(lines: Array, hashes: Array) -> Array:
    """A line's number above a unit's hash, so that sorted keys run line by line."""
    return np.asarray(lines.astype(np.uint64) << _HASH_BITS | hashes)


def _count_runs(units: Units) -> tuple[Array, Array]:
    """The sorted key of each line's distinct units, and how often the line has each."""
    hashes = combine(units.values, np.uint64(0)) >> (np.uint64(64) - _HASH_BITS)
    keys = np.sort(_pack_keys(units.owners, hashes))
    starts = np.flatnonzero(np.diff(keys, prepend=~keys[:1]))
    return keys[starts], np.diff(starts, append=len(keys))


def _clip_to_reference(units: Units, lines: int, hypotheses: Array, references: Array) -> Array:
    """For each comparison, the hypothesis's units, each as often as the reference allows."""
    keys, counts = _count_runs(units)
    sizes = np.bincount((keys >> _HASH_BITS).astype(np.intp), minlength=lines)
    comparisons, runs = ranges(starts_of(sizes)[hypotheses], sizes[hypotheses])
    sought = _pack_keys(references[comparisons], keys[runs] & _HASH_MASK)
    found = np.minimum(keys.searchsorted(sought), len(keys) - 1)
    clipped = np.minimum(counts[runs], counts[found]) * (keys[found] == sought)
    return np.bincount(comparisons, clipped, len(hypotheses))


def precision_and_recall(
    units: Units, lines: int, hypotheses: Array, references: Array
) -> tuple[Array, Array]:
    """For pairs of the units' lines. A side with no units has nothing wrong: its share is 1."""
    matched = _clip_to_reference(units, lines, hypotheses, references)
    sizes = np.bincount(units.owners, minlength=lines)
    return ratio(matched, sizes[hypotheses], 1.0), ratio(matched, sizes[references], 1.0)
