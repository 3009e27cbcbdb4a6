"""How far two annotations of one text agree: the second's accuracy, if the first is gold."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from sempos.metrics.items import items_of
from sempos.plain_text import shared_start
from sempos.trees import Segment, TNode, Word

UD_MEASURES = ("words", "upos", "lemma", "uas", "las")
TECTO_MEASURES = ("nodes", "items", "t_lemma", "sempos", "parent", "functor")
_ATTRIBUTES = ("APP", "MAT", "AUTH")
"""Counted as RSTR, since the Czech PCEDT does not tell them from it."""
_TOP = -1


@dataclass
class _Layers:
    """A segment's words in one row, with heads, and content nodes by their word."""

    words: list[Word] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    nodes: dict[int, TNode] = field(default_factory=dict)
    parents: dict[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, segment: Segment) -> _Layers:
        layers = cls()
        for sentence in segment.sentences:
            offset = len(layers.words)
            layers.words += sentence.words
            layers.heads += [
                offset + word.head - 1 if word.head else _TOP for word in sentence.words
            ]
            places = [
                None if n.is_generated or n.lex is None else offset + n.lex for n in sentence.nodes
            ]
            for node, place in zip(sentence.nodes, places, strict=True):
                if node.sempos and place is not None:
                    parent = node.parent
                    while parent is not None and places[parent] is None:
                        parent = sentence.nodes[parent].parent
                    layers.nodes[place] = node
                    layers.parents[place] = _TOP if parent is None else places[parent] or 0
        return layers

    def form(self, index: int) -> str:
        return "(root)" if index == _TOP else self.words[index].form


@dataclass
class Agreement:
    agreed: Counter[str] = field(default_factory=Counter)
    total: Counter[str] = field(default_factory=Counter)
    differences: dict[str, Counter[tuple[str, str, str]]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    """By measure, counts of (what, the first's value, the second's)."""

    def percent(self, measure: str) -> float | None:
        return 100 * self.agreed[measure] / self.total[measure] if self.total[measure] else None

    def _add_f1(self, measure: str, matched: int, first: int, second: int) -> None:
        self.agreed[measure] += 2 * matched
        self.total[measure] += first + second

    def _add_words(self, a: _Layers, b: _Layers, to_a: dict[int, int]) -> None:
        matched: Counter[str] = Counter()
        for j, i in to_a.items():
            if j != _TOP:
                x, y = a.words[i], b.words[j]
                head = to_a.get(b.heads[j]) == a.heads[i]
                relation = x.deprel.partition(":")[0] == y.deprel.partition(":")[0]
                lemma = x.lemma in (y.lemma, "_")
                hits = True, x.upos == y.upos, lemma, head, head and relation
                matched.update(name for name, hit in zip(UD_MEASURES, hits, strict=True) if hit)
                if not lemma:
                    self.differences["lemma"][x.form, x.lemma, y.lemma] += 1
        for measure in UD_MEASURES:
            self._add_f1(measure, matched[measure], len(a.words), len(b.words))

    def _add_nodes(self, a: _Layers, b: _Layers, to_a: dict[int, int]) -> None:
        pairs = [(to_a[j], j) for j in b.nodes if to_a.get(j) in a.nodes]
        self._add_f1("nodes", len(pairs), len(a.nodes), len(b.nodes))
        for i, j in pairs:
            x, y = a.nodes[i], b.nodes[j]
            functors = {"RSTR" if node.functor in _ATTRIBUTES else node.functor for node in (x, y)}
            hits = {
                "t_lemma": x.t_lemma.lower() == y.t_lemma.lower(),
                "sempos": x.sempos == y.sempos,
                "parent": to_a.get(b.parents[j]) == a.parents[i],
                "functor": len(functors) == 1,
            }
            self.total.update(list(hits))
            self.agreed.update(name for name, hit in hits.items() if hit)
            if not (hits["t_lemma"] and hits["sempos"]):
                self.differences["items"][
                    a.form(i), f"{x.t_lemma}|{x.sempos}", f"{y.t_lemma}|{y.sempos}"
                ] += 1
            if not hits["functor"]:
                self.differences["functor"][b.words[j].deprel, x.functor, y.functor] += 1
            if not hits["parent"]:
                self.differences["parent"][
                    a.form(i), a.form(a.parents[i]), b.form(b.parents[j])
                ] += 1

    def add(self, first: Segment, second: Segment) -> None:
        a, b = _Layers.of(first), _Layers.of(second)
        forms, others = ([word.form for word in layers.words] for layers in (a, b))
        same = shared_start(forms, others)
        to_a = {i: i for i in range(_TOP, same)}
        for block in SequenceMatcher(
            None, forms[same:], others[same:], False
        ).get_matching_blocks():
            to_a.update({same + block.b + k: same + block.a + k for k in range(block.size)})
        self._add_words(a, b, to_a)
        self._add_nodes(a, b, to_a)
        bags = [Counter(items_of(segment, "fine")) for segment in (first, second)]
        self._add_f1("items", (bags[0] & bags[1]).total(), bags[0].total(), bags[1].total())


def agreement(first: Iterable[Segment], second: Iterable[Segment]) -> Agreement:
    result = Agreement()
    for pair in zip(first, second, strict=True):
        result.add(*pair)
    return result
