"""Tables for `correlate`, `coverage` and `compare-analysers`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product

from sempos.formats.cells import printable
from sempos.report.tables import MARKDOWN_ESCAPES, Cell, Table, as_json, render_all
from sempos.studies.correlation import Correlation, Summary
from sempos.studies.coverage import ORDERS, UNITS, Coverage, pooled
from sempos.studies.sections import Row, Sections
from sempos.studies.standing import MEASURES

_SECTION_TITLES = {
    "summary": "Analysers; accuracy is against the gold file (%)",
    "verdict": "Verdict",
    "cost": "Cost, from raw text to t-trees in one process",
    "agreement": "Agreement (%)",
    "disagreements": "Commonest disagreements",
    "accuracy": "Accuracy against the gold file (%)",
    "intervals": "The same, with 95% bootstrap intervals",
    "differences": "First less second, with its 95% interval and a paired bootstrap",
    "by_relation": "F1 of head and relation together, by relation (%)",
    "by_upos": "F1 by part of speech (%)",
    "by_functor": "F1 by functor (%)",
    "confusions": "Commonest confusions",
    "sentences": "The lines where they disagree most",
    "side_by_side": "Those lines, at the words where they disagree",
    "scores": "Scores of the set's systems",
    "correlation": "Ranking, against the first analyser's, and correlation with people",
    "coverage": "N-grams that a reference confirms (%)",
    "errors": "Confirmed against has errors, on the judged lines of all systems (%)",
}


def section_tables(sections: Sections) -> list[Table]:
    return [
        Table(
            [name.replace("_", " ") for name in records[0]],
            [list(record.values()) for record in records],
            [4 if name == "p" else 3 if section == "correlation" else 2 for name in records[0]],
            _SECTION_TITLES[section],
        )
        for section, records in sections.items()
        if records
    ]


def format_sections(sections: Sections, output_format: str) -> str:
    if output_format == "json":
        return as_json(sections)
    return render_all(section_tables(sections), output_format)


def format_standing(sections: Sections, output_format: str) -> str:
    """One screen, as text or Markdown."""
    rows = sections["summary"]
    names = {"words_per_second": "words/s", "peak_megabytes": "MB", **MEASURES}
    shown = [key for key in rows[0] if any(row[key] is not None for row in rows)]
    table = Table(
        [names.get(key, key) for key in shown], [[row[key] for key in shown] for row in rows]
    )
    escapes = str.maketrans(MARKDOWN_ESCAPES if output_format == "markdown" else {})
    sentences = [printable(str(row["sentence"])).translate(escapes) for row in sections["verdict"]]
    return "\n\n".join([table.render(output_format), *sentences])


def correlation_table(rows: Sequence[Correlation]) -> Table:
    def label(row: Correlation) -> str:
        weights = (
            " " + ":".join(f"{weight:g}" for weight in row.weights.values()) if row.weights else ""
        )
        return row.metric + weights + " (published)" * row.published

    cells = [
        [r.set, label(r), r.systems, r.spearman, r.pearson, r.accuracy, r.segment_tau] for r in rows
    ]
    header = ["set", "metric", "systems", "spearman", "pearson", "accuracy", "segment tau"]
    return Table(header, cells, 3, "Correlation with people on each set")


def summary_table(summaries: Sequence[Summary], baseline: str) -> Table:
    rows: list[list[Cell]] = [
        [
            s.metric,
            s.sets,
            s.average,
            s.best,
            s.worst,
            s.ci and "{:.2f} to {:.2f}".format(*s.ci),
            s.p,
            s.pearson,
            s.accuracy,
            s.segment_tau,
        ]
        for s in sorted(summaries, key=lambda s: 2 if s.average is None else -s.average)
    ]
    header = [
        "metric",
        "sets",
        "average",
        "best",
        "worst",
        "95% CI",
        f"p (beats {baseline})",
        "pearson",
        "accuracy",
        "segment tau",
    ]
    return Table(header, rows, 3, "Spearman's rho over the sets, then the other measures' averages")


def coverage_sections(systems: Mapping[str, Coverage]) -> Sections:
    sections: Sections = {
        "coverage": [
            {
                "system": name,
                "unit": unit,
                **{f"{n}-grams": coverage.confirmed(unit, n) for n in ORDERS},
            }
            for name, coverage in systems.items()
            for unit in UNITS
        ]
    }
    whole = pooled(systems.values())
    if whole.judged_lines:
        sections["errors"] = []
        for unit, confirmed, has_error in product(UNITS, (True, False), (True, False)):
            record: Row = {
                "unit": unit,
                "confirmed": confirmed,
                "has_errors": has_error,
                "lines": whole.judged_lines,
            }
            sections["errors"].append(
                record
                | {f"{n}-grams": whole.crossed(unit, n, confirmed, has_error) for n in ORDERS}
            )
    return sections
