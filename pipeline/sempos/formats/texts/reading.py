"""From `FILE` or `FILE#FIELD` to its lines."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from sempos.common.constants import MAX_LINE_CHARACTERS
from sempos.data.entries import Entry, Part
from sempos.data.examples import Text
from sempos.data.trees import Segment
from sempos.errors import EmptyFile, SemposError
from sempos.formats.lines import checked_path, display_name, plain_lines
from sempos.formats.texts.choosing import ambiguous, choose
from sempos.formats.texts.layouts import require_plain, require_right_encoding
from sempos.formats.texts.registry import text_format_of
from sempos.formats.texts.sides import NO_IDS, WHOLE_LINE, Role, Row, Side, key_fields


def split_field(name: str | Path) -> tuple[str, str | None]:
    """The file and the field. A file whose own name has a # is just that file."""
    name = checked_path(name)
    if os.path.exists(name) or "#" not in name:
        return name, None
    places = [i for i, character in enumerate(name) if character == "#"]
    cut = next((i for i in places if name[:i] == "-" or os.path.exists(name[:i])), places[-1])
    return name[:cut], name[cut + 1 :]


def _within_limit(segments: Iterable[Segment], name: str, limit: int) -> Iterator[Segment]:
    number = 0
    for number, segment in enumerate(segments, 1):
        if len(segment.text) > limit:
            raise SemposError(
                f"{name}, segment {segment.id or number}: longer than the limit of {limit:,} "
                "characters. Split it into several segments."
            )
        yield segment
    if not number:
        raise EmptyFile(f"{name} has no segments. Check the step that should have written it.")


def _segments(rows: Iterable[Row], id_field: str | None, name: str) -> Iterator[Segment]:
    for number, (texts, others, place) in enumerate(rows, 1):
        if len(texts) > 1:
            raise SemposError(
                f"{name}, record {number} has several values, not a text. Only references can "
                f"come as a list. Choose one, as in {name}.1"
            )
        segment_id, document = (others.get(key or "", "") for key in key_fields(others, id_field))
        entry = Entry(Part.RECORD, *place) if place else None
        yield Segment(
            texts[0] or "",
            id=segment_id,
            document=document,
            is_absent=texts[0] is None,
            entry=entry,
        )


def _possible_keys(rows: Sequence[Row]) -> dict[str, list[str]]:
    """The other fields that tell each row from the rest."""
    columns = {name: [row.others.get(name, "") for row in rows] for name in rows[0].others}
    return {name: values for name, values in columns.items() if len(set(values)) == len(rows)}


