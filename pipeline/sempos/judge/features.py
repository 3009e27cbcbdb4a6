"""What the head knows of a suspect: the encoder, the links, the table, the source and the line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from math import nan
from statistics import fmean

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Comparison
from sempos.comparison.lemmas import load_lemmas
from sempos.comparison.line import Line
from sempos.comparison.passages import Passage
from sempos.comparison.spelling import is_word
from sempos.comparison.vocabulary import LineWord, Vocabulary, forms_of, letter_grams
from sempos.data.offsets import Span
from sempos.judge import word_signals
from sempos.judge.encoder.network import ERROR_KINDS, FIRST_KIND
from sempos.judge.identity import IDENTITY_FEATURES, identity_features
from sempos.judge.inspection import Inspection
from sempos.judge.linking import word_lemmas
from sempos.judge.rules.lines import size_of
from sempos.judge.rules.proofreading import unknown_words
from sempos.judge.suspects import Proposer, Suspect, overlaps, touch
from sempos.judge.word_signals import Signals

_SIDES = {
    "hypothesis": word_signals.HYPOTHESIS_COLUMNS,
    "reference": word_signals.REFERENCE_COLUMNS,
    "source": word_signals.SOURCE_COLUMNS,
}
_CLASSES = {"NOUN": 1, "PROPN": 2, "ADJ": 3, "ADV": 4, "VERB": 5, "NUM": 6}
_MOST_WORDS = 12
_OF_LINE = (
    *("has reference", "has source", "source has trees", "has cases", "line words"),
    *("length by anchor", "length by source", "line protected", "line is closed"),
    *("line unknown words", "line suspects", "line capitals"),
)
_OF_PASSAGE = ("words", "shared", "unshared", "unlinked", "surplus")
_OF_WORDS = (
    *("words", "capitals", "word class", "rarity", "not in dictionary", "as in source"),
    *("as in anchor", "lemma in anchor", "link", "source link", "synonymy", "parse confidence"),
    "light words",
)
_OF_LETTERS = ("letters in anchor", "letters in source", "anchor's letters kept")
_OF_RIVALS = ("rules there", "encoder there", "table there", "other anchor agrees")


def _summary_names(scope: str) -> list[str]:
    return [
        f"{scope} {side} {summary} {column}"
        for side, columns in _SIDES.items()
        for summary in ("highest", "mean")
        for column in columns
    ]


FEATURES = (
    *IDENTITY_FEATURES,
    *_summary_names("line"),
    *_summary_names("span"),
    *(f"like {kind}" for kind in ERROR_KINDS),
    *_OF_LINE,
    *(f"passage {name}" for name in _OF_PASSAGE),
    *_OF_WORDS,
    *_OF_LETTERS,
    *_OF_RIVALS,
)


def _summaries(
    signals: Signals | None, columns: Sequence[str], spans: Sequence[Span | None]
) -> tuple[Array, Array]:
    """Each column's highest and mean value: in the line and in each span, a row for each span."""
    of_line, of_spans = np.full((2, len(spans), 2 * len(columns)), nan, np.float32)
    if signals:
        of_line[:] = np.concatenate([signals.table.max(0), signals.table.mean(0)])
        for row, span in zip(of_spans, spans, strict=True):
            if len(inside := signals.table[signals.words.within(span)]):
                row[: len(columns)], row[len(columns) :] = (
                    inside.max(0),
                    inside.sum(0) / len(inside),
                )
    return of_line, of_spans


def _kind_logits(inspection: Inspection) -> Array:
    reading = inspection.readings.hypothesis
    rows = np.full((len(inspection.suspects), len(ERROR_KINDS)), nan, np.float32)
    for row, suspect in zip(rows, inspection.suspects, strict=True):
        if len(inside := reading.outputs[reading.words.within(suspect.span), FIRST_KIND:]):
            row[:] = inside.max(0)
    return rows


def _of_line(inspection: Inspection) -> list[float]:
    comparison, texts = inspection.comparison, inspection.readings.hypothesis.words.texts
    line, source = comparison.hypothesis, comparison.source
    by_rules = sum(suspect.proposer is Proposer.RULE for suspect in inspection.suspects)
    return [
        bool(comparison.reference),
        bool(source),
        bool(inspection.by_source),
        line.language.has_cases,
        len(texts),
        size_of(line) / size_of(comparison.anchor),
        size_of(line) / size_of(source) if source else nan,
        len(line.protected) + len(comparison.anchor.protected),
        line.plain.rstrip("\"')").endswith((".", "!", "?")),
        len(line.prepared(unknown_words)),
        by_rules / len(texts),
        sum(text[0].isupper() for text in texts) / len(texts),
    ]


def _of_passage(comparison: Comparison, passage: Passage) -> list[float]:
    words = max(len(passage.hypothesis.words), len(passage.anchor.words))
    if not comparison.anchor.has_trees:
        return [words, nan, nan, nan, nan]
    links = [similarity for _, _, similarity in comparison.links_in(passage)]
    sizes = len(passage.hypothesis.nodes), len(passage.anchor.nodes)
    nodes, shared = sum(sizes), 2 * links.count(1)
    surplus = sizes[0] - sizes[1]
    return [words, shared / max(1, nodes), nodes - shared, nodes - 2 * sum(links), surplus]


