"""What the table of translations says of each content node: whether the other language has it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.bilingual import STEM, Bilingual, Entry
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import Vocabulary, folded
from sempos.data.findings import Kind
from sempos.judge.details import Detail
from sempos.judge.linking import word_lemmas
from sempos.judge.messages import quoted
from sempos.judge.suspects import Proposer, Suspect

COLUMNS = ("gap", "phrase gap", "unmatched", "known")
"""A gap is how surely all of a word's usual translations are absent, from 0 to 1."""
GAP, PHRASE_GAP = 0, 1
_BY_STEM, _ENOUGH_STRENGTH, _FEW_OCCURRENCES = 0.6, 12, 3
_WIDE_GAP, _NODES_FOR_A_SUSPECT = 0.3, 10
_SHORT = 2
"""A word of this length is a preposition, which alone does not translate a phrase."""
_NO_WORD = (0.0, 0.0, -math.log1p(100), 0.0)


class _Word(NamedTuple):
    stem: str
    """With no accents, as a name or a loanword has it in both languages."""
    entry: Entry
    phrases: list[Entry]


class _Spellings(NamedTuple):
    words: set[str]
    stems: set[str]
    folded_stems: set[str]


def _spellings(line: Line) -> _Spellings:
    vocabulary = line.prepared(Vocabulary)
    words = vocabulary.lemmas | vocabulary.forms
    stems = {word[:STEM] for word in words}
    return _Spellings(words, stems, set(map(folded, stems)))


def _strength(entry: Entry, other: _Spellings, ignored_length: int = 0) -> float:
    shared = entry.strengths.keys() & other.words
    exact = [entry.strengths[word] for word in shared if len(word) > ignored_length]
    by_stem = [_BY_STEM * entry.stems[stem] for stem in entry.stems.keys() & other.stems]
    return max([0, *exact, *by_stem])


def _gap(entry: Entry, strength: float) -> float:
    trust = entry.occurrences / (entry.occurrences + _FEW_OCCURRENCES)
    return trust * entry.share / 100 * max(0.0, 1 - strength / _ENOUGH_STRENGTH)


class Translations:
    def __init__(self, bilingual: Bilingual) -> None:
        self._bilingual = bilingual

    def _words(self, line: Line) -> list[_Word | None]:
        """By content node; None for a pronoun, or a node with no word."""
        code, words, bilingual = line.language.code, list[_Word | None](), self._bilingual
        for i, lemma in enumerate(line.prepared(word_lemmas)):
            place = line.content.nodes[i].lex
            if place is None or not line.content.word(i) or not lemma.isalpha():
                words.append(None)
                continue
            sentence = line.content.sentences[i].words
            before = [(word.lemma.lower(), lemma) for word in sentence[max(0, place - 1) : place]]
            after = [(lemma, word.lemma.lower()) for word in sentence[place + 1 : place + 2]]
            phrases = [entry for pair in before + after if (entry := bilingual.phrase(code, *pair))]
            words.append(_Word(folded(lemma[:STEM]), bilingual.entry(code, lemma), phrases))
        return words

    def gaps(self, line: Line, other: Line) -> Array:
        """A row of `COLUMNS` for each content node, and a last one for the words that are none."""
        spellings, rows = other.prepared(_spellings), []
        for word in line.prepared(self._words):
            if word is None:
                rows.append(_NO_WORD)
                continue
            strength = _strength(word.entry, spellings)
            if len(word.stem) > 3 and word.stem in spellings.folded_stems:
                strength = max(strength, _ENOUGH_STRENGTH)
            phrase_gap = 0.0
            if word.phrases:
                phrase_strengths = [_strength(entry, spellings, _SHORT) for entry in word.phrases]
                phrase_gap = min(map(_gap, word.phrases, phrase_strengths))
                strength = max(strength, *phrase_strengths)
            known = math.log1p(word.entry.occurrences)
            rows.append((_gap(word.entry, strength), phrase_gap, -math.log1p(strength), known))
        return np.array([*rows, _NO_WORD], np.float32)

    def synonymy(self, language: str, lemma: str, other: str) -> float:
        """How strongly two lemmas of one language share a translation."""
        first, second = (self._bilingual.translations(language, own) for own in (lemma, other))
        shared = first.keys() & second.keys()
        return max((min(first[word], second[word]) for word in shared), default=0)


class Gaps(NamedTuple):
    """`Translations.gaps` of each line against a line of the other language."""

    hypothesis: Array
    source: Array
    reference: Array | None
    source_in_reference: Array | None


def _source_node(by_source: Comparison, gaps: Array, i: int) -> int | None:
    """Its partner, or else the passage's node that most lacks a translation."""
    if (partner := by_source.partner(i)) is not None:
        return partner
    nodes = by_source.passage_at(by_source.hypothesis.node_span(i)).anchor.nodes
    return max(nodes, key=gaps.__getitem__, default=None)


def table_suspects(by_source: Comparison, gaps: Gaps, reference: Line | None) -> Iterator[Suspect]:
    """A source word's translations are all absent, and what stands there translates another."""
    line, source = by_source.hypothesis, by_source.anchor
    kept = reference.prepared(Vocabulary).lemmas if reference else set()
    lemmas, source_gaps = line.prepared(word_lemmas), gaps.source[:, [GAP, PHRASE_GAP]].max(1)
    pairs = []
    for i, gap in enumerate(gaps.hypothesis[:-1, GAP].tolist()):
        partner = by_source.partner(i)
        breaks_a_phrase = partner is not None and gaps.source[partner, PHRASE_GAP] >= _WIDE_GAP
        if (gap >= _WIDE_GAP or breaks_a_phrase) and lemmas[i] not in kept:
            j = _source_node(by_source, source_gaps, i)
            if j is not None and source_gaps[j] >= _WIDE_GAP:
                pairs.append((gap + float(source_gaps[j]), i, j))
    for strength, i, j in sorted(pairs, reverse=True)[: 1 + len(lemmas) // _NODES_FOR_A_SUSPECT]:
        if (span := line.node_span(i)) and (source_span := source.node_span(j)):
            words = quoted(line, span), quoted(source, source_span)
            stands_for_it = line.content.is_name[i] or by_source.partner(i) == j
            yield Suspect(
                kind=Kind.NAME if source.content.is_name[j] and stands_for_it else Kind.WRONG_WORD,
                detail=Detail.OTHER_TRANSLATION,
                message=f"{words[0]} may be the wrong choice: the source has {words[1]}",
                span=span,
                anchor_span=None if reference else source_span,
                source_span=source_span,
                proposer=Proposer.TRANSLATION_TABLE,
                strength=strength,
            )
