"""A test set, and the examples that it consists of."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from sempos.common.plain_text import visible_text
from sempos.data.trees import Segment

UNTRANSLATED = "untranslated"
_Line = TypeVar("_Line")


@dataclass
class StoredLayers:
    """The annotation that a text brings with it."""

    has_raw_lines: bool = False
    has_words: bool = True
    """False if it has only the lemmas and classes of its content nodes."""
    origins: set[str] = field(default_factory=set)
    """The empty one stands for UD trees with no t-layer."""
    sempos: set[str] = field(default_factory=set)
    functors: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Place:
    """Where in a document a passage starts."""

    file: str
    offset: int
    line_starts: Sequence[int]
    block_line: int = 0
    """Where the passage is a block of a structured document, its line. Offsets count in it."""

    @property
    def is_block(self) -> bool:
        return bool(self.block_line)

    def locate(self, offset: int = 0) -> tuple[int, int]:
        """From an offset in the passage to the file's line, from 1, and the offset in that."""
        if self.is_block:
            return self.block_line, offset
        line = bisect_right(self.line_starts, self.offset + offset)
        return line, self.offset + offset - self.line_starts[line - 1]


@dataclass(frozen=True)
class Units:
    """The paragraphs or documents that a test set's passages make."""

    kind: str
    first_passages: Sequence[int]
    names: Sequence[str]


@dataclass(frozen=True)
class Text:
    """The source, one reference, or one system's output."""

    name: str
    segments: Sequence[Segment]
    file: str | None = None
    """Two texts of one file match as they stand, whatever their ids."""
    keys: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Other fields of its file that could be ids, since no two lines share a value."""
    places: Sequence[Place] = ()
    """For each line, if the lines are passages that were cut from documents."""
    is_keyed: bool = False
    """Whether it is a catalogue in one language, whose keys another need not all have."""

    def __len__(self) -> int:
        return len(self.segments)

    def select(self, lines: Sequence[int]) -> Text:
        keys = {name: [values[i] for i in lines] for name, values in self.keys.items()}
        return Text(
            self.name, [self.segments[i] for i in lines], self.file, keys, (), self.is_keyed
        )

    @cached_property
    def lines(self) -> list[str]:
        return [segment.text for segment in self.segments]

    @property
    def is_document(self) -> bool:
        entry = self.segments[0].entry
        return bool(entry and entry.is_block)

    @cached_property
    def first_lines(self) -> dict[str, int]:
        """Where each file starts, from 0, if the text is made of several."""
        files = [segment.entry.file if segment.entry else "" for segment in self.segments]
        return {file: line for line, file in reversed(list(enumerate(files)))}

    @cached_property
    def blank(self) -> list[bool]:
        return [s.is_absent or not (s.sentences or visible_text(s.text)) for s in self.segments]

    @cached_property
    def absent(self) -> list[bool]:
        return [segment.is_absent for segment in self.segments]

    @cached_property
    def ids(self) -> list[str] | None:
        """None if it has none, or only the numbers that `annotate` gave it."""
        ids = [segment.id if has_given_id(segment) else "" for segment in self.segments]
        return ids if any(ids) else None

    @cached_property
    def documents(self) -> list[str] | None:
        documents = [segment.document for segment in self.segments]
        return documents if any(documents) else None

    @cached_property
    def stored(self) -> StoredLayers:
        stored = StoredLayers()
        for segment in self.segments:
            if segment.is_raw:
                stored.has_raw_lines = True
                continue
            content = [node for s in segment.sentences for node in s.nodes if node.sempos]
            stored.has_words &= all(sentence.words for sentence in segment.sentences)
            stored.origins.add(segment.origin)
            stored.sempos.update(node.sempos or "" for node in content)
            stored.functors.update(node.functor for node in content)
        return stored


def has_given_id(segment: Segment) -> bool:
    document, _, number = segment.id.rpartition("-p")
    is_numbered = bool(segment.origin) and document == segment.document and number.isdecimal()
    return bool(segment.id) and not is_numbered


@dataclass(frozen=True)
class Example(Generic[_Line]):
    """One test item. Its lines are segments as read or, in a worker, analysed lines."""

    line: int
    """From 0."""
    references: Sequence[_Line]
    translations: Sequence[_Line]
    """One for each system."""
    source: _Line | None = None
    id: str | None = None
    document: str | None = None
    neighbours: Sequence[tuple[int, str]] = ()
    """Nearby lines of the first reference, or else of the source, by how much later they stand."""


@dataclass(frozen=True)
class TestSet:
    """Texts that are known to match line by line."""

    references: Sequence[Text]
    systems: Sequence[Text]
    source: Text | None = None
    source_language: str | None = None
    """As the user stated it. If nobody did, it is told from the source once it is needed."""

    units: Units | None = None

    def __len__(self) -> int:
        return len(self.systems[0])

    @property
    def translated(self) -> list[Text]:
        """The texts in the target language."""
        return [*self.references, *self.systems]

    @cached_property
    def _texts(self) -> list[Text]:
        return [*self.references, *filter(None, [self.source]), *self.systems]

    @cached_property
    def ids(self) -> Sequence[str] | None:
        return next((text.ids for text in self._texts if text.ids), None)

    @cached_property
    def documents(self) -> Sequence[str] | None:
        return next((text.documents for text in self._texts if text.documents), None)

    def unanchored(self, with_blank: bool = True) -> list[int]:
        """The lines that every reference lacks, or with none the source. They are not scored."""
        anchors = self.references or self._texts[:1]
        rows = zip(*(text.blank if with_blank else text.absent for text in anchors), strict=True)
        return [line for line, row in enumerate(rows) if all(row)]

    def skipped(self, system: int, unanchored: Collection[int], reason: str = "") -> dict[str, int]:
        """By reason, the number of lines that were left out."""
        reason = reason or ("no reference" if self.references else "no source")
        absent = {line for line, is_absent in enumerate(self.systems[system].absent) if is_absent}
        counts = {reason: len(unanchored), UNTRANSLATED: len(absent.difference(unanchored))}
        return {reason: count for reason, count in counts.items() if count}

    def neighbours(self, line: int) -> list[tuple[int, str]]:
        """None where the files pair each translation with its anchor, so that it cannot shift."""
        anchor, lines = self._texts[0], self._texts[0].lines
        is_one_file = anchor.file and all(system.file == anchor.file for system in self.systems)
        if self.units or is_one_file or anchor.is_keyed or anchor.is_document:
            return []
        return [(k, lines[line + k]) for k in (-1, 1, -2, 2) if 0 <= line + k < len(lines)]

    def examples(
        self, lines: Iterable[int], with_neighbours: bool = False
    ) -> Iterator[Example[Segment]]:
        for i in lines:
            yield Example(
                i,
                [reference.segments[i] for reference in self.references],
                [system.segments[i] for system in self.systems],
                self.source.segments[i] if self.source else None,
                self.ids[i] if self.ids else None,
                self.documents[i] if self.documents else None,
                self.neighbours(i) if with_neighbours else (),
            )
