"""A page of the trees on which analysers disagree, side by side."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import combinations

from sempos.common.drawing import Box, draw_trees
from sempos.data.trees import Segment
from sempos.formats.cells import printable
from sempos.formats.corpora.pictures import FOOTER, HEAD, legend
from sempos.studies.agreement import disputed_words

MOST_LINES = 200
_STYLE = """<style>
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 1em } .pair > * { min-width: 0 }
td, th { text-align: left; padding-right: 1em } pre { overflow-x: auto }
</style>"""


def _text(text: str) -> str:
    return escape(printable(text))


def _ud_trees(segment: Segment) -> str:
    trees = [
        [Box(w.head - 1 if w.head else None, w.form, (w.deprel, w.upos), False) for w in s.words]
        for s in segment.sentences
    ]
    return draw_trees(trees).svg()


def _of_pair(analyses: Mapping[str, Sequence[Segment]]) -> Iterator[str]:
    first, second = analyses.values()
    disputed = list(map(disputed_words, first, second))
    lines = sorted(
        (i for i, words in enumerate(disputed) if words), key=lambda i: -len(disputed[i])
    )
    yield f"<h2>{' and '.join(map(_text, analyses))}</h2>"
    yield f"<p>They disagree on {len(lines)} of {len(first)} lines. "
    yield f"Here are {len(lines[:MOST_LINES])}, the most disputed first.</p>"
    for i in lines[:MOST_LINES]:
        yield f"<section><h3>Line {i + 1}: {_text(first[i].text)}</h3><table>"
        yield f"<tr>{''.join(f'<th>{_text(name)}</th>' for name in ('word', *analyses))}</tr>"
        for row in disputed[i]:
            yield f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in row)}</tr>"
        yield '</table><div class="pair">'
        for name, segments in analyses.items():
            pictures = _ud_trees(segments[i]) + "<br>" + segments[i].drawing().svg()
            yield f"<figure><figcaption>{_text(name)}</figcaption>{pictures}</figure>"
        yield "</div></section>"


def disagreements_page(analyses: Mapping[str, Sequence[Segment]], verdict: str) -> str:
    parts = [
        HEAD.replace("T-trees", "Analysers"),
        _STYLE,
        f"<pre>{escape(verdict)}</pre>",
        legend(),
    ]
    for pair in combinations(analyses, 2):
        parts += _of_pair({name: analyses[name] for name in pair})
    return "\n".join([*parts, FOOTER])
