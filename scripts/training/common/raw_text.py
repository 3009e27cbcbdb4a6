"""Text with no annotation, for a teacher to label: references, sources and MT output."""

from __future__ import annotations

import random
from pathlib import Path

from sempos import read_lines
from sempos.common.plain_text import plain_line

TEST_ONLY = ("wmt23.zh-en", "wmt24.en-cs", "wmt21.en-cs", "wmt21.cs-en")
"""Sets of `wmt/`: two hold the lines of `modern/test/`, and two test the findings."""


def open_sets(data: Path) -> list[Path]:
    """The folders of translations that a model may be trained on."""
    older = [folder for folder in data.glob("wmt/*/") if folder.name not in TEST_ONLY]
    return sorted([*older, *data.glob("modern/train/*/")])


def raw_lines(data: Path, language: str, most_outputs: int) -> list[str]:
    """Distinct lines. The outputs for one line are much alike, so only some of them are taken."""
    chance, lines = random.Random(0), []
    for folder in open_sets(data):
        source, target = folder.suffix[1:].split("-")
        if source == language:
            lines += read_lines(folder / "source.txt")
        if target == language:
            references = [list(read_lines(path)) for path in sorted(folder.glob("ref.*.txt"))]
            outputs = [list(read_lines(path)) for path in sorted(folder.glob("systems/*.txt"))]
            for texts in zip(*references, *outputs, strict=True):
                lines += texts[: len(references)]
                lines += chance.sample(texts[len(references) :], min(most_outputs, len(outputs)))
    return list(filter(None, dict.fromkeys(map(plain_line, lines))))
