"""Why a line scored as it did: which content words were matched, missed and added."""

from __future__ import annotations

import re
from html import escape
from typing import Any

from msgspec import Struct

from sempos.common.arrays import Array
from sempos.common.drawing import Box, draw_trees, marked_words
from sempos.comparison.batch import Batch
from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.line import Line
from sempos.data.examples import Example
from sempos.data.findings import Finding
from sempos.errors import SemposError
from sempos.metrics.base import Formula, TreeMetric


class ShownNode(Struct, gc=False):
    """A t-node with `parent` and `token` counted over the whole segment."""

    t_lemma: str
    sempos: str | None
    functor: str
    parent: int | None
    token: int | None
    is_member: bool
    is_generated: bool
    gram: dict[str, str]
    status: str | None = None
    """For a content node: "matched", or else "missing" or "surplus"."""
    cost: float | None = None
    error: float | None = None
    """For `sempos-deep`, the points lost at this node, and the chance that it is wrong."""
    start: int | None = None
    end: int | None = None
    """Its word's place in the text."""


class Side(Struct, gc=False):
    text: str
    tokens: list[str]
    """Each with the space after it, if there is one."""
    nodes: list[ShownNode]


class Explanation(Struct, gc=False):
    line: int
    metric: str
    score: float
    reference_index: int
    """Which of the references, from 0, scored best on this line."""
    reference: Side
    hypothesis: Side
    matches: list[Link]
    """Nodes of the hypothesis and of the reference, and their similarity."""
    counts: dict[str, Any] = {}
    """By class, for the classic metrics."""
    terms: dict[str, float] = {}
    """The points that each term cost, for `sempos-tuned` and `sempos-deep`."""
    id: str | None = None
    document: str | None = None
    source: str | None = None
    findings: list[Finding] = []
    """The surest first."""
    anchor: str = "reference"
    """What the field `reference` holds: with no reference, it is the "source"."""

    def _repr_html_(self) -> str:
        """Jupyter shows the marked words, the findings and both t-trees."""
        parts = [f"<p><b>{escape(self.metric)} = {self.score:.2f}</b></p>"]
        for name, side in ((self.anchor, self.reference), ("hypothesis", self.hypothesis)):
            statuses = {node.token: node.status for node in side.nodes if node.status}
            parts.append(f"<p>{name}: {marked_words(side.tokens, statuses)}</p>")
        parts += [f"<p>{f.severity} {f.kind}: {escape(f.message)}</p>" for f in self.findings]
        trees = [list(map(_box, side.nodes)) for side in (self.reference, self.hypothesis)]
        return "".join([*parts, draw_trees(trees).svg()])


def _box(node: ShownNode) -> Box:
    cost = f"{-node.cost:.1f}" if node.cost else ""
    return Box(
        node.parent, node.t_lemma, (node.functor, f"{node.status or ''} {cost}"), node.is_generated
    )


def _side(line: Line, unmatched: str | None) -> tuple[Side, list[int]]:
    """The side with no match made yet, and where its content nodes are."""
    side = Side(line.text, [] if line.segment.sentences else re.findall(r"\S+ ?", line.plain), [])
    for sentence in line.placed.sentences:
        token_of: list[int] = []
        for form, start, end in sentence.tokens():
            token_of += [len(side.tokens)] * (end - start)
            side.tokens.append(form + " " * sentence.words[end - 1].space_after)
        offset = len(side.nodes)
        for node in sentence.nodes:
            shown = ShownNode(
                node.t_lemma,
                node.sempos,
                node.functor,
                None if node.parent is None else offset + node.parent,
                None if node.lex is None or node.is_generated else token_of[node.lex],
                node.is_member,
                node.is_generated,
                dict(node.gram),
                unmatched if node.sempos else None,
            )
            if node.lex is not None and not node.is_generated:
                shown.start, shown.end = (
                    sentence.words[node.lex].start,
                    sentence.words[node.lex].end,
                )
            side.nodes.append(shown)
    return side, [i for i, node in enumerate(side.nodes) if node.sempos]


def _explain(
    metric: TreeMetric, example: Example[Line], comparison: Comparison, chosen: int, counts: Array
) -> Explanation:
    hypothesis, hypothesis_content = _side(
        comparison.hypothesis, "surplus" if comparison.anchor.has_trees else None
    )
    anchor, anchor_content = _side(comparison.anchor, "missing")
    matches = [
        (hypothesis_content[i], anchor_content[j], value)
        for i, j, value in metric.credited(comparison)
    ]
    for i, j, _ in matches:
        hypothesis.nodes[i].status = anchor.nodes[j].status = "matched"
    for node, (cost, error) in zip(
        [*hypothesis.nodes, *anchor.nodes], metric.node_costs(comparison), strict=False
    ):
        node.cost, node.error = cost, error
    return Explanation(
        example.line + 1,
        metric.name,
        float(metric.segment_scores(counts)),
        chosen,
        anchor,
        hypothesis,
        matches,
        id=example.id,
        document=example.document,
        source=example.source.text if example.source else None,
        anchor="reference" if example.references else "source",
        **metric.breakdown(counts),
    )


def explained_metric(formula: Formula) -> TreeMetric:
    if not isinstance(formula, TreeMetric):
        raise SemposError(
            f"'{formula.name}' matches no content words, so there are none to show. "
            "Use sempos-deep, sempos-tuned, or one of the nine such as sempos."
        )
    return formula


def explain_batch(metric: TreeMetric, batch: Batch) -> list[list[Explanation]]:
    """By example and system, with no findings yet."""
    counts, chosen = metric.count_and_choose(batch)

    def explained(system: int, i: int) -> Explanation:
        reference = int(chosen[system, i])
        comparison = batch.comparisons[batch.numbers[reference, system, i]]
        return _explain(metric, batch.examples[i], comparison, reference, counts[system, i])

    return [[explained(system, i) for system in range(len(chosen))] for i in range(chosen.shape[1])]
