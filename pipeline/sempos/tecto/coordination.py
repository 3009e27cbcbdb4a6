"""Coordination and apposition: the members hang on the conjunction or the punctuation."""

from __future__ import annotations

from sempos.tecto.draft import Draft, Node, by_order
from sempos.tecto.function_words import SIGN_LEMMAS

_JOINING = ("conj", "appos")
_SUBJECTS = ("nsubj", "csubj")


def _separator(draft: Draft, members: list[Node]) -> Node:
    """The last conjunction between the members, else a mark before the last, else a new node."""
    first, last = members[0], members[-1]
    for member in reversed(members[1:]):
        conjunctions = [
            child
            for child in member.children
            if child.relation == "cc"
            and not child.is_member
            and first.order < child.order < member.order
        ]
        if conjunctions:
            return min(conjunctions, key=lambda word: (word.upos != "CCONJ", word.order))
    for mark in last.marks + first.marks:
        if (
            mark.form in SIGN_LEMMAS
            and members[-2].order < mark.order < last.order
            and mark.is_folded
        ):
            mark.is_folded, mark.parent, mark.marks, mark.is_member = False, first, (), False
            first.children.append(mark)
            return mark
    return draft.generate("#Separ", first, last.order - 0.75)


def _agree(verb: Node, other: Node) -> bool:
    for name in ("Number", "Gender", "Person"):
        values, others = verb.feats.get(name), other.feats.get(name)
        if values and others and not set(values.split(",")) & set(others.split(",")):
            return False
    return True


def _is_passive(verb: Node) -> bool:
    is_marked = any(word.deprel in ("aux:pass", "expl:pass") for word in verb.aux)
    return is_marked or verb.feats.get("Voice") == "Pass"


def _is_shared(child: Node, members: list[Node], relation: str) -> bool:
    """Whether a dependent of the first member modifies them all; basic UD does not tell."""
    first, others = members[0], members[1:]
    if child.order > members[-1].order or child.relation == "cc":
        return True
    if relation == "appos":
        return False
    if child.relation in _SUBJECTS:
        # Under another voice, it would have another functor.
        return all(
            not other.child(*_SUBJECTS)
            and _agree(first, other)
            and _is_passive(other) == _is_passive(first)
            for other in others
        )
    is_determiner = child.deprel in ("det", "nmod:poss") and child.order < first.order
    return is_determiner and not any(other.children[1:] or other.aux for other in others)


def _inherit_role(member: Node, first: Node) -> None:
    waiting = [member]
    while waiting:
        node = waiting.pop()
        node.deprel, node.relation = first.deprel, first.relation
        if node.is_coordinator:
            waiting += [child for child in node.children if child.is_member]


def _join(draft: Draft, members: list[Node], relation: str) -> Node:
    first = members[0]
    head = _separator(draft, members)
    head.take_place_of(first)
    head.is_coordinator, head.marks = True, first.marks
    head.functor = "APPS" if relation == "appos" else ""
    for member in members:
        member.move_to(head)
        member.is_member = True
    for child in list(first.children):
        if not child.is_member and _is_shared(child, members, relation):
            child.move_to(head)
    for member in members[1:]:
        _inherit_role(member, first)
        for child in list(member.children):
            if child.relation == "cc" and not child.is_member:
                if child.lemma == head.lemma and not child.is_coordinator:
                    child.fold_into(head)
                else:
                    child.move_to(head)
    return head


def _next_members(node: Node) -> list[Node]:
    """The nearest run of conjuncts, or of appositions, that hang on `node`."""
    joined = [c for c in node.children if c.relation in _JOINING and not c.is_member]
    joined.sort(key=by_order)
    return [child for child in joined if child.relation == joined[0].relation]


def build_coordinations(draft: Draft) -> None:
    """From the right, so that a construction inside a later member is built first."""
    firsts = {node.parent for node in draft.nodes() if node.relation in _JOINING} - {draft.root}
    for first in sorted(firsts, key=by_order, reverse=True):
        while members := _next_members(first):
            first = _join(draft, [first, *members], members[0].relation)
