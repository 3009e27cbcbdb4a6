"""Reading and rendering by the name of the format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sempos.constants import CLASS_SETS, DEFAULT_CLASSES, OUTPUT_FORMATS
from sempos.errors import SemposError, require_known
from sempos.formats import treex
from sempos.formats.conllu_reader import read_conllu
from sempos.formats.conllu_writer import write_conllu
from sempos.formats.factored import read_factored, write_factored
from sempos.formats.jsonl import read_jsonl, write_jsonl
from sempos.formats.lines import display_name, read_lines
from sempos.formats.stored import MAX_RECORD_CHARACTERS
from sempos.trees import Segment

_READERS = {"conllu": read_conllu, "jsonl": read_jsonl, "factored": read_factored}


def format_of(path: str | Path) -> str:
    """The format that a file's name says, under any compression; else CoNLL-U."""
    named = (suffix[1:] for suffix in reversed(Path(path).suffixes[-2:]))
    return next((name for name in named if name in OUTPUT_FORMATS), "conllu")


def read_segments(
    path: str | Path, format: str | None = None, encoding: str = "utf-8"
) -> Iterator[Segment]:
    """The segments of a `conllu`, `jsonl` or `factored` file."""
    format = format or format_of(path)
    require_known("format", format, _READERS)
    segment = None
    for segment in _READERS[format](read_lines(path, encoding, MAX_RECORD_CHARACTERS), path):
        yield segment
    if segment is None:
        raise SemposError(
            f"{display_name(path)} has no records. Check the step that should have written it."
        )


@dataclass(frozen=True)
class Renderer:
    """Renders a file as its header, batches of segments in order, and its footer."""

    format: str
    language: str
    classes: str = DEFAULT_CLASSES

    def __post_init__(self) -> None:
        require_known("format", self.format, OUTPUT_FORMATS)
        require_known("class set", self.classes, CLASS_SETS)

    @property
    def header(self) -> str:
        return treex.HEADER if self.format == "treex" else ""

    @property
    def footer(self) -> str:
        return treex.FOOTER if self.format == "treex" else ""

    def batch(self, segments: Sequence[Segment], first_line: int) -> str:
        if self.format == "treex":
            return treex.write_bundles(segments, first_line, self.language)
        if self.format == "factored":
            return write_factored(segments, self.classes)
        return (write_conllu if self.format == "conllu" else write_jsonl)(segments, first_line)
