"""Trees as bytes, which take a small part of the memory that they do as objects."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence
from typing import overload

import msgspec

from sempos.data.trees import Segment, Sentence

_SENTENCES = msgspec.msgpack.Decoder(list[Sentence])


def pack(sentences: list[Sentence]) -> bytes:
    return msgspec.msgpack.encode(sentences)


def unpack(packed: bytes) -> list[Sentence]:
    return _SENTENCES.decode(packed)


class PackedSegments(Sequence[Segment]):
    """A whole annotated file in memory, without its trees as objects."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        self._rows = [
            (s.text, zlib.compress(pack(s.sentences), 1), s.origin, s.id, s.document)
            for s in segments
        ]

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Segment: ...
    @overload
    def __getitem__(self, index: slice) -> list[Segment]: ...
    def __getitem__(self, index: int | slice) -> Segment | list[Segment]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        text, packed, origin, segment_id, document = self._rows[index]
        return Segment(text, unpack(zlib.decompress(packed)), origin, segment_id, document)
