"""The one-file HTML report."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2
import numpy as np

from sempos.common import glossary
from sempos.common.plain_text import shared_start
from sempos.data.examples import TestSet, Text
from sempos.evaluation.checking import skipped_text
from sempos.evaluation.overview import Overview
from sempos.evaluation.verdicts import LEVEL, Standing, verdict
from sempos.report.browser_data import BrowserData, embed

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = (
    "page",
    "state",
    "review",
    "selection",
    "marks",
    "summary",
    "words",
    "segment",
    "lines",
    "controls",
)
_TEXT_EXTENSION = re.compile(r"\.(?:txt|out|hyp)(?:\.(?:gz|xz|bz2))?$", re.IGNORECASE)


def _whole(text: str) -> str:
    return text.encode(errors="replace").decode()


def _short_names(texts: Sequence[Text]) -> list[str]:
    """Without the folders that all share, and without .txt where that leaves them distinct."""
    parts = [text.name.rstrip(os.sep).split(os.sep) for text in texts]
    shared = min((shared_start(parts[0][:-1], of_path[:-1]) for of_path in parts), default=0)
    names = [_whole(os.sep.join(of_path[shared:])) for of_path in parts]
    bare = [_TEXT_EXTENSION.sub("", name) or name for name in names]
    return bare if len(set(bare)) == len(set(names)) else names


def _lines(text: Text) -> list[str]:
    return list(map(_whole, text.lines))


def _keys(test_set: TestSet) -> list[str]:
    """What a line is known by, beside its number."""
    columns = filter(None, (test_set.documents, test_set.ids))
    return [
        _whole(" / ".join(dict.fromkeys(filter(None, row)))) for row in zip(*columns, strict=True)
    ]


def _verdicts(overview: Overview, names: Sequence[str]) -> list[list[list[str]]]:
    """By metric, of each system against each."""
    by_metric = []
    for m, (formula, p_values) in enumerate(zip(overview.formulas, overview.p_values, strict=True)):
        standings = [
            Standing(name, row[m].score) for name, row in zip(names, overview.scores, strict=True)
        ]
        by_metric.append(
            [
                [
                    verdict(formula, first, second, p)
                    for second, p in zip(standings, row, strict=True)
                ]
                for first, row in zip(standings, p_values, strict=True)
            ]
        )
    return by_metric


def _index(overview: Overview, names: Sequence[str]) -> dict[str, object]:
    test_set, formulas = overview.test_set, overview.formulas
    return {
        "metrics": [formula.name for formula in formulas],
        "errorRates": [formula.name for formula in formulas if formula.is_error_rate],
        "explained": [metric.name for metric in overview.explained],
        "workings": {
            name: [labels, np.round(values, 2).tolist()]
            for name, (labels, values) in overview.workings.items()
        },
        "names": names,
        "keys": _keys(test_set),
        "fileLines": [
            [s.entry and s.entry.line for s in text.segments] for text in test_set.systems
        ],
        "sources": test_set.source and _lines(test_set.source),
        "references": list(map(_lines, test_set.references)),
        "texts": list(map(_lines, test_set.systems)),
        "totals": [[[score.score, *(score.ci or ())] for score in row] for row in overview.scores],
        "clusters": [[score.cluster for score in row] for row in overview.scores],
        "lengths": [row[0].length_ratio for row in overview.scores],
        "pValues": overview.p_values,
        "level": LEVEL,
        "verdicts": _verdicts(overview, names),
        "scores": [
            [np.round(score.segments, 2).tolist() for score in row] for row in overview.scores
        ],
        "glossary": {
            "terms": glossary.TERMS,
            "kinds": glossary.KINDS,
            "metrics": glossary.METRICS,
            "lemmas": glossary.LEMMAS,
            "classes": glossary.CLASSES,
            "functors": glossary.FUNCTORS,
        },
    }


def render_report(overview: Overview, browser: BrowserData) -> str:
    test_set = overview.test_set
    index = embed(browser.finish() | _index(overview, _short_names(test_set.systems)))
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        systems=len(test_set.systems),
        lines=len(test_set),
        line="passage" if test_set.units else "line",
        references=_short_names(test_set.references),
        has_source=bool(test_set.source),
        skipped=[
            (name, skipped_text(row[0].skipped))
            for name, row in zip(_short_names(test_set.systems), overview.scores, strict=True)
            if row[0].skipped
        ],
        signatures=list(dict.fromkeys(score.signature for row in overview.scores for score in row)),
        resamples=overview.resamples,
        seed=overview.seed,
        identity=hashlib.sha256(index.encode()).hexdigest()[:16],
        index=index,
        blocks=browser.blocks,
        style=(_ASSETS / "report.css").read_text(encoding="utf-8"),
        script="\n".join((_ASSETS / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS),
    )
