"""What a structured file says of a segment beside its text: its place, and its demands."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct


class Part(StrEnum):
    RECORD = auto()
    """Of a table or of a test set."""
    MESSAGE = auto()
    """Of a product's catalogue."""
    PARAGRAPH = auto()
    HEADING = auto()
    LIST_ITEM = "list item"
    TABLE_CELL = "table cell"
    CUE = auto()


class Demands(NamedTuple):
    """What a catalogue asks of a message's translation."""

    dialect: str = ""
    """Of its placeholders, by gettext's flag less `-format`: `c`, `python`, `no-c`..."""
    plural_source: str | None = None
    """All plural forms get the values that this one takes."""
    is_rare_form: bool = False
    """A plural form for a few numbers may leave the number out."""
    forms: tuple[int, int] | None = None
    """How many plural forms the message has and needs, if those differ."""
    max_length: int | None = None


class Entry(Struct, frozen=True, gc=False):
    part: Part
    line: int
    column: int = 1
    """From 1: where in the file its text starts, or the record that holds it."""
    demands: Demands | None = None
    context: str = ""
    """What tells it from messages with the same source; of a cue, its start."""
    file: str = ""
    """Only where one text is made of several files."""

    @property
    def is_block(self) -> bool:
        """Whether it is a part of a document."""
        return self.part not in (Part.RECORD, Part.MESSAGE)
