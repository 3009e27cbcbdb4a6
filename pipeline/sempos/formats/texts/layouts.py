"""Refuses a file that would be read line by line, but is plainly something else."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from sempos.errors import SemposError
from sempos.formats.lines import display_name, extension
from sempos.formats.texts.json_fields import field_names
from sempos.formats.texts.sides import WHOLE_LINE, listed
from sempos.formats.texts.tables import COLUMN_NAME, CSV_DELIMITERS, column_names

SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 10_000
_LAYOUTS = (
    (
        r"\d+(\t[^\t]+){9}$|# (sent_id =|text =|sempos_|newdoc|newpar)",
        1 / 2,
        "CoNLL-U",
        "Use --input conllu.",
    ),
    (r'\{".*"tokens":\s?\[', 1 / 2, "annotated JSON Lines", "Use --input jsonl."),
    (r"([^ |]+\|[\w.-]+( |$)){2,}$", 1 / 2, "Moses' factored format", "Use --input factored."),
    (
        r"[STHDP]-\d+\t",
        1 / 3,
        "fairseq's log",
        "Extract the translations: grep ^D- FILE | sort -V | cut -f3- (or ^H-, if it has no D-).",
    ),
    (
        r"(\d\d:)?\d\d:\d\d[,.]\d{3} --> ",
        1 / 8,
        "subtitles",
        "Give the file the extension .srt or .vtt.",
    ),
    (r'msg(id|str) "', 1 / 12, "a gettext catalogue", "Give it the extension .po."),
    (r"Dialogue: \d+,\d:\d\d:", 1 / 8, "subtitles", "Extract their text, one cue a line."),
    (r"(?i)\s*<seg[ >]", 1 / 8, "SGML or XML", "Give it the extension .sgm, .xml or .tmx."),
    (r"\s*<(trans-unit|segment)[ >]", 1 / 12, "XLIFF", "Give it the extension .xlf."),
)
"""What a share of the lines starts with, what that means, and the remedy."""


_UNREAD = frozenset(
    ".toml .ini .php .js .rc .plist .xcstrings .lang .tbx .dita .svg .rtf .ttml .ass .ssa".split()
)
_DECLARATION = re.compile(r"\s*<(\?xml|!DOCTYPE|html[ >]|TS[ >]|resources[ >])", re.IGNORECASE)
_KINDS = {
    **{".csv": "CSV", ".tsv": "TSV", ".tab": "TSV"},
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "JSON"),
}
_TRANSLATION_FIELD = re.compile(r"hyp|transl|output|target|^mt$", re.IGNORECASE)


def has_cr_line_ends(lines: Iterable[str]) -> bool:
    sample = list(islice(lines, 2))
    return len(sample) == 1 and "\r" in sample[0].strip()


def _fields(sample: list[str], name: str) -> tuple[str, list[str]] | None:
    """The kind of table that the lines are, and its fields."""
    with suppress(ValueError, RecursionError):
        if isinstance(record := json.loads(sample[0]), dict) and record:
            return "JSON Lines", field_names(record)
    kind = _KINDS.get(extension(name))
    tabs, lines = Counter(line.strip(" \t").count("\t") for line in sample).most_common(1)[0]
    if kind == "JSON":
        return kind, list(dict.fromkeys(re.findall(r'"(\w+)":', " ".join(sample)))) or ["1"]
    if kind in ("CSV", "TSV") or (tabs and lines > max(1, 0.8 * len(sample))):
        with suppress(SemposError):
            names = column_names("\n".join(sample), CSV_DELIMITERS if kind == "CSV" else "\t", name)
            is_header = all(map(COLUMN_NAME.fullmatch, names))
            numbers = [str(number + 1) for number in range(len(names))]
            if len(names) > 1 or kind:
                return kind or "TSV", list(filter(None, names)) if is_header else numbers
    return None


def wrong_layout(sample: list[str], name: str) -> str | None:
    if not (written := [line for line in sample if line.strip()]):
        return None
    starts = [line[:_SAMPLE_CHARACTERS] for line in written]
    for pattern, share, kind, remedy in _LAYOUTS:
        if sum(bool(re.match(pattern, line)) for line in starts) > share * len(written):
            return f"this looks like {kind}, not like plain text. {remedy}"
    if _DECLARATION.match(written[0]) or extension(name) in _UNREAD:
        return (
            "this is a structured file of a format that is not known by its extension. Give it "
            "its usual one, or convert it to PO or XLIFF."
        )
    if table := _fields(written, name):
        kind, fields = table
        likeliest = next(filter(_TRANSLATION_FIELD.search, fields), "".join(fields[-1:]))
        return (
            f"this looks like {kind}, not like plain text. To read one field, add it to the "
            f"file's name, as in {name}{listed([likeliest])}. Its fields are: {listed(fields)}."
        )
    if has_cr_line_ends(sample) and sample[0].strip().count("\r") > 1:
        return (
            "its lines seem to end in CR alone, which makes it one line. Save it with LF or CRLF."
        )
    return None


_MISDECODED = re.compile("Ã[¡©\xad½]|Ă[ˇ©\xad˝]|[ĹÅ][ˇ¡™ľ¾]|Ä[›Ť]")


def require_plain(lines: Iterable[str], name: str) -> Iterator[str]:
    lines = iter(lines)
    sample = list(islice(lines, SAMPLE_LINES))
    if problem := wrong_layout(sample, name):
        raise SemposError(
            f"{display_name(name)}: {problem} "
            f"If it is plain text after all, give {name}#{WHOLE_LINE}"
        )
    return chain(sample, lines)


def is_misdecoded(sample: Sequence[str]) -> bool:
    text = " ".join(line[:_SAMPLE_CHARACTERS] for line in sample[:SAMPLE_LINES])
    return len(_MISDECODED.findall(text)) > max(2, len(text) / 200)


def require_right_encoding(lines: Sequence[str], name: str) -> None:
    if is_misdecoded(lines):
        raise SemposError(
            f"{display_name(name)} looks like UTF-8 read in another encoding. "
            "Give each file its own: --encoding FILE=NAME."
        )
