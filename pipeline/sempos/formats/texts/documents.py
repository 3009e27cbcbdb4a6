"""Whole documents: a plain-text file, or a folder of them."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sempos.common.constants import MAX_DOCUMENT_CHARACTERS
from sempos.errors import SemposError
from sempos.formats.lines import plain_lines
from sempos.formats.texts.layouts import has_cr_line_ends, require_plain
from sempos.formats.texts.reading import split_field
from sempos.formats.texts.registry import text_format_of

_FILE_MANAGERS_OWN = ("thumbs.db", "desktop.ini")


class Document(NamedTuple):
    file: str
    text: str


def _read(name: str, encoding: str) -> Document:
    path, field = split_field(name)
    if text_format_of(path).extensions or field not in (None, "0"):
        raise SemposError(
            f"{name} is cut into segments already. Leave out --unit, or give plain text."
        )
    if os.path.isfile(path) and not os.path.getsize(path):
        return Document(path, "")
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
    paths = sorted(
        (path.relative_to(name) for path in Path(name).rglob("*") if path.is_file()),
        key=lambda path: path.parts,
    )
    kept = [
        path
        for path in paths
        if not (
            any(part.startswith((".", "__MACOSX")) for part in path.parts)
            or path.name.lower() in _FILE_MANAGERS_OWN
        )
    ]
    if not kept:
        raise SemposError(f"the folder {name} has no files. Put a document in each.")
    return {path.as_posix(): _read(os.path.join(name, path), encoding_of(name)) for path in kept}
