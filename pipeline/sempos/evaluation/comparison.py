"""Analysers side by side: cost, agreement, accuracy, and effect on scores."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from sempos.evaluation.agreement import TECTO_MEASURES, UD_MEASURES, agreement
from sempos.evaluation.correlation import ScoredSet
from sempos.evaluation.judgments import JudgedSet
from sempos.evaluation.profiling import profile
from sempos.evaluation.results import Counts
from sempos.formats.stored import FOREIGN_ORIGIN
from sempos.trees import Segment

Record = dict[str, str | int | float | None]
Sections = dict[str, list[Record]]
_COMPARED = ("lemma", "items", "functor", "parent")
_COMMONEST = 5


def cost_and_agreement(analysers: Sequence[str], language: str, lines: Sequence[str]) -> Sections:
    profiles = {name: profile(name, language, lines) for name in analysers}
    sections: Sections = {"cost": [], "agreement": [], "disagreements": []}
    for name, p in profiles.items():
        sections["cost"].append(
            {
                "analyser": name,
                "load_seconds": p.load_seconds,
                "words_per_second": round(p.words_per_second),
                "peak_megabytes": p.peak_megabytes and round(p.peak_megabytes),
            }
        )
    for first, second in combinations(analysers, 2):
        pair: Record = {"first": first, "second": second}
        found = agreement(profiles[first].segments, profiles[second].segments)
        sections["agreement"].append(
            pair | {measure: found.percent(measure) for measure in _COMPARED}
        )
        sections["disagreements"] += [
            pair
            | {"measure": measure, "on": what, "first_says": a, "second_says": b, "count": count}
            for measure in _COMPARED
            for (what, a, b), count in found.differences[measure].most_common(_COMMONEST)
        ]
    return sections


def accuracy(gold: Sequence[Segment], predictions: Mapping[str, Sequence[Segment]]) -> Sections:
    """On the layers that the gold file has; a Prague treebank has no UD trees."""
    has_nodes = any(sentence.nodes for segment in gold for sentence in segment.sentences)
    has_trees = gold[0].origin != FOREIGN_ORIGIN
    measures = [*UD_MEASURES * has_trees, *TECTO_MEASURES * has_nodes]
    results = {name: agreement(gold, segments) for name, segments in predictions.items()}
    return {
        "accuracy": [
            {"analyser": name, **{m: found.percent(m) for m in measures}}
            for name, found in results.items()
        ]
    }


def effect_on_scores(
    judged: JudgedSet, analysers: Sequence[str], count: Callable[[str], Counts]
) -> Sections:
    sections: Sections = {"scores": [], "correlation": []}
    first_ranks: dict[str, list[int]] = {}
    for name in analysers:
        counts = count(name)
        scored = ScoredSet.of(judged, counts, resamples=1, seed=0)
        for formula, row in zip(counts.formulas, scored.correlations(), strict=False):
            which: Record = {"analyser": name, "metric": formula.name}
            merits = scored.metrics[formula.name].systems
            ranks = (1 + (merits > merits[:, None]).sum(1)).tolist()
            for system, merit, rank in zip(judged.systems, merits.tolist(), ranks, strict=True):
                sections["scores"].append(
                    which
                    | {
                        "system": system,
                        "score": -merit if formula.is_error_rate else merit,
                        "rank": rank,
                    }
                )
            changed = ranks != first_ranks.setdefault(formula.name, ranks)
            sections["correlation"].append(
                which
                | {
                    "ranking_changed": changed,
                    "spearman": row.spearman,
                    "pearson": row.pearson,
                    "segment_tau": row.segment_tau,
                }
            )
    return sections