def _weakest_link(comparison: Comparison | None, nodes: Sequence[int]) -> float:
    if not (comparison and comparison.anchor.has_trees):
        return nan
    return min((comparison.partners.get(node, (0, 0.0))[1] for node in nodes), default=nan)


def _synonymy(inspection: Inspection, nodes: Sequence[int]) -> float:
    """With the reference's words that they are linked to, by the table of translations."""
    comparison, line = inspection.comparison, inspection.comparison.hypothesis
    if not comparison.reference:
        return nan
    lemmas, others = line.prepared(word_lemmas), comparison.reference.prepared(word_lemmas)
    pairs = [(lemmas[i], others[j]) for i in nodes if (j := comparison.partner(i)) is not None]
    synonymy = partial(inspection.translations.synonymy, line.language.code)
    return min((100 if a == b else synonymy(a, b) for a, b in pairs), default=nan)


def _of_words(inspection: Inspection, words: list[LineWord]) -> list[float]:
    if not words:
        return [nan] * len(_OF_WORDS)
    comparison, language = inspection.comparison, inspection.comparison.hypothesis.language
    source_forms = comparison.source.prepared(forms_of) if comparison.source else set()
    anchor, lemmas = comparison.anchor.prepared(Vocabulary), load_lemmas(language.code)
    nodes = [word.node for word in words if word.node is not None]
    confidences = [comparison.hypothesis.content.nodes[node].confidence or nan for node in nodes]
    return [
        len(words),
        fmean([word.word.form[0].isupper() for word in words]),
        max(_CLASSES.get(word.word.upos, 0) for word in words),
        max(lemmas.entry(word.lemma).weight for word in words),
        any(word.form.isalpha() and not is_word(word.form, language) for word in words),
        fmean([word.form in source_forms for word in words]),
        fmean([word.form in anchor.forms for word in words]),
        fmean([word.lemma in anchor.lemmas for word in words]),
        _weakest_link(comparison, nodes),
        _weakest_link(inspection.by_source, nodes),
        _synonymy(inspection, nodes),
        min(confidences, default=nan),
        fmean([word.lemma in language.meanings.light_words for word in words]),
    ]


def _shared_letters(line: Line, span: Span | None, other: Line | None) -> float:
    """A word that is derived otherwise has another lemma, but most of the letters."""
    if not (span and other and (own := letter_grams(line.text[span[0] : span[1]]))):
        return nan
    return len(own & other.prepared(_letters)) / len(own)


def _letters(line: Line) -> set[str]:
    return letter_grams(line.text)


def _of_letters(comparison: Comparison, suspect: Suspect) -> list[float]:
    line, anchor = comparison.hypothesis, comparison.anchor
    return [
        _shared_letters(line, suspect.span, anchor),
        _shared_letters(line, suspect.span, comparison.source),
        _shared_letters(anchor, suspect.anchor_span, line),
    ]


def _of_rivals(inspection: Inspection, suspect: Suspect, near: Sequence[Suspect]) -> list[float]:
    rivals = [
        other
        for other in near
        if other is not suspect and not other.extent and touch(suspect, other)
    ]
    agrees = nan
    if inspection.by_source and inspection.comparison.reference:
        agrees = any(
            other.is_by_rule
            and other.proposer is not suspect.proposer
            and other.kind is suspect.kind
            and (overlaps(suspect.span, other.span) or not (suspect.span or other.span))
            for other in near
        )
    by_rules, there = sum(rival.is_by_rule for rival in rivals), {r.proposer for r in rivals}
    return [by_rules, Proposer.ENCODER in there, Proposer.TRANSLATION_TABLE in there, agrees]


def _passage_of(inspection: Inspection, suspect: Suspect) -> Passage:
    span, by_source = suspect.span, inspection.by_source
    if by_source and not (span or suspect.anchor_span):
        span = by_source.passage_at(None, suspect.source_span).hypothesis.span
    return inspection.comparison.passage_at(span, suspect.anchor_span)


def suspect_features(inspection: Inspection) -> Array:
    """A row of `FEATURES` for each of its suspects, of which it must have some."""
    comparison, suspects = inspection.comparison, inspection.suspects
    passages, by_passage = [_passage_of(inspection, s) for s in suspects], defaultdict(list)
    for suspect, passage in zip(suspects, passages, strict=True):
        by_passage[passage].append(suspect)
    of_line, of_passage = _of_line(inspection), cache(partial(_of_passage, comparison))
    vocabulary = comparison.hypothesis.prepared(Vocabulary)
    rows = [
        [
            *of_line,
            *of_passage(passage),
            *_of_words(inspection, vocabulary.within(suspect.span)[:_MOST_WORDS]),
            *_of_letters(comparison, suspect),
            *_of_rivals(inspection, suspect, by_passage[passage]),
        ]
        for suspect, passage in zip(suspects, passages, strict=True)
    ]
    signals = (
        word_signals.hypothesis_signals(inspection),
        word_signals.reference_signals(inspection),
        word_signals.source_signals(inspection),
    )
    spans = zip(*((s.span, s.anchor_span, s.source_span) for s in suspects), strict=True)
    in_lines, in_spans = zip(*map(_summaries, signals, _SIDES.values(), spans), strict=True)
    parts = [identity_features(suspects), *in_lines, *in_spans, _kind_logits(inspection)]
    return np.hstack([*parts, np.array(rows, np.float32)])
