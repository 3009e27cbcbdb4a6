"""How likely each node's parent and functor are both right: a logistic model over a few cues."""

from __future__ import annotations

import math
from bisect import bisect

from sempos.tecto.draft import Draft, Node
from sempos.tecto.inventory import FUNCTORS
from sempos.tecto.model import weight_of

_STEPS = (0.3, 0.45, 0.6, 0.7, 0.8, 0.87, 0.92, 0.95, 0.97, 0.985, 0.995, 0.9995)
_COLUMNS = {functor: i for i, functor in enumerate(FUNCTORS)}


def _step(probability: float | None) -> int:
    """-1 if it is not known, as with another analyser."""
    return -1 if probability is None else bisect(_STEPS, probability)


def _functor_step(node: Node) -> int:
    if node.scores is None:
        return -1
    return _step(node.functor_probability * math.exp(node.scores.item(_COLUMNS[node.functor])))


def confidence_cues(node: Node) -> list[str]:
    """A word that has folded into the node, or its parent, may be what the parser hung wrongly."""
    head, functor, parent = _step(node.head_probability), _functor_step(node), node.parent
    for word in node.aux:
        head = min(head, _step(word.head_probability))
    kind = node.t_lemma if node.is_generated and node.lex is None else node.relation
    return [
        f"head {head} {node.is_member or node.is_coordinator}",
        f"functor {functor}",
        f"both {head // 3} {functor // 3}",
        f"is {node.functor} {parent.sempos == 'v'}",
        f"kind {kind} {node.is_generated}",
        f"parent {_step(parent.head_probability) // 2} {node.is_member} {node.is_generated}",
        f"under {parent.upos} {parent.is_coordinator} {parent.is_generated}",
    ]


def record_confidence(draft: Draft) -> None:
    weights = draft.model.weights("confidence")
    for node in draft.nodes():
        node.confidence = round(1 / (1 + math.exp(-weight_of(confidence_cues(node), weights))), 2)
