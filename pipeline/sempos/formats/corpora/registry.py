"""The formats of annotated corpora."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sempos.data.offsets import place_words
from sempos.data.trees import Segment
from sempos.errors import SemposError, require_known
from sempos.formats.corpora import (
    conllu_reader,
    conllu_writer,
    factored,
    jsonl,
    node_table,
    pictures,
    treex,
    vertical,
)
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions
from sempos.formats.corpora.stored import MAX_RECORD_CHARACTERS
from sempos.formats.lines import checked_path, display_name, extension, plain_lines

Reader = Callable[[Iterable[str], str | Path, int], Iterator[tuple[int, Segment]]]
"""From lines, their file and the number of the first, to segments with their own line numbers."""


@dataclass(frozen=True)
class Format:
    """A file is its header, batches of entries in order, and its footer."""

    name: str
    extensions: tuple[str, ...]
    write: Callable[[Sequence[PlacedSegment], WriterOptions], str]
    read: Reader | None = None
    header: str = ""
    footer: str = ""
    most_segments: int | None = None
    """For a format that must be written in one batch."""


_FORMATS = (
    Format(
        "conllu", (".conllu", ".conllup"), conllu_writer.write_conllu, conllu_reader.read_conllu
    ),
    Format("jsonl", (".jsonl",), jsonl.write_jsonl, jsonl.read_jsonl),
    Format("factored", (".factored",), factored.write_factored, factored.read_factored),
    Format("treex", (".treex",), treex.write_bundles, None, treex.HEADER, treex.FOOTER),
    Format("tsv", (".tsv",), node_table.write_node_table, None, node_table.HEADER),
    Format("vertical", (".vert", ".vertical", ".vrt"), vertical.write_vertical),
    Format("svg", (".svg",), pictures.write_picture, most_segments=pictures.MAX_PICTURE_SEGMENTS),
    Format("html", (".html", ".htm"), pictures.write_page, None, pictures.HEADER, pictures.FOOTER),
)
_OTHER_FORMATS = """.json .ndjson .csv .xml .pdf .png .jpg .jpeg .xlsx .xls .ods .docx .parquet .tex
    .md .tmx .xlf .xliff .po .db .sqlite .pkl .yaml""".split()
FORMATS = {known.name: known for known in _FORMATS}
READERS = {known.name: known.read for known in _FORMATS if known.read}


def format_of(path: str | Path, name: str | None = None) -> Format:
    """The named format, else that which the file's name says, else CoNLL-U."""
    if name is not None:
        require_known("format", name, FORMATS)
        return FORMATS[name]
    suffixes = extension(checked_path(path)), extension(Path(path).stem)
    named = (known for suffix in suffixes for known in _FORMATS if suffix in known.extensions)
    return next(named, FORMATS["conllu"])


def output_format_of(path: str | Path, name: str | None) -> Format:
    """As `format_of`, but no CoNLL-U is written under a name that promises something else."""
    if name is None and (suffix := extension(checked_path(path))) in _OTHER_FORMATS:
        raise SemposError(
            f"cannot write {path}: no format has the extension {suffix}. Name it "
            f"{', '.join(known.extensions[0] for known in _FORMATS)}, or give --to."
        )
    return format_of(path, name)


def numbered_segments(
    path: str | Path, format: str | None, encoding: str
) -> Iterator[tuple[int, Segment]]:
    """Each with the number of the line that it was made from."""
    format = format or format_of(path).name
    require_known("format", format, READERS)
    numbered = None
    for numbered in READERS[format](plain_lines(path, encoding, MAX_RECORD_CHARACTERS), path, 1):
        yield numbered
    if numbered is None:
        raise SemposError(
            f"{display_name(path)} has no records. Check the step that should have written it."
        )


def stored_segments(path: str | Path, format: str | None, encoding: str) -> Iterator[Segment]:
    return (segment for _, segment in numbered_segments(path, format, encoding))


def read_segments(
    path: str | Path, format: str | None = None, encoding: str = "utf-8"
) -> Iterator[Segment]:
    """The segments of a `conllu`, `jsonl` or `factored` file."""
    yield from map(place_words, stored_segments(path, format, encoding))
