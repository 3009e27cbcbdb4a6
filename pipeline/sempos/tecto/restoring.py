"""Nodes for the participants that a sentence leaves unsaid."""

from __future__ import annotations

from sempos.tecto.draft import Draft, Node
from sempos.tecto.inventory import ACTANTS, ATOMIC_FUNCTORS
from sempos.tecto.lexicon import Slot


def empty_slots(verb: Node) -> list[Slot]:
    """The actants of its frame that no child fills. With no frame, a verb still has an actor."""
    if verb.functor in ATOMIC_FUNCTORS:
        return []  # It has become a particle, as *prosím* has.
    slots = verb.frame.slots if verb.frame else [Slot("ACT", True, frozenset())]
    filled = {node.first_member().functor for node in verb.dependents()}
    return [slot for slot in slots if slot.functor in ACTANTS and slot.functor not in filled]


def restore(draft: Draft, parent: Node, t_lemma: str, functor: str) -> Node:
    """The node has no sempos, so no metric counts what is only a guess."""
    node = draft.generate(t_lemma, parent, parent.order - 0.45 + 0.01 * ACTANTS.index(functor))
    node.functor = functor
    return node
