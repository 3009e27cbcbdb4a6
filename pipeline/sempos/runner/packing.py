"""Segments as compressed bytes, about the size of their text a few times over."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from typing import overload

import msgspec

from sempos.trees import Segment, Sentence

_SENTENCES = msgspec.msgpack.Decoder(list[Sentence])


def pack(sentences: list[Sentence]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(sentences), 1)


def unpack(packed: bytes) -> list[Sentence]:
    return _SENTENCES.decode(zlib.decompress(packed))


class PackedSegments(Sequence[Segment]):
    """A whole annotated file in memory, without its trees as objects."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        self._rows = [(s.text, pack(s.sentences), s.origin) for s in segments]

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Segment: ...
    @overload
    def __getitem__(self, index: slice) -> list[Segment]: ...
    def __getitem__(self, index: int | slice) -> Segment | list[Segment]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        text, packed, origin = self._rows[index]
        return Segment(text, unpack(packed), origin)
