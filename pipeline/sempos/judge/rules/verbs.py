"""The tense and the modality of verbs."""

from __future__ import annotations

from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.content import TOP
from sempos.comparison.line import Line
from sempos.comparison.passages import Part, Passage
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.messages import difference
from sempos.judge.suspects import Suspect

_SAME_VERB = 0.3
_TENSES = {"ant": "past", "sim": "present", "post": "future"}
_FORCES = {"deb": "must", "hrt": "must", "poss": "may", "perm": "may", "fac": "may", "vol": "want"}
_DENYING = {"perm", "poss", "hrt", "fac"}


def _linked_verbs(comparison: Comparison, passage: Passage) -> Iterator[Link]:
    content, other = comparison.hypothesis.content, comparison.anchor.content
    for i, j, similarity in comparison.links_in(passage):
        are_verbs = content.nodes[i].sempos == other.nodes[j].sempos == "v"
        if are_verbs and similarity >= _SAME_VERB and content.word(i) and other.word(j):
            yield i, j, similarity


def _tense(line: Line, node: int) -> str:
    """None for a conditional or an imperative, and none for what has no tense of its own."""
    gram = line.content.nodes[node].gram
    is_stated = gram.get("verbmod") == "ind" and line.content.word(node)
    return _TENSES.get(gram.get("tense", ""), "") if is_stated else ""


def _tense_detail(comparison: Comparison, i: int, j: int, tenses: set[str]) -> Detail:
    """Reported speech shifts its tenses in English, and the present may stand for either other."""
    if "present" not in tenses:
        return Detail.PLAIN
    if {comparison.hypothesis.content.parents[i], comparison.anchor.content.parents[j]} != {TOP}:
        return Detail.DEPENDENT_CLAUSE
    return Detail.PRESENT_OR_PAST if "past" in tenses else Detail.PRESENT_OR_FUTURE


def _may_be_present(line: Line, node: int) -> bool:
    """A Czech perfective in the present form tells a habit or a story as well as the future."""
    word = line.content.word(node)
    return bool(word and "Tense=Pres" in word.feats) and _tense(line, node) == "future"


def _tenses_of(line: Line) -> set[str]:
    return {_tense(line, i) for i in range(len(line.content.nodes))}


def _follows_the_source(comparison: Comparison, node: int, anchor_node: int) -> bool:
    """The source has this tense. Beside a reference, the source's own rule looks closer."""
    line, source = comparison.hypothesis, comparison.source
    if not (source and source.has_trees):
        return False
    tenses = source.prepared(_tenses_of) if comparison.reference else {_tense(source, anchor_node)}
    return _tense(line, node) in tenses or ("present" in tenses and _may_be_present(line, node))


def tense_suspects(comparison: Comparison) -> Iterator[Suspect]:
    hypothesis, anchor = comparison.hypothesis, comparison.anchor

    def changed(detail: Detail, i: int, j: int, similarity: float) -> Suspect:
        spans = hypothesis.node_span(i, True), anchor.node_span(j, True)
        remark = f"the {_tense(hypothesis, i)} for the {_tense(anchor, j)}"
        return difference(
            comparison, Kind.TENSE, *spans, detail=detail, remark=remark, strength=similarity
        )

    for passage in comparison.passages:
        found = [
            changed(_tense_detail(comparison, i, j, tenses), i, j, similarity)
            for i, j, similarity in _linked_verbs(comparison, passage)
            if len(tenses := {_tense(hypothesis, i), _tense(anchor, j)} - {""}) == 2
            and not _follows_the_source(comparison, i, j)
        ]
        yield from found
        verbs = {_tense(hypothesis, i): i for i in passage.hypothesis.nodes}
        others = {_tense(anchor, j): j for j in passage.anchor.nodes}
        new, gone = verbs.keys() - others.keys() - {""}, others.keys() - verbs.keys() - {""}
        if not found and len(new) == len(gone) == 1 and new | gone == {"past", "future"}:
            i, j = verbs[new.pop()], others[gone.pop()]
            if not _follows_the_source(comparison, i, j):
                yield changed(Detail.OTHER_VERB, i, j, 0.0)


def _modality(line: Line, node: int) -> str:
    """A duty not to do a thing is no permission, whichever verb says it."""
    t_node, words = line.content.nodes[node], line.content.sentences[node].words
    forbids = any(words[i].lemma in line.language.meanings.forbidding_modals for i in t_node.aux)
    return "perm" if forbids and "negation" in t_node.gram else t_node.gram.get("deontmod", "")


def _modality_detail(modality: str, other: str, is_negated: bool) -> Detail:
    # "Must not" and "need not" differ, though "must" and "need" do not.
    if is_negated:
        is_alike = {modality, other} <= _DENYING
    else:
        is_alike = _FORCES.get(modality) == _FORCES.get(other)
    if is_alike:
        return Detail.SHADE
    return Detail.PLAIN if modality and other else Detail.ONE_SIDE


def _modalities(comparison: Comparison, passage: Passage) -> Iterator[Suspect]:
    hypothesis, anchor = comparison.hypothesis, comparison.anchor
    is_in_the_trees = False
    for i, j, similarity in _linked_verbs(comparison, passage):
        modality, other = _modality(hypothesis, i), _modality(anchor, j)
        is_in_the_trees |= bool(modality and other)
        if modality != other:
            nodes = hypothesis.content.nodes[i], anchor.content.nodes[j]
            detail = _modality_detail(modality, other, any("negation" in n.gram for n in nodes))
            spans = hypothesis.node_span(i, True), anchor.node_span(j, True)
            yield difference(comparison, Kind.MODALITY, *spans, detail=detail, strength=similarity)
    if not is_in_the_trees:
        yield from _by_modal_words(comparison, passage)


def _modal_words(part: Part) -> dict[str, Span]:
    forces = part.line.language.meanings.modal_words
    return {forces[word.lemma]: word.span for word in part.words if word.lemma in forces}


def _by_modal_words(comparison: Comparison, passage: Passage) -> Iterator[Suspect]:
    forces, others = _modal_words(passage.hypothesis), _modal_words(passage.anchor)
    if len(forces) == len(others) == 1 and forces.keys() != others.keys():
        [span], [anchor_span] = forces.values(), others.values()
        yield difference(comparison, Kind.MODALITY, span, anchor_span, detail=Detail.MODAL_WORDS)


def modality_suspects(comparison: Comparison) -> Iterator[Suspect]:
    for passage in comparison.passages:
        yield from _modalities(comparison, passage)
