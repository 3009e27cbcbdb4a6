"""A segment's content nodes, with what the terms need of each."""

from __future__ import annotations

from functools import cached_property

from sempos.effective import effective_parents
from sempos.metrics.tuned.lemmas import Lemmas
from sempos.trees import Segment, TNode

_NEGATIVE_WORDS = frozenset("never no nobody nothing none nowhere no-one".split())
_NUMBER_WORDS = {
    word: str(value)
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty",
        "nula jeden dva tři čtyři pět šest sedm osm devět deset jedenáct dvanáct třináct čtrnáct "
        "patnáct šestnáct sedmnáct osmnáct devatenáct dvacet",
    )
    for value, word in enumerate(words.split())
} | {
    word: str(value)
    for words in (
        "thirty forty fifty sixty seventy eighty ninety hundred",
        "třicet čtyřicet padesát šedesát sedmdesát osmdesát devadesát sto",
    )
    for value, word in zip(range(30, 101, 10), words.split(), strict=True)
}
_QUANTITIES = ("n.quant.def", "adj.quant.def")


class Content:
    def __init__(self, segment: Segment, table: Lemmas) -> None:
        self.nodes: list[TNode] = []
        self.parents: list[int] = []
        """Among these nodes; -1 at the top."""
        self.names: list[int] = []
        self.negations = 0
        for sentence in segment.sentences:
            nodes, words, offset = sentence.nodes, sentence.words, len(self.nodes)
            kept = [i for i, node in enumerate(nodes) if node.sempos]
            place = dict(zip(kept, range(offset, offset + len(kept)), strict=True))
            above = effective_parents(nodes, content_only=True)
            own = [nodes[i] for i in kept]
            self.nodes += own
            self.parents += [place[above[i][0]] if above[i] else -1 for i in kept]
            self.names += [
                i
                for i, node in enumerate(own, offset)
                if node.lex is not None and words[node.lex].upos == "PROPN"
            ]
            self.negations += [node.t_lemma for node in nodes].count("#Neg")
        self.lemmas = lemmas = [node.t_lemma.lower() for node in self.nodes]
        classes = [node.sempos for node in self.nodes]
        self.verbs = classes.count("v")
        self.numbers = set()
        for i, sempos in enumerate(classes):
            if sempos in _QUANTITIES:
                lemmas[i] = _NUMBER_WORDS.get(lemmas[i]) or lemmas[i].replace(",", ".")
                self.numbers.add(lemmas[i])
        self.negations += len(_NEGATIVE_WORDS.intersection(lemmas))
        self.entries = list(map(table.entry, lemmas))
        self.weights = [entry.weight for entry in self.entries]
        self.matrices = table.matrices(self.entries)
        self.gist = table.gist(self.entries, self.matrices)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for i, lemma in enumerate(self.lemmas):
            places.setdefault(lemma, []).append(i)
        return places
