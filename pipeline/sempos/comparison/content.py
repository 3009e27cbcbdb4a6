"""A segment's content nodes, in one row over all its sentences."""

from __future__ import annotations

from sempos.common.plain_text import compared_lemma
from sempos.data.effective import effective_parents
from sempos.data.trees import Segment, Sentence, TNode, Word
from sempos.languages.record import Language

TOP = -1
"""The parent of a node that has none."""
QUANTITIES = ("n.quant.def", "adj.quant.def")


def _as_compared(node: TNode, language: Language) -> str:
    """Lower-cased, and a number in digits with a decimal point."""
    lemma = compared_lemma(node.t_lemma)
    if node.sempos not in QUANTITIES:
        return lemma
    return str(language.number_words.get(lemma, lemma)).replace(",", ".")


class Content:
    def __init__(self, segment: Segment, language: Language) -> None:
        self.nodes: list[TNode] = []
        self.sentences: list[Sentence] = []
        """Each node's sentence."""
        self.parents: list[int] = []
        """Each node's first effective parent, among these nodes."""
        self.starts = [0]
        """The first node of each sentence that has any, and last the number of nodes."""
        for sentence in segment.sentences:
            self._add(sentence)
            self.starts += [len(self.nodes)] * (len(self.nodes) > self.starts[-1])
        self.lemmas = [_as_compared(node, language) for node in self.nodes]
        self.is_name = [
            node.lex is not None and sentence.words[node.lex].upos == "PROPN"
            for node, sentence in zip(self.nodes, self.sentences, strict=True)
        ]
        self._words = [
            None if node.lex is None or node.is_generated else sentence.words[node.lex]
            for node, sentence in zip(self.nodes, self.sentences, strict=True)
        ]

    def is_pronoun(self, node: int) -> bool:
        return self.nodes[node].t_lemma == "#PersPron"

    def word(self, node: int) -> Word | None:
        """None for a node that was restored."""
        return self._words[node]

    def clause(self, node: int) -> int:
        """The nearest verb at or above the node, or else the top of its tree."""
        while self.nodes[node].sempos != "v" and self.parents[node] != TOP:
            node = self.parents[node]
        return node

    def _add(self, sentence: Sentence) -> None:
        nodes = sentence.nodes
        kept = [i for i, node in enumerate(nodes) if node.sempos]
        place = {i: number for number, i in enumerate(kept, len(self.nodes))}
        above = effective_parents(nodes, content_only=True)
        self.nodes += [nodes[i] for i in kept]
        self.sentences += [sentence] * len(kept)
        self.parents += [place[above[i][0]] if above[i] else TOP for i in kept]
