"""Model-written pairs, whose rewordings are freer than any rule's.

A row has a sentence in each language, each with a close and a free rewording. In those,
`[right|wrong]` marks the one place, or the two, where an error of the row's kind goes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from sempos.common.constants import LANGUAGES
from sempos.common.plain_text import plain_line
from training.deep.examples import Span, TrainingExample, right, wrong
from training.deep.judged import rows

WRITTEN_PAIRS = Path(__file__).with_name("written_pairs.tsv")
REFERENCE, CLOSE_GOOD, FREE_GOOD, CLOSE_BAD, FREE_BAD = range(5)
_CHOICE = re.compile(r"\[([^|]*)\|([^]]*)\]")
_HELD_OUT_OF = 4


def _version(template: str, choice: int) -> tuple[str, list[Span]]:
    """The text with each right (1) or wrong (2) choice, and where those stand."""
    text, spans, position = "", [], 0
    for match in _CHOICE.finditer(template):
        text += template[position : match.start()]
        spans += [(len(text), len(text) + len(match[choice]))] if match[choice] else []
        text, position = text + match[choice], match.end()
    return text + template[position:], spans


def _example(kind: str, reference: str, templates: list[str], source: str) -> TrainingExample:
    versions = [
        _version(plain_line(template), choice) for choice in (1, 2) for template in templates
    ]
    lines, spans = (
        [plain_line(reference), *(text for text, _ in versions)],
        [[], *(own for _, own in versions)],
    )
    example = TrainingExample(lines, plain_line(source), is_synthetic=True)
    for own, other in (
        (CLOSE_GOOD, REFERENCE),
        (FREE_GOOD, REFERENCE),
        (REFERENCE, FREE_GOOD),
        (FREE_GOOD, CLOSE_GOOD),
    ):
        example.labels.append(right(own, other, "free"))
    lost = [] if kind == "addition" else None
    for own, other in (
        (CLOSE_BAD, REFERENCE),
        (FREE_BAD, REFERENCE),
        (CLOSE_BAD, FREE_GOOD),
        (FREE_BAD, CLOSE_GOOD),
    ):
        # A dropped word, unless it is a plain omission, leaves its neighbours in doubt.
        fatal = spans[own] if spans[own] or kind == "omission" else None
        example.labels.append(wrong(own, other, kind, fatal=fatal, lost=lost))
    return example


def written_examples(held_out: bool) -> Iterator[tuple[str, TrainingExample]]:
    """Each with its language; the other language's sentence is its source."""
    for number, row in enumerate(rows(WRITTEN_PAIRS)):
        for language, other in (
            permutations(LANGUAGES) if (number % _HELD_OUT_OF == 0) == held_out else ()
        ):
            templates = [row[f"{language}_close"], row[f"{language}_free"]]
            yield language, _example(row["kind"], row[language], templates, row[other])
