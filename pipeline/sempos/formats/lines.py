"""The one place where files become lines."""

from __future__ import annotations

import codecs
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from sempos.constants import MAX_LINE_CHARACTERS
from sempos.errors import SemposError

_UNDECODABLE = "\udcff"
_OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".xz": lzma.open}
# Marking the bad bytes, where failing would lose their place, lets the message name the line.
codecs.register_error("sempos.mark", lambda error: (_UNDECODABLE, error.end))


def display_name(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def line_error(path: str | Path, number: int, problem: str) -> SemposError:
    return SemposError(f"{display_name(path)}, line {number}: {problem}")


def _not_decodable(path: str | Path, number: int, encoding: str) -> SemposError:
    return line_error(
        path,
        number,
        f"this is not {encoding} text. Give its encoding with --encoding {path}=NAME, or that of "
        "all files with --encoding NAME (such as utf-16, utf-16-le or windows-1250).",
    )


def _lines(stream: IO[str], path: str | Path, encoding: str, limit: int) -> Iterator[str]:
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
                raise line_error(
                    path,
                    number,
                    f"longer than the limit of {limit:,} characters. "
                    "Put one segment on a line, and end lines with LF or CRLF.",
                )
            yield line
    except UnicodeError as error:
        raise _not_decodable(path, number + 1, encoding) from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise line_error(
            path, number + 1, f"the file is damaged or cut off ({error}). Get a whole copy."
        ) from error
    if not number:
        raise SemposError(
            f"{display_name(path)} is empty. Check the step that should have written it."
        )


def read_lines(
    path: str | Path, encoding: str = "utf-8", limit: int = MAX_LINE_CHARACTERS
) -> Iterator[str]:
    """The lines of a file, of a `.gz` or `.xz` file, or of `-`. Only LF or CRLF ends a line."""
    try:
        if str(path) == "-":
            binary: IO[Any] = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        else:
            binary = _OPENERS.get(Path(path).suffix, open)(path, "rb")
    except OSError as error:
        raise SemposError(f"cannot read {path}: {error.strerror}. Check the path.") from error
    with binary:
        try:
            stream = io.TextIOWrapper(binary, encoding, errors="sempos.mark", newline="\n")
        except LookupError as error:
            raise SemposError(
                f"unknown encoding '{encoding}'. Use a name such as utf-8, utf-16 or windows-1250."
            ) from error
        yield from _lines(stream, path, encoding, limit)
