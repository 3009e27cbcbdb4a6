"""Labels each node with a functor, and keeps the odds of the others for the choice of frames."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sempos.tecto.draft import Draft
from sempos.tecto.functor_features import node_features
from sempos.tecto.inventory import ATOMIC_FUNCTORS, COORDINATING_FUNCTORS, FUNCTORS

_COORDINATING = np.isin(FUNCTORS, COORDINATING_FUNCTORS)
_NEVER_ATOMIC = ("NOUN", "PROPN", "NUM", "VERB", "AUX")


def label_functors(drafts: Sequence[Draft]) -> None:
    nodes, hashes = node_features(drafts)
    if not nodes:
        return
    scores = drafts[0].model.functor_scores(hashes)
    coordinates = np.array([node.is_coordinator for node in nodes])
    scores[coordinates[:, None] != _COORDINATING] = -np.inf
    scores -= scores.max(1, keepdims=True)
    for node, best, row in zip(nodes, scores.argmax(1).tolist(), scores, strict=True):
        node.functor, node.scores = FUNCTORS[best], row


def strip_particles(draft: Draft, content_upos: tuple[str, ...] = ()) -> None:
    """Rhematisers, sentence connectors and modal particles have no sempos."""
    for node in draft.nodes():
        is_particle = node.functor in ATOMIC_FUNCTORS and node.sempos
        if is_particle and node.upos not in _NEVER_ATOMIC + content_upos:
            node.sempos = None
            node.t_lemma = node.t_lemma if "_" in node.t_lemma else node.lemma
