"""Fits the confidence of t-nodes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from sempos.tecto.build import complete_drafts
from sempos.tecto.confidence import confidence_cues
from sempos.tecto.draft import Draft, Node
from sempos.tecto.grammar import Grammar
from training.tecto.choices import Aligned, Choices, Oracle
from training.tecto.functors import functor_by_pdt
from training.tecto.gold import GoldSentence


def _is_right(aligned: Aligned, node: Node) -> bool:
    """Its parent is the word of its nearest ancestor that is not generated."""
    if (gold := aligned.gold(node)) is None:
        return False
    nodes, above = aligned.sentence.nodes, gold.parent
    while above is not None and nodes[above].is_generated:
        above = nodes[above].parent
    parent = next((up for up in node.parent.path_up() if not up.is_generated), None)
    offsets = parent and aligned.offset(parent), None if above is None else nodes[above].offset
    functor = "RSTR" if node.functor in ("APP", "MAT") else node.functor
    return offsets[0] == offsets[1] and functor == functor_by_pdt(gold, nodes)


def _note(draft: Draft, aligned: Aligned, choices: Choices) -> None:
    for node in draft.nodes():
        is_right = _is_right(aligned, node)
        choices.add([[], confidence_cues(node)], [not is_right, is_right])


def fit_confidence(
    sentences: Sequence[GoldSentence], grammar: Grammar, folder: Path
) -> dict[str, float]:
    """Each tree is also read without the parser's odds, which other analysers do not give."""
    oracle, choices = Oracle(folder, {}), Choices()
    for segments in oracle.shaped(sentences, grammar):
        complete_drafts(segments, grammar)
        for draft in (draft for drafts in segments for draft in drafts):
            _note(draft, oracle.aligned(draft.root), choices)
            for word in draft.words:
                word.head_probability = None
            _note(draft, oracle.aligned(draft.root), choices)
    return choices.fit(ridge=3.0)
