"""Suspects that only the encoder sees: the words that it doubts most."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from sempos.common.arrays import Array, probability
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.values import values_of
from sempos.comparison.vocabulary import LineWord, Vocabulary
from sempos.data.offsets import Span
from sempos.judge.doubts import Doubts
from sempos.judge.encoder.readings import Readings
from sempos.judge.messages import anchor_name, difference, quoted
from sempos.judge.suspects import CONFIRMED, Suspect, covering, overlaps, whole

UNRELATED = "misaligned"
"""The rule of a line that has little to do with its anchor."""
_LEAST_FATAL, _LEAST_ERROR = 0.06, 0.14
_FLANK, _MOST_WORDS, _WORDS_FOR_A_PEAK = 0.65, 5, 8
_COUNTERPART = 50
"""In characters: linked words further apart are no phrase."""
_RELATED, _WORDS_TO_TELL = 0.5, 4
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")


def _heights(side: Doubts, cleared: Sequence[tuple[str, Span | None]]) -> Array:
    """1 or more for a word worth a look. A rule may know better than the encoder."""
    error, fatal = probability(side.error) / _LEAST_ERROR, probability(side.fatal) / _LEAST_FATAL
    for rule, span in cleared:
        fatal[side.words.within(span)] = 0
        error[side.words.within(span)] *= rule != CONFIRMED
    return np.asarray(np.maximum(error, fatal) * [text[0].isalnum() for text in side.words.texts])


def _peaks(side: Doubts, cleared: Sequence[tuple[str, Span | None]]) -> Iterator[Span]:
    """The highest first, each with the neighbours that are nearly as high."""
    by_word = _heights(side, cleared)
    heights, left = [*by_word.tolist(), 0.0], 2 + len(by_word) // _WORDS_FOR_A_PEAK
    for top in np.argsort(-by_word, kind="stable").tolist():
        if heights[top] < 1 or not left:
            continue
        start, end, least = top, top + 1, _FLANK * heights[top]
        while end - start < _MOST_WORDS and max(heights[start - 1], heights[end]) >= least:
            start, end = (start - 1, end) if heights[start - 1] > heights[end] else (start, end + 1)
        yield side.words.spans[start][0], side.words.spans[end - 1][1]
        for i in range(start - 1, end + 1):
            heights[i] = 0.0
        left -= 1


def counterpart(comparison: Comparison, span: Span, least: float = 0.0) -> Span | None:
    """The anchor's words that those of a span are linked to."""
    nodes = (word.node for word in comparison.translation.prepared(Vocabulary).within(span))
    links = (comparison.partners[node] for node in nodes if node in comparison.partners)
    spans = [s for j, alike in links if alike >= least and (s := comparison.anchor.node_span(j))]
    if not spans:
        return None
    start, end = covering(*spans)
    return (start, end) if end - start <= _COUNTERPART else None


def _kind_of(line: Line, line_word: LineWord) -> str | None:
    meanings, word = line.language.meanings, line_word.word
    for value in line.prepared(values_of):
        if overlaps(value.span, line_word.span):
            return (
                "date"
                if value.is_date
                else "unit"
                if value.unit and word.upos != "NUM"
                else "number"
            )
    if line_word.lemma in meanings.modal_words:
        return "modality"
    if line_word.form in meanings.pronouns and word.upos != "AUX":
        return "pronoun"
    if line_word.lemma in meanings.quantifying_words:
        return "quantifier"
    return "name" if word.upos == "PROPN" else None


def _changed(comparison: Comparison, span: Span, wanted: Span) -> Suspect:
    """It gets a closer name only if both sides have a word of that kind, and differ in it."""
    line, anchor = comparison.translation, comparison.anchor
    said, meant = line.prepared(Vocabulary).within(span), anchor.prepared(Vocabulary).within(wanted)
    lemmas = {lemma for word in meant for lemma in comparison.equivalents(word.lemma)}
    new = [word for word in said if word.lemma not in lemmas]
    if (
        comparison.reference
        and said
        and not any(w.word.upos in _CONTENT for w in new)
        and new != said
    ):
        return _slip(
            comparison, span, wanted, "grammar:encoder", "may be in the wrong form or place"
        )
    kinds = {_kind_of(line, word) for word in new} & {_kind_of(anchor, word) for word in meant}
    if kind := min(filter(None, kinds), default=None):
        return difference(f"{kind}:encoder", comparison, span, wanted)
    return _slip(comparison, span, wanted, "wrong-word:encoder", "may be the wrong choice")


def _slip(
    comparison: Comparison, span: Span, wanted: Span | None, rule: str, remark: str
) -> Suspect:
    said = quoted(comparison.translation, span)
    meant = wanted and quoted(comparison.anchor, wanted)
    beside = f": {anchor_name(comparison)} has {meant}" if meant and meant != said else ""
    return Suspect(rule, span, wanted, f"{said} {remark}{beside}")


def _unrelated(comparison: Comparison, readings: Readings) -> Iterator[Suspect]:
    likeness = min(float(side.likeness.mean()) for side in (readings.said, readings.wanted))
    line = comparison.translation
    if likeness < _RELATED and len(line.prose.split()) >= _WORDS_TO_TELL:
        message = f"the line has little to do with {anchor_name(comparison)}"
        yield Suspect(UNRELATED, whole(line), None, message, strength=-likeness, extent=1.0)


def encoder_suspects(
    comparison: Comparison, readings: Readings, doubts: Sequence[Doubts], cleared: Sequence[Suspect]
) -> Iterator[Suspect]:
    said, wanted = doubts
    lost = list(_peaks(wanted, [(s.rule, s.anchor_span) for s in cleared]))
    for span in _peaks(said, [(s.rule, s.span) for s in cleared]):
        passage = comparison.passage_at(span)
        if comparison.anchor.has_trees:
            other = counterpart(comparison, span)
        else:
            other = said.words.nearest_in(span, wanted.words)
        lost = [peak for peak in lost if not overlaps(peak, other)]
        surplus = len(passage.said.words) - len(passage.wanted.words)
        if other:
            yield _changed(comparison, span, other)
        elif passage.wanted.words and surplus >= max(
            2, len(said.words.texts[said.words.within(span)])
        ):
            yield difference("addition:encoder", comparison, span, None)
        else:
            yield _slip(comparison, span, None, "wrong-word:alone", "may be the wrong choice")
    kept = {j for _, j, alike in comparison.links if alike == 1}
    for span in lost:
        words = comparison.anchor.prepared(Vocabulary).within(span)
        if not words or any(word.node not in kept for word in words):
            yield difference("omission:encoder", comparison, None, span)
    yield from _unrelated(comparison, readings)
