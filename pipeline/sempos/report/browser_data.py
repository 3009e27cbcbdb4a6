"""What the report's segment browser loads: an index of all lines, and their trees in blocks."""

from __future__ import annotations

import base64
import gzip
from collections import Counter
from collections.abc import Sequence

import msgspec

from sempos.data.findings import Finding
from sempos.evaluation.explanation import Explanation, Side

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


def _finding(f: Finding) -> object:
    return f.kind, f.severity, f.start, f.end, f.reference_start, f.reference_end, f.message, f.harm


class BrowserData:
    """Gathers the explanations line by line. The first metric says what counts as missed."""

    def __init__(self, systems: int) -> None:
        self.blocks: list[str] = []
        self._block: list[object] = []
        self._words: dict[tuple[str, str, str, bool], int] = {}
        self._missed: list[list[list[int]]] = [[] for _ in range(systems)]
        self._added: list[list[list[int]]] = [[] for _ in range(systems)]
        self._findings: list[list[list[object]]] = [[] for _ in range(systems)]
        self._chosen: list[list[int]] = [[] for _ in range(systems)]
        self._wanted = [Counter[tuple[str, str]]() for _ in range(systems)]

    def _unmatched(self, side: Side, other: Side) -> list[int]:
        there = {node.t_lemma.lower() for node in other.nodes}
        words = (
            (n.t_lemma.lower(), n.sempos, n.functor, n.t_lemma.lower() not in there)
            for n in side.nodes
            if n.sempos and n.status != "matched"
        )
        return [self._words.setdefault(word, len(self._words)) for word in words]

    def add(self, by_system: Sequence[Sequence[Explanation]]) -> None:
        references = {e.reference_index: e.reference for row in by_system for e in row}
        systems = [[_tree(row[0].hypothesis), list(map(_details, row))] for row in by_system]
        self._block.append([{str(i): _tree(side) for i, side in references.items()}, systems])
        if len(self._block) == LINES_PER_BLOCK:
            self._close_block()
        for s, (first, *_) in enumerate(by_system):
            self._missed[s].append(self._unmatched(first.reference, first.hypothesis))
            self._added[s].append(self._unmatched(first.hypothesis, first.reference))
            self._findings[s].append(list(map(_finding, first.findings)))
            shown = first.findings[0] if first.findings else first
            self._chosen[s].append(shown.reference_index)
            self._wanted[s].update((n.sempos, n.functor) for n in first.reference.nodes if n.sempos)

    def _close_block(self) -> None:
        self.blocks.append(embed(self._block))
        self._block = []

    def finish(self) -> dict[str, object]:
        self._close_block()
        return {
            "linesPerBlock": LINES_PER_BLOCK,
            "words": list(self._words),
            "missed": self._missed,
            "added": self._added,
            "findings": self._findings,
            "chosen": self._chosen,
            "wanted": [
                [[*pair, count] for pair, count in wanted.items()] for wanted in self._wanted
            ],
        }
