"""The output of `sempos score`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sempos.evaluation.results import Score
from sempos.formats.cells import printable
from sempos.report.tables import Cell, Table, as_json, render_all


def _statistics(score: Score, is_paired: bool) -> dict[str, object]:
    record: dict[str, object] = {"ci": list(score.ci)} if score.ci else {}
    return {**record, "p": score.p} if is_paired else record


def _record(score: Score, segments: bool, is_paired: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "system": score.system,
        "metric": score.metric,
        "score": score.score,
        "signature": score.signature,
        "length_ratio": score.length_ratio,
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
            cells += [score.p] * is_paired
        cells.append(scores[0].length_ratio)
        rows.append([*cells, *([" ".join(s.signature for s in scores)] if for_machines else [])])
    trailing = ["length ratio", *(["signatures"] if for_machines else [])]
    return Table([*header, *trailing], rows, digits + [3] * len(trailing))


def _segments(systems: Sequence[Sequence[Score]], digits: int) -> Table:
    first = systems[0][0]
    keys = {
        name: values
        for name, values in (("document", first.documents), ("id", first.ids))
        if values
    }
    rows: list[list[Cell]] = [
        [scores[0].system, line, *cells]
        for scores in systems
        for line, cells in enumerate(
            zip(*keys.values(), *(s.segments for s in scores), strict=True), 1
        )
    ]
    return Table(["system", "line", *keys, *(score.metric for score in systems[0])], rows, digits)


def format_bare(scores: Sequence[Score], segments: bool, places: int | None) -> str:
    """sacreBLEU prints one decimal place."""
    values = [v for score in scores for v in (score.segments if segments else [score.score])]
    return "\n".join(f"{value:.{1 if places is None else places}f}" for value in values)


def format_scores(
    scores: Sequence[Score], metrics: int, output_format: str, segments: bool, places: int | None
) -> str:
    is_paired = any(score.p is not None for score in scores)
    if output_format == "json":
        shown = scores if places is None else [_rounded(score, places) for score in scores]
        return as_json([_record(score, segments, is_paired) for score in shown])
    systems = [scores[start : start + metrics] for start in range(0, len(scores), metrics)]
    for_machines = output_format == "tsv"
    if places is None:
        places = 4 if for_machines else 2
    tables = [_segments(systems, places)] if segments else []
    tables.append(_summary(systems, is_paired, for_machines, places))
    if for_machines:
        return tables[0].render("tsv")
    prefix = "% " if output_format == "latex" else ""
    signatures = [prefix + printable(s) for s in dict.fromkeys(score.signature for score in scores)]
    return "\n".join([render_all(tables, output_format), "", *signatures])
