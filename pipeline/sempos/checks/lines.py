"""Faults of a whole line, which is how language models fail. They need no trees and no encoder."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

import regex

from sempos.checks.language import wrong_language
from sempos.checks.suspects import Suspect, covering, quoted, whole
from sempos.checks.vocabulary import WORD, forms_of
from sempos.comparison.line import Line
from sempos.constants import LANGUAGES
from sempos.languages import load_language
from sempos.plain_text import shared_start

_SENTENCE = re.compile(r"""(?:[^.!?:。！？]|[.!?:](?![\s"')*\]]|$))+[.!?:。！？]*["')*\]]*""")
_CLOSED = re.compile(r"""[.!?。！？][\W_]*$""")
_HAN = regex.compile(r"\p{Han}")
_SYLLABLE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")
_STUTTER = re.compile(r"(\S.{0,19}?)\1{5,}")
_TOKEN = re.compile(r"\w+")
_SAID_TWICE = 5
"""This many words, said twice in a row, are a repetition; fewer must be said three times."""
_LONGEST_STRETCH = 150
_HEADING = 36
"""Up to this many letters, a right translation may well be half as long."""
_NEARLY_WHOLE = 0.85
_DOTS = ("...", "…")
_DOUBLED_WORD = re.compile(r"\b(\w+)\W+\1\b", re.IGNORECASE)


def _size(line: Line) -> int:
    """In letters of an alphabet; a Chinese character counts as four, and a syllable as two."""
    return len(line.plain) + 3 * len(_HAN.findall(line.plain)) + len(_SYLLABLE.findall(line.plain))


@cache
def _chatter_pattern() -> re.Pattern[str]:
    """An assistant may talk in any of our languages, whichever it translates into."""
    patterns = [load_language(code).meanings.chatter for code in LANGUAGES]
    return re.compile("|".join(patterns), re.VERBOSE)


def _ends(text: str) -> str:
    return text if len(text) < 600 else f"{text[:250]} {text[-350:]}"


def chatter(line: Line, reference: Line | None, source: Line | None) -> Iterator[Suspect]:
    pattern, standard = _chatter_pattern(), reference or source
    if not standard or not pattern.search(_ends(line.plain.lower())):
        return
    if any(own and pattern.search(own.plain.lower()) for own in (reference, source)):
        return
    known, spans = reference.prepared(forms_of) if reference else set(), []
    for sentence in _SENTENCE.finditer(line.plain):
        words = WORD.findall(text := sentence[0].strip().lower())
        is_new = sum(word in known for word in words if len(word) > 3) <= 0.25 * len(words)
        if pattern.search(text) and is_new:
            spans.append((sentence.end() - len(sentence[0].lstrip()), sentence.end()))
    if spans:
        span = line.given_span(
            spans[0] if spans[0][0] < len(line.plain) / 2 < spans[-1][0] else covering(*spans)
        )
        yield Suspect(
            "chatter",
            span,
            None,
            f"{quoted(line, span)} is talk about the task, not a translation",
            True,
        )


def _has_the_end(line: Line, reference: Line) -> bool:
    """Whether a short line is only terse: it has as much of the reference's end as of its start."""
    grams, cut = _grams(line.plain), len(reference.plain) * 3 // 4
    start, end = _grams(reference.plain[:cut]), _grams(reference.plain[cut:])
    return len(grams & end) / max(1, len(end)) >= max(
        0.25, 0.8 * len(grams & start) / max(1, len(start))
    )


@cache
def _dangling_pattern() -> re.Pattern[str]:
    """An end that calls for more. After a number, a single letter is a unit."""
    words = "|".join(
        word for code in LANGUAGES for word in load_language(code).meanings.leading_words
    )
    return re.compile(rf"(?:[,;(]|\D (?:{words}))$")


def _stops_in_mid_sentence(line: Line, standards: Sequence[Line]) -> bool:
    if line.plain.endswith(_DOTS):
        return not any(own.plain.endswith(_DOTS) for own in standards)
    if _dangling_pattern().search(line.plain):
        return not any(_dangling_pattern().search(own.plain) for own in standards)
    return not _CLOSED.search(line.plain) and all(_CLOSED.search(own.plain) for own in standards)


def _is_cut(line: Line, reference: Line | None, standards: Sequence[Line], share: float) -> bool:
    """The plainer the break, the less the length must show."""
    is_heading = _size(standards[0]) < _HEADING
    alike = shared_start(line.plain.lower(), reference.plain.lower()) if reference else 0
    if _stops_in_mid_sentence(line, standards):
        # A reference alone may have added the full stop to a heading, and words with it.
        is_in_doubt = is_heading and standards == [reference] and alike < 2
        return not is_in_doubt and share < (0.7 if is_heading else _NEARLY_WHOLE)
    if reference and _has_the_end(line, reference):
        return False
    if _CLOSED.search(line.plain):
        sentences = len(_SENTENCE.findall(line.plain))
        return share < 0.6 and all(
            len(_SENTENCE.findall(own.plain)) > sentences for own in standards
        )
    if is_heading:
        return alike == len(line.plain) and share < 0.6
    return share < (0.72 if reference else 0.55)


def truncated(line: Line, reference: Line | None, source: Line | None) -> Iterator[Suspect]:
    standards = [own for own in (reference, source) if own]
    share = len(line.plain) / min(map(_size, standards))
    if share >= _NEARLY_WHOLE or _size(standards[0]) < 15:
        return
    if not _is_cut(line, reference, standards, share):
        return
    tail = None
    if reference:
        start = reference.plain.rfind(" ", 0, len(line.plain)) + 1
        tail = reference.given_span((start, len(reference.plain)))
    message = f"the line is cut off: it has {share:.0%} of the expected length"
    yield Suspect("truncated", None, tail, message, True)


def _repeated(line: Line) -> tuple[int, int] | None:
    """The first stretch that only says again what stands right before it."""
    if (
        (stutter := _STUTTER.search(line.plain))
        and WORD.search(stutter[1])
        and len(stutter[0]) > 20
    ):
        return stutter.start() + len(stutter[1]), stutter.end()
    tokens = list(_TOKEN.finditer(line.plain))
    words = [token[0].lower() for token in tokens]
    seen: dict[tuple[str, str], int] = {}
    for i, pair in enumerate(pairwise(words)):
        period, seen[pair] = i - seen.get(pair, i), i
        end = i
        while (
            0 < period <= _LONGEST_STRETCH
            and end < len(words)
            and words[end] == words[end - period]
        ):
            end += 1
        is_whole_line = i == period and end == len(words) == 2 * period
        if end - i >= max(period, 3) and (period >= _SAID_TWICE or end - i >= 2 * period):
            return tokens[i].start(), tokens[end - 1].end()
        if is_whole_line:
            return tokens[i].start(), tokens[-1].end()
    return None


def repetition(line: Line, reference: Line | None, source: Line | None) -> Iterator[Suspect]:
    standards = [own for own in (reference, source) if own]
    if len(line.plain) < 0.9 * min(map(_size, standards)) or not (
        found := line.prepared(_repeated)
    ):
        return
    as_long = [own for own in standards if len(line.plain) < 2 * _size(own)]
    if not any(own.prepared(_repeated) or _DOUBLED_WORD.match(own.plain) for own in as_long):
        span = line.given_span(found)
        yield Suspect("repetition", span, None, f"{quoted(line, span)} is said again", True)


@lru_cache(maxsize=8)
def _grams(text: str) -> set[str]:
    """A reference is asked for by each of its neighbours in turn."""
    letters = f" {' '.join(_TOKEN.findall(text.lower()))} "
    return {letters[i : i + 4] for i in range(len(letters) - 3)}


def _likeness(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / max(1, len(first) + len(second))


def misaligned(
    line: Line, reference: Line, neighbours: Sequence[tuple[int, str]]
) -> Iterator[Suspect]:
    """`neighbours` are references, by how many lines later they stand."""
    forms, wanted = line.prepared(forms_of), reference.prepared(forms_of)
    if not neighbours or 2 * len(forms & wanted) > 0.5 * (len(forms) + len(wanted)):
        return
    grams = _grams(line.plain)
    own = _likeness(grams, _grams(reference.plain))
    best, offset = max((_likeness(grams, _grams(text)), offset) for offset, text in neighbours)
    if best > max(1.5 * own, own + 0.12, 0.2):
        yield misalignment(line, offset)


def misalignment(line: Line, offset: int) -> Suspect:
    lines = f"{abs(offset)} line{'s' * (abs(offset) > 1)} {'later' if offset > 0 else 'earlier'}"
    return Suspect(
        "misaligned", whole(line), None, f"the line translates what stands {lines}", True
    )


def is_plainly_whole(text: str, reference: str) -> bool:
    """A quick look at raw lines: as long as the reference, and with many of its words."""
    words, wanted = set(text.lower().split()), reference.lower().split()
    is_as_long = 0.85 * len(reference) < len(text) < 1.15 * len(reference)
    has_more_colons = text.count(":") > reference.count(":")
    return (
        is_as_long and not has_more_colons and 4 * len(words.intersection(wanted)) > len(wanted) > 3
    )


def line_suspects(
    line: Line,
    reference: Line | None,
    source: Line | None,
    neighbours: Sequence[tuple[int, str]],
    by_language: bool = True,
) -> list[Suspect]:
    """`reference` and `source` are None where blank. Only the first kind that fits is named."""
    if not (reference or source) or (reference and line.plain == reference.plain):
        return []
    has_words = [bool(_TOKEN.search(own.plain)) for own in (reference, source) if own]
    if not line.plain or (all(has_words) and not _TOKEN.search(line.plain)):
        message = "the line has no words" if line.plain else "the line is empty"
        return [Suspect("empty", None, whole(reference) if reference else None, message, True)]
    by_kind = (
        misaligned(line, reference, neighbours) if reference else (),
        chatter(line, reference, source),
        wrong_language(line, reference, source) if by_language else (),
        repetition(line, reference, source),
        truncated(line, reference, source),
    )
    return next(filter(None, map(list, by_kind)), [])
