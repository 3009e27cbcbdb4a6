"""What no t-tree of PDT can be. Decoding keeps to this, and `violations` tells if a tree does not.

1. A node heads a coordination just if its functor is a coordinating one.
2. PRED and DENOM stand only at the top of a tree, and little else does.
3. A verb has no attribute.
4. A verb has at most one of each actant. `frames.py` gives them out so.
5. No actant is restored beside a word that could fill its slot. `frames.py` sees to that too.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from sempos.common.arrays import Array
from sempos.data.trees import TNode
from sempos.tecto.draft import Draft, Node
from sempos.tecto.inventory import ACTANTS, ATOMIC_FUNCTORS, COORDINATING_FUNCTORS, FUNCTORS

_ONLY_AT_THE_TOP = ("PRED", "DENOM")
_AT_THE_TOP = (*_ONLY_AT_THE_TOP, "PAR", "PARTL", "VOCAT")
ATTRIBUTES = ("RSTR", "APP", "AUTH", "MAT", "ID", "NE", "DESCR")
EMPTY_VERB = "#EmpVerb"


def _unit(node: Node) -> Node:
    """The whole coordination that it is a member of, or else itself."""
    while node.is_member:
        node = node.parent
    return node


@cache
def _allowed(is_coordinator: bool, is_top: bool, is_under_a_verb: bool) -> Array:
    allowed = np.isin(FUNCTORS, COORDINATING_FUNCTORS) == is_coordinator
    if not is_top:
        allowed &= ~np.isin(FUNCTORS, _ONLY_AT_THE_TOP)
    if is_under_a_verb:
        allowed &= ~np.isin(FUNCTORS, ATTRIBUTES)
    return np.asarray(allowed)


def allowed_functors(node: Node) -> Array:
    """For each of `FUNCTORS`. What may not be at the top gets a verb above it afterwards."""
    parent = _unit(node).parent
    has_verb = parent.sempos == "v"
    if parent.is_coordinator:
        has_verb = any(member.sempos == "v" for member in parent.members())
    return _allowed(node.is_coordinator, parent.parent is parent, has_verb)


def _lacks_its_verb(node: Node) -> bool:
    """*In Brno*, *why?* and *because I said so* depend on a verb that goes unsaid."""
    if node.functor in _AT_THE_TOP or node.functor in ATOMIC_FUNCTORS:
        return False
    return node.upos == "ADV" or bool(node.markers())


def _functor_at_the_top(node: Node) -> str:
    if node.sempos == "v":
        return "PRED"
    return "PARTL" if node.functor in ATOMIC_FUNCTORS else "DENOM"


def settle_tops(draft: Draft) -> None:
    for top in list(draft.root.children):
        members = top.members()
        for unit in [top] if all(map(_lacks_its_verb, members)) else members:
            if _lacks_its_verb(unit.first_member()):
                verb = draft.generate(EMPTY_VERB, unit.parent, unit.order - 0.9, unit.deprel)
                verb.functor, verb.is_member, unit.is_member = "PRED", unit.is_member, False
                for child in [c for c in unit.children if c.functor == "PREC"]:
                    child.move_to(verb)
                unit.move_to(verb)
            elif unit.functor not in _AT_THE_TOP:
                unit.functor = _functor_at_the_top(unit)


def violations(nodes: Sequence[TNode]) -> Iterator[str]:
    """Of one sentence's finished tree."""
    heads, actants = {node.parent for node in nodes if node.is_member}, Counter[tuple[int, str]]()
    for i, node in enumerate(nodes):
        unit = node
        while unit.is_member and unit.parent is not None:
            unit = nodes[unit.parent]
        what = f"{node.t_lemma} {node.functor}"
        if (i in heads) != (node.functor in COORDINATING_FUNCTORS):
            yield f"{what}: only the head of a coordination coordinates"
        if i in heads:
            continue
        if unit.parent is None:
            if node.functor not in _AT_THE_TOP:
                yield f"{what} is at the top"
        elif node.functor in _ONLY_AT_THE_TOP:
            yield f"{what} is not at the top"
        elif nodes[unit.parent].sempos == "v" and node.functor in ATTRIBUTES:
            yield f"{what} is an attribute of a verb"
        elif nodes[unit.parent].sempos == "v" and node.functor in ACTANTS and not node.is_member:
            actants[unit.parent, node.functor] += 1
    for (verb, functor), count in actants.items():
        if count > 1:
            yield f"{nodes[verb].t_lemma} has {count} times {functor}"
