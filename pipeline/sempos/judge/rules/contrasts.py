"""A word in the place of its opposite, of another amount, or of another person."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import product

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import LineWord, Vocabulary
from sempos.data.offsets import Span
from sempos.judge.rules.negation import negations
from sempos.judge.suspects import IN_PLACE, Suspect, difference, overlaps, touch

_MOST_COMPARED = 150
_NEAR = 200
"""In characters, after scaling one line to the other's length."""


def _are_near(comparison: Comparison, said: LineWord, wanted: LineWord) -> bool:
    scale = len(comparison.translation.text) / len(comparison.anchor.text)
    return abs(said.span[0] - scale * wanted.span[0]) < _NEAR


def _contrasted(
    comparison: Comparison, pairs: Collection[tuple[str, str]]
) -> Iterator[tuple[LineWord, LineWord]]:
    said, wanted = (
        comparison.translation.prepared(Vocabulary),
        comparison.anchor.prepared(Vocabulary),
    )
    added, lost = said.lacking_in(wanted)[:_MOST_COMPARED], wanted.lacking_in(said)[:_MOST_COMPARED]
    for a, b in product(added, lost):
        if ((a.lemma, b.lemma) in pairs or (a.form, b.form) in pairs) and _are_near(
            comparison, a, b
        ):
            yield a, b


def _may_turn_round(comparison: Comparison) -> bool:
    """An opposite says the same under a negation, or with its participants exchanged."""
    counts = (
        sum("negation" in node.gram for node in line.content.nodes)
        for line in (comparison.translation, comparison.anchor)
    )
    order = [j for _, j, similarity in sorted(comparison.links) if similarity == 1]
    return len(set(counts)) > 1 or order != sorted(order)


def _governors(line: Line) -> dict[int, str]:
    """By the `id` of each word, the lemma of its head."""
    return {
        id(word): sentence.words[word.head - 1].lemma.lower()
        for sentence in line.placed.sentences
        for word in sentence.words
        if word.head
    }


def _are_of_one_noun(comparison: Comparison, said: LineWord, wanted: LineWord) -> bool:
    """A preposition has many senses, but few with a given noun: *před jídlem*, *po jídle*."""
    noun = comparison.translation.prepared(_governors).get(id(said.word))
    is_same = noun == comparison.anchor.prepared(_governors).get(id(wanted.word))
    return is_same and said.word.upos == wanted.word.upos


def antonym_suspects(comparison: Comparison) -> Iterator[Suspect]:
    for said, wanted in _contrasted(comparison, comparison.translation.language.meanings.opposites):
        is_preposition = "ADP" in (said.word.upos, wanted.word.upos)
        if is_preposition and not _are_of_one_noun(comparison, said, wanted):
            rule = "antonym:function word"
        else:
            rule = "antonym:reworded" if _may_turn_round(comparison) else "antonym"
        yield difference(rule, comparison, said.span, wanted.span, "it says the opposite")


def _predicate(line: Line, word: LineWord) -> tuple[Span, bool]:
    """The verb that an adjective completes, or else the word itself; and whether it is negated."""
    negated, content = line.prepared(negations), line.content
    for i, parent in enumerate(content.parents):
        if overlaps(line.node_span(i), word.span):
            has_verb = word.word.upos == "ADJ" and parent >= 0 and i not in negated
            node = parent if has_verb and content.nodes[parent].sempos == "v" else i
            return negated.get(node) or line.node_span(node, True) or word.span, node in negated
    return word.span, False


def negated_opposites(comparison: Comparison) -> Iterator[Suspect]:
    """Clears *closed* for *not open*. Verbs are left, as what did not rise need not fall."""
    for in_translation, wanted in _contrasted(
        comparison, comparison.translation.language.meanings.opposites
    ):
        if "ADJ" not in (in_translation.word.upos, wanted.word.upos):
            continue
        said, is_negated = _predicate(comparison.translation, in_translation)
        meant, should_be = _predicate(comparison.anchor, wanted)
        if is_negated != should_be:
            yield Suspect(IN_PLACE, in_translation.span, wanted.span, "")
            yield Suspect(IN_PLACE, said, meant, "")


def quantifier_suspects(comparison: Comparison) -> Iterator[Suspect]:
    for said, wanted in _contrasted(
        comparison, comparison.translation.language.meanings.quantifiers
    ):
        yield difference("quantifier", comparison, said.span, wanted.span)


def _persons(line: Line) -> list[tuple[LineWord, set[str]]]:
    """Pronouns, and verbs that show the first or second person, with whom each can stand for."""
    pronouns, found = line.language.meanings.pronouns, []
    for line_word in line.prepared(Vocabulary).words:
        word = line_word.word
        if word.upos in ("PRON", "DET", "AUX") and (
            named := pronouns.get(line_word.form) or pronouns.get(line_word.lemma)
        ):
            found.append((line_word, set(named.split())))
        elif (
            line.language.drops_subjects
            and "Person=2" in word.feats
            and word.upos in ("VERB", "AUX")
        ):
            found.append((line_word, {"you"}))
        elif (
            line.language.drops_subjects
            and "Person=1" in word.feats
            and word.upos in ("VERB", "AUX")
        ):
            found.append((line_word, {"we" if "Number=Plur" in word.feats else "I"}))
    return found


def _only_in(line: Line, other: Line) -> list[LineWord]:
    """Those for a person whom the other line mentions less often."""
    in_line, others = line.prepared(_persons), other.prepared(_persons)
    named = {person for _, persons in others for person in persons - {"it"} or persons}
    return [word for word, persons in in_line if not (persons - {"it"} or persons) & named]


def pronoun_suspects(comparison: Comparison) -> Iterator[Suspect]:
    translation, wanted = comparison.translation, comparison.anchor
    for a, b in product(_only_in(translation, wanted)[:3], _only_in(wanted, translation)[:3]):
        if _are_near(comparison, a, b):
            is_alike = a.word.deprel == b.word.deprel and not {a.lemma, b.lemma} & {"it", "its"}
            yield difference(
                "pronoun" if is_alike else "pronoun:other role", comparison, a.span, b.span
            )


def is_undone(suspect: Suspect, negated_opposite: Suspect) -> bool:
    return suspect.kind in ("negation", "antonym") and touch(suspect, negated_opposite)
