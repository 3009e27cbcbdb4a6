"""Another person than the anchor's, or another way to address them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from sempos.comparison.comparisons import Comparison
from sempos.comparison.content import TOP, Content
from sempos.comparison.line import Line
from sempos.comparison.passages import Part
from sempos.comparison.vocabulary import LineWord, Vocabulary
from sempos.data.offsets import Span
from sempos.judge.messages import difference
from sempos.judge.suspects import Suspect

_BY_GRAMMATEMES = {
    **{("1", "sg"): "I", ("1", "pl"): "we", ("2", "sg"): "you", ("2", "pl"): "you"},
    **{("3", "pl"): "they", ("3", "sg"): "he she it"},
}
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
    said, wanted = comparison.translation.content, comparison.anchor.content
    for i, j, _ in comparison.links:
        if not (said.is_pronoun(i) and wanted.is_pronoun(j)):
            continue
        parent, similarity = comparison.partners.get(said.parents[i], (None, 0.0))
        if parent != wanted.parents[j] or said.nodes[i].functor != wanted.nodes[j].functor:
            continue
        persons, span = _mention(comparison.translation, i)
        meant, wanted_span = _mention(comparison.anchor, j)
        if persons and meant and span and wanted_span and persons.isdisjoint(meant):
            is_personal = all(side - {"it", "they"} for side in (persons, meant))
            is_same_voice = _is_passive(said, i) == _is_passive(wanted, j)
            is_sure = similarity == 1 and is_personal and is_same_voice
            rule = (
                "pronoun"
                if is_sure
                else "pronoun:reworded"
                if is_personal
                else "pronoun:of a thing"
            )
            remark = "" if said.word(i) and wanted.word(j) else "the subject is another person"
            yield difference(rule, comparison, span, wanted_span, remark, strength=similarity)


def _only_in(part: Part, other: Part) -> list[LineWord]:
    """Those for a person whom the other part does not mention."""
    mentions = (_persons_of(other.line, word) for word in other.words)
    named = {person for persons in mentions for person in persons - {"it"} or persons}
    found = ((word, _persons_of(part.line, word)) for word in part.words)
    return [
        word for word, persons in found if persons and named.isdisjoint(persons - {"it"} or persons)
    ]


def pronoun_suspects(comparison: Comparison) -> Iterator[Suspect]:
    linked = list(_linked(comparison))
    yield from linked
    known = {suspect.span for suspect in linked}
    for passage in comparison.passages:
        said, wanted = (
            _only_in(passage.said, passage.wanted),
            _only_in(passage.wanted, passage.said),
        )
        for a, b in product([word for word in said[:2] if word.span not in known], wanted[:2]):
            is_alike = a.word.deprel == b.word.deprel and not {a.lemma, b.lemma} & {"it", "its"}
            yield difference("pronoun:unlinked", comparison, a.span, b.span, strength=is_alike)


def register_suspects(comparison: Comparison) -> Iterator[Suspect]:
    """One finding for a line that addresses its reader otherwise than the reference does."""
    if not (proofreading := comparison.translation.language.proofreading):
        return
    sides: list[dict[str, list[Span]]] = [{}, {}]
    for line, side in zip((comparison.translation, comparison.anchor), sides, strict=True):
        for word in line.prepared(Vocabulary).words:
            if manner := proofreading.address(word.word):
                side.setdefault(manner, []).append(word.span)
    if len(sides[0]) == len(sides[1]) == 1 and sides[0].keys() != sides[1].keys():
        [(manner, spans)], [(meant, wanted)] = sides[0].items(), sides[1].items()
        names = {"familiar": "the familiar singular", "polite": "the polite form or the plural"}
        remark = f"{names[manner]} for {names[meant]}"
        strength = min(len(spans), len(wanted))
        yield difference(
            f"register:{manner}", comparison, spans[0], wanted[0], remark, strength=strength
        )
