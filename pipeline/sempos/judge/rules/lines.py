"""Faults of a whole line, which is how language models fail. They need no trees and no encoder."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import regex

from sempos.common.constants import LANGUAGES
from sempos.common.plain_text import shared_start
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import WORD, WORD_OR_NUMBER, forms_of, letter_grams
from sempos.data.findings import Kind
from sempos.judge.checks.markup import REASONING
from sempos.judge.checks.plurals import has_plural_forms
from sempos.judge.details import Detail
from sempos.judge.messages import quoted
from sempos.judge.suspects import Suspect, covering
from sempos.languages import load_language

_SENTENCE = re.compile(r"""(?:[^.!?:。！？]|[.!?:](?![\s"')*\]]|$))+[.!?:。！？]*["')*\]]*""")
_CLOSED = re.compile(r"""[.!?。！？][\W_]*$""")
_HAN = regex.compile(r"\p{Han}")
_SYLLABLE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]")
_STUTTER = re.compile(r"(\S.{0,19}?)\1{5,}")
_SAID_TWICE = 5
"""This many words, said twice in a row, are a repetition; fewer must be said three times."""
_LONGEST_STRETCH = 150
_HEADING = 36
"""Up to this many letters, a right translation may well be half as long."""
_NEARLY_WHOLE, _SHOWN_IN_LENGTH = 0.85, 0.6
_DOTS = ("...", "…")
_DOUBLED_WORD = re.compile(r"\b(\w+)\W+\1\b", re.IGNORECASE)


def size_of(line: Line) -> int:
    """In letters of an alphabet; a Chinese character counts as four, and a syllable as two."""
    if line.plain.isascii():
        return len(line.plain)
    return len(line.plain) + 3 * len(_HAN.findall(line.plain)) + len(_SYLLABLE.findall(line.plain))


@cache
def _chatter_pattern() -> re.Pattern[str]:
    """An assistant may talk in any of our languages, whichever it translates into."""
    patterns = [load_language(code).meanings.chatter for code in LANGUAGES]
    return re.compile("|".join(patterns), re.VERBOSE)


def _ends(text: str) -> str:
    return text if len(text) < 600 else f"{text[:250]} {text[-350:]}"


def chatter(comparison: Comparison) -> Iterator[Suspect]:
    line, reference = comparison.hypothesis, comparison.reference
    pattern = _chatter_pattern()
    if not pattern.search(_ends(line.plain.lower())):
        return
    topics = "|".join(load_language(code).meanings.about_translating for code in LANGUAGES)
    texts = [anchor.plain.lower() for anchor in comparison.anchors]
    if any(pattern.search(text) or re.search(topics, text) for text in texts):
        return
    known, spans = reference.prepared(forms_of) if reference else set(), []
    for sentence in _SENTENCE.finditer(line.plain):
        words = WORD.findall(text := sentence[0].strip().lower())
        is_new = sum(word in known for word in words if len(word) > 3) <= 0.25 * len(words)
        if pattern.search(text) and is_new:
            spans.append((sentence.end() - len(sentence[0].lstrip()), sentence.end()))
    if reasoning := REASONING.search(line.plain):
        spans = [reasoning.span()]
    if spans:
        span = line.given_span(
            spans[0] if spans[0][0] < len(line.plain) / 2 < spans[-1][0] else covering(*spans)
        )
        size, surplus = span[1] - span[0], len(line.plain) - size_of(comparison.anchor)
        # Talk that takes the translation's place may be a translation of such talk.
        is_added = surplus > _SHOWN_IN_LENGTH * size and size < len(line.plain)
        yield Suspect(
            kind=Kind.CHATTER,
            detail=Detail.PLAIN if is_added else Detail.INSTEAD,
            message=f"{quoted(line, span)} is talk about the task, not a translation",
            span=span,
            strength=surplus / size,
            extent=size / len(line.text),
        )


def _has_the_end(line: Line, reference: Line) -> bool:
    """Whether a short line is only terse: it has as much of the reference's end as of its start."""
    grams, cut = letter_grams(line.plain), len(reference.plain) * 3 // 4
    start, end = letter_grams(reference.plain[:cut]), letter_grams(reference.plain[cut:])
    return len(grams & end) / max(1, len(end)) >= max(
        0.25, 0.8 * len(grams & start) / max(1, len(start))
    )


@cache
def _dangling_pattern(codes: tuple[str, ...]) -> re.Pattern[str]:
    """An end that calls for more. After a number, a single letter is a unit."""
    words = (word for code in codes for word in load_language(code).meanings.leading_words)
    return re.compile(rf"(?:[,;(]|\D (?:{'|'.join(words)}))$")


def _dangles(line: Line) -> bool:
    return bool(_dangling_pattern(line.possible_languages).search(line.plain))


def _stops_in_mid_sentence(line: Line, anchors: Sequence[Line]) -> bool:
    if line.plain.endswith(_DOTS):
        return not any(anchor.plain.endswith(_DOTS) for anchor in anchors)
    if _dangles(line):
        return not any(map(_dangles, anchors))
    return not _CLOSED.search(line.plain) and all(
        _CLOSED.search(anchor.plain) for anchor in anchors
    )


def _is_cut(line: Line, reference: Line | None, anchors: Sequence[Line], share: float) -> bool:
    """The plainer the break, the less the length must show."""
    is_heading = size_of(anchors[0]) < _HEADING
    alike = shared_start(line.plain.lower(), reference.plain.lower()) if reference else 0
    if _stops_in_mid_sentence(line, anchors):
        # A reference alone may have added the full stop to a heading, and words with it.
        is_in_doubt = is_heading and anchors == [reference] and alike < 2
        return not is_in_doubt and share < (0.7 if is_heading else _NEARLY_WHOLE)
    if reference and _has_the_end(line, reference):
        return False
    if _CLOSED.search(line.plain):
        sentences = len(_SENTENCE.findall(line.plain))
        return share < 0.6 and all(
            len(_SENTENCE.findall(anchor.plain)) > sentences for anchor in anchors
        )
    if is_heading:
        return alike == len(line.plain) and share < 0.6
    return share < (0.72 if reference else 0.55)


def truncated(comparison: Comparison) -> Iterator[Suspect]:
    line, reference, anchors = comparison.hypothesis, comparison.reference, comparison.anchors
    share = len(line.plain) / min(map(size_of, anchors))
    if share >= _NEARLY_WHOLE or size_of(anchors[0]) < 15 or has_plural_forms(anchors[0]):
        return
    if not _is_cut(line, reference, anchors, share):
        return
    anchor = comparison.anchor
    start = anchor.plain.rfind(" ", 0, int(share * len(anchor.plain))) + 1
    tail = anchor.given_span((start, len(anchor.plain)))
    if _dangles(line) and not any(map(_dangles, anchors)):
        detail = Detail.DANGLING
    else:
        detail = Detail.UNCLOSED if _stops_in_mid_sentence(line, anchors) else Detail.SHORT
    yield Suspect(
        kind=Kind.TRUNCATED,
        detail=detail,
        message=f"the line ends early: it has {share:.0%} of the expected length",
        anchor_span=tail,
        strength=1 - share,
        extent=1 - share,
    )


def _repeated(line: Line) -> tuple[int, int] | None:
    """The first stretch that only says again what stands right before it."""
    if (
        (stutter := _STUTTER.search(line.prose))
        and WORD.search(stutter[1])
        and len(stutter[0]) > 20
    ):
        return stutter.start() + len(stutter[1]), stutter.end()
    tokens = list(WORD_OR_NUMBER.finditer(line.prose))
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


def repetition(comparison: Comparison) -> Iterator[Suspect]:
    line, anchors = comparison.hypothesis, comparison.anchors
    if len(line.plain) < 0.9 * min(map(size_of, anchors)) or has_plural_forms(line):
        return
    if not (repeated := line.prepared(_repeated)):
        return
    as_long = [anchor for anchor in anchors if len(line.plain) < 2 * size_of(anchor)]
    if any(anchor.prepared(_repeated) or _DOUBLED_WORD.match(anchor.plain) for anchor in as_long):
        return
    span = line.given_span(repeated)
    size, surplus = span[1] - span[0], len(line.plain) - max(map(size_of, anchors))
    yield Suspect(
        kind=Kind.REPETITION,
        detail=Detail.PLAIN if surplus > size / 2 else Detail.INSTEAD,
        message=f"{quoted(line, span)} is said again",
        span=span,
        strength=surplus / size,
        extent=size / len(line.text),
    )
