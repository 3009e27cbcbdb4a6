"""Does a metric prefer a rewording that keeps the meaning to a small edit that breaks it?

Both are generated from the lines of a reference file, and scored against those lines.
"""

from __future__ import annotations

import argparse
import random
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import fmean

import sempos
from figures import markdown, publish
from sempos.report.tables import Table
from training.edits import BREAKING, KEEPING, Editor

METRICS = ("sempos-tuned", "chrf", "bleu")
SETS = {"cs": "wmt19.en-cs", "en": "wmt14.cs-en"}


def _segment_scores(
    hypotheses: list[str], references: list[str], language: str
) -> dict[str, list[float]]:
    scores = sempos.Scorer([references], language, METRICS).compare({"edited": hypotheses})
    return {score.metric: list(score.segments) for score in scores}


def preference_rows(data: Path, language: str, lines: list[str]) -> list[list]:
    editor = Editor(data, language)
    sentences = [s.sentences[0] for s in sempos.annotate(lines, language) if len(s.sentences) == 1]
    scores = {}
    for kind in (*KEEPING, *BREAKING):
        edited = {
            i: text
            for i, s in enumerate(sentences)
            if (text := editor.edit(kind, s)) not in (None, s.text)
        }
        found = _segment_scores(
            list(edited.values()), [sentences[i].text for i in edited], language
        )
        scores[kind] = {i: [found[metric][k] for metric in METRICS] for k, i in enumerate(edited)}
    wins = defaultdict(list)
    for keeping, breaking in product(KEEPING, BREAKING):
        for i in scores[keeping].keys() & scores[breaking].keys():
            outcome = [
                good > bad
                for good, bad in zip(scores[keeping][i], scores[breaking][i], strict=True)
            ]
            for group in ("all", keeping, breaking):
                wins[group].append(outcome)
    return [
        [
            language,
            group,
            len(wins[group]),
            *(100 * fmean(column) for column in zip(*wins[group], strict=True)),
        ]
        for group in ("all", *KEEPING, *BREAKING)
    ]


def degenerate_rows(folder: Path, language: str, references: list[str]) -> list[list]:
    output = list(sempos.read_lines(min((folder / "systems").iterdir())))
    words, chance = " ".join(output).split(), random.Random(0)
    outputs = {
        "a system's output": output,
        "untranslated": list(sempos.read_lines(folder / "source.txt")),
        "said twice": [f"{line} {line}" for line in output],
        "padded by half": [
            " ".join([line, *chance.sample(words, len(line.split()) // 2)]) for line in output
        ],
        "another line": output[100:] + output[:100],
    }
    scores = sempos.Scorer([references], language, METRICS).compare(outputs)
    return [[language, name, *(s.score for s in scores if s.system == name)] for name in outputs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds wmt/, ud/ and lexicon/")
    parser.add_argument(
        "--page", type=Path, help="write the tables into this page, such as docs/tuned.md"
    )
    args = parser.parse_args()

    preferences, degenerate = [], []
    for language, name in SETS.items():
        references = list(sempos.read_lines(args.data / "wmt" / name / "ref.A.txt"))
        preferences += preference_rows(args.data, language, references)
        degenerate += degenerate_rows(args.data / "wmt" / name, language, references)
    blocks = {
        "challenge": markdown(Table(["language", "pairs with", "pairs", *METRICS], preferences, 1)),
        "degenerate": markdown(Table(["language", "hypothesis", *METRICS], degenerate, 1)),
    }
    publish(blocks, args.page)


if __name__ == "__main__":
    main()
