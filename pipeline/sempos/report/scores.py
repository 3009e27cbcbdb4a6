"""The output of `sempos score`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from sempos.data.examples import TestSet
from sempos.evaluation.checking import skipped_text
from sempos.evaluation.results import Score
from sempos.evaluation.review import LineTexts
from sempos.formats.cells import printable
from sempos.metrics.base import Formula
from sempos.report.papers import format_for_paper
from sempos.report.tables import Cell, Table, as_json, render_all


def _statistics(score: Score, is_paired: bool) -> dict[str, object]:
    record: dict[str, object] = {"ci": list(score.ci)} if score.ci else {}
    if is_paired:
        record["p"] = score.p
    if score.cluster:
        record |= {"cluster": score.cluster, "p_against": score.p_against}
    return record


def _record(score: Score, segments: bool, is_paired: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "system": score.system,
        "metric": score.metric,
        "score": score.score,
        "signature": score.signature,
        "length_ratio": score.length_ratio,
        "skipped": score.skipped,
        **_statistics(score, is_paired),
    }
    if segments:
        record["segments"] = [None if math.isnan(value) else value for value in score.segments]
        record |= {
            name: keys
            for name, keys in (("ids", score.ids), ("documents", score.documents))
            if keys
        }
    if score.by:
        record["by"] = {
            label: {
                "score": part.score,
                "lines": len(part.segments),
                **_statistics(part, is_paired),
            }
            for label, part in score.by.items()
        }
    return record


def _rounded(score: Score, places: int) -> Score:
    segments = [round(value, places) for value in score.segments]
    by = {label: _rounded(part, places) for label, part in score.by.items()}
    return replace(score, score=round(score.score, places), segments=segments, by=by)


def _labelled(systems: Sequence[Sequence[Score]]) -> Iterator[tuple[list[Cell], Sequence[Score]]]:
    """Each row's leading cells and its scores: a system's total, then its labels."""
    for scores in systems:
        labels = scores[0].by
        total: list[Cell] = ["(all)", len(scores[0].segments)] if labels else []
        yield [scores[0].system, *total], scores
        for label, part in labels.items():
            yield [part.system, label, len(part.segments)], [score.by[label] for score in scores]


def _summary(
    systems: Sequence[Sequence[Score]], is_paired: bool, for_machines: bool, places: int
) -> Table:
    first = systems[0]
    header = ["system", *(["label", "lines"] if first[0].by else [])]
    digits = [0] * len(header)
    for score in first:
        intervals = [f"{score.metric} low", f"{score.metric} high"] if for_machines else ["95% CI"]
        header += [score.metric, *(intervals if score.ci else [])]
        digits += [places] * (len(header) - len(digits))
        if is_paired:
            header.append(f"{score.metric} p" if for_machines else "p")
            digits.append(4)
        if score.cluster:
            header.append(f"{score.metric} cluster" if for_machines else "cluster")
            digits.append(0)
    rows = []
    for cells, scores in _labelled(systems):
        for score in scores:
            cells.append(score.score)
            if score.ci:
                cells += (
                    score.ci
                    if for_machines
                    else ["-".join(f"{end:.{places}f}" for end in score.ci)]
                )
            if is_paired:
                cells.append(score.p)
            if score.cluster:
                cells.append(score.cluster)
        cells.append(scores[0].length_ratio)
        rows.append([*cells, *([" ".join(s.signature for s in scores)] if for_machines else [])])
    trailing = ["length ratio", *(["signatures"] if for_machines else [])]
    return Table([*header, *trailing], rows, digits + [3] * len(trailing))


def _texts(test_set: TestSet, system: int) -> dict[str, Sequence[str]]:
    """Of each line, paragraph or document."""
    texts = test_set.source, next(iter(test_set.references), None), test_set.systems[system]
    starts = test_set.units.first_passages if test_set.units else range(len(test_set))
    return {
        name: [" ".join(text.lines[start:end]) for start, end in pairwise([*starts, len(text)])]
        for name, text in zip(LineTexts._fields, texts, strict=True)
        if text
    }


def _segments(
    systems: Sequence[Sequence[Score]], digits: int, with_texts_of: TestSet | None
) -> Table:
    first = systems[0][0]
    keys = {
        name: values
        for name, values in (("document", first.documents), ("id", first.ids))
        if values
    }
    rows: list[list[Cell]] = []
    for system, scores in enumerate(systems):
        texts = _texts(with_texts_of, system) if with_texts_of else {}
        columns = zip(*keys.values(), *(s.segments for s in scores), *texts.values(), strict=True)
        rows += ([scores[0].system, line, *cells] for line, cells in enumerate(columns, 1))
    return Table(["system", "line", *keys, *(s.metric for s in systems[0]), *texts], rows, digits)


def format_bare(scores: Sequence[Score], segments: bool, places: int | None) -> str:
    """sacreBLEU prints one decimal place."""
    values = [v for score in scores for v in (score.segments if segments else [score.score])]
    return "\n".join(f"{value:.{1 if places is None else places}f}" for value in values)


def format_scores(
    scores: Sequence[Score],
    formulas: Sequence[Formula],
    output_format: str,
    lines_of: TestSet | None,
    places: int | None,
) -> str:
    """With `lines_of`, each line's score too."""
    is_paired, for_machines = any(score.p is not None for score in scores), output_format == "tsv"
    if output_format == "json":
        shown = scores if places is None else [_rounded(score, places) for score in scores]
        return as_json([_record(score, bool(lines_of), is_paired) for score in shown])
    systems = [scores[i : i + len(formulas)] for i in range(0, len(scores), len(formulas))]
    if places is None:
        places = 4 if for_machines else 2
    tables = [_segments(systems, places, lines_of if for_machines else None)] if lines_of else []
    if scores[0].cluster and not for_machines:
        systems.sort(key=lambda own: own[0].score, reverse=not formulas[0].is_error_rate)
    if output_format in ("latex", "markdown"):
        error_rates = [formula.name for formula in formulas if formula.is_error_rate]
        paper = format_for_paper(systems, error_rates, output_format, places)
        return "\n\n".join([*(table.render(output_format) for table in tables), paper])
    tables.append(_summary(systems, is_paired, for_machines, places))
    if for_machines:
        return tables[0].render("tsv")
    notes = [
        f"Lines not scored in {s.system}: {skipped_text(s.skipped)}." for s in scores if s.skipped
    ]
    notes += (score.signature for score in scores)
    return "\n".join([render_all(tables, "text"), "", *map(printable, dict.fromkeys(notes))])
