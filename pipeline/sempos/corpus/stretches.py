"""Cuts a stored corpus into stretches that can be read apart, without parsing it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sempos.corpus.documents import Document
from sempos.errors import SemposError
from sempos.formats.corpora.placing import NEW_DOCUMENT
from sempos.formats.corpora.registry import format_of
from sempos.formats.corpora.stored import MAX_RECORD_CHARACTERS
from sempos.formats.lines import display_name, plain_lines

_DOCUMENT_IN_JSON = re.compile(
    r'"comments":\[(?:"(?:[^"\\]|\\.)*",)*?("# *newdoc id(?:[^"\\]|\\.)*")'
)


class Stretch(NamedTuple):
    """The lines of one segment."""

    path: str
    format: str
    first_line: int
    text: str
    document: str
    """For a segment that names none of its own."""


def _conllu(lines: Iterable[str], path: str) -> Iterator[tuple[int, str]]:
    """A sentence with our version number starts a segment."""
    held: list[str] = []
    start, sentence, is_ours = 1, 0, False
    for line in lines:
        held.append(line)
        if not line or line.isspace():
            if not is_ours and any("\t" in row for row in held):
                raise SemposError(
                    f"{display_name(path)} has no t-layer. Add it with: sempos annotate "
                    f"{path} --input conllu -l LANGUAGE -o OUT"
                )
            sentence = len(held)
        elif line.startswith("# sempos_format"):
            if is_ours:
                yield start, "\n".join(held[:sentence])
                held, start, sentence = held[sentence:], start + sentence, 0
            is_ours = True
    yield start, "\n".join(held)


def _stated_document(text: str, format: str) -> str | None:
    if "newdoc" not in text:
        return None
    if format == "jsonl":
        comment = _DOCUMENT_IN_JSON.search(text)
        text = json.loads(comment[1], strict=False) if comment else ""
    return next(
        (match[1] for line in text.split("\n") if (match := NEW_DOCUMENT.match(line))), None
    )


def stretches_of(file: Document, format: str | None, encoding: str) -> Iterator[Stretch]:
    format, document = format_of(file.path, format).name, file.name
    if format not in ("conllu", "jsonl"):
        raise SemposError(
            f"{display_name(file.path)}: a query needs the trees of CoNLL-U or JSON Lines, not "
            f"{format}. Annotate the text with --to conllu."
        )
    lines = plain_lines(file.path, encoding, MAX_RECORD_CHARACTERS)
    for number, text in _conllu(lines, file.path) if format == "conllu" else enumerate(lines, 1):
        document = _stated_document(text, format) or document
        yield Stretch(file.path, format, number, text, document)
