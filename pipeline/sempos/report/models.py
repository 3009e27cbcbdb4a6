"""The output of `sempos models`."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import asdict

from sempos.report.tables import Cell, Table, as_json
from sempos.weights.catalogue import Described


def format_models(models: Sequence[Described], output_format: str) -> str:
    if output_format == "json":
        return as_json(list(map(asdict, models)))
    header = ["model", "kind", "languages", "MB", "hash", "licence", "commercial use"]
    rows: list[list[Cell]] = [
        [m.model, m.kind, " ".join(m.languages), m.megabytes, m.hash, m.licence, m.commercial_use]
        for m in models
    ]
    data = ["; ".join(model.training_data) for model in models]
    if output_format == "tsv":
        whole = [[*row, sources] for row, sources in zip(rows, data, strict=True)]
        return Table([*header, "training data"], whole).render("tsv")
    notes = [
        textwrap.fill(f"{model.model}: {sources}", 100, subsequent_indent="    ")
        for model, sources in zip(models, data, strict=True)
    ]
    return "\n".join([Table(header, rows).render("text"), "", "Training data", *notes])
