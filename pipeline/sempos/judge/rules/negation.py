"""Polarity, compared across *not*, *never*, *without* and negative prefixes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.passages import Part, Passage
from sempos.comparison.vocabulary import LineWord
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.messages import anchor_name, difference, quoted
from sempos.judge.suspects import Defence, Defended, Suspect, covering

_SAME_THING = 0.3
_NOT_ONLY = re.compile(
    r"(?:not|ne) (?:only|just|jen|pouze)\b|n.t only\b|bez ohledu|no matter", re.IGNORECASE
)


def _is_second_choice(line: Line, node: int) -> bool:
    """In "whether it is or is not", the negation adds nothing."""
    lemmas = line.content.lemmas[max(0, node - 3) : node]
    is_alternative = any(w.lemma.lower() in ("or", "nebo", "či") for w in line.dependents(node))
    return is_alternative and line.content.lemmas[node] in lemmas


def negations(line: Line) -> dict[int, Span]:
    """The content nodes that are negated, each with its words."""
    content, negating, found = line.content, line.language.meanings.negating_words, {}
    for i, node in enumerate(content.nodes):
        words = line.sentence_words(i)
        marks = [
            words[k]
            for k in node.aux
            if words[k].lemma.lower() in negating or "Polarity=Neg" in words[k].feats
        ]
        marks += [word for word in line.dependents(i) if word.lemma.lower() in (*negating, "not")]
        if marks and _NOT_ONLY.match(line.text, marks[0].start or 0):
            continue
        if _is_second_choice(line, i):
            continue
        is_negating = content.lemmas[i] in negating and content.parents[i] < 0
        if (marks or is_negating or "negation" in node.gram) and (span := line.node_span(i)):
            found[i] = covering(span, *((word.start or 0, word.end or 0) for word in marks))
    return found


def _negated_in(part: Part) -> dict[int, Span]:
    found = part.line.prepared(negations)
    return {i: found[i] for i in part.nodes if i in found}


def _negative_forms(part: Part) -> list[str]:
    negating = part.line.language.meanings.negating_words
    return sorted(
        w.form for w in part.words if w.lemma in negating or "Polarity=Neg" in w.word.feats
    )


def _turn(comparison: Comparison, i: int, j: int) -> int:
    """1 if the hypothesis's word is the anchor's with a negation built in; -1 the other way."""
    hypothesis, anchor = comparison.hypothesis, comparison.anchor
    words = hypothesis.content.word(i), anchor.content.word(j)
    if not (words[0] and words[1]):
        return 0
    lemma, other = words[0].lemma.lower(), words[1].lemma.lower()
    if lemma == other:
        return 0
    bilingual = None if comparison.reference else comparison.bilingual
    if bilingual and (turn := bilingual.negates(lemma, other) - bilingual.negates(other, lemma)):
        return turn
    if lemma in (equivalents := comparison.equivalents(other)):
        return 0
    if any(base in equivalents for base in _bases(lemma, hypothesis)):
        return 1
    return -1 if any(lemma in comparison.equivalents(base) for base in _bases(other, anchor)) else 0


def _bases(lemma: str, line: Line) -> list[str]:
    prefixes = line.language.meanings.negative_prefixes
    bases = [lemma[len(p) :] for p in prefixes if lemma.startswith(p) and len(lemma) > len(p) + 3]
    return [*bases, lemma.removesuffix("less")] if lemma.endswith("less") else bases


def _may_negate(words: list[LineWord], line: Line) -> bool:
    """Whether one of these words could say what the other line says with a negation."""
    meanings = line.language.meanings
    return any(
        word.lemma in meanings.negative_senses
        or word.lemma.startswith(meanings.negative_prefixes[0])
        or word.lemma.endswith("less")
        for word in words
    )


def _excuse(comparison: Comparison, passage: Passage, surplus: int) -> Detail | None:
    """Why a difference in the number of negations may be a rewording."""
    if surplus > 0 and _may_negate(passage.missing, comparison.anchor):
        return Detail.REWORDED
    if surplus < 0 and _may_negate(passage.surplus, comparison.hypothesis):
        return Detail.REWORDED
    if "?" in passage.hypothesis.spellings:
        return Detail.QUESTION
    parts = passage.hypothesis, passage.anchor
    is_hedged = any(part.spellings & part.line.language.meanings.negative_senses for part in parts)
    return Detail.HEDGED if is_hedged else None


def _detail_of_link(comparison: Comparison, i: int, j: int, similarity: float) -> Detail:
    """Another word may have the negation in its meaning: *nevrlý* is *grumpy*."""
    if similarity == 1 or _turn(comparison, i, j):
        return Detail.PLAIN
    node, other = comparison.hypothesis.content.nodes[i], comparison.anchor.content.nodes[j]
    return Detail.OTHER_VERB if node.sempos == other.sempos == "v" else Detail.OTHER_WORD


def _suspect(
    comparison: Comparison,
    detail: Detail,
    span: Span | None,
    anchor_span: Span | None,
    *,
    is_added: bool,
    strength: float = 0.0,
) -> Suspect:
    words = span and quoted(comparison.hypothesis, span)
    others, name = anchor_span and quoted(comparison.anchor, anchor_span), anchor_name(comparison)
    if is_added:
        rest = f"{others} in {name} is not" if others else f"{name} has no such negation there"
        message = f"{words} is negated, and {rest}"
    else:
        rest = f"{words} is not" if words else "the translation has no such negation there"
        message = f"{others} in {name} is negated, and {rest}"
    return Suspect(
        kind=Kind.NEGATION,
        detail=detail,
        message=message,
        span=span,
        anchor_span=anchor_span,
        strength=strength,
    )


def _of_passage(comparison: Comparison, passage: Passage) -> Iterator[Suspect | Defended]:
    hypothesis, anchor = comparison.hypothesis, comparison.anchor
    negated, anchor_negated = _negated_in(passage.hypothesis), _negated_in(passage.anchor)
    links = comparison.links_in(passage)
    turns = [_turn(comparison, i, j) for i, j, _ in links]
    if not (negated or anchor_negated or any(turns)):
        return
    surplus = len(negated) - len(anchor_negated) + sum(turns)
    if not any(turns) and _negative_forms(passage.hypothesis) == _negative_forms(passage.anchor):
        surplus = 0
    changes, by_clause = [], Counter[int]()
    for (i, j, alike), turn in zip(links, turns, strict=True):
        if change := (i in negated) - (j in anchor_negated) + turn:
            changes.append((i, j, alike, change))
            by_clause[hypothesis.content.clause(i)] += change
    excuse = _excuse(comparison, passage, surplus) if surplus else None
    for i, j, alike, change in changes:
        spans = negated.get(i, hypothesis.node_span(i)), anchor_negated.get(j, anchor.node_span(j))
        if not all(spans):
            continue
        detail = excuse or _detail_of_link(comparison, i, j, alike)
        is_marked = (i in negated) != (j in anchor_negated)
        if surplus * change > 0 and is_marked:
            yield _suspect(comparison, detail, *spans, is_added=change > 0, strength=alike)
        elif surplus * change > 0:
            remark = "one negates the other"
            yield difference(
                comparison, Kind.NEGATION, *spans, detail=detail, remark=remark, strength=alike
            )
        elif not by_clause[hypothesis.content.clause(i)]:
            yield Defended(Defence.NEGATED_ELSEWHERE, *spans)
        elif alike >= _SAME_THING and is_marked:
            yield _suspect(comparison, Detail.MOVED, *spans, is_added=change > 0, strength=alike)
    detail = excuse or Detail.UNLINKED
    if surplus > 0:
        for i in sorted(negated.keys() - {link[0] for link in links}):
            yield _suspect(comparison, detail, negated[i], None, is_added=True)
    elif surplus < 0:
        for j in sorted(anchor_negated.keys() - {link[1] for link in links}):
            yield _suspect(comparison, detail, None, anchor_negated[j], is_added=False)


def negation_suspects(comparison: Comparison) -> Iterator[Suspect | Defended]:
    for passage in comparison.passages:
        if passage.hypothesis.nodes and passage.anchor.nodes:
            yield from _of_passage(comparison, passage)
