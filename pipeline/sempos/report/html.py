"""The one-file HTML report."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import jinja2

from sempos.common.plain_text import shared_start
from sempos.data.examples import Text
from sempos.evaluation.overview import Overview
from sempos.report import glossary
from sempos.report.browser_data import BrowserData, embed

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("page.js", "view.js", "ranking.js", "charts.js", "marks.js", "segment.js", "browser.js")


def _short_names(texts: Sequence[Text]) -> list[str]:
    """Without the folders that all share."""
    parts = [text.name.split(os.sep) for text in texts]
    shared = min(shared_start(parts[0][:-1], of_path[:-1]) for of_path in parts)
    return [_whole(os.sep.join(of_path[shared:])) for of_path in parts]


def _whole(text: str) -> str:
    return text.encode(errors="replace").decode()


def _lines(text: Text) -> list[str]:
    return list(map(_whole, text.lines))


def _index(overview: Overview) -> dict[str, object]:
    test_set, formulas = overview.test_set, overview.formulas
    return {
        "metrics": [formula.name for formula in formulas],
        "errorRates": [formula.name for formula in formulas if formula.is_error_rate],
        "explained": [metric.name for metric in overview.explained],
        "names": _short_names(test_set.systems),
        "ids": test_set.ids,
        "documents": test_set.documents,
        "sources": test_set.source and _lines(test_set.source),
        "references": list(map(_lines, test_set.references)),
        "texts": list(map(_lines, test_set.systems)),
        "totals": [[score.score for score in row] for row in overview.scores],
        "pValues": overview.p_values,
        "scores": [
            [[round(value, 2) for value in score.segments] for score in row]
            for row in overview.scores
        ],
        "glossary": {"terms": glossary.TERMS, "labels": glossary.CLASSES | glossary.FUNCTORS},
    }


def render_report(overview: Overview, browser: BrowserData) -> str:
    test_set, first = overview.test_set, overview.formulas[0]
    names, kinds = _short_names(test_set.systems), len(overview.rates) // len(test_set.systems)
    systems = [
        {
            "index": i,
            "name": name,
            "scores": scores,
            "rates": overview.rates[i * kinds : (i + 1) * kinds],
        }
        for i, (name, scores) in enumerate(zip(names, overview.scores, strict=True))
    ]
    merits = [scores[0].score * (-1 if first.is_error_rate else 1) for scores in overview.scores]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        metrics=[formula.name for formula in overview.formulas],
        exact_metric=overview.explained[0].name,
        systems=systems,
        ranked=[systems[i] for i in sorted(range(len(systems)), key=lambda i: -merits[i])],
        glossary=glossary,
        references=_short_names(test_set.references),
        lines=len(test_set),
        signatures=list(dict.fromkeys(score.signature for row in overview.scores for score in row)),
        resamples=overview.resamples,
        seed=overview.seed,
        index=embed(browser.finish() | _index(overview)),
        blocks=browser.blocks,
        style=(_ASSETS / "report.css").read_text(encoding="utf-8"),
        script="\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in _SCRIPTS),
    )
