"""T-trees drawn in the manner of TrEd: one SVG picture, or a page of them."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from sempos.common.drawing import Drawing
from sempos.common.glossary import CLASSES, FUNCTORS, LEMMAS
from sempos.formats.cells import printable
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions

MAX_PICTURE_SEGMENTS = 500
HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>T-trees</title>
<style>
body { font: 15px/1.4 sans-serif; margin: 1em; color: #222; background: white }
figure { margin: 0 0 1.5em; overflow-x: auto }
figcaption { border-top: 1px solid #ccc; padding-top: .4em }
</style>
"""
FOOTER = "</html>\n"


def legend() -> str:
    parts = (
        f"<p><b>{title}.</b> {escape('; '.join(map(': '.join, labels.items())))}.</p>"
        for title, labels in (
            ("Functors", FUNCTORS),
            ("Parts of speech", CLASSES),
            ("Lemmas", LEMMAS),
        )
    )
    return f"""<p>Under each node stand its t-lemma, its functor or role, its semantic part of
speech, a verb's frame, and the chance that its parent and functor are right. A frame is the id of
the verb's sense in the lexicon PDT-Vallex or EngVallex. A square is a restored node, _M marks a
member of a coordination, and a dashed arrow leads to an antecedent. Point at a node to read its
labels.</p>
<details><summary>All labels</summary>{"".join(parts)}</details>
"""


HEADER = HEAD + legend()


def write_page(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    parts = []
    for entry in entries:
        if entry.opens_document:
            parts.append(f"<h2>{escape(printable(entry.document))}</h2>")
        if entry.segment.sentences:
            caption = f"<b>{entry.line}</b> {escape(printable(entry.segment.text))}"
            picture = entry.segment.drawing(with_text=len(entry.segment.sentences) > 1).svg()
            parts.append(f"<figure><figcaption>{caption}</figcaption>{picture}</figure>")
    return "".join(part + "\n" for part in parts)


def write_picture(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    """Its size stands at its start, so it takes all the segments at once."""
    shapes, width, height = [], 1.0, 0.0
    for drawing in (entry.segment.drawing(with_text=True) for entry in entries):
        shapes.append(f'<g transform="translate(0 {height:.0f})">{drawing.shapes}</g>\n')
        width, height = max(width, drawing.width), height + drawing.height
    return Drawing("".join(shapes), width, height).svg() + "\n"
