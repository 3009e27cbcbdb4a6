"""From `FILE` or `FILE#FIELD` to its lines."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import structs

from sempos.common.constants import MAX_LINE_CHARACTERS
from sempos.data.examples import Text
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import checked_path, display_name, plain_lines
from sempos.formats.texts.choosing import ambiguous, choose
from sempos.formats.texts.registry import text_format_of
from sempos.formats.texts.sides import Role, Side
from sempos.formats.texts.suspicions import watch_layout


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
        raise SemposError(f"{name} has no segments. Check the step that should have written it.")


def _as_text(path: str, name: str, segments: Iterable[Segment]) -> Text:
    """Documents of one segment each serve as ids."""
    checked = list(_within_limit(segments, name, MAX_LINE_CHARACTERS))
    documents = {segment.document for segment in checked} - {""}
    if len(documents) == len(checked) and not any(segment.id for segment in checked):
        checked = [structs.replace(segment, id=segment.document) for segment in checked]
    return Text(name, checked, path)


class TextFile:
    """A file that is parsed once, however many of its sides are taken."""

    def __init__(self, path: str, encoding: str = "utf-8") -> None:
        self.path, self._encoding, self._format = path, encoding, text_format_of(path)
        read_sides = self._format.read_sides
        self.sides: Sequence[Side] | None = read_sides(path, encoding) if read_sides else None

    def _name(self, field: str | None) -> str:
        return self.path if field is None else f"{self.path}#{field}"

    def segments(
        self,
        field: str | None,
        role: Role | None = None,
        language: str | None = None,
        limit: int = MAX_LINE_CHARACTERS,
    ) -> Iterator[Segment]:
        """One text, as a stream where the format allows."""
        segments: Iterable[Segment]
        if self.sides is not None:
            chosen = choose(self.sides, self.path, field, role, language)
            if len(chosen) > 1:
                raise ambiguous(self.path, chosen)
            segments = chosen[0].segments
        elif field is not None and self._format.read_field:
            segments = self._format.read_field(self.path, field, self._encoding)
        else:
            return map(Segment, plain_lines(self.path, self._encoding, limit))
        return _within_limit(segments, display_name(self._name(field)), limit)

    def texts(self, field: str | None, role: Role | None, language: str | None) -> list[Text]:
        if self.sides is None:
            return [_as_text(self.path, self._name(field), self.segments(field))]
        chosen = choose(self.sides, self.path, field, role, language)
        if len(chosen) == 1:
            return [_as_text(self.path, self._name(field), chosen[0].segments)]
        return [_as_text(self.path, self._name(side.name), side.segments) for side in chosen]


class MarkedLine(str):
    """A line from `read_lines` whose inline codes, or absence, a plain string would lose."""

    segment: Segment


def _as_line(segment: Segment) -> str:
    if segment.codes is None and not segment.is_absent:
        return segment.text
    line = MarkedLine(segment.text)
    line.segment = structs.replace(segment, id="", document="")
    return line


def read_lines(
    path: str | Path, encoding: str = "utf-8", limit: int = MAX_LINE_CHARACTERS
) -> Iterator[str]:
    """The lines of a text file, of a `.gz` or `.xz` file or of `-`; or those of `FILE#FIELD`."""
    file, field = split_field(path)
    opened = TextFile(file, encoding)
    lines = map(_as_line, opened.segments(field, limit=limit))
    yield from watch_layout(lines, file) if field is None and opened.sides is None else lines
