"""Suspects that only the encoder sees: the words that it doubts most, named by its own outputs."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from sempos.common.arrays import Array, probability
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.values import values_of
from sempos.comparison.vocabulary import LineWord, Vocabulary, forms_of
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.encoder.network import ERROR_KINDS, FIRST_KIND
from sempos.judge.encoder.readings import Readings, Words
from sempos.judge.error_logits import ErrorLogits
from sempos.judge.messages import anchor_name, difference, quoted
from sempos.judge.rules.proofreading import unknown_words
from sempos.judge.suspects import Proposer, Suspect, covering, overlaps, whole

_LEAST_FATAL, _LEAST_ERROR = 0.07, 0.25
_FLANK, _MOST_WORDS, _WORDS_FOR_A_PEAK = 0.8, 4, 10
_COUNTERPART = 50
"""In characters: linked words further apart are no phrase."""
_RELATED, _WORDS_TO_TELL = 0.5, 4
_LIKELY_KIND = 0.5
_FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "SCONJ", "PUNCT", "SYM", "PART")
_EMPTY_WORDS = ("se", "si", "být", "mít", "a", "an", "the", "be", "have")
_REMARKS = {
    Kind.WRONG_WORD: "may be the wrong choice",
    Kind.GRAMMAR: "may be in the wrong form or place",
    Kind.SPELLING: "may be misspelt",
    Kind.UNTRANSLATED: "is left as in the source",
    Kind.NAME: "may be the wrong name",
    Kind.TENSE: "may be in the wrong tense or mood",
    Kind.ROLES: "may have the wrong role",
}


def _is_telling(word: LineWord) -> bool:
    """Whether quoting it alone would tell a reader anything."""
    is_light = word.lemma in _EMPTY_WORDS or len(word.form) < 2
    return word.word.upos not in _FUNCTION_WORDS and not is_light


def _telling_words(words: Words) -> Array:
    if not words.line.has_trees:
        return np.array([len(text) > 2 or text >= "\u2e80" for text in words.texts])
    is_telling = np.zeros(len(words), bool)
    for word in filter(_is_telling, words.line.prepared(Vocabulary).words):
        is_telling[words.within(word.span)] = True
    return is_telling


def _peaks(logits: ErrorLogits) -> Iterator[Span]:
    """The most doubted words first, each with the neighbours that are doubted nearly as much."""
    words = logits.words
    error, fatal = probability(logits.error), probability(logits.fatal)
    by_word = np.maximum(error / _LEAST_ERROR, fatal / _LEAST_FATAL)
    if not len(tops := np.flatnonzero(by_word >= 1)):
        return
    by_word *= [text[0].isalnum() for text in words.texts]
    heights, left = [*by_word.tolist(), 0.0], 2 + len(words) // _WORDS_FOR_A_PEAK
    tops = tops[_telling_words(words)[tops]]
    for top in tops[np.argsort(-by_word[tops], kind="stable")].tolist():
        if heights[top] < 1 or not left:
            continue
        start, end, least = top, top + 1, _FLANK * heights[top]
        while end - start < _MOST_WORDS and max(heights[start - 1], heights[end]) >= least:
            start, end = (start - 1, end) if heights[start - 1] > heights[end] else (start, end + 1)
        yield words.spans[start][0], words.spans[end - 1][1]
        for i in range(start - 1, end + 1):
            heights[i] = 0.0
        left -= 1


def counterpart(comparison: Comparison, span: Span, least: float = 0.0) -> Span | None:
    """The anchor's words that those of a span are linked to."""
    nodes = (word.node for word in comparison.hypothesis.prepared(Vocabulary).within(span))
    links = (comparison.partners[node] for node in nodes if node in comparison.partners)
    spans = [s for j, alike in links if alike >= least and (s := comparison.anchor.node_span(j))]
    if not spans:
        return None
    start, end = covering(*spans)
    return (start, end) if end - start <= _COUNTERPART else None


def _kind_of_word(line: Line, line_word: LineWord) -> Kind | None:
    meanings, word = line.language.meanings, line_word.word
    for value in line.prepared(values_of):
        if overlaps(value.span, line_word.span):
            if value.is_date:
                return Kind.DATE
            return Kind.UNIT if value.unit and word.upos != "NUM" else Kind.NUMBER
    if line_word.lemma in meanings.modal_words:
        return Kind.MODALITY
    if line_word.form in meanings.pronouns and word.upos != "AUX":
        return Kind.PRONOUN
    if line_word.lemma in meanings.quantifying_words:
        return Kind.QUANTIFIER
    return Kind.NAME if word.upos == "PROPN" else None


def _kind_of_both(comparison: Comparison, span: Span, anchor_span: Span) -> Kind | None:
    """Both sides have a word of that kind, and differ in it."""
    line, anchor = comparison.hypothesis, comparison.anchor
    others = anchor.prepared(Vocabulary).within(anchor_span)
    lemmas = {lemma for word in others for lemma in comparison.equivalents(word.lemma)}
    new = [word for word in line.prepared(Vocabulary).within(span) if word.lemma not in lemmas]
    kinds = {_kind_of_word(line, word) for word in new}
    return min(filter(None, kinds & {_kind_of_word(anchor, w) for w in others}), default=None)


