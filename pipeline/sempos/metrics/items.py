"""The items that the SemPOS family counts: one for each content node."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import repeat
from operator import attrgetter

from sempos.common.plain_text import compared_lemma
from sempos.data.effective import effective_parents
from sempos.data.trees import Segment, Sentence, TNode, coarse_class

ROOT = "#root"
CountedItem = tuple[str, str, Hashable]
"""The class, the lower-cased t-lemma, and what else must match."""
_CLASS_OF: dict[str, Callable[[TNode], str]] = {
    "coarse": lambda node: coarse_class(node.sempos),
    "fine": attrgetter("sempos"),
    "functor": attrgetter("functor"),
    "void": lambda node: "all",
}


def _contexts(sentence: Sentence, context: str) -> list[Hashable]:
    nodes = sentence.nodes
    parents = effective_parents(nodes, content_only=True)
    if context == "par":
        return [compared_lemma(nodes[above[0]].t_lemma) if above else ROOT for above in parents]
    children = defaultdict(set)
    for node, above in zip(nodes, parents, strict=True):
        for parent in above if node.sempos else ():
            children[parent].add(compared_lemma(node.t_lemma))
    return [frozenset(children[i]) for i in range(len(nodes))]


def items_of(segment: Segment, classes: str, context: str = "") -> list[CountedItem]:
    """In the order of the content nodes.

    `classes` is "fine", "coarse", "functor" or "void"; `context` is "", "par" or "sons".
    """
    items: list[CountedItem] = []
    class_of = _CLASS_OF[classes]
    for sentence in segment.sentences:
        contexts = _contexts(sentence, context) if context else repeat(None)
        items += [
            (class_of(node), compared_lemma(node.t_lemma), around)
            for node, around in zip(sentence.nodes, contexts, strict=False)
            if node.sempos
        ]
    return items
