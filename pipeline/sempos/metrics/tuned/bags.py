"""Clipped matches between bags of units, for all systems and lines in one pass."""

from __future__ import annotations

import numpy as np

from sempos.metrics.base import Array, ratio
from sempos.metrics.tuned.units import Units, combine


def precision_and_recall(units: Units, systems: int, lines: int) -> tuple[Array, Array]:
    """The owners are the reference's lines, then each system's. Results are (systems, lines).

    A side with no units has nothing wrong, so its share is 1.
    """
    streams = systems + 1
    line_bits, stream_bits = np.uint64(lines.bit_length()), np.uint64(streams.bit_length())
    owners = np.arange(streams * lines, dtype=np.uint64)
    # Sorted by line, unit and stream, a unit of the reference comes right before its matches.
    frames = (owners % np.uint64(lines)) << (np.uint64(64) - line_bits) | owners // np.uint64(lines)
    hashed = combine(units.values, np.uint64(0)) >> (line_bits + stream_bits) << stream_bits
    keys = np.sort(frames[units.owners] | hashed)
    starts = np.flatnonzero(np.diff(keys, prepend=~keys[:1]))
    keys, counts = keys[starts], np.diff(starts, append=len(keys))
    unit = keys >> stream_bits
    stream = (keys - (unit << stream_bits)).astype(np.intp)
    first = np.maximum.accumulate(np.arange(len(keys)) * (np.diff(unit, prepend=~unit[:1]) != 0))
    clipped = np.minimum(counts, (counts * (stream == 0))[first])
    owner = stream * lines + (keys >> (np.uint64(64) - line_bits)).astype(np.intp)
    matched = np.bincount(owner, clipped, streams * lines).reshape(streams, lines)[1:]
    sizes = np.bincount(units.owners, minlength=streams * lines).reshape(streams, lines)
    return ratio(matched, sizes[1:], 1.0), ratio(matched, sizes[:1], 1.0)
