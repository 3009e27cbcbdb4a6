"""Accuracy of an analyser from raw text, by the official UD scorer, against its targets."""

from __future__ import annotations

import argparse
import io
import sys
from pathlib import Path

from udtools.udeval import evaluate, load_conllu

import sempos
from figures import markdown, publish
from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.common.constants import DEFAULT_CLASSES
from sempos.formats.corpora.conllu_writer import write_conllu
from sempos.formats.corpora.placing import WriterOptions, placed_segments
from sempos.report.tables import Table

TARGETS = {
    "cs/cac-test": {"LAS": 87, "Lemmas": 97.5},
    "cs/fictree-test": {"LAS": 90, "Lemmas": 99},
    "en/ewt-test": {"LAS": 86, "Lemmas": 96.7},
    "en/gum-test": {"LAS": 88.3, "Lemmas": 97.5},
}
MEASURES = ("Words", "Sentences", "UPOS", "XPOS", "UFeats", "Lemmas", "UAS", "LAS")


def paragraphs(gold: list[sempos.Segment]) -> list[str]:
    """The text as the treebank's paragraphs, cut after ten sentences."""
    groups: list[list[str]] = []
    for segment in gold:
        starts = any(c.startswith(("# newpar", "# newdoc")) for c in segment.sentences[0].comments)
        if starts or not groups or len(groups[-1]) == 10:
            groups.append([])
        groups[-1].append(segment.text)
    return [" ".join(group) for group in groups]


def measure(path: Path, lines: list[str], analyser: str) -> dict[str, float]:
    segments = parse_lines(load_analyser(analyser, path.parent.name), lines)
    predicted = write_conllu(
        list(placed_segments(segments, path.name)), WriterOptions(None, DEFAULT_CLASSES)
    )
    with path.open(encoding="utf-8") as gold:
        scores = evaluate(
            load_conllu(gold, str(path), {}), load_conllu(io.StringIO(predicted), "predicted", {})
        )
    return {name: 100 * scores[name].f1 for name in MEASURES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds ud/")
    parser.add_argument("-a", "--analyser", default="builtin")
    parser.add_argument("--page", type=Path, help="write the table into this page")
    args = parser.parse_args()

    rows, missed = [], []
    for name, targets in TARGETS.items():
        path = args.data / "ud" / f"{name}.conllu"
        gold = list(sempos.read_segments(path))
        for layout, lines in (
            ("sentence", [s.text for s in gold]),
            ("paragraph", paragraphs(gold)),
        ):
            scores = measure(path, lines, args.analyser)
            rows.append([name, layout, *scores.values()])
            missed += [
                f"{name}, by {layout}: {m} under {least}"
                for m, least in targets.items()
                if scores[m] < least
            ]
    publish(
        {"accuracy": markdown(Table(["test set", "a line holds a", *MEASURES], rows))}, args.page
    )
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
