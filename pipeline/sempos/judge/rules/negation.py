"""Polarity, compared across *not*, *never*, *without* and negative prefixes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.passages import Part, Passage
from sempos.comparison.vocabulary import LineWord
from sempos.data.offsets import Span
from sempos.judge.messages import anchor_name, difference, quoted
from sempos.judge.suspects import IN_PLACE, Suspect, covering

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
    """1 if the translation's word is the anchor's with a negation built in; -1 the other way."""
    translation, anchor = comparison.translation, comparison.anchor
    words = translation.content.word(i), anchor.content.word(j)
    if not (words[0] and words[1]):
        return 0
    said, wanted = words[0].lemma.lower(), words[1].lemma.lower()
    bilingual = None if comparison.reference else comparison.bilingual
    if bilingual and (turn := bilingual.negates(said, wanted) - bilingual.negates(wanted, said)):
        return turn
    if said in (equivalents := comparison.equivalents(wanted)):
        return 0
    if any(base in equivalents for base in _bases(said, translation)):
        return 1
    return -any(said in comparison.equivalents(base) for base in _bases(wanted, anchor))


def _bases(lemma: str, line: Line) -> list[str]:
    prefixes = line.language.meanings.negative_prefixes
    bases = [lemma[len(p) :] for p in prefixes if lemma.startswith(p) and len(lemma) > len(p) + 3]
    return bases + [lemma.removesuffix("less")] * lemma.endswith("less")


def _may_negate(words: list[LineWord], line: Line) -> bool:
    """Whether one of these words could say what the other line says with a negation."""
    meanings = line.language.meanings
    return any(
        word.lemma in meanings.negative_senses
        or word.lemma.startswith(meanings.negative_prefixes[0])
        or word.lemma.endswith("less")
        for word in words
    )


def _doubt(comparison: Comparison, passage: Passage, surplus: int) -> str:
    """Why a difference in the number of negations may be a rewording."""
    if surplus > 0 and _may_negate(passage.missing, comparison.anchor):
        return ":reworded"
    if surplus < 0 and _may_negate(passage.surplus, comparison.translation):
        return ":reworded"
    if "?" in passage.said.spellings:
        return ":question"
    parts = passage.said, passage.wanted
    is_hedged = any(part.spellings & part.line.language.meanings.negative_senses for part in parts)
    return ":hedged" if is_hedged else ""


def _doubt_of_link(comparison: Comparison, i: int, j: int, similarity: float) -> str:
    """Another word may have the negation in its meaning: *nevrlý* is *grumpy*."""
    said, wanted = comparison.translation.content.nodes[i], comparison.anchor.content.nodes[j]
    if similarity == 1 or _turn(comparison, i, j):
        return ""
    return ":other verb" if said.sempos == wanted.sempos == "v" else ":other word"


def _suspect(
    rule: str,
    comparison: Comparison,
    spans: tuple[Span | None, Span | None],
    is_added: bool,
    strength: float,
) -> Suspect:
    lines, name = (comparison.translation, comparison.anchor), anchor_name(comparison)
    said, wanted = (span and quoted(line, span) for line, span in zip(lines, spans, strict=True))
    if is_added:
        rest = f"{wanted} in {name} is not" if wanted else f"{name} has no such negation there"
        message = f"{said} is negated, and {rest}"
    else:
        rest = f"{said} is not" if said else "the translation has no such negation there"
        message = f"{wanted} in {name} is negated, and {rest}"
    return Suspect(rule, *spans, message, strength=strength)


def _of_passage(comparison: Comparison, passage: Passage) -> Iterator[Suspect]:
    translation, anchor = comparison.translation, comparison.anchor
    negated, should_be = _negated_in(passage.said), _negated_in(passage.wanted)
    links = [(i, j, alike, _turn(comparison, i, j)) for i, j, alike in comparison.links_in(passage)]
    surplus = len(negated) - len(should_be) + sum(turn for *_, turn in links)
    if not any(turn for *_, turn in links) and _negative_forms(passage.said) == _negative_forms(
        passage.wanted
    ):
        surplus = 0
    changes = [
        (i, j, alike, (i in negated) - (j in should_be) + turn) for i, j, alike, turn in links
    ]
    by_clause = Counter[int]()
    for i, _, _, change in changes:
        by_clause[translation.content.clause(i)] += change
    doubt = _doubt(comparison, passage, surplus) if surplus else ""
    for i, j, alike, change in (link for link in changes if link[3]):
        spans = negated.get(i, translation.node_span(i)), should_be.get(j, anchor.node_span(j))
        if not (spans[0] and spans[1]):
            continue
        rule = f"negation{doubt or _doubt_of_link(comparison, i, j, alike)}"
        if surplus * change > 0 and (i in negated) == (j in should_be):
            yield difference(rule, comparison, *spans, "one negates the other", strength=alike)
        elif surplus * change > 0:
            yield _suspect(rule, comparison, spans, change > 0, alike)
        elif not by_clause[translation.content.clause(i)]:
            # "Is unsafe" is "is not safe", and "has no time" is "nemá čas".
            yield Suspect(IN_PLACE, *spans, "")
        elif alike >= _SAME_THING and (i in negated) != (j in should_be):
            yield _suspect("negation:moved", comparison, spans, change > 0, alike)
    rule = f"negation{doubt or ':unlinked'}"
    for i in sorted(negated.keys() - {link[0] for link in links}) if surplus > 0 else ():
        yield _suspect(rule, comparison, (negated[i], None), True, 0.0)
    for j in sorted(should_be.keys() - {link[1] for link in links}) if surplus < 0 else ():
        yield _suspect(rule, comparison, (None, should_be[j]), False, 0.0)


def negation_suspects(comparison: Comparison) -> Iterator[Suspect]:
    for passage in comparison.passages:
        if passage.said.nodes and passage.wanted.nodes:
            yield from _of_passage(comparison, passage)
