"""The translated files in a product's folders, each with the file of its source."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator, Sequence

from sempos.errors import SemposError
from sempos.formats.lines import extension
from sempos.formats.texts.registry import text_format_of

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx", "node_modules")
_BILINGUAL = ("gettext", "XLIFF", "TMX", "Qt")


def files_below(folder: str) -> Iterator[str]:
    """Names are sorted by their code points, which is the same on every machine."""
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise SemposError(f"cannot read {folder}: {error.strerror}. Check the path.") from error
    for name in names:
        if not name.startswith((".", "~$")) and name.lower() not in _CLUTTER:
            path = os.path.join(folder, name)
            if not os.path.isdir(path):
                yield path
            elif not os.path.islink(path):
                yield from files_below(path)


def _code(language: str) -> re.Pattern[str]:
    """With its region, and the mark that joins it to a name."""
    region = r"(?:[-_+]r?[A-Z]{2}|-c[sz])?"
    return re.compile(rf"(-b\+|[-_.]?)(?<![^\W_]){language}{region}(?![^\W_])")


def is_bilingual(path: str) -> bool:
    """A `.ts` file may be TypeScript, and a template has no translations."""
    if extension(path) == ".ts" and os.path.isfile(path):
        with open(path, "rb") as file:
            return b"<TS" in file.read(1000)
    return text_format_of(path).name in _BILINGUAL and extension(path) != ".pot"


def names_language(path: str, language: str) -> bool:
    return bool(_code(language).search(os.path.splitext(path)[0]))


def in_language(paths: Sequence[str], folder: str, language: str) -> list[str]:
    """Those that name it below the folder or, if none does, all where the folder itself does."""
    named = [path for path in paths if names_language(os.path.relpath(path, folder), language)]
    own_name = os.path.basename(os.path.abspath(folder))
    return named or (list(paths) if _code(language).search(own_name) else [])


def has_one_language(path: str) -> bool:
    return bool(text_format_of(path).read_whole) or extension(path) == ".txt"


def source_file(path: str, source_language: str, language: str) -> str | None:
    """Its path has the source's code in place of the translation's, or else no code."""
    stem, suffix = os.path.splitext(path)
    pattern, escaped = _code(language), glob.escape(stem)
    # A region's own file may hold only what differs there.
    codes = source_language, f"{source_language}[-_]US", "Base", None, f"{source_language}[-_]*"
    spans = [found.span() for found in pattern.finditer(escaped)]
    for first, _ in reversed(spans):
        for replacement in (rf"\g<1>{code}" if code else "" for code in codes):
            candidate = escaped[:first] + pattern.sub(replacement, escaped[first:]) + suffix
            if found := sorted(glob.glob(candidate.lstrip("/") if not first else candidate)):
                return os.path.normpath(found[0])
    return None
