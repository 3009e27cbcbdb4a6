"""Raw text: warnings about lines that are probably not what the user meant to give."""

from __future__ import annotations

import json
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from sempos.common.constants import LANGUAGES
from sempos.common.plain_text import repair
from sempos.errors import SemposError, SemposWarning
from sempos.formats.lines import display_name, extension
from sempos.formats.texts.json_fields import field_names
from sempos.formats.texts.sides import listed
from sempos.formats.texts.tables import COLUMN_NAME, CSV_DELIMITERS, column_names
from sempos.languages import load_language
from sempos.languages.detection import is_plainly_in, likelier_language

_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 1000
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
        "Extract their text, one cue a line, without the numbers and the times.",
    ),
    (r"(?i)\s*<seg[ >]", 1 / 8, "SGML or XML", "Give it the extension .sgm, .xml or .tmx."),
    (r"\s*<(trans-unit|segment)[ >]", 1 / 12, "XLIFF", "Give it the extension .xlf."),
)
"""What a share of the lines starts with, what that means, and the remedy."""
_LEFTOVERS = (
    (r"\w@@( |$)", "pieces of BPE (@@). Join them: sed -E 's/@@( |$)//g'"),
    (r"(^| )▁\w", "pieces of SentencePiece (▁). Decode them with its model"),
    (
        r"<pad>|</s>|<s>|<\|\w+\|>|<eos>",
        "special tokens, such as <pad> or </s>. Decode without them",
    ),
    (r"\x1b\[[\d;]*m", "ANSI colour codes. Write the output without colours"),
)
_MISDECODED = re.compile("Ã[¡©\xad½]|Ă[ˇ©\xad˝]|[ĹÅ][ˇ¡™ľ¾]|Ä[›Ť]")
_TRANSLATION_FIELD = re.compile(r"hyp|transl|output|target|^mt$", re.IGNORECASE)
_TOKENISED_LINES = 50
_WORDS_TO_SHOW_ACCENTS = 12


def has_cr_line_ends(lines: Iterable[str]) -> bool:
    sample = list(islice(lines, 2))
    return len(sample) == 1 and "\r" in sample[0].strip()


def _fields(sample: list[str], name: str) -> tuple[str, list[str]] | None:
    """The kind of table that the lines are, and its fields."""
    with suppress(ValueError, RecursionError):
        if isinstance(record := json.loads(sample[0]), dict) and record:
            return "JSON Lines", field_names(record)
    kind = {".csv": "CSV", ".tsv": "TSV", ".json": "JSON", ".jsonl": "JSON Lines"}.get(
        extension(name)
    )
    tabs, lines = Counter(line.strip(" \t").count("\t") for line in sample).most_common(1)[0]
    if kind == "JSON":
        return kind, list(dict.fromkeys(re.findall(r'"(\w+)":', " ".join(sample)))) or ["1"]
    if kind in ("CSV", "TSV") or (tabs and lines > 0.8 * len(sample)):
        with suppress(SemposError):
            names = column_names("\n".join(sample), CSV_DELIMITERS if kind == "CSV" else "\t", name)
            is_header = all(map(COLUMN_NAME.fullmatch, names))
            numbers = [str(number + 1) for number in range(len(names))]
            if len(names) > 1 or (kind and is_header):
                return kind or "TSV", list(filter(None, names)) if is_header else numbers
    return None


def _wrong_layout(sample: list[str], name: str) -> str | None:
    if not (written := [line for line in sample if line.strip()]):
        return None
    starts = [line[: 10 * _SAMPLE_CHARACTERS] for line in written]
    for pattern, share, kind, remedy in _LAYOUTS:
        if sum(bool(re.match(pattern, line)) for line in starts) > share * len(written):
            return f"this looks like {kind}, but is read as text. {remedy}"
    if table := _fields(written, name):
        kind, fields = table
        likeliest = next(filter(_TRANSLATION_FIELD.search, fields), "".join(fields[-1:]))
        return (
            f"this looks like {kind}, but is read as text. To read one field, add it to the "
            f"file's name, as in {name}{listed([likeliest])}. Its fields are: {listed(fields)}."
        )
    if has_cr_line_ends(sample) and sample[0].strip().count("\r") > 1:
        return (
            "its lines seem to end in CR alone, so it is read as one line. Save it with LF or CRLF."
        )
    return None


def _wrong_language(text: str, code: str) -> str | None:
    """Only another language of ours is worth a word: a few words can look like many others."""
    language = load_language(code)
    others = [load_language(other) for other in LANGUAGES if other != code]
    if len(text.split()) < 3 or not any(is_plainly_in(text, other) for other in others):
        return None
    if (likeliest := likelier_language(text, code)) not in LANGUAGES:
        return None
    name = load_language(likeliest).name
    return f"this looks like {name}, not {language.name}. Did you mean -l {likeliest}?"


def _lacks_accents(text: str, code: str) -> str | None:
    language, words = load_language(code), re.findall(r"\w+", text.lower())
    if (
        not (language.has_accents and is_plainly_in(text, language))
        or len(words) < _WORDS_TO_SHOW_ACCENTS
    ):
        return None
    if sum(not word.isascii() for word in words) > len(words) / 50:
        return None
    return f"this looks like {language.name} without diacritics, which is analysed badly. Add them."


def _wrong_text(sample: list[str], language: str | None, is_tokenised: bool) -> str | None:
    lines = [line[:_SAMPLE_CHARACTERS] for line in sample]
    text = " ".join(lines)
    if len(_MISDECODED.findall(text)) > max(2, len(text) / 200):
        return (
            "this looks like UTF-8 read in another encoding. "
            "Give each file its own: --encoding FILE=NAME."
        )
    for pattern, cause in _LEFTOVERS:
        if sum(bool(re.search(pattern, line)) for line in lines) > len(lines) / 20:
            return f"the text has {cause}."
    if (
        not is_tokenised
        and sum(line.rstrip().endswith(" .") for line in sample) >= _TOKENISED_LINES
    ):
        return "many lines end in ' .', so the text seems tokenised. Detokenise it first."
    return language and (_wrong_language(text, language) or _lacks_accents(text, language))


def _watched(
    lines: Iterable[str], name: str, look: Callable[[list[str]], str | None]
) -> Iterator[str]:
    lines = iter(lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    if suspicion := look(sample):
        warnings.warn(f"{display_name(name)}: {suspicion}", SemposWarning, stacklevel=3)
    return chain(sample, lines)


def watch_layout(lines: Iterable[str], name: str) -> Iterator[str]:
    """Passes lines through, and warns if they are those of a table, a log or the like."""
    return _watched(lines, name, lambda sample: _wrong_layout(sample, name))


class TextInspector:
    """Passes lines through unchanged. One inspector reports repairs once, however many files."""

    def __init__(self, language: str | None, is_tokenised: bool = False) -> None:
        """With no `language`, nothing will be analysed, and so nothing repaired."""
        self._language, self._is_tokenised = language, is_tokenised
        self._reports_repairs = language is not None

    def __call__(self, lines: Iterable[str], name: str) -> Iterator[str]:
        def look(sample: list[str]) -> str | None:
            layout = _wrong_layout(sample, name)
            return layout or _wrong_text(sample, self._language, self._is_tokenised)

        for number, line in enumerate(_watched(lines, name, look), 1):
            if self._reports_repairs and repair(line) != line:
                self._reports_repairs = False
                warnings.warn(
                    f"{display_name(name)}, line {number}: HTML escapes or misdecoded Windows "
                    "characters are repaired for analysis, here and wherever else they occur.",
                    SemposWarning,
                    stacklevel=2,
                )
            yield line
