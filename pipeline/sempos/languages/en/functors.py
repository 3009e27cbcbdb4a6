"""English functors that follow from a few words, and that the labeller has too little text for."""

from __future__ import annotations

from sempos.languages.en import words
from sempos.tecto.draft import Draft, Node

_EXTENTS = ("all", "whole", "several", "many", "few")
_ACTION_ENDINGS = ("tion", "sion", "ment", "ing", "ance", "ence", "al", "ure", "sis", "er", "or")
_ACTIONS = frozenset(
    """use sale purchase study review control loss lack ban change search cut increase release
    demand growth supply design test""".split()
)


def is_action(noun: Node) -> bool:
    return noun.upos == "NOUN" and (noun.lemma.endswith(_ACTION_ENDINGS) or noun.lemma in _ACTIONS)


def is_duration(node: Node) -> bool:
    is_measured = any(c.relation == "nummod" or c.lemma in _EXTENTS for c in node.children)
    is_ago = any(child.lemma == "ago" for child in node.children)
    return node.lemma in words.UNITS_OF_TIME and is_measured and not is_ago


def _is_in_a_name(node: Node, head: Node) -> bool:
    is_capitalised = node.form[0].isupper() and head.form[:1].isupper()
    return is_capitalised and node.upos == head.upos == "PROPN" and node.order < head.order


def _by_rule(node: Node, head: Node) -> str | None:
    markers = node.markers()
    if node.relation == "compound":
        if is_duration(node):
            return "THL"
        if _is_in_a_name(node, head) and node.functor == "RSTR":
            return "NE"
        return "RSTR" if node.functor in ("PAT", "ACT") and not is_action(head) else None
    if node.relation == "obl" and not markers and head.sempos == "v" and is_duration(node):
        return "THL"
    if markers == ["via"]:
        return "DIR2" if node.upos == "PROPN" and head.lemma in words.TRAVEL_VERBS else None
    # UD hangs the end of a range on its start, but both belong to the verb.
    if markers == ["to"] and head.markers() == ["from"] and head.functor == "ORIG":
        return "EFF" if head.governor().dependent("obj", "nsubj:pass") else "PAT"
    return None


def correct_functors(draft: Draft) -> None:
    for node in draft.nodes():
        if node.lex is not None and not node.is_coordinator:
            node.functor = _by_rule(node, node.governor()) or node.functor
