"""The verdict on analysers: one row for each, which is better, and what may flatter one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sempos.analysers.inventory import model_status
from sempos.data.trees import Segment
from sempos.evaluation.verdicts import LEVEL
from sempos.studies.sections import Row, Sections
from sempos.studies.stored_analyses import stored_path

MEASURES = {"las": "LAS", "clas": "CLAS", "mlas": "MLAS", "items": "t-layer items"}
_TRAINED_ON = {
    "FicTree": r"(train|dev|test)-[a-z]+\d{3}-s\d",
    "CAC": r"[ans]\d\d[sw]-s\d",
    "CLTT": r"(zakon|vyhlaska)\.iso",
    "UD Czech Poetry": r"\d{4}(-\d{4}){5}_",
    "PDT-C (Faust)": r"faust_",
    "PCEDT": r"wsj_?\d{4}",
    "EWT": r"(weblog|email|newsgroup|answers|reviews)-.*\d",
    "GUM": r"GUM_",
}
"""How the sentences' ids start in each treebank that a bundled model has learned from."""


def _treebank(gold: Sequence[Segment]) -> str | None:
    comments = (c for segment in gold[:5] for s in segment.sentences for c in s.comments)
    ids = [c.partition("=")[2].strip() for c in comments if "sent_id" in c]
    ids += (segment.id for segment in gold[:5])
    matching = (name for name, start in _TRAINED_ON.items() for i in ids if re.match(start, i))
    return next(matching, None)


def _row_of(rows: Sequence[Row], analyser: str) -> Row:
    return next((row for row in rows if row["analyser"] == analyser), {})


def summary(names: Sequence[str], language: str, sections: Sections) -> list[Row]:
    rows: list[Row] = []
    for name in names:
        status = None if stored_path(name) else model_status(name, language)
        cost, accuracy = (_row_of(sections.get(key, []), name) for key in ("cost", "accuracy"))
        model = status and (
            f"{language} {status.hash}" if name == "builtin" else status.location or status.hash
        )
        rows.append(
            {
                "analyser": name,
                "model": re.split(r"[/\\]", model)[-1] if model else "a stored file",
                "licence": status.licence if status else None,
                "words_per_second": cost.get("words_per_second"),
                "peak_megabytes": cost.get("peak_megabytes"),
                **{measure: accuracy.get(measure) for measure in MEASURES},
            }
        )
    return rows


def _which_is_better(sections: Sections) -> Iterator[str]:
    measure = "las" if "las" in sections["accuracy"][0] else "items"
    best, *others = sorted(sections["accuracy"], key=lambda row: -float(row[measure] or 0))
    name = MEASURES[measure]
    if not others:
        yield f"{best['analyser']} has {best[measure]:.2f} on {name}. Give a second -a to compare."
    for other in others:
        pair = {best["analyser"], other["analyser"]}
        rows = (row for row in sections["differences"] if row["measure"] == measure)
        test = next(row for row in rows if {row["first"], row["second"]} == pair)
        gap, p = abs(float(test["difference"] or 0)), float(test["p"] or 0)
        amount = f"by {gap:.2f} points of {name}"
        chance = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
        if gap < 0.005:
            yield f"{best['analyser']} and {other['analyser']} are level on {name}."
        elif p < LEVEL:
            claim = f"{best['analyser']} is better than {other['analyser']} {amount}"
            yield f"{claim}, and that is unlikely to be chance ({chance})."
        else:
            claim = f"{best['analyser']} leads {other['analyser']} {amount}"
            yield f"{claim}, but that could be chance ({chance})."


def verdict(sections: Sections, gold: Sequence[Segment]) -> list[Row]:
    if not sections.get("accuracy"):
        sentences = [
            f"{row['first']} and {row['second']} agree on {row['items'] or 0:.1f}% "
            "of t-layer items."
            for row in sections["agreement"]
        ]
        sentences.append("Only a treebank can tell which is better: give --gold FILE.")
    else:
        sentences = list(_which_is_better(sections))
        if treebank := _treebank(gold):
            sentences.append(
                f"The gold file is from {treebank}, which the bundled models were trained on. "
                "Even its test part flatters them: they know its kind of text and its conventions."
            )
    return [{"sentence": sentence} for sentence in sentences]
