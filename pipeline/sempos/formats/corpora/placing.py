"""What the writers of corpora are given: segments with their place in a corpus."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import quote

from sempos.data.trees import Segment

NEW_DOCUMENT = re.compile(r"# *newdoc id *= *(.+)")
_NOT_IN_IDS = re.compile(r"[\s%:\x00-\x1f]")


@dataclass(frozen=True)
class WriterOptions:
    language: str | None
    classes: str


@dataclass
class PlacedSegment:
    segment: Segment
    line: int
    """Its number in its document, from 1."""
    document: str = ""
    """The segment's own or, for one that has none, what a table should show."""
    opens_document: bool = False
    closes_document: bool = False
    has_own_entities: bool = False
    """Whether any of its corpus marks coreference itself. A file can declare only one way to."""

    @property
    def paragraph_id(self) -> str:
        """Unique in the corpus. UD allows no space in an id, and reserves the slash."""
        segment_id, document = self.segment.id, self.segment.document
        if not document:
            return str(self.line)
        whole = segment_id if segment_id.startswith(f"{document}-") else f"{document}-{segment_id}"
        return _NOT_IN_IDS.sub(lambda match: quote(match[0]), whole).replace("/", ":")

    def sentence_id(self, position: int) -> str:
        return f"{self.paragraph_id}-{position}"


def stated_document(segment: Segment) -> str | None:
    """That which a treebank's own comment opens here."""
    comments = segment.sentences[0].comments if segment.sentences else ()
    return next((match[1] for c in comments if (match := NEW_DOCUMENT.match(c))), None)


def declares_entities(lines: Iterable[str]) -> bool:
    return any(line.startswith("#") and "global.Entity" in line for line in lines)


def placed_segments(
    segments: Iterable[Segment], name: str, has_own_entities: bool = False
) -> Iterator[PlacedSegment]:
    """`name` stands for the document of segments that have none."""
    last: PlacedSegment | None = None
    for segment in segments:
        name = stated_document(segment) or name
        goes_on = last is not None and last.segment.document == segment.document
        entry = PlacedSegment(
            segment, last.line + 1 if last and goes_on else 1, segment.document or name
        )
        entry.opens_document = last is None or last.document != entry.document
        entry.has_own_entities = has_own_entities
        if last:
            last.closes_document = entry.opens_document
            yield last
        last = entry
    if last:
        last.closes_document = True
        yield last
