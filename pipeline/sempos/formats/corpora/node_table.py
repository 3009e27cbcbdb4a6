"""A table with a row for each t-node. Its columns are also the fields of a query."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from sempos.data.effective import effective_parents
from sempos.data.offsets import place_words
from sempos.data.trees import Word
from sempos.formats.cells import tsv_row
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions
from sempos.tecto.inventory import ACTANTS, GRAMMATEME_VALUES


class Tree:
    """One sentence of a corpus."""

    def __init__(self, entry: PlacedSegment, position: int) -> None:
        self.entry, self.position = entry, position
        self.sentence = entry.segment.sentences[position - 1]
        self.nodes = self.sentence.nodes

    @cached_property
    def parents(self) -> list[list[int]]:
        """Each node's effective parents. A conjunction has none: its members stand for it."""
        conjunctions = {node.parent for node in self.nodes if node.is_member}
        found = effective_parents(self.nodes)
        return [[] if i in conjunctions else above for i, above in enumerate(found)]

    @cached_property
    def children(self) -> list[list[int]]:
        """Each node's effective children."""
        below: list[list[int]] = [[] for _ in self.nodes]
        for node, parents in enumerate(self.parents):
            for parent in parents:
                below[parent].append(node)
        return below

    def antecedents(self, node: int) -> list[tuple[Tree, int]]:
        """What the node stands for, then what that does, to the entity's first mention."""
        found: list[tuple[int, int]] = []
        sentences, link = self.entry.segment.sentences, self.nodes[node].antecedent
        while link is not None:
            position = 0
            while link >= len(sentences[position].nodes):
                position, link = position + 1, link - len(sentences[position].nodes)
            if (position, link) in found:
                break
            found.append((position, link))
            link = sentences[position].nodes[link].antecedent
        return [(Tree(self.entry, position + 1), i) for position, i in found]

    def word(self, node: int) -> Word | None:
        lex = self.nodes[node].lex
        return None if lex is None or lex >= len(self.sentence.words) else self.sentence.words[lex]

    @property
    def placed_words(self) -> list[Word]:
        if self.sentence.words[0].start is None:
            place_words(self.entry.segment)
        return self.sentence.words

    def placed_word(self, node: int) -> Word | None:
        return self.word(node) if self.placed_words else None


Field = Callable[[Tree, int], str]


def _of_word(name: str) -> Field:
    def field(tree: Tree, node: int) -> str:
        word = tree.placed_word(node) if name in ("start", "end") else tree.word(node)
        value = "" if word is None else str(getattr(word, name))
        return "" if value == "_" and name != "form" else value

    return field


def _of_node(name: str) -> Field:
    return lambda tree, node: getattr(tree.nodes[node], name) or ""


def _of_parent(name: str) -> Field:
    def field(tree: Tree, node: int) -> str:
        parents = tree.parents[node]
        return getattr(tree.nodes[parents[0]], name) or "" if parents else ""

    return field


def _flag(name: str) -> Field:
    return lambda tree, node: "true" if getattr(tree.nodes[node], name) else "false"


def _grammateme(name: str) -> Field:
    return lambda tree, node: tree.nodes[node].gram.get(name, "")


def _function_words(*relations: str) -> Field:
    def field(tree: Tree, node: int) -> str:
        words = [tree.sentence.words[i] for i in tree.nodes[node].aux]
        kept = [w for w in words if not relations or w.deprel.partition(":")[0] in relations]
        return " ".join([word.lemma.lower() for word in kept])

    return field


def _child_functors(tree: Tree, node: int) -> str:
    """Each once: the actants first, and then the others by the alphabet."""
    functors = {tree.nodes[i].functor for i in tree.children[node]}
    return " ".join(
        [*filter(functors.__contains__, ACTANTS), *sorted(functors.difference(ACTANTS))]
    )


def _confidence(tree: Tree, node: int) -> str:
    confidence = tree.nodes[node].confidence
    return "" if confidence is None else str(confidence)


def _of_antecedent(name: str) -> Field:
    return lambda tree, node: "".join(FIELDS[name](*place) for place in tree.antecedents(node)[:1])


_LATER = ("aspect", "gender")
"""Columns keep their places from release to release, so new ones come last."""
FIELDS: dict[str, Field] = {
    "document": lambda tree, node: tree.entry.document,
    "line": lambda tree, node: str(tree.entry.line),
    "id": lambda tree, node: tree.entry.segment.id,
    "sentence": lambda tree, node: str(tree.position),
    "node": lambda tree, node: str(node + 1),
    "form": _of_word("form"),
    **{name: _of_node(name) for name in ("t_lemma", "sempos", "functor")},
    "parent": lambda tree, node: str(tree.parents[node][0] + 1) if tree.parents[node] else "",
    **{f"parent_{name}": _of_parent(name) for name in ("t_lemma", "sempos", "functor")},
    "preposition": _function_words("case", "fixed"),
    "function_words": _function_words(),
    **{name: _grammateme(name) for name in GRAMMATEME_VALUES if name not in _LATER},
    **{name: _flag(name) for name in ("is_member", "is_generated")},
    **{
        name: _of_word(name)
        for name in ("lemma", "upos", "xpos", "feats", "deprel", "start", "end")
    },
    **{name: _grammateme(name) for name in _LATER},
    "val_frame": _of_node("val_frame"),
    "child_functors": _child_functors,
    **{f"antecedent_{name}": _of_antecedent(name) for name in ("sentence", "node", "t_lemma")},
    "confidence": _confidence,
}
HEADER = "\t".join(FIELDS) + "\n"


def trees_of(entry: PlacedSegment) -> Iterator[Tree]:
    return (Tree(entry, i + 1) for i in range(len(entry.segment.sentences)))


def write_node_table(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    rows = [
        tsv_row([field(tree, node) for field in FIELDS.values()]) + "\n"
        for entry in entries
        for tree in trees_of(entry)
        for node in range(len(tree.nodes))
    ]
    return "".join(rows)
