"""Analysers against a treebank: how right each is, where, and whether they really differ."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.data.origin import FOREIGN
from sempos.data.trees import Segment
from sempos.evaluation.results import warn_of_few_lines
from sempos.evaluation.significance import bootstrap_totals, holm, interval, paired_bootstrap
from sempos.studies.agreement import TECTO_MEASURES, UD_MEASURES, Agreement, agreement
from sempos.studies.depth import measures_shown
from sempos.studies.sections import Row, Sections

_LEVEL = 0.05
_COMMONEST = 8
_LEAST_EXAMPLES = 5
"""A label that the treebank has fewer times gets no row."""


class _Resampled:
    """Each analyser's percentage on each measure, and the same over resampled segments."""

    def __init__(
        self, found: Mapping[str, Agreement], measures: Sequence[str], resamples: int, seed: int
    ) -> None:
        counts = np.array([measured.by_segment(measures) for measured in found.values()])
        self.values = dict(zip(found, self._percent(counts.sum(1)), strict=True))
        resampled = np.concatenate(
            list(map(self._percent, bootstrap_totals(counts, resamples, seed))), 1
        )
        self.resampled = dict(zip(found, resampled, strict=True))

    @staticmethod
    def _percent(totals: Array) -> Array:
        return 100 * ratio(*np.split(totals, 2, -1))

    def difference(self, first: str, second: str, measure: int) -> Row:
        observed = float(self.values[first][measure] - self.values[second][measure])
        resampled = self.resampled[first][:, measure] - self.resampled[second][:, measure]
        low, high = interval(resampled)
        return {
            "first_has": float(self.values[first][measure]),
            "second_has": float(self.values[second][measure]),
            "difference": observed,
            "low": low,
            "high": high,
            "p": paired_bootstrap(resampled, observed),
        }


def _tested(
    found: Mapping[str, Agreement], measures: Mapping[str, Row], resamples: int, seed: int
) -> list[Row]:
    """A row for each pair and measure. So many tests need Holm's correction."""
    resampled, rows = _Resampled(found, list(measures), resamples, seed), []
    for first, second in combinations(found, 2):
        of_pair: list[Row] = [
            {"first": first, "second": second, **named, **resampled.difference(first, second, i)}
            for i, named in enumerate(measures.values())
        ]
        corrected = holm([float(row["p"] or 0) for row in of_pair])
        rows += [
            row | {"significant": p < _LEVEL} for row, p in zip(of_pair, corrected, strict=True)
        ]
    return rows


def _by_label(found: Mapping[str, Agreement], kind: str, resamples: int, seed: int) -> list[Row]:
    labels = next(iter(found.values())).labels[kind].most_common()
    measures: dict[str, Row] = {
        f"{kind} {label}": {kind: label, "gold": count}
        for label, count in labels
        if count >= _LEAST_EXAMPLES
    }
    if len(found) > 1 and measures:
        # With too few resamples, no p could survive the correction.
        return _tested(found, measures, max(resamples, round(2 * len(measures) / _LEVEL)), seed)
    return [
        {"analyser": name, **named, "f1": measured.percent(measure)}
        for name, measured in found.items()
        for measure, named in measures.items()
    ]


def accuracy(
    gold: Sequence[Segment], predictions: Mapping[str, Sequence[Segment]], resamples: int, seed: int
) -> Sections:
    """On the layers that the gold file has; a Prague treebank has no UD trees."""
    warn_of_few_lines(len(gold), {})
    has_nodes = any(sentence.nodes for segment in gold for sentence in segment.sentences)
    has_trees = gold[0].origin != str(FOREIGN)
    measures = [*UD_MEASURES * has_trees, *TECTO_MEASURES * has_nodes, *measures_shown(gold)]
    kinds = [*("relation", "upos") * has_trees, *("functor",) * has_nodes]
    found = {name: agreement(gold, segments) for name, segments in predictions.items()}
    resampled = _Resampled(found, measures, resamples, seed).resampled
    sections: Sections = {
        "accuracy": [
            {"analyser": name, **{m: measured.percent(m) for m in measures}}
            for name, measured in found.items()
        ],
        "intervals": [
            {
                "analyser": name,
                "measure": measure,
                "value": measured.percent(measure),
                "low": low,
                "high": high,
            }
            for name, measured in found.items()
            for measure, (low, high) in zip(measures, map(interval, resampled[name].T), strict=True)
        ],
        "differences": _tested(found, {m: {"measure": m} for m in measures}, resamples, seed),
    }
    for kind in kinds:
        sections[f"by_{kind}"] = _by_label(found, kind, resamples, seed)
    sections["confusions"] = [
        {"analyser": name, "of": kind, "gold": right, "says": wrong, "count": count}
        for name, measured in found.items()
        for kind in kinds
        for (right, wrong), count in measured.confusions[kind].most_common(_COMMONEST)
    ]
    return sections
