"""Moses' `lemma|class` format, as its SemposScorer reads it."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sempos.formats.lines import line_error
from sempos.trees import Segment, Sentence, TNode, coarse_class

FACTORED_ORIGIN = "input:factored"
_IGNORED_CLASS = "-"


def _factor(text: str) -> str:
    return re.sub(r"\s", "_", text).replace("|", "&#124;") or "_"


def _item(t_lemma: str, sempos: str, classes: str) -> str:
    label = sempos if classes == "fine" else coarse_class(sempos)
    return f"{_factor(t_lemma.lower())}|{_factor(label)}"


def write_factored(segments: Sequence[Segment], classes: str) -> str:
    lines = []
    for segment in segments:
        nodes = [node for sentence in segment.sentences for node in sentence.nodes]
        lines.append(" ".join(_item(n.t_lemma, n.sempos, classes) for n in nodes if n.sempos))
    return "".join(line + "\n" for line in lines)


def read_factored(lines: Iterable[str], path: str | Path) -> Iterator[Segment]:
    for number, line in enumerate(lines, 1):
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
        yield Segment(text, [Sentence([], nodes=nodes)] if nodes else [], FACTORED_ORIGIN)
