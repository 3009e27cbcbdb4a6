"""What the report's segment browser loads: an index of all lines, and their trees in blocks."""

from __future__ import annotations

import base64
import gzip
from collections import Counter, defaultdict
from collections.abc import Sequence

import msgspec

from sempos.common.constants import LANGUAGES
from sempos.comparison.lemmas import load_lemmas
from sempos.data.findings import Finding
from sempos.evaluation.explanation import Explanation, Side
from sempos.languages import load_language

LINES_PER_BLOCK = 25
"""A block is unpacked only when one of its lines is opened, so a large report opens quickly."""


def embed(data: object) -> str:
    """JSON, compressed and in Base64, where no text of the user's can end a script element."""
    return base64.b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode()


def _tree(side: Side) -> list[object]:
    nodes = [
        [
            n.t_lemma,
            n.sempos or "",
            n.functor + "_M" * n.is_member,
            n.parent,
            n.token,
            *filter(None, map(n.gram.get, ("negation", "deontmod"))),
        ]
        for n in side.nodes
    ]
    return [side.tokens, nodes]


def _details(e: Explanation) -> list[object]:
    matches = [
        [i, j] if value == 1 else [i, j, min(0.99, round(value, 2))] for i, j, value in e.matches
    ]
    table = [[label, *row.values()] for label, row in e.counts.items()]
    table += [[name, round(points, 2)] for name, points in e.terms.items() if points >= 0.005]
    costs = [
        round(n.cost, 1) for n in (*e.hypothesis.nodes, *e.reference.nodes) if n.cost is not None
    ]
    return [e.reference_index, matches, table, costs]


def _weight(lemma: str, sempos: str, language: str) -> float:
    """How much it tells that a word is missed: a rare one much, a pronoun or *be* nothing."""
    is_light = (
        lemma[0] == "#" or "pron" in sempos or lemma in load_language(language).meanings.light_words
    )
    return 0.0 if is_light else round(load_lemmas(language).entry(lemma).weight ** 3, 3)


def _finding(f: Finding) -> object:
    spans = [f.start, f.end], [f.reference_start, f.reference_end], [f.source_start, f.source_end]
    return f.kind, f.severity, f.confidence, f.message, f.harm, f.reference_index, *spans


class BrowserData:
    """Gathers the explanations line by line."""

    def __init__(self, systems: int, language: str) -> None:
        self.blocks: list[str] = []
        self._block: list[object] = []
        self._language = language
        self._words: dict[tuple[str, str, str, float], int] = {}
        self._lines: list[list[object]] = [[] for _ in range(systems)]
        self._wanted: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)

    def _unmatched(self, side: Side, other: Side, language: str) -> list[int]:
        """Each word's number, start and end. A lemma that the other side has is not telling.

        A restored node has no word, and so an empty span.
        """
        there, found = {node.t_lemma.lower() for node in other.nodes}, list[int]()
        for n in side.nodes:
            if n.status in (None, "matched"):
                continue
            lemma, sempos = n.t_lemma.lower(), n.sempos or ""
            word = (
                lemma,
                sempos,
                n.functor,
                0.0 if lemma in there else _weight(lemma, sempos, language),
            )
            found += self._words.setdefault(word, len(self._words)), n.start or 0, n.end or 0
        return found

    def _of_metric(self, e: Explanation) -> object:
        [other] = set(LANGUAGES) - {self._language}
        missed = self._unmatched(
            e.reference, e.hypothesis, other if e.anchor == "source" else self._language
        )
        return e.reference_index, missed, self._unmatched(e.hypothesis, e.reference, self._language)

    def add(self, by_system: Sequence[Sequence[Explanation]]) -> None:
        references = {e.reference_index: e.reference for row in by_system for e in row}
        systems = [[_tree(row[0].hypothesis), list(map(_details, row))] for row in by_system]
        self._block.append([{str(i): _tree(side) for i, side in references.items()}, systems])
        if len(self._block) == LINES_PER_BLOCK:
            self._close_block()
        for system, row in enumerate(by_system):
            self._lines[system].append(
                [list(map(_finding, row[0].findings)), list(map(self._of_metric, row))]
            )
            for e in row:
                content = [node for node in e.reference.nodes if node.sempos]
                self._wanted[e.metric, system].update(
                    label for n in content for label in (n.sempos or "", n.functor)
                )

    def _close_block(self) -> None:
        self.blocks.append(embed(self._block))
        self._block = []

    def finish(self) -> dict[str, object]:
        self._close_block()
        return {
            "linesPerBlock": LINES_PER_BLOCK,
            "words": list(self._words),
            "lines": self._lines,
            "inReference": {
                f"{metric} {system}": dict(counts)
                for (metric, system), counts in self._wanted.items()
            },
        }
