"""The one-file HTML report."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import jinja2

from sempos.evaluation.explanation import explain_lines
from sempos.evaluation.results import Statistics
from sempos.evaluation.significance import bootstrap_scores, paired_bootstrap
from sempos.evaluation.trial import Trial
from sempos.metrics.base import TreeMetric
from sempos.metrics.overlap import OVERLAP_METRICS
from sempos.metrics.registry import MetricSettings
from sempos.plain_text import shared_start
from sempos.report.browser_data import BrowserData, embed
from sempos.runner.annotator import text_of

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("page.js", "charts.js", "segment.js", "browser.js")


def with_required_metrics(metrics: Sequence[str], language: str) -> list[str]:
    """The browser needs exact matches to show, and BLEU to set against them."""
    names = [MetricSettings(language).make(metric).name for metric in metrics]
    exact = [] if set(names) & set(OVERLAP_METRICS) else ["sempos"]
    return list(dict.fromkeys([*names, *exact, "bleu"]))


def _short_names(paths: Sequence[str]) -> list[str]:
    """Without the folders that all share."""
    parts = [path.split(os.sep) for path in paths]
    shared = min(shared_start(parts[0][:-1], own[:-1]) for own in parts)
    return [os.sep.join(own[shared:]).encode(errors="replace").decode() for own in parts]


def render_report(trial: Trial, sources: Sequence[str] | None, resamples: int, seed: int) -> str:
    counts, formulas = trial.count(), trial.formulas
    scores = counts.scores(Statistics(True, None, resamples, seed))
    by_system = [
        scores[start : start + len(formulas)] for start in range(0, len(scores), len(formulas))
    ]
    values = [row[0].score for row in by_system]
    ranked = sorted(
        range(len(values)), key=values.__getitem__, reverse=not formulas[0].is_error_rate
    )
    resampled = bootstrap_scores(formulas[0], counts.of(formulas[0]), resamples, seed)
    p_values = [
        [paired_bootstrap(resampled[a] - resampled[b], values[a] - values[b]) for b in ranked]
        for a in ranked
    ]

    explained = [formula for formula in formulas if isinstance(formula, TreeMetric)]
    explained.sort(key=lambda metric: metric.name not in OVERLAP_METRICS)
    browser = BrowserData(len(trial.systems))
    for row in explain_lines(trial, explained, trial.lines):
        browser.add(row)
    names = _short_names([system.name for system in trial.systems])
    index = browser.finish() | {
        "metrics": [formula.name for formula in formulas],
        "errorRates": [formula.name for formula in formulas if formula.is_error_rate],
        "explained": [metric.name for metric in explained],
        "names": names,
        "sources": sources,
        "references": [list(map(text_of, stream.lines)) for stream in trial.references],
        "texts": [list(map(text_of, stream.lines)) for stream in trial.systems],
        "scores": [
            [[round(value, 2) for value in score.segments] for score in row] for row in by_system
        ],
    }
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        metrics=[formula.name for formula in formulas],
        exact_metric=explained[0].name,
        systems=[
            {
                "index": i,
                "name": names[i],
                "scores": by_system[i],
                "rank": 1 + [values[k] for k in ranked].index(values[i]),
            }
            for i in ranked
        ],
        p_values=p_values,
        references=_short_names([stream.name for stream in trial.references]),
        lines=len(trial.lines),
        signatures=list(dict.fromkeys(score.signature for score in scores)),
        resamples=resamples,
        seed=seed,
        index=embed(index),
        blocks=browser.blocks,
        style=(_ASSETS / "report.css").read_text(encoding="utf-8"),
        script="\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in _SCRIPTS),
    )
