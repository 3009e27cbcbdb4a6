"""How many faults of whole lines the checks find in real output that is damaged on purpose."""

from __future__ import annotations

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from figures import markdown, publish
from sempos import Segment
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.line import Line
from sempos.data.examples import TestSet
from sempos.data.findings import LINE_KINDS
from sempos.evaluation.arguments import checked_text
from sempos.judge.line_faults import line_errors
from sempos.report.tables import Table
from sempos.studies.judgments import read_set
from sempos.weights.models import deep_folder

SETS = ("wmt/wmt19.en-cs", "wmt/wmt17.de-en", "modern/test/wmt24.en-cs", "modern/test/wmt23.zh-en")
_LINES, _SYSTEMS = 297, 3
_TALK = (
    "Here is the translation: {}",
    "Jistě! Překlad zní: {}",
    "{} (Note: I kept the tone of the original.)",
    "{} Let me know if you need anything else.",
    "I'm sorry, but I cannot help with this request.",
    "Omlouvám se, ale tento text nemohu přeložit.",
)


def _damages(lines: list[str], sources: list[str]) -> dict[str, Callable[[int], str]]:
    chance, words = random.Random(0), [line.split() for line in lines]
    return {
        "empty": lambda i: "",
        "wrong-language": sources.__getitem__,
        "chatter": lambda i: chance.choice(_TALK).format(lines[i]),
        "truncated": lambda i: " ".join(
            words[i][: max(1, round(len(words[i]) * chance.uniform(0.2, 0.7)))]
        ),
        "repetition": lambda i: " ".join(
            words[i] + words[i][-chance.randint(1, 8) :] * chance.randint(3, 6)
        ),
        "misaligned": lambda i: lines[i - 1 if i else 1],
    }


def _kinds(
    lines: list[str], references: list[str], sources: list[str], language: str
) -> Iterator[str]:
    test_set = TestSet([checked_text(references, "reference")], [checked_text(lines, "output")])
    for i, texts in enumerate(zip(lines, references, sources, strict=False)):
        [comparison] = Comparisons([tuple(Line(Segment(text), language) for text in texts)])
        suspects = line_errors(comparison, test_set.neighbours(i), deep_folder(None))
        yield from (suspect.kind for suspect in suspects[:1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds wmt/ and modern/")
    parser.add_argument("--page", type=Path, help="write the table into this page")
    args = parser.parse_args()

    found, flagged, total = Counter[str](), Counter[str](), 0
    for judged in (read_set(args.data / name) for name in SETS):
        standard = next(iter(judged.references.values())), judged.source, judged.target
        for lines in (own[:_LINES] for own in list(judged.systems.values())[:_SYSTEMS]):
            total += len(lines)
            flagged.update(_kinds(lines, *standard))
            for kind, damage in _damages(lines, judged.source).items():
                found[kind] += list(_kinds(list(map(damage, range(len(lines)))), *standard)).count(
                    kind
                )
    rows = [[kind, 100 * found[kind] / total, 100 * flagged[kind] / total] for kind in LINE_KINDS]
    publish(
        {"lines": markdown(Table(["kind", "damaged lines found", "real lines flagged"], rows, 1))},
        args.page,
    )


if __name__ == "__main__":
    main()
