"""Puts measured tables into a page of the docs, between `<!-- NAME -->` and `<!-- /NAME -->`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from sempos.report.tables import Table

DOCS = Path(__file__).resolve().parent.parent / "docs"


def markdown(table: Table) -> str:
    return replace(table, title="").render("markdown")


def publish(blocks: Mapping[str, str], page: Path | None) -> None:
    """Print the blocks and, given a page, also write those that it has a place for."""
    for name, block in blocks.items():
        print(f"## {name}\n\n{block}\n")
    if page:
        text = page.read_text(encoding="utf-8")
        for name, block in blocks.items():
            place = re.search(f"<!-- {name} -->(.*?)<!-- /{name} -->", text, re.DOTALL)
            if place:
                text = f"{text[: place.start(1)]}\n\n{block}\n\n{text[place.end(1) :]}"
        page.write_text(text, encoding="utf-8")
