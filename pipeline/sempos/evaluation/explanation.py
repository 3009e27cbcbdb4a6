"""Why a line scored as it did: which content words were matched, missed and added."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from msgspec import Struct

from sempos.errors import SemposError
from sempos.evaluation.trial import Trial
from sempos.metrics.base import Link, TreeMetric
from sempos.metrics.length import LengthRatio
from sempos.trees import Segment

_LINES_AT_ONCE = 50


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
    """The points that each term cost, for `sempos-tuned`."""


def _side(segment: Segment, unmatched: str) -> tuple[Side, list[int]]:
    """The side with no match made yet, and where its content nodes are."""
    side = Side(segment.text, [], [])
    for sentence in segment.sentences:
        token_of: list[int] = []
        for form, start, end in sentence.tokens():
            token_of += [len(side.tokens)] * (end - start)
            side.tokens.append(form + " " * sentence.words[end - 1].space_after)
        offset = len(side.nodes)
        for n in sentence.nodes:
            parent = None if n.parent is None else offset + n.parent
            token = None if n.lex is None else token_of[n.lex]
            flags = n.is_member, n.is_generated
            side.nodes.append(
                ShownNode(
                    n.t_lemma,
                    n.sempos,
                    n.functor,
                    parent,
                    token,
                    *flags,
                    n.gram,
                    n.sempos and unmatched,
                )
            )
    return side, [i for i, node in enumerate(side.nodes) if node.sempos]


def _explain(
    metric: TreeMetric,
    line: int,
    hypothesis: Segment,
    reference: Segment,
    chosen: int,
    score: float,
    counts: Any,
) -> Explanation:
    (own, own_content), (wanted, wanted_content) = (
        _side(hypothesis, "surplus"),
        _side(reference, "missing"),
    )
    matches = [
        (own_content[i], wanted_content[j], value)
        for i, j, value in metric.links(hypothesis, reference)
    ]
    for i, j, _ in matches:
        own.nodes[i].status = wanted.nodes[j].status = "matched"
    details: dict[str, Any] = metric.breakdown(counts)
    return Explanation(line + 1, metric.name, score, chosen, wanted, own, matches, **details)


def explain_lines(
    trial: Trial, metrics: Sequence[TreeMetric], lines: Sequence[int]
) -> Iterator[list[list[Explanation]]]:
    """For each of `lines`, counted from 0, the explanations by system and by metric."""
    rows = zip(lines, trial.analysed(lines), strict=True)
    while batch := list(islice(rows, _LINES_AT_ONCE)):
        references, hypotheses = (
            list(zip(*(row[side] for _, row in batch), strict=True)) for side in (0, 1)
        )
        results = [metric.count_and_choose(hypotheses, references) for metric in metrics]
        scores = [
            m.segment_scores(counts).tolist()
            for m, (counts, _) in zip(metrics, results, strict=True)
        ]
        for k, (line, _) in enumerate(batch):
            yield [
                [
                    _explain(
                        m,
                        line,
                        system[k],
                        references[chosen[s, k]][k],
                        int(chosen[s, k]),
                        score[s][k],
                        counts[s, k],
                    )
                    for m, (counts, chosen), score in zip(metrics, results, scores, strict=True)
                ]
                for s, system in enumerate(hypotheses)
            ]


def explain_system(trial: Trial, lines: Sequence[int] = (), worst: int = 3) -> list[Explanation]:
    """Explain `lines`, counted from 1, or else the `worst` ones, of a trial's only system."""
    [system], [formula] = trial.systems, trial.formulas
    if not isinstance(formula, TreeMetric):
        raise SemposError(
            f"'{formula.name}' matches no content words, so there are none to show. "
            "Use sempos-tuned, or one of the nine such as sempos."
        )
    for line in lines:
        if not 1 <= line <= len(system.lines):
            raise SemposError(
                f"{system.name} has no line {line}. Choose one from 1 to {len(system.lines)}."
            )
    chosen = [line - 1 for line in lines]
    if not chosen:
        counts = trial.count()
        scores, lengths = (
            formula.segment_scores(counts.of(formula)[0]),
            counts.arrays[LengthRatio.name][0, :, 1],
        )
        # Among equal scores, the longest reference has lost the most.
        chosen = np.lexsort([-lengths, scores, lengths == 0])[:worst].tolist()
    return [row[0][0] for row in explain_lines(trial, [formula], chosen)]
