"""The one place where files become bytes or lines."""

from __future__ import annotations

import bz2
import codecs
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import filetype

from sempos.common.constants import MAX_LINE_CHARACTERS
from sempos.errors import SemposError

DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error)
MAX_WHOLE_BYTES = 256 * 2**20
"""Of a file that has to be read whole: XML, a table, or one JSON list."""
_UNDECODABLE = "\udcff"
_OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_NOT_TEXT = {
    "gz": "compressed by gzip. Give it the extension .gz, or pipe it through gzip -dc",
    "xz": "compressed by xz. Give it the extension .xz, or pipe it through xz -dc",
    "zst": "compressed by zstd. Unpack it first",
    "bz2": "compressed by bzip2. Give it the extension .bz2, or pipe it through bzip2 -dc",
    "pdf": "a PDF. Extract its text first",
    "parquet": "a Parquet table. Export it as JSON Lines or CSV, and give FILE#FIELD",
    **dict.fromkeys(("zip", "7z", "rar"), "a ZIP or other archive. Unpack it first"),
    **dict.fromkeys(
        ("xlsx", "xls", "ods", "docx", "doc", "odt"),
        "an Office file. Save it as .docx, CSV or plain text",
    ),
}
# Marking the bad bytes, where failing would lose their place, lets the message name the line.
codecs.register_error("sempos.mark", lambda error: (_UNDECODABLE, error.end))


def display_name(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def line_error(path: str | Path, number: int, problem: str) -> SemposError:
    return SemposError(f"{display_name(path)}, line {number}: {problem}")


def checked_path(path: object) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise SemposError(f"expected a file's path, not {type(path).__name__}. Pass its name.")
    if "\0" in (name := os.fsdecode(path)):
        raise SemposError(f"the path {name!r} has a NUL character. Check the path.")
    return name


def extension(path: str | Path) -> str:
    """Lower-cased, under any compression."""
    name = Path(str(path).lower())
    return (name.with_suffix("") if name.suffix in _OPENERS else name).suffix


def _damaged(path: str | Path, number: int, error: Exception) -> SemposError:
    return line_error(path, number, f"the file is damaged or cut off ({error}). Get a whole copy.")


def _too_large(path: str | Path) -> SemposError:
    return SemposError(
        f"{display_name(path)} is larger than the limit of {MAX_WHOLE_BYTES >> 20} MB for its "
        "format. Split it, or convert it to JSON Lines or plain text."
    )


def _open(path: str) -> Any:
    try:
        if path != "-":
            return _OPENERS.get(Path(path).suffix.lower(), open)(path, "rb")
        if sys.stdin is None:
            raise SemposError("standard input is closed. Name a file instead of -.")
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise SemposError(f"cannot read {display_name(path)}: {cause}. Check the path.") from error


@contextmanager
def _opened(path: str | Path) -> Iterator[IO[bytes]]:
    with _open(checked_path(path)) as binary:
        try:
            start = binary.peek(8)
        except DAMAGE as error:
            raise _damaged(path, 1, error) from error
        # The library does not know Parquet.
        kind = "parquet" if start.startswith(b"PAR1\x15") else filetype.guess_extension(start)
        if kind in _NOT_TEXT:
            raise SemposError(f"{display_name(path)} is not text: it is {_NOT_TEXT[kind]}.")
        if not start:
            raise SemposError(
                f"{display_name(path)} is empty. Check the step that should have written it."
            )
        yield binary


def whole_bytes(path: str | Path) -> bytes:
    if os.path.isfile(path) and os.path.getsize(path) > MAX_WHOLE_BYTES:
        raise _too_large(path)
    data = io.BytesIO()
    with _opened(path) as binary:
        try:
            while (piece := binary.read(1 << 20)) and data.tell() <= MAX_WHOLE_BYTES:
                data.write(piece)
        except DAMAGE as error:
            raise _damaged(path, 1, error) from error
    if data.tell() > MAX_WHOLE_BYTES:
        raise _too_large(path)
    return data.getvalue()


def _not_decodable(path: str | Path, number: int, encoding: str) -> SemposError:
    return line_error(
        path,
        number,
        f"this is not {encoding} text. Give its encoding with --encoding {path}=NAME, or that of "
        "all files with --encoding NAME (such as utf-16, utf-16-le or windows-1250).",
    )


def decoded_lines(binary: IO[bytes], path: str | Path, encoding: str, limit: int) -> Iterator[str]:
    try:
        stream = io.TextIOWrapper(binary, encoding, errors="sempos.mark", newline="\n")
    except (LookupError, TypeError, ValueError) as error:
        raise SemposError(
            f"unknown encoding '{encoding}'. Use a name such as utf-8, utf-16 or windows-1250."
        ) from error
    number = 0
    try:
        while line := stream.readline(limit + 4):
            number += 1
            if line[-1] == "\n":
                line = line[:-2] if line[-2:] == "\r\n" else line[:-1]
            # In UTF-16 with no byte order mark, every other byte of Latin text is zero.
            if _UNDECODABLE in line or ("\0" in line and 1 < line.count("\0") >= 0.4 * len(line)):
                raise _not_decodable(path, number, encoding)
            line = line.removeprefix("\ufeff")
            if len(line) > limit:
                cause = "Its lines end in CR alone: " if line.count("\r") > 1 else ""
                raise line_error(
                    path,
                    number,
                    f"longer than the limit of {limit:,} characters. {cause}"
                    "Put one segment on a line, and end lines with LF or CRLF.",
                )
            yield line
    except UnicodeError as error:
        raise _not_decodable(path, number + 1, encoding) from error
    except DAMAGE as error:
        raise _damaged(path, number + 1, error) from error
    if not number:
        raise SemposError(
            f"{display_name(path)} is empty. Check the step that should have written it."
        )


def plain_lines(
    path: str | Path, encoding: str = "utf-8", limit: int = MAX_LINE_CHARACTERS
) -> Iterator[str]:
    """The lines of a file, of a `.gz` or `.xz` file, or of `-`. Only LF or CRLF ends a line."""
    with _opened(path) as binary:
        yield from decoded_lines(binary, path, encoding, limit)


def decoded_text(data: bytes, path: str | Path, encoding: str) -> str:
    end = "\n" * data.rstrip(b"\0").endswith(b"\n")
    return "\n".join(decoded_lines(io.BytesIO(data), path, encoding, MAX_WHOLE_BYTES)) + end


def whole_text(path: str | Path, encoding: str) -> str:
    text = decoded_text(whole_bytes(path), path, encoding)
    return text if "\n" in text else text.replace("\r", "\n")
