"""The tense and the modality of verbs."""

from __future__ import annotations

from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.content import TOP
from sempos.comparison.line import Line
from sempos.comparison.passages import Part, Passage
from sempos.data.offsets import Span
from sempos.judge.messages import difference
from sempos.judge.suspects import Suspect

_SAME_VERB = 0.3
_TENSES = {"ant": "past", "sim": "present", "post": "future"}
_FORCES = {"deb": "must", "hrt": "must", "poss": "may", "perm": "may", "fac": "may", "vol": "want"}
_DENYING = {"perm", "poss", "hrt", "fac"}


def _linked_verbs(comparison: Comparison, passage: Passage) -> Iterator[Link]:
    said, wanted = comparison.translation.content, comparison.anchor.content
    for i, j, similarity in comparison.links_in(passage):
        are_verbs = said.nodes[i].sempos == wanted.nodes[j].sempos == "v"
        if are_verbs and similarity >= _SAME_VERB and said.word(i) and wanted.word(j):
            yield i, j, similarity


def _tense(line: Line, node: int) -> str:
    """None for a conditional or an imperative, and none for what has no tense of its own."""
    gram = line.content.nodes[node].gram
    is_stated = gram.get("verbmod") == "ind" and line.content.word(node)
    return _TENSES.get(gram.get("tense", ""), "") if is_stated else ""


def _tense_rule(comparison: Comparison, i: int, j: int, tenses: set[str]) -> str:
    """Reported speech shifts its tenses in English, and the present may stand for either other."""
    said, wanted = comparison.translation.content, comparison.anchor.content
    if "present" not in tenses:
        return "tense"
    if said.parents[i] != TOP or wanted.parents[j] != TOP:
        return "tense:dependent"
    return "tense:present or past" if "past" in tenses else "tense:present or future"


def tense_suspects(comparison: Comparison) -> Iterator[Suspect]:
    translation, wanted = comparison.translation, comparison.anchor

    def changed(rule: str, i: int, j: int, similarity: float) -> Suspect:
        spans = translation.node_span(i, True), wanted.node_span(j, True)
        remark = f"the {_tense(translation, i)} for the {_tense(wanted, j)}"
        return difference(rule, comparison, *spans, remark, strength=similarity)

    for passage in comparison.passages:
        said = {_tense(translation, i): i for i in passage.said.nodes}
        meant = {_tense(wanted, j): j for j in passage.wanted.nodes}
        found = [
            changed(_tense_rule(comparison, i, j, tenses), i, j, similarity)
            for i, j, similarity in _linked_verbs(comparison, passage)
            if len(tenses := {_tense(translation, i), _tense(wanted, j)} - {""}) == 2
        ]
        yield from found
        new, gone = said.keys() - meant.keys() - {""}, meant.keys() - said.keys() - {""}
        if not found and len(new) == len(gone) == 1 and new | gone == {"past", "future"}:
            yield changed("tense:other verb", said[new.pop()], meant[gone.pop()], 0.0)


def _modality(line: Line, node: int) -> str:
    """A duty not to do a thing is no permission, whichever verb says it."""
    t_node, words = line.content.nodes[node], line.content.sentences[node].words
    forbids = any(words[i].lemma in line.language.meanings.forbidding_modals for i in t_node.aux)
    return "perm" if forbids and "negation" in t_node.gram else t_node.gram.get("deontmod", "")


def _modalities(comparison: Comparison, passage: Passage) -> Iterator[Suspect]:
    translation, wanted = comparison.translation, comparison.anchor
    is_in_the_trees = False
    for i, j, similarity in _linked_verbs(comparison, passage):
        said, meant = _modality(translation, i), _modality(wanted, j)
        is_in_the_trees |= bool(said and meant)
        is_negated = any(
            "negation" in line.content.nodes[k].gram for line, k in ((translation, i), (wanted, j))
        )
        if said != meant:
            rule = "modality" if said and meant else "modality:one side"
            # "Must not" and "need not" differ, though "must" and "need" do not.
            is_alike = (
                {said, meant} <= _DENYING if is_negated else _FORCES.get(said) == _FORCES.get(meant)
            )
            if is_alike:
                rule = "modality:shade"
            spans = translation.node_span(i, True), wanted.node_span(j, True)
            yield difference(rule, comparison, *spans, strength=similarity)
    if not is_in_the_trees:
        yield from _by_modal_words(comparison, passage)


def _modal_words(part: Part) -> dict[str, Span]:
    forces = part.line.language.meanings.modal_words
    return {forces[word.lemma]: word.span for word in part.words if word.lemma in forces}


def _by_modal_words(comparison: Comparison, passage: Passage) -> Iterator[Suspect]:
    said, meant = _modal_words(passage.said), _modal_words(passage.wanted)
    if len(said) == len(meant) == 1 and said.keys() != meant.keys():
        [span], [wanted] = said.values(), meant.values()
        yield difference("modality:words", comparison, span, wanted)


def modality_suspects(comparison: Comparison) -> Iterator[Suspect]:
    for passage in comparison.passages:
        yield from _modalities(comparison, passage)
