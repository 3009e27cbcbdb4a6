"""The tense and the modality of verbs."""

from __future__ import annotations

from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import Vocabulary
from sempos.judge.suspects import Suspect, difference

_SAME_VERB = 0.5
_TENSES = {"ant": "past", "sim": "present", "post": "future"}
_FORCES = {"deb": "must", "hrt": "must", "poss": "may", "perm": "may", "fac": "may", "vol": "want"}
_DENYING = {"perm", "poss", "hrt", "fac"}


def _linked_verbs(comparison: Comparison) -> Iterator[tuple[int, int]]:
    said, wanted = comparison.translation.content.nodes, comparison.anchor.content.nodes
    for i, j, similarity in comparison.links:
        if similarity >= _SAME_VERB and said[i].sempos == wanted[j].sempos == "v":
            yield i, j


def _tenses(line: Line) -> set[str]:
    return {node.gram.get("tense", "") for node in line.content.nodes} & _TENSES.keys()


def tense_suspects(comparison: Comparison) -> Iterator[Suspect]:
    translation, wanted = comparison.translation, comparison.anchor
    for i, j in _linked_verbs(comparison):
        said, meant = (
            translation.content.nodes[i].gram.get("tense", ""),
            wanted.content.nodes[j].gram.get("tense", ""),
        )
        if said != meant and said in _TENSES and meant in _TENSES:
            rule = "tense" if "sim" not in (said, meant) else "tense:present"
            remark = f"the {_TENSES[meant]}, not the {_TENSES[said]}"
            yield difference(
                rule, comparison, translation.node_span(i, True), wanted.node_span(j, True), remark
            )
    tenses, wanted_tenses = translation.prepared(_tenses), wanted.prepared(_tenses)
    if {*(tenses - wanted_tenses), *(wanted_tenses - tenses)} >= {"ant", "post"} and len(
        tenses
    ) == len(wanted_tenses):
        verbs = (
            next(i for i, node in enumerate(line.content.nodes) if node.gram.get("tense") in only)
            for line, only in (
                (translation, tenses - wanted_tenses),
                (wanted, wanted_tenses - tenses),
            )
        )
        spans = translation.node_span(next(verbs), True), wanted.node_span(next(verbs), True)
        yield difference("tense:other verb", comparison, *spans, "the tense differs")


def _modality(line: Line, node: int) -> str:
    """A duty not to do a thing is no permission, whichever verb says it."""
    t_node, words = line.content.nodes[node], line.content.sentences[node].words
    forbids = any(words[i].lemma in line.language.meanings.forbidding_modals for i in t_node.aux)
    return "perm" if forbids and "negation" in t_node.gram else t_node.gram.get("deontmod", "")


def modality_suspects(comparison: Comparison) -> Iterator[Suspect]:
    translation, wanted = comparison.translation, comparison.anchor
    is_in_the_trees = False
    for i, j in _linked_verbs(comparison):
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
            yield difference(
                rule, comparison, translation.node_span(i, True), wanted.node_span(j, True)
            )
    if not is_in_the_trees:
        yield from _by_modal_words(comparison)


def _by_modal_words(comparison: Comparison) -> Iterator[Suspect]:
    translation, wanted = comparison.translation, comparison.anchor
    forces = translation.language.meanings.modal_words
    said_words, meant_words = (
        {
            forces[word.lemma]: word.span
            for word in line.prepared(Vocabulary).words
            if word.lemma in forces
        }
        for line in (translation, wanted)
    )
    if len(said_words) == len(meant_words) == 1 and said_words.keys() != meant_words.keys():
        [said_span], [wanted_span] = said_words.values(), meant_words.values()
        yield difference("modality:words", comparison, said_span, wanted_span)
