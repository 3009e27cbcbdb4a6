"""Czech functors: a trained labeller, and rules for what its training data does not tell apart."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from sempos.languages.cs.functor_features import node_features
from sempos.tecto.draft import Draft
from sempos.tecto.inventory import ATOMIC_FUNCTORS, COORDINATING_FUNCTORS, FUNCTORS
from sempos.weights.loading import FeatureIndex, load_network
from sempos.weights.models import MODELS

FOLDER = MODELS / "tecto-cs"
_COORDINATING = np.isin(FUNCTORS, COORDINATING_FUNCTORS)
_NEVER_ATOMIC = ("NOUN", "PROPN", "NUM", "VERB", "AUX", "ADJ")


class _Labeller:
    def __init__(self) -> None:
        self._index = FeatureIndex(np.load(FOLDER / "hashes.npy"))
        self._table = np.load(FOLDER / "embeddings.npy")
        self._network = load_network(FOLDER / "functors.onnx")

    def __call__(self, drafts: Sequence[Draft]) -> None:
        nodes, hashes = node_features(drafts)
        if not nodes:
            return
        sums = self._table.take(self._index.rows(hashes.T), axis=0).sum(0, dtype=np.int16)
        scores = self._network.run(None, {"sums": sums})[0]
        coordinates = np.array([node.is_coordinator for node in nodes])
        scores[coordinates[:, None] != _COORDINATING] = -np.inf
        for node, best in zip(nodes, scores.argmax(1).tolist(), strict=True):
            node.functor = FUNCTORS[best]


@cache
def _labeller() -> _Labeller:
    return _Labeller()


def label_functors(drafts: Sequence[Draft]) -> None:
    _labeller()(drafts)


def label_headings(draft: Draft) -> None:
    """A bare noun is a heading. With no case to go by, the labeller takes it for a dateline."""
    tops = list(draft.root.children)
    for node in tops:
        tops += [child for child in node.children if child.is_member]
        if node.upos in ("NOUN", "PROPN") and not node.aux and "Case" not in node.feats:
            node.functor = "DENOM"


def strip_particles(draft: Draft) -> None:
    """Rhematisers, sentence connectors and modal particles have no sempos."""
    for node in draft.nodes():
        if node.functor in ATOMIC_FUNCTORS and node.sempos and node.upos not in _NEVER_ATOMIC:
            node.sempos, node.t_lemma = None, node.lemma


def group_foreign_phrases(draft: Draft) -> None:
    """The words of a foreign name hang side by side on a generated `#Forn`."""
    for node in draft.nodes():
        if (
            node.functor == "FPHR"
            and node.parent.functor != "FPHR"
            and node.parent.t_lemma != "#Forn"
        ):
            parts = [node]
            for part in parts:
                parts += [child for child in part.children if child.functor == "FPHR"]
            if len(parts) == 1:
                continue
            phrase = draft.generate("#Forn", node.parent, min(part.order for part in parts) - 0.1)
            phrase.functor = _phrase_functor(node.relation, node.governor().upos)
            phrase.is_member = node.is_member
            for part in parts:
                for child in [child for child in part.children if child.functor != "FPHR"]:
                    child.move_to(phrase)
                part.move_to(phrase)
                part.is_member = False


def _phrase_functor(relation: str, governor_upos: str) -> str:
    by_relation = {"nsubj": "ACT", "obj": "PAT", "predicate": "PAT", "obl": "LOC", "root": "DENOM"}
    return by_relation.get(relation, "ID" if governor_upos == "NOUN" else "RSTR")
