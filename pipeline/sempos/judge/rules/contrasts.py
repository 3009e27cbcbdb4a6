"""A word in the place of its opposite, or of another amount."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise, product

from sempos.common.caching import word_cache
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.passages import Passage
from sempos.comparison.vocabulary import LineWord
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.messages import difference
from sempos.judge.rules.negation import negations
from sempos.judge.suspects import Defence, Defended, Suspect

_MOST_COMPARED = 80
_PLAIN_TRANSLATION = 25
_LEAST_STEM = 4
_Pairs = frozenset[tuple[str, str]]


@cache
def _partners(pairs: _Pairs) -> dict[str, set[str]]:
    partners: dict[str, set[str]] = {}
    for word, other in pairs:
        partners.setdefault(word, set()).add(other)
    return partners


def _listed(pairs: _Pairs, word: LineWord) -> set[str]:
    partners = _partners(pairs)
    return partners.get(word.lemma, set()) | partners.get(word.form, set())


@word_cache
def _with_other_prefixes(prefixes: _Pairs, lemma: str) -> set[str]:
    pairs = ((own.strip("-"), other.strip("-")) for own, other in prefixes)
    return {
        other + lemma.removeprefix(own)
        for own, other in pairs
        if lemma.startswith(own) and len(lemma) - len(own) >= _LEAST_STEM
    }


def _missing_phrases(
    comparison: Comparison, passage: Passage
) -> Iterator[tuple[LineWord, set[str]]]:
    """A source's verb with its particle, such as *sign in*, none of whose translations is there."""
    for verb, particle in pairwise(() if comparison.reference else passage.anchor.words):
        if particle.word.upos in ("ADP", "ADV") and verb not in passage.missing:
            phrase = f"{verb.lemma} {particle.lemma}"
            meanings = set(comparison.equivalents(phrase, _PLAIN_TRANSLATION))
            if meanings and meanings.isdisjoint(passage.hypothesis.spellings):
                yield verb._replace(span=(verb.span[0], particle.span[1])), meanings


def _contrasted(
    comparison: Comparison, contrasts_of: Callable[[LineWord], set[str]]
) -> Iterator[tuple[Passage, LineWord, LineWord]]:
    for passage in comparison.passages:
        surplus = [(w, own) for w in passage.surplus[:_MOST_COMPARED] if (own := contrasts_of(w))]
        missing = [
            (word, {word.form, *comparison.equivalents(word.lemma, _PLAIN_TRANSLATION)})
            for word in (passage.missing[:_MOST_COMPARED] if surplus else ())
        ]
        for (word, contrasts), (other, meanings) in product(surplus, missing):
            if not contrasts.isdisjoint(meanings):
                yield passage, word, other
        for other, meanings in _missing_phrases(comparison, passage):
            for word in passage.hypothesis.words:
                if not contrasts_of(word).isdisjoint(meanings):
                    yield passage, word, other


def _are_linked(comparison: Comparison, word: LineWord, other: LineWord) -> bool:
    return other.node is not None and comparison.partner(word.node) == other.node


def _may_turn_round(comparison: Comparison, passage: Passage) -> bool:
    """An opposite says the same under a negation, or with its participants exchanged."""
    counts = {
        sum(i in part.line.prepared(negations) for i in part.nodes)
        for part in (passage.hypothesis, passage.anchor)
    }
    links = filter(None, map(comparison.partners.get, passage.hypothesis.nodes))
    nouns = [
        j
        for j, alike in links
        if alike == 1 and comparison.anchor.content.nodes[j].sempos == "n.denot"
    ]
    return len(counts) > 1 or nouns != sorted(nouns)


def antonym_suspects(comparison: Comparison) -> Iterator[Suspect]:
    meanings = comparison.hypothesis.language.meanings
    listed = list(_contrasted(comparison, partial(_listed, meanings.opposites)))
    prefixed = _contrasted(
        comparison, lambda word: _with_other_prefixes(meanings.opposite_prefixes, word.lemma)
    )
    for passage, word, other in listed + [found for found in prefixed if found not in listed]:
        is_linked = _are_linked(comparison, word, other)
        if (passage, word, other) not in listed:
            detail = Detail.PREFIX
        elif other not in passage.missing:
            detail = Detail.PARTICLE
        elif "ADP" in (word.word.upos, other.word.upos):
            # A preposition has many senses, but few with a given noun: před jídlem, po jídle.
            detail = Detail.PREPOSITION if is_linked else Detail.FUNCTION_WORD
        else:
            detail = Detail.REWORDED if _may_turn_round(comparison, passage) else Detail.PLAIN
        yield difference(
            comparison,
            Kind.ANTONYM,
            word.span,
            other.span,
            detail=detail,
            remark="they are opposites",
            strength=is_linked,
        )


def _predicate(line: Line, word: LineWord) -> tuple[Span, bool]:
    """The verb that an adjective completes, or else the word itself; and whether it is negated."""
    if (node := word.node) is None:
        return word.span, False
    negated, parent = line.prepared(negations), line.content.parents[node]
    has_verb = word.word.upos == "ADJ" and parent >= 0 and node not in negated
    node = parent if has_verb and line.content.nodes[parent].sempos == "v" else node
    return negated.get(node) or line.node_span(node, True) or word.span, node in negated


def negated_opposites(comparison: Comparison) -> Iterator[Defended]:
    """*Closed* for *not open*. Verbs are left, as what did not rise need not fall."""
    opposites = comparison.hypothesis.language.meanings.opposites
    for _, word, other in _contrasted(comparison, partial(_listed, opposites)):
        if "ADJ" not in (word.word.upos, other.word.upos):
            continue
        span, is_negated = _predicate(comparison.hypothesis, word)
        anchor_span, is_anchor_negated = _predicate(comparison.anchor, other)
        if is_negated != is_anchor_negated:
            yield Defended(Defence.NEGATED_OPPOSITE, word.span, other.span)
            yield Defended(Defence.NEGATED_OPPOSITE, span, anchor_span)


def quantifier_suspects(comparison: Comparison) -> Iterator[Suspect]:
    quantifiers = comparison.hypothesis.language.meanings.quantifiers
    for _, word, other in _contrasted(comparison, partial(_listed, quantifiers)):
        is_linked = _are_linked(comparison, word, other)
        yield difference(comparison, Kind.QUANTIFIER, word.span, other.span, strength=is_linked)
