"""Cuts two long lines into stretches that face each other, so that matching them is linear."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

_WHOLE = 200
"""A line of up to this many words is matched in one go."""
_BAND, _SLACK = 120, 20
"""Both sides get the slack, since the network reads a difference in length as a loss."""


def _longest_rise(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of the pairs in which the second numbers rise too."""
    ends: list[int] = []
    lengths = []
    for _, value in pairs:
        lengths.append(place := bisect_left(ends, value))
        ends[place : place + 1] = [value]
    kept, sought = [], len(ends) - 1
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == sought:
            kept.append(pair)
            sought -= 1
    return kept[::-1]


def _anchors(words: Sequence[Hashable], other: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The places of words that each line has once, as far as they keep their order."""
    counts, other_counts = Counter(words), Counter(other)
    places = {word: j for j, word in enumerate(other) if other_counts[word] == counts[word] == 1}
    inner = _longest_rise([(i, places[word]) for i, word in enumerate(words) if word in places])
    return [(-1, -1), *inner, (len(words), len(other))]


def bands(
    words: Sequence[Hashable], other: Sequence[Hashable]
) -> Iterator[tuple[slice, slice, slice]]:
    """The words of `own` to look at, those of them to keep, and the words of `other` they face."""
    if len(words) <= _WHOLE:
        yield slice(None), slice(None), slice(None)
        return
    cuts = np.linspace(0, len(words), math.ceil(len(words) / _BAND) + 1).astype(int).tolist()
    facing = np.interp(cuts, *zip(*_anchors(words, other), strict=True)).astype(int).tolist()  # type: ignore[call-overload]
    for start, end, first, last in zip(cuts, cuts[1:], facing, facing[1:], strict=False):
        seen = max(0, start - _SLACK)
        against = slice(max(0, first - _SLACK), last + _SLACK)
        yield slice(seen, end + _SLACK), slice(start - seen, end - seen), against