def _could_be(kind: str, comparison: Comparison, span: Span) -> bool:
    """Whether the text bears out what a message of that kind would claim."""
    line, source = comparison.hypothesis, comparison.source
    words = line.prepared(Vocabulary).within(span)
    if kind == Kind.SPELLING:
        return any(word in words for word in line.prepared(unknown_words))
    if kind == Kind.UNTRANSLATED:
        return source is not None and all(word.form in source.prepared(forms_of) for word in words)
    if kind == Kind.NAME:
        return any(word.word.form[0].isupper() for word in words)
    if kind == Kind.TENSE:
        return any(word.word.upos in ("VERB", "AUX") for word in words)
    return kind in (Kind.GRAMMAR, Kind.ROLES, Kind.ADDITION)


def _of_peak(comparison: Comparison, readings: Readings, span: Span) -> Suspect:
    line, anchor, reading = comparison.hypothesis, comparison.anchor, readings.hypothesis
    if anchor.has_trees:
        anchor_span = counterpart(comparison, span)
    else:
        anchor_span = reading.words.nearest_in(span, readings.anchor.words)
    if anchor_span and (shared_kind := _kind_of_both(comparison, span, anchor_span)):
        return difference(comparison, shared_kind, span, anchor_span)
    logits = reading.outputs[reading.words.within(span), FIRST_KIND:].mean(0)
    likeliest, kind = ERROR_KINDS[logits.argmax()], Kind.WRONG_WORD
    if probability(logits.max()) >= _LIKELY_KIND and _could_be(likeliest, comparison, span):
        kind = Kind(likeliest)
    if kind is Kind.ADDITION:
        if not anchor_span:
            return difference(comparison, kind, span, None)
        kind = Kind.WRONG_WORD
    words, others = quoted(line, span), anchor_span and quoted(anchor, anchor_span)
    beside = f": {anchor_name(comparison)} has {others}" if others and others != words else ""
    return Suspect(
        kind=kind,
        detail=Detail.PLAIN if anchor_span else Detail.UNLINKED,
        message=f"{words} {_REMARKS[kind]}{beside}",
        span=span,
        anchor_span=anchor_span,
    )


def _is_a_kept_cry(comparison: Comparison, span: Span) -> bool:
    """An interjection, such as *wow*, may stay as it is."""
    source, words = comparison.source, comparison.hypothesis.prepared(Vocabulary).within(span)
    if not (words and source and source.has_trees):
        return False
    cries = {word.form for word in source.prepared(Vocabulary).words if word.word.upos == "INTJ"}
    return all(word.form in cries for word in words)


def _is_the_references_choice(comparison: Comparison, suspect: Suspect) -> bool:
    """The same words can be no wrong choice, wherever they stand."""
    span, anchor_span = suspect.span, suspect.anchor_span
    if not (comparison.reference and span and anchor_span and suspect.kind is Kind.WRONG_WORD):
        return False
    words = comparison.hypothesis.text[slice(*span)], comparison.anchor.text[slice(*anchor_span)]
    return words[0].lower() == words[1].lower()


def _omissions(comparison: Comparison, logits: ErrorLogits) -> Iterator[Suspect]:
    kept = {j for _, j, alike in comparison.links if alike == 1}
    for span in _peaks(logits):
        words = comparison.anchor.prepared(Vocabulary).within(span)
        if not words or any(word.node not in kept for word in words):
            yield difference(comparison, Kind.OMISSION, None, span)


def least_likeness(readings: Readings) -> float:
    return min(float(side.likeness.mean()) for side in (readings.hypothesis, readings.anchor))


def _unrelated(comparison: Comparison, readings: Readings) -> Iterator[Suspect]:
    line, likeness = comparison.hypothesis, least_likeness(readings)
    if likeness < _RELATED and len(line.prose.split()) >= _WORDS_TO_TELL:
        yield Suspect(
            kind=Kind.MISALIGNED,
            message=f"the line has little to do with {anchor_name(comparison)}",
            span=whole(line),
            strength=-likeness,
            extent=1.0,
        )


def encoder_suspects(
    comparison: Comparison, readings: Readings, logits: tuple[ErrorLogits, ErrorLogits]
) -> list[Suspect]:
    peaks = [span for span in _peaks(logits[0]) if not _is_a_kept_cry(comparison, span)]
    suspects = [
        *(_of_peak(comparison, readings, span) for span in peaks),
        *_omissions(comparison, logits[1]),
        *_unrelated(comparison, readings),
    ]
    return [
        replace(suspect, proposer=Proposer.ENCODER)
        for suspect in suspects
        if not _is_the_references_choice(comparison, suspect)
    ]
