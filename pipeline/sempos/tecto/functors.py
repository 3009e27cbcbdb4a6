"""Labels each node with a functor, and keeps the odds of the others for the choice of frames."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sempos.tecto.constraints import allowed_functors
from sempos.tecto.draft import Draft, Node
from sempos.tecto.functor_features import node_features
from sempos.tecto.inventory import ATOMIC_FUNCTORS, FUNCTORS

NEVER_PARTICLES = ("NOUN", "PROPN", "NUM", "VERB", "AUX")


def label_functors(drafts: Sequence[Draft], chosen: Sequence[list[Node]] | None = None) -> None:
    """Those of all nodes, or of the `chosen` ones of each draft."""
    nodes, hashes = node_features(drafts, chosen)
    if not nodes:
        return
    scores = drafts[0].model.functor_scores(hashes)
    scores[~np.array([allowed_functors(node) for node in nodes])] = -np.inf
    scores -= scores.max(1, keepdims=True)
    best, probabilities = scores.argmax(1).tolist(), (1 / np.exp(scores).sum(1)).tolist()
    for node, column, probability, row in zip(nodes, best, probabilities, scores, strict=True):
        node.functor, node.functor_probability, node.scores = FUNCTORS[column], probability, row


def possible_particles(draft: Draft, content_upos: tuple[str, ...]) -> list[Node]:
    return [node for node in draft.nodes() if node.sempos and node.upos not in content_upos]


def strip_particles(nodes: Sequence[Node]) -> None:
    """Rhematisers, sentence connectors and modal particles have no sempos."""
    for node in nodes:
        if node.functor in ATOMIC_FUNCTORS:
            node.sempos = None
            node.t_lemma = node.t_lemma if "_" in node.t_lemma else node.lemma
