"""From the files and folders that a user names to one stream of segments, in a fixed order."""

from __future__ import annotations

import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sempos.common.constants import MAX_LINE_CHARACTERS
from sempos.common.plain_text import visible_text
from sempos.data.trees import Segment
from sempos.errors import SemposError, SemposWarning
from sempos.formats.corpora.conllu_writer import comment_key
from sempos.formats.corpora.registry import stored_segments
from sempos.formats.inputs import InputFiles
from sempos.formats.lines import display_name
from sempos.formats.texts.folders import files_below
from sempos.formats.texts.reading import split_field
from sempos.formats.texts.registry import text_format_of
from sempos.formats.texts.sides import WHOLE_LINE
from sempos.formats.texts.suspicions import TextInspector


class Document(NamedTuple):
    path: str
    field: str | None
    name: str
    """Its id: the path below the folder that was named, or the file's own name."""


def _as_id(path: str) -> str:
    return visible_text(Path(path).as_posix().encode(errors="replace").decode())


def find_documents(names: Sequence[str], spared: Collection[Path] = ()) -> list[Document]:
    """`spared` are the run's own output, which may lie in a folder that it reads."""
    documents = []
    for path, field in map(split_field, names):
        if not os.path.isdir(path):
            documents.append(Document(path, field, _as_id(os.path.basename(path))))
            continue
        files = [file for file in files_below(path) if Path(file).resolve() not in spared]
        if not files:
            raise SemposError(f"the folder {path} has no files. Check the path.")
        documents += [Document(file, field, _as_id(os.path.relpath(file, path))) for file in files]
    distinct: dict[tuple[str, str | None], Document] = {}
    for document in documents:
        distinct.setdefault((os.path.abspath(document.path), document.field), document)
    return _with_distinct_names(list(distinct.values()))


def _with_distinct_names(documents: list[Document]) -> list[Document]:
    """Those that share a name get their path, then their field, then their number."""
    ways: tuple[Callable[[Document, int], str], ...] = (
        lambda d, _: d.path,
        lambda d, _: d.path if d.field is None else f"{d.path}#{d.field}",
        lambda d, number: f"{d.name}~{number}",
    )
    for fuller in ways:
        counts = Counter(document.name for document in documents)
        documents = [
            d._replace(name=_as_id(fuller(d, number))) if counts[d.name] > 1 else d
            for number, d in enumerate(documents, 1)
        ]
    return documents


def _paragraphs(lines: Iterable[str], name: str) -> Iterator[str]:
    """Blank lines separate them, and a line break inside one is a space."""
    numbered = enumerate(lines, 1)
    for has_text, run in groupby(numbered, lambda pair: bool(visible_text(pair[1]))):
        parts, size = [], -1
        for number, line in run if has_text else ():
            parts.append(line.strip())
            if (size := size + len(parts[-1]) + 1) > MAX_LINE_CHARACTERS:
                raise SemposError(
                    f"{name}, line {number}: the paragraph is longer than the limit of "
                    f"{MAX_LINE_CHARACTERS:,} characters. Put blank lines between paragraphs, or "
                    "use --unit line."
                )
        if parts:
            yield " ".join(parts)


def _split_record(record: Segment, name: str) -> Iterator[Segment]:
    texts = list(_paragraphs(re.split("\r?\n", record.text), name)) or [""]
    for number, text in enumerate(texts, 1):
        segment_id = f"{record.id}-p{number}" if record.id and len(texts) > 1 else record.id
        yield Segment(text, id=segment_id, document=record.document)


def _with_unique_id(comments: Iterable[str], taken: set[str]) -> Iterator[str]:
    """A sentence whose id an earlier treebank had gets one of ours, and remembers its own."""
    for comment in comments:
        given = comment.partition("=")[2].strip() if comment_key(comment) == "sent_id" else None
        yield f"# orig_sent_id = {given}" if given in taken else comment
        taken.update(filter(None, [given]))


@dataclass(frozen=True)
class CorpusReader:
    documents: Sequence[Document]
    inputs: InputFiles
    unit: str = "line"
    is_tokenised: bool = False
    is_folder: bool = False

    @property
    def is_one_plain_file(self) -> bool:
        """Its lines are known by their numbers, and need no ids."""
        first = self.documents[0]
        known = text_format_of(first.path)
        is_plain = first.field == WHOLE_LINE or not (first.field or known.read_whole)
        is_plain &= not known.read_sides
        return len(self.documents) == 1 and is_plain and self.unit == "line" and not self.is_folder

    def _records(self, document: Document, inspect: TextInspector) -> Iterator[Segment]:
        name = display_name(document.path)
        file = self.inputs.open(document.path)
        records = file.segments(document.field, "system", self.inputs.language)
        is_plain = document.field in (None, WHOLE_LINE) and file.sides is None
        is_plain &= bool(document.field) or file.whole is None
        shown = f"{name}#{document.field}" if document.field and not is_plain else name
        inspected = inspect(records, shown)
        if self.unit == "line":
            return inspected
        if is_plain:
            return map(Segment, _paragraphs((record.text for record in inspected), name))
        return (part for record in inspected for part in _split_record(record, name))

    def _raw_segments(self, document: Document, inspect: TextInspector) -> Iterator[Segment]:
        seen, is_plain = set(), self.is_one_plain_file
        for number, record in enumerate(self._records(document, inspect), 1):
            if is_plain:
                yield Segment(record.text)
                continue
            name = record.document or document.name
            if record.document and len(self.documents) > 1:
                name = f"{document.name}#{name}"
            if record.id and (name, record.id) in seen:
                raise SemposError(
                    f"{document.path} has the id '{record.id}' twice. Give each segment its own."
                )
            if record.id:
                seen.add((name, record.id))
            yield Segment(record.text, id=record.id or f"{name}-p{number}", document=name)

    def _stored_segments(self, document: Document, sentence_ids: set[str]) -> Iterator[Segment]:
        segments = stored_segments(
            document.path, self.inputs.input_format, self.inputs.encoding_of(document.path)
        )
        for number, segment in enumerate(segments, 1):
            if not segment.document and (len(self.documents) > 1 or self.is_folder):
                segment.id, segment.document = f"{document.name}-p{number}", document.name
            for sentence in segment.sentences if len(self.documents) > 1 else ():
                sentence.comments = tuple(_with_unique_id(sentence.comments, sentence_ids))
            yield segment

    def __iter__(self) -> Iterator[Segment]:
        inspect, has_any = TextInspector(self.inputs.language, self.is_tokenised), False
        sentence_ids: set[str] = set()
        for document in self.documents:
            is_empty = os.path.isfile(document.path) and not os.path.getsize(document.path)
            if is_empty and len(self.documents) > 1:
                warnings.warn(
                    f"{document.path} is empty, and left out.", SemposWarning, stacklevel=2
                )
                continue
            is_raw = self.inputs.input_format == "text"
            segments = (
                self._raw_segments(document, inspect)
                if is_raw
                else self._stored_segments(document, sentence_ids)
            )
            for segment in segments:
                has_any = True
                yield segment
        if not has_any:
            raise SemposError("every line is blank. Give a file with text.")