class TextFile:
    """A file that is parsed once, however many of its sides are taken."""

    def __init__(self, path: str, encoding: str = "utf-8", id_field: str | None = None) -> None:
        self.path, self._encoding, self._id_field = path, encoding, id_field
        self._format = text_format_of(path)
        read_sides = self._format.read_sides
        self.sides: Sequence[Side] | None = read_sides(path, encoding) if read_sides else None

    @cached_property
    def whole(self) -> list[Segment] | None:
        """The messages of a catalogue in one language, or the blocks of a document."""
        read = self._format.read_whole
        return read(self.path, self._encoding) if read and self.sides is None else None

    def _name(self, field: str | None) -> str:
        return self.path if field is None else f"{self.path}#{field}"

    def _rows(self, field: str | None) -> Iterator[Row] | None:
        read = self._format.read_field
        return (
            None
            if field in (None, WHOLE_LINE) or not read
            else read(self.path, field or "", self._encoding)
        )

    def segments(
        self,
        field: str | None,
        role: Role | None = None,
        language: str | None = None,
        limit: int = MAX_LINE_CHARACTERS,
    ) -> Iterator[Segment]:
        """One text, as a stream where the format allows."""
        name = display_name(self._name(field))
        if self.sides is not None:
            chosen = choose(self.sides, self.path, field, role, language)
            if len(chosen) > 1:
                raise ambiguous(self.path, chosen)
            return _within_limit(chosen[0].segments, name, limit)
        if field is None and self.whole is not None:
            return _within_limit(self.whole, name, limit)
        if field not in (None, WHOLE_LINE) and not self._format.read_field:
            raise SemposError(f"{self.path} has no fields. Leave out #{field}.")
        if rows := self._rows(field):
            return _within_limit(_segments(rows, self._id_field, name), name, limit)
        lines = plain_lines(self.path, self._encoding, limit)
        return map(Segment, lines if field else require_plain(lines, self.path))

    def alternatives(
        self, field: str | None, role: Role, language: str | None
    ) -> Iterator[list[Segment]]:
        """Each line's texts, as a stream: the items of a list, or the sides in that role."""
        name = display_name(self._name(field))
        if self.sides is not None:
            return map(
                list,
                zip(*(text.segments for text in self.texts(field, role, language)), strict=True),
            )
        if not (rows := self._rows(field)):
            return ([segment] for segment in self.segments(field))
        each = ([Row([text], row.others) for text in row.texts] for row in rows)
        return (
            list(_within_limit(_segments(row, self._id_field, name), name, MAX_LINE_CHARACTERS))
            for row in each
        )

    def _text(
        self, field: str | None, segments: Iterable[Segment], rows: Sequence[Row] = ()
    ) -> Text:
        """Documents of one segment each serve as ids."""
        name = self._name(field)
        checked = list(_within_limit(segments, display_name(name), MAX_LINE_CHARACTERS))
        if self._encoding != "utf-8":
            require_right_encoding([segment.text for segment in checked], self.path)
        documents = {segment.document for segment in checked} - {""}
        if self._id_field == NO_IDS:
            return Text(name, [structs.replace(s, id="", document="") for s in checked], self.path)
        if len(documents) == len(checked) and not any(segment.id for segment in checked):
            checked = [structs.replace(segment, id=segment.document) for segment in checked]
        return Text(name, checked, self.path, _possible_keys(rows) if rows else {})

    def _from_rows(self, field: str, rows: list[Row], role: Role | None) -> list[Text]:
        """A field that is a list holds that many references."""
        name, most = self._name(field), max((len(row.texts) for row in rows), default=1)
        if role == "system":
            rows = [row._replace(texts=[text or "" for text in row.texts]) for row in rows]
        if role != "reference" or most == 1:
            return [self._text(field, _segments(rows, self._id_field, name), rows)]
        columns = [
            [row._replace(texts=row.texts[i : i + 1] or [None]) for row in rows]
            for i in range(most)
        ]
        return [
            self._text(f"{field}.{number}", _segments(column, self._id_field, name), rows)
            for number, column in enumerate(columns, 1)
        ]

    def texts(self, field: str | None, role: Role | None, language: str | None) -> list[Text]:
        if self.sides is not None:
            chosen = choose(self.sides, self.path, field, role, language)
            return [
                self._text(side.name if chosen[1:] else field, side.segments) for side in chosen
            ]
        if rows := self._rows(field):
            return self._from_rows(field or "", list(rows), role)
        text = self._text(field, self.segments(field))
        is_keyed = field is None and self.whole is not None and bool(text.ids)
        return [replace(text, is_keyed=is_keyed)]


class MarkedLine(str):
    """A line from `read_lines` whose inline codes, demands or absence a plain string would lose."""

    segment: Segment


def _as_line(segment: Segment) -> str:
    if segment.codes is None and segment.demands is None and not segment.is_absent:
        return segment.text
    line = MarkedLine(segment.text)
    line.segment = structs.replace(segment, id="", document="")
    return line


def read_lines(
    path: str | Path, encoding: str = "utf-8", limit: int = MAX_LINE_CHARACTERS
) -> Iterator[str]:
    """The lines of a text file, of a `.gz` or `.xz` file or of `-`; or those of `FILE#FIELD`."""
    file, field = split_field(path)
    yield from map(_as_line, TextFile(file, encoding).segments(field, limit=limit))
