"""Scores as a table for a paper, in LaTeX with booktabs or in Markdown."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from sempos.common.plain_text import shared_start
from sempos.evaluation.checking import skipped_text
from sempos.evaluation.results import Score
from sempos.evaluation.verdicts import LEVEL
from sempos.formats.cells import printable
from sempos.report.tables import LATEX_ESCAPES, MARKDOWN_ESCAPES

_PAGE_CHARACTERS = 64


def _shared(paths: Sequence[Sequence[str]]) -> int:
    return min(shared_start(paths[0], path) for path in paths)


def short_names(names: Sequence[str]) -> list[str]:
    """Without the folders, endings and fields' files that all share, as long as they differ."""
    parts = [re.split(r"(?<=[/\\#])|(?=\.[A-Za-z][\w-]*(?:\.|$))|(?=/)", name) for name in names]
    start = _shared([own[:-1] for own in parts])
    if len(set(names)) == 1:
        return [os.path.splitext(os.path.basename(name))[0] or name for name in names]
    while any(own[start].startswith(".") for own in parts) and start:
        start -= 1
    end = _shared([own[start + 1 :][::-1] for own in parts])
    return ["".join(own[start : len(own) - end]) for own in parts]


@dataclass(frozen=True)
class _Style:
    escapes: dict[str, str]
    bold: str
    mark: str
    up: str
    down: str
    less: str

    def text(self, text: str) -> str:
        return printable(text).translate(str.maketrans(self.escapes))


_LATEX = _Style(
    LATEX_ESCAPES, r"\textbf{%s}", r"\rlap{$^{*}$}", r"$\uparrow$", r"$\downarrow$", "$p<%s$"
)
_MARKDOWN = _Style(MARKDOWN_ESCAPES, "**%s**", r"\*", "↑", "↓", "p < %s")


def _is_significant(score: Score, column: Sequence[Score], is_error_rate: bool) -> bool:
    if score.p_against is None:
        return score.p is not None and score.p < LEVEL
    sign = -1 if is_error_rate else 1
    under = [other for other in column if sign * other.score < sign * score.score]
    return bool(under) and all(score.p_against[other.system] < LEVEL for other in under)


def _cells(column: Sequence[Score], is_error_rate: bool, style: _Style, places: int) -> list[str]:
    best = (min if is_error_rate else max)(round(score.score, places) for score in column)
    cells = []
    for score in column:
        cell = f"{score.score:.{places}f}"
        if len(column) > 1 and round(score.score, places) == best:
            cell = style.bold % cell
        if score.ci:
            cell += f" ({score.ci[0]:.{places}f}, {score.ci[1]:.{places}f})"
        cells.append(cell + style.mark * _is_significant(score, column, is_error_rate))
    return cells


def _caption(systems: Sequence[Sequence[Score]], style: _Style) -> str:
    scores = [score for system in systems for score in system]
    level, parts = style.less % LEVEL, ["The best is in bold."] if len(systems) > 1 else []
    if scores[0].cluster:
        parts.append(
            f"An asterisk marks a score that is better than all worse ones (paired bootstrap, "
            f"corrected for all pairs, {level}). Clusters are by {style.text(scores[0].metric)}."
        )
    elif any(score.p is not None for score in scores):
        parts.append(
            f"An asterisk marks a difference from the first system (paired test, {level})."
        )
    if scores[0].ci:
        parts.append(style.text("In brackets are 95% intervals."))
    for skipped in dict.fromkeys(skipped_text(score.skipped) for score in scores if score.skipped):
        parts.append(f"Lines not scored: {skipped}.")
    signatures = (style.text(s) for s in dict.fromkeys(score.signature for score in scores))
    if style is _LATEX:
        signatures = (
            s.replace(r"\textbar{}", r"\textbar\hspace{0pt plus 2pt}") for s in signatures
        )
    return " ".join([*parts, f"Signatures: {'; '.join(signatures)}."])


class _Column(NamedTuple):
    group: str
    """The metric, where several have columns by label."""
    name: str
    cells: list[str]


def _rows(columns: Sequence[_Column]) -> list[list[str]]:
    return [list(row) for row in zip(*(column.cells for column in columns), strict=True)]


def _latex_groups(columns: Sequence[_Column]) -> list[str]:
    cells, rules, first = [], [], 1
    for group, members in groupby(column.group for column in columns):
        size = len(list(members))
        cells.append(rf"\multicolumn{{{size}}}{{c}}{{{group}}}")
        if group:
            rules.append(rf"\cmidrule(lr){{{first}-{first + size - 1}}}")
        first += size
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def _latex_size(columns: Sequence[_Column]) -> list[str]:
    """Smaller type, for a table that would be wider than a page's text."""
    texts = ((re.sub(r"\\[a-z]+|[{}$^]", "", t) for t in (c.name, *c.cells)) for c in columns)
    width = sum(max(map(len, own)) + 2 for own in texts)
    if width <= _PAGE_CHARACTERS:
        return []
    size = r"\footnotesize" if width <= 1.35 * _PAGE_CHARACTERS else r"\scriptsize"
    return [size, r"\setlength{\tabcolsep}{3pt}"]


def _latex(columns: Sequence[_Column], breaks: set[int], caption: str) -> str:
    header = " & ".join(column.name for column in columns) + r" \\"
    lines = [r"\toprule", *_latex_groups(columns), header, r"\midrule"]
    for number, row in enumerate(_rows(columns)):
        if number in breaks:
            lines.append(r"\midrule")
        lines.append(" & ".join(row) + r" \\")
    opening = [r"% Needs \usepackage{booktabs}", r"\begin{table}", r"\centering"]
    opening += [*_latex_size(columns), rf"\begin{{tabular}}{{l{'r' * (len(columns) - 1)}}}"]
    closing = [r"\bottomrule", r"\end{tabular}", rf"\caption{{{caption}}}", r"\end{table}"]
    return "\n".join([*opening, *lines, *closing])


def _markdown(columns: Sequence[_Column], breaks: set[int], caption: str) -> str:
    header = [f"{c.group}, {c.name}" if c.group else c.name for c in columns]
    lines = [header, [":--", *["--:"] * (len(header) - 1)]]
    for number, row in enumerate(_rows(columns)):
        if number in breaks:
            lines.append(["---"] * len(header))
        lines.append(row)
    return "\n".join([*(f"| {' | '.join(line)} |" for line in lines), "", caption])


def format_for_paper(
    systems: Sequence[Sequence[Score]],
    error_rates: Collection[str],
    output_format: str,
    places: int,
) -> str:
    """`systems` have a score for each metric, and stand in the order of their rows."""
    style, write = (_LATEX, _latex) if output_format == "latex" else (_MARKDOWN, _markdown)
    names = short_names([scores[0].system for scores in systems])
    columns = [_Column("", "System", list(map(style.text, names)))]
    for of_metric in zip(*systems, strict=True):
        metric, labels = style.text(of_metric[0].metric), of_metric[0].by
        is_error_rate = of_metric[0].metric in error_rates
        arrow = style.down if is_error_rate else style.up
        group = metric if labels and len(systems[0]) > 1 else ""
        cells = _cells(of_metric, is_error_rate, style, places)
        columns.append(_Column(group, f"{'all' if group else metric} {arrow}", cells))
        for label in labels:
            cells = _cells([s.by[label] for s in of_metric], is_error_rate, style, places)
            columns.append(_Column(group, f"{style.text(label)} {arrow}", cells))
    clusters = [scores[0].cluster for scores in systems]
    breaks = {i for i, (above, own) in enumerate(pairwise(clusters), 1) if above != own}
    return write(columns, breaks, _caption(systems, style))
