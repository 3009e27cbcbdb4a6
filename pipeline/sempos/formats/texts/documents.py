"""Whole documents: a plain-text file, or a folder of them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from sempos.common.constants import MAX_DOCUMENT_CHARACTERS
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import plain_lines
from sempos.formats.texts.folders import files_below
from sempos.formats.texts.layouts import has_cr_line_ends, require_plain
from sempos.formats.texts.reading import TextFile, split_field
from sempos.formats.texts.registry import text_format_of
from sempos.formats.texts.sides import WHOLE_LINE


class Document(NamedTuple):
    file: str
    text: str
    blocks: Sequence[Segment] = ()
    """Of Markdown, HTML, Word and subtitles."""


def _read(name: str, encoding: str) -> Document:
    path, field = split_field(name)
    is_empty = os.path.isfile(path) and not os.path.getsize(path)
    if field is None and not is_empty:
        blocks = TextFile(path, encoding).whole if text_format_of(path).read_whole else None
        if blocks is not None and all(block.entry and block.entry.is_block for block in blocks):
            return Document(path, "\n\n".join(block.text for block in blocks), blocks)
    if is_empty:
        return Document(path, "")
    if field != WHOLE_LINE and (field or text_format_of(path).extensions):
        raise SemposError(
            f"{name} is cut into segments already. Leave out --unit, or give plain text."
        )
    lines, size = [], 0
    stream = plain_lines(path, encoding, MAX_DOCUMENT_CHARACTERS)
    for line in stream if field else require_plain(stream, path):
        lines.append(line)
        if (size := size + len(line)) > MAX_DOCUMENT_CHARACTERS:
            raise SemposError(
                f"{path} is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters. Split it."
            )
    if has_cr_line_ends(lines):
        raise SemposError(f"the lines of {path} end in CR alone. Save it with LF or CRLF.")
    return Document(path, "\n".join(lines))


def read_folder(name: str, encoding_of: Callable[[str], str]) -> dict[str, Document]:
    """By their names in the folder. A single file has the name ""."""
    if not os.path.isdir(name):
        if not (document := _read(name, encoding_of(name))).text.strip():
            raise SemposError(f"{name} is empty. Check the step that should have written it.")
        return {"": document}
    if not (paths := list(files_below(name))):
        raise SemposError(f"the folder {name} has no files. Put a document in each.")
    return {
        Path(path).relative_to(name).as_posix(): _read(path, encoding_of(name)) for path in paths
    }
