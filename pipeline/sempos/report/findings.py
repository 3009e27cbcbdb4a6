"""The output of `sempos check`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, astuple, fields

import click
import msgspec

from sempos.data.findings import Finding
from sempos.evaluation.checking import skipped_text
from sempos.evaluation.rates import Rate
from sempos.evaluation.review import LineTexts
from sempos.formats.cells import printable
from sempos.formats.texts.reading import split_field
from sempos.report.tables import Cell, Table, as_json

_COLUMNS = Finding.__struct_fields__
_OPTIONAL = ("id", "document", "reference_index", "reference_line", "source_line")


def finding_text(finding: Finding) -> str:
    severity = (
        click.style(finding.severity, fg="red", bold=True)
        if finding.severity == "major"
        else "minor"
    )
    return f"{severity} {finding.kind}: {printable(finding.message)} ({finding.confidence:.0%})"


def shown_keys(document: str | None, segment_id: str | None) -> str:
    keys = " / ".join(dict.fromkeys(filter(None, (document, segment_id))))
    return f" [{printable(keys)}]" if keys else ""


def _line(finding: Finding) -> str:
    """As a compiler's, which editors can follow: columns count from 1."""
    column = f":{finding.file_column}" if finding.file_column else ""
    place = printable(f"{split_field(finding.system)[0]}:{finding.file_line}{column}:")
    if field := split_field(finding.system)[1]:
        place += printable(f" #{field}")
    return f"{place}{shown_keys(finding.document, finding.id)} {finding_text(finding)}"


def format_findings(
    findings: Sequence[Finding],
    texts: Sequence[LineTexts],
    notices: Sequence[str],
    output_format: str,
) -> str:
    """`texts` are those of each finding's line."""
    if output_format == "json":
        return as_json(msgspec.to_builtins(findings))
    if output_format == "text":
        return "\n".join(
            [*(list(map(_line, findings)) or ["No findings."]), *map(printable, notices)]
        )
    names = [n for n in _COLUMNS if n not in _OPTIONAL or any(getattr(f, n) for f in findings)]
    rows = [
        [*(getattr(f, name) for name in names), *of_line]
        for f, of_line in zip(findings, texts, strict=True)
    ]
    return Table([*names, *LineTexts._fields], rows).render("tsv")


def format_rates(rates: Sequence[Rate], systems: int, output_format: str) -> str:
    if output_format == "json":
        return as_json(list(map(asdict, rates)))
    if output_format == "tsv":
        cells = [[*astuple(rate)[:-1], sum(rate.skipped.values())] for rate in rates]
        return Table([field.name for field in fields(Rate)], cells, 4).render("tsv")
    kinds = len(rates) // systems
    rows: list[list[Cell]] = [
        [
            rates[k].kind,
            *(
                f"{r.per_1000_words:.2f} ({r.major}/{r.findings}){' *' * bool(r.significant)}"
                for r in rates[k::kinds]
            ),
        ]
        for k in range(kinds)
    ]
    table = Table(
        ["kind", *(rate.system for rate in rates[::kinds])],
        rows,
        title="Findings per 1,000 words (major/all)",
    )
    notes = [
        f"Not checked in {r.system}: {skipped_text(r.skipped)}."
        for r in rates[::kinds]
        if r.skipped
    ]
    if systems > 1:
        notes.insert(0, "* differs from the first system, by paired bootstrap at p < 0.05")
    return "\n\n".join([table.render("text"), *map(printable, notes)])
