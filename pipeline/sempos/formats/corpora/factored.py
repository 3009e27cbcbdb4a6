"""Moses' `lemma|class` format, as its SemposScorer reads it."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sempos.data.origin import Origin
from sempos.data.trees import Segment, Sentence, TNode, coarse_class
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions
from sempos.formats.lines import line_error

_IGNORED_CLASS = "-"


def _factor(text: str) -> str:
    return re.sub(r"\s", "_", text).replace("|", "&#124;") or "_"


def _item(t_lemma: str, sempos: str, classes: str) -> str:
    label = sempos if classes == "fine" else coarse_class(sempos)
    return f"{_factor(t_lemma.lower())}|{_factor(label)}"


def write_factored(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    lines = []
    for entry in entries:
        nodes = [node for sentence in entry.segment.sentences for node in sentence.nodes]
        items = [_item(n.t_lemma, n.sempos, options.classes) for n in nodes if n.sempos]
        # An item that readers ignore keeps a line such as "..." from passing for a blank one.
        is_wordless = entry.segment.sentences and not items
        lines.append(f"_|{_IGNORED_CLASS}" if is_wordless else " ".join(items))
    return "".join(line + "\n" for line in lines)


def read_factored(
    lines: Iterable[str], path: str | Path, start: int = 1
) -> Iterator[tuple[int, Segment]]:
    for number, line in enumerate(lines, start):
        nodes = []
        for item in unicodedata.normalize("NFC", line).split():
            factors = item.split("|")
            if len(factors) != 2 or not all(factors):
                raise line_error(
                    path,
                    number,
                    f"'{item[:40]}' is not lemma|class. Write a | inside a lemma as "
                    "&#124;, or drop --input factored if this is raw text.",
                )
            lemma, label = factors
            if label != _IGNORED_CLASS:
                nodes.append(
                    TNode(html.unescape(lemma) if ";" in lemma else lemma, label, label, None, None)
                )
        text = " ".join(node.t_lemma for node in nodes)
        sentences = [Sentence([], nodes=nodes)] if line.strip() else []
        yield number, Segment(text, sentences, str(Origin(input="factored")))
