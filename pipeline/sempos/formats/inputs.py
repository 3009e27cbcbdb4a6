"""The files that a command was given, as texts. Each file is read once."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sempos.data.examples import Text
from sempos.data.packing import PackedSegments
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.texts.choosing import choose, source_sides
from sempos.formats.texts.reading import TextFile, split_field
from sempos.formats.texts.sides import NO_IDS, Role, Side, has_field


@dataclass
class InputFiles:
    language: str | None = None
    input_format: str = "text"
    encodings: Sequence[str] = ()
    """Each is NAME for all files, or FILE=NAME."""
    id_field: str | None = None
    _files: dict[str, TextFile] = field(default_factory=dict, init=False)
    _fields_met: set[str] = field(default_factory=set, init=False)
    _has_read_stdin: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        for file, _, _ in (option.rpartition("=") for option in self.encodings):
            if file and (path := split_field(file)[0]) != "-" and not os.path.exists(path):
                raise SemposError(f"--encoding names {file}, which does not exist. Check the path.")

    def encoding_of(self, path: str | Path) -> str:
        given = [option.rpartition("=") for option in self.encodings]
        wanted = os.path.abspath(split_field(path)[0])
        of_file = [
            name
            for file, _, name in given
            if file and os.path.abspath(split_field(file)[0]) == wanted
        ]
        return ["utf-8", *(name for file, _, name in given if not file), *of_file][-1]

    def _claim(self, path: str) -> None:
        if path == "-" and self._has_read_stdin:
            raise SemposError("standard input (-) can stand for only one file. Name the others.")
        self._has_read_stdin |= path == "-"

    def open(self, path: str) -> TextFile:
        return TextFile(path, self.encoding_of(path), self.id_field)

    def _file(self, path: str) -> TextFile:
        if path not in self._files:
            self._files[path] = self.open(path)
        return self._files[path]

    def sides(self, path: str) -> Sequence[Side]:
        return self._file(path).sides or ()

    def is_whole(self, path: str) -> bool:
        """Whether it is a catalogue in one language, or a document."""
        return self._file(path).whole is not None

    def raw_texts(self, name: str, role: Role | None = None) -> list[Text]:
        path, chosen = split_field(name)
        self._claim(path)
        texts = self._file(path).texts(chosen, role, self.language)
        if self.id_field not in (None, NO_IDS):
            self._require_id_field(texts[0])
        return texts

    def stream(self, name: str, role: Role) -> Iterator[list[Segment]]:
        path, chosen = split_field(name)
        self._claim(path)
        return self.open(path).alternatives(chosen, role, self.language)

    def _require_id_field(self, text: Text) -> None:
        """Another file may call the same ids by a usual name, such as `id`."""
        wanted = self.id_field or ""
        if text.keys and not text.ids and not has_field(text.keys, wanted):
            raise SemposError(
                f"{text.name} has no field '{wanted}' for --id. "
                f"Choose from: {', '.join(text.keys)}."
            )
        self._fields_met.update(text.keys)

    def _require_id_field_met(self) -> None:
        if self._fields_met and not has_field(self._fields_met, self.id_field or ""):
            raise SemposError(
                f"no file has a field '{self.id_field}' that tells its rows apart. "
                f"For --id, choose from: {', '.join(sorted(self._fields_met))}."
            )

    def texts(self, names: Sequence[str], role: Role) -> list[Text]:
        """One file may hold several."""
        if self.input_format == "text":
            texts = [text for name in names for text in self.raw_texts(name, role)]
            if role == "system":  # The systems are read last.
                self._require_id_field_met()
            return texts
        return list(map(self._stored_text, names))

    def _stored_text(self, path: str) -> Text:
        """The line numbers that it states are its ids, if the user says so."""
        from sempos.formats.corpora.registry import numbered_segments

        self._claim(path)
        numbers: list[str] = []

        def segments() -> Iterator[Segment]:
            for number, segment in numbered_segments(
                path, self.input_format, self.encoding_of(path)
            ):
                numbers.append(str(number))
                if self.id_field in ("line", NO_IDS):
                    segment.id, segment.document = str(number) * (self.id_field == "line"), ""
                yield segment

        packed = PackedSegments(segments())
        is_key = self.id_field != NO_IDS and len(set(numbers)) == len(numbers)
        return Text(path, packed, path, {"line": numbers} if is_key else {})

    def own_side(self, names: Sequence[str], role: Role) -> list[str]:
        """The first of these files, if it also holds a text in this role, as WMT's XML does."""
        path = split_field(names[0])[0]
        sides = self._file(path).sides if self.input_format == "text" else None
        if sides and role == "source":
            return [path] if source_sides(sides, self.language) else []
        return [path] if any(side.role == role for side in sides or ()) else []

    def with_own_sides(
        self, hypotheses: Sequence[str], references: Sequence[str], source: str | None
    ) -> tuple[Sequence[str], str | None]:
        """With no -r, the translations' own file may hold the references and the source."""
        if references:
            return references, source
        sources = [source] if source else self.own_side(hypotheses, "source")
        return self._own_references(hypotheses), next(iter(sources), None)

    def _own_references(self, hypotheses: Sequence[str]) -> list[str]:
        """A translator who is being scored is no reference."""
        if not (files := self.own_side(hypotheses, "reference")):
            return []
        path, sides = files[0], self._file(files[0]).sides or []
        fields = [field for file, field in map(split_field, hypotheses) if file == path]
        scored = [
            side for field in fields for side in choose(sides, path, field, "system", self.language)
        ]
        references = choose(sides, path, None, "reference", self.language)
        if not (others := [side for side in references if side not in scored]):
            raise SemposError(
                f"{path} has no system to score against its reference. Name the system's file, "
                f"and give -r {path}."
            )
        return files if others == references else [f"{path}#{side.name}" for side in others]

    def references(self, names: Sequence[str]) -> dict[str, Text]:
        return {text.name: text for text in self.texts(list(dict.fromkeys(names)), "reference")}

    def source(self, name: str | None) -> Text | None:
        return None if name is None else self.raw_texts(name, "source")[0]

    def anchors(
        self, hypotheses: Sequence[str], references: Sequence[str], source: str | None
    ) -> tuple[dict[str, Text], Text | None]:
        """The references, if there are any, and the source."""
        references, source = self.with_own_sides(hypotheses, references, source)
        return self.references(references), self.source(source)
