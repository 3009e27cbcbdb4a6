"""Another person than the anchor's, or another way to address them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from sempos.comparison.comparisons import Comparison
from sempos.comparison.content import TOP, Content
from sempos.comparison.line import Line
from sempos.comparison.passages import Part
from sempos.comparison.vocabulary import LineWord, Vocabulary
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.messages import difference
from sempos.judge.suspects import Suspect

_BY_GRAMMATEMES = {
    **{("1", "sg"): "I", ("1", "pl"): "we", ("2", "sg"): "you", ("2", "pl"): "you"},
    **{("3", "pl"): "they", ("3", "sg"): "he she it"},
}
MANNERS = {"familiar": "the familiar singular", "polite": "the polite form or the plural"}
_BY_GENDER = {"anim": "he it", "inan": "he it", "fem": "she it"}


def _persons_of(line: Line, line_word: LineWord) -> set[str]:
    """Whom a pronoun can stand for, or a verb that shows the first or second person."""
    word, pronouns = line_word.word, line.language.meanings.pronouns
    named = pronouns.get(line_word.form) or pronouns.get(line_word.lemma)
    if named and word.upos in ("PRON", "DET", "AUX"):
        return set(named.split())
    if not (line.language.drops_subjects and word.upos in ("VERB", "AUX")):
        return set()
    if "Person=1" in word.feats:
        return {"we" if "Number=Plur" in word.feats else "I"}
    return {"you"} if "Person=2" in word.feats else set()


def _mention(line: Line, node: int) -> tuple[set[str], Span | None]:
    """A dropped subject is shown by its verb."""
    if span := line.node_span(node):
        words = line.prepared(Vocabulary).within(span)
        return _persons_of(line, words[0]) if words else set(), span
    gram, verb = line.content.nodes[node].gram, line.content.parents[node]
    named = _BY_GRAMMATEMES.get((gram.get("person", ""), gram.get("number", "")), "")
    shown = None if verb == TOP else line.content.word(verb)
    if named == "he she it" and shown and "Gender" in shown.feats:
        named = _BY_GENDER.get(gram.get("gender", ""), named)
    return set(named.split()), None if verb == TOP else line.node_span(verb, True)


def _is_passive(content: Content, node: int) -> bool:
    verb = None if content.parents[node] == TOP else content.word(content.parents[node])
    return bool(verb and "Voice=Pass" in verb.feats)


def _linked(comparison: Comparison) -> Iterator[Suspect]:
    """Two pronouns in the same role under the same word."""
    content, other = comparison.hypothesis.content, comparison.anchor.content
    for i, j, _ in comparison.links:
        if not (content.is_pronoun(i) and other.is_pronoun(j)):
            continue
        parent, similarity = comparison.partners.get(content.parents[i], (None, 0.0))
        if parent != other.parents[j] or content.nodes[i].functor != other.nodes[j].functor:
            continue
        persons, span = _mention(comparison.hypothesis, i)
        anchor_persons, anchor_span = _mention(comparison.anchor, j)
        if not (persons and anchor_persons and span and anchor_span) or persons & anchor_persons:
            continue
        if any(side <= {"it", "they"} for side in (persons, anchor_persons)):
            detail = Detail.OF_A_THING
        elif similarity == 1 and _is_passive(content, i) == _is_passive(other, j):
            detail = Detail.PLAIN
        else:
            detail = Detail.REWORDED
        yield difference(
            comparison,
            Kind.PRONOUN,
            span,
            anchor_span,
            detail=detail,
            remark="" if content.word(i) and other.word(j) else "the subject is another person",
            strength=similarity,
        )


def _mentions(line: Line) -> list[tuple[LineWord, set[str]]]:
    """*He or it* counts as *he*."""
    found = ((word, _persons_of(line, word)) for word in line.prepared(Vocabulary).words)
    return [(word, persons - {"it"} or persons) for word, persons in found if persons]


def _only_in(part: Part, other: Part) -> list[LineWord]:
    """Those for a person whom the other part does not mention."""
    named = set[str]()
    for word, persons in other.line.prepared(_mentions):
        if other.holds(word.span):
            named |= persons
    mentions = part.line.prepared(_mentions)
    return [word for word, persons in mentions if part.holds(word.span) and not named & persons]


def pronoun_suspects(comparison: Comparison) -> Iterator[Suspect]:
    yield from _linked(comparison)
    for passage in comparison.passages:
        added = _only_in(passage.hypothesis, passage.anchor)
        lost = _only_in(passage.anchor, passage.hypothesis)
        for word, other in product(added[:2], lost[:2]):
            is_of_a_thing = bool({word.lemma, other.lemma} & {"it", "its"})
            yield difference(
                comparison,
                Kind.PRONOUN,
                word.span,
                other.span,
                detail=Detail.UNLINKED,
                strength=word.word.deprel == other.word.deprel and not is_of_a_thing,
            )


def manners_of_address(line: Line) -> dict[str, list[Span]]:
    """The words that address somebody in the "familiar" and in the "polite" way."""
    manners: dict[str, list[Span]] = {}
    if proofreading := line.language.proofreading:
        for word in line.prepared(Vocabulary).words:
            if manner := proofreading.address(word.word):
                manners.setdefault(manner, []).append(word.span)
    return manners


def register_suspects(comparison: Comparison) -> Iterator[Suspect]:
    """A line that addresses its reader otherwise than the reference does."""
    reference, source = comparison.reference, comparison.source
    # An English "you" leaves the choice open.
    if not reference or (source and source.has_trees):
        return
    manners, others = (
        line.prepared(manners_of_address) for line in (comparison.hypothesis, reference)
    )
    if len(manners) == len(others) == 1 and manners.keys() != others.keys():
        [(manner, spans)], [(other, anchor_spans)] = manners.items(), others.items()
        yield difference(
            comparison,
            Kind.REGISTER,
            spans[0],
            anchor_spans[0],
            detail=Detail(manner),
            remark=f"{MANNERS[manner]} for {MANNERS[other]}",
            strength=min(len(spans), len(anchor_spans)),
        )
