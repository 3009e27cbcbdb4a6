"""An explanation for the terminal. Marks carry the meaning, and colour only repeats it."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

import click

from sempos.common.glossary import TERMS
from sempos.evaluation.contrast import Contrast
from sempos.evaluation.explanation import Explanation, Side
from sempos.formats.cells import printable
from sempos.report.findings import finding_text, shown_keys
from sempos.report.tables import Cell, Table

LEGEND = "[=matched]  [~similar]  [-missing]  [+surplus]"
_COLOURS = {"=": "blue", "~": "cyan", "-": "red", "+": "yellow"}
_SIGNS = {"matched": "=", "missing": "-", "surplus": "+", None: " "}
_SHOWN_GRAMMATEMES = ("negation", "deontmod")
_MAX_INDENT = 20


def _signs(side: Side, similarities: dict[int, float]) -> list[str]:
    return [
        "~" if similarities.get(i, 1) < 1 else _SIGNS[node.status]
        for i, node in enumerate(side.nodes)
    ]


def _styled(text: str, sign: str) -> str:
    return click.style(text, fg=_COLOURS[sign], bold=sign in "-+") if sign in _COLOURS else text


def _marked_text(side: Side, signs: list[str]) -> str:
    by_token = {
        node.token: sign for node, sign in zip(side.nodes, signs, strict=True) if node.sempos
    }
    parts = []
    for i, token in enumerate(map(printable, side.tokens)):
        word, sign = token.rstrip(), by_token.get(i)
        parts.append(_styled(f"[{sign}{word}]", sign) + token[len(word) :] if sign else token)
    return "".join(parts).rstrip() or "(blank)"


def _outline(side: Side, signs: list[str]) -> Iterator[tuple[str, str]]:
    children = defaultdict(list)
    for i, node in enumerate(side.nodes):
        children[node.parent].append(i)
    stack = [(i, 0) for i in reversed(children[None])]
    while stack:
        i, depth = stack.pop()
        node = side.nodes[i]
        details = [
            node.functor + "_M" * node.is_member,
            node.sempos,
            *map(node.gram.get, _SHOWN_GRAMMATEMES),
            f"({-node.cost:.1f})" if node.cost and node.cost >= 0.05 else None,
        ]
        indent = "· " * min(depth, _MAX_INDENT)
        label = f"{signs[i]} {indent}{node.t_lemma}  {' '.join(filter(None, details))}"
        yield printable(label), signs[i]
        stack += [(child, depth + 1) for child in reversed(children[i])]


def _trees(
    left: list[tuple[str, str]], right: list[tuple[str, str]], columns: int, anchor: str
) -> list[str]:
    left, right = [(anchor, ""), *left], [("hypothesis", ""), *right]
    left_width, right_width = (max(len(text) for text, _ in rows) for rows in (left, right))
    if left_width + 4 + right_width > columns:
        return [_styled(*row) for row in [*left, ("", ""), *right]]
    pairs = zip_longest(left, right, fillvalue=("", ""))
    return [
        (_styled(*a) + " " * (left_width + 4 - len(a[0])) + _styled(*b)).rstrip() for a, b in pairs
    ]


def _tables(e: Explanation) -> Iterator[Table]:
    if e.counts:
        yield Table(
            ["class", "matched", "hypothesis", "reference"],
            [[label, *row.values()] for label, row in e.counts.items()],
        )
    similar: list[list[Cell]] = [
        [e.reference.nodes[j].t_lemma, e.hypothesis.nodes[i].t_lemma, value]
        for i, j, value in e.matches
        if value < 1
    ]
    if similar:
        yield Table([e.anchor, "hypothesis", "similarity"], similar)
    if lost := [(name, points) for name, points in e.terms.items() if points >= 0.005]:
        rows: list[list[Cell]] = [
            [*row, TERMS[row[0]]] for row in sorted(lost, key=lambda row: -row[1])
        ]
        yield Table(["term", "points lost", "for"], rows)


def format_explanation(e: Explanation, references: int, columns: int) -> str:
    reference_signs = _signs(e.reference, {j: value for _, j, value in e.matches})
    hypothesis_signs = _signs(e.hypothesis, {i: value for i, _, value in e.matches})
    against = f", against reference {e.reference_index + 1}" if references > 1 else ""
    keys = shown_keys(e.document, e.id)
    lines = [
        click.style(f"Line {e.line}{keys}: {e.metric} = {e.score:.2f}{against}", bold=True),
        *([f"source:     {printable(e.source)}"] if e.source and e.anchor != "source" else []),
        f"{e.anchor + ':':12}{_marked_text(e.reference, reference_signs)}",
        f"hypothesis: {_marked_text(e.hypothesis, hypothesis_signs)}",
        *(f"  {finding_text(finding)}" for finding in e.findings),
        "",
        *_trees(
            list(_outline(e.reference, reference_signs)),
            list(_outline(e.hypothesis, hypothesis_signs)),
            columns,
            e.anchor,
        ),
    ]
    return "\n\n".join(["\n".join(lines), *(table.render("text") for table in _tables(e))])


def format_contrast(contrast: Contrast, columns: int) -> str:
    first, width = contrast.explanations[0], max(20, (columns - 4) // 2)
    sides = []
    for name, own, only in zip(contrast.systems, contrast.explanations, contrast.only, strict=True):
        texts = [f"{name}: {own.score:.2f}", own.hypothesis.text or "(blank)"]
        texts += (f"- {finding.summary}" for finding in only)
        sides.append([line for text in texts for line in textwrap.wrap(printable(text), width)])
    better = contrast.systems[contrast.difference < 0]
    lead = (
        f"{printable(better)} is ahead by {abs(contrast.difference):.2f} points of {first.metric}"
    )
    keys = shown_keys(first.document, first.id)
    title = f"Line {contrast.line}{keys}: {lead if contrast.difference else 'level'}"
    anchors = {"source": first.source, first.anchor: first.reference.text}
    return "\n".join(
        [
            click.style(title, bold=True),
            *(f"{name + ':':12}{printable(text)}" for name, text in anchors.items() if text),
            "",
            *(f"{a:{width}}  | {b}".rstrip() for a, b in zip_longest(*sides, fillvalue="")),
        ]
    )
