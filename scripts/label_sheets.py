"""Writes sheets of translations to label, and turns the answers into tables of offsets.

A sheet is labelled by DATA/labelled/GUIDE.md, into a file of the same name that ends in .labels.
"""

from __future__ import annotations

import argparse
import csv
import json
import random
import re
from pathlib import Path
from string import ascii_lowercase

from sempos import read_lines
from training.deep.judged import LABELS, rows

_SEVERITIES = {"M": "major", "m": "minor"}
_SHEET_CHARACTERS = 24_000
_SCORE_COLUMNS = ["system", "line", "score"]
_ERROR_COLUMNS = "system line start end severity category source_start source_end".split()


def _outputs(folder: Path) -> dict[str, list[str]]:
    return {path.stem: list(read_lines(path)) for path in sorted(folder.glob("systems/*.txt"))}


def _labelled_pairs(data: Path) -> set[tuple[str, str]]:
    """Each source and translation that DATA has a label for."""
    pairs = set()
    for folder in data.glob("labelled/*/*/"):
        sources, outputs = list(read_lines(folder / "source.txt")), _outputs(folder)
        for row in rows(folder / "model.seg.tsv"):
            line = int(row["line"]) - 1
            pairs.add((sources[line], outputs[row["system"]][line]))
    return pairs


def write_sheets(data: Path, name: str, sheets: Path, most: int, skipped: list[str]) -> None:
    """Each line gets up to `most` unlabelled translations, in random order and unnamed."""
    chance, labelled = random.Random(0), _labelled_pairs(data)
    outputs = {s: texts for s, texts in _outputs(data / name).items() if s not in skipped}
    known_sources = {source for source, _ in labelled} if name.startswith("wmt") else set()
    pages, systems = [""], {}
    for line, source in enumerate(read_lines(data / name / "source.txt"), 1):
        if source in known_sources:
            continue
        distinct = {texts[line - 1]: system for system, texts in outputs.items()}
        new = [text for text in distinct if text.strip() and (source, text) not in labelled]
        if not new:
            continue
        if len(pages[-1]) > _SHEET_CHARACTERS:
            pages.append("")
        pages[-1] += f"\n{line} {source}\n"
        chosen = chance.sample(new, min(most, len(new)))
        for letter, text in zip(ascii_lowercase, chosen, strict=False):
            pages[-1] += f"{line}{letter} {text}\n"
            systems[f"{line}{letter}"] = distinct[text]
    sheets.mkdir(parents=True, exist_ok=True)
    (sheets / "systems.json").write_text(json.dumps(systems))
    for number, page in enumerate(pages, 1):
        (sheets / f"{number:03}.sheet").write_text(page, encoding="utf-8")


def _place(quotation: str, text: str) -> tuple[int, int] | None:
    quotation, _, occurrence = quotation.partition("@@")
    pattern = ".*?".join(re.escape(part.strip()) for part in quotation.split("~~"))
    found = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", text)) or list(re.finditer(pattern, text))
    index = int(occurrence) - 1 if occurrence.isdigit() else 0
    return found[index].span() if index < len(found) else None


def _error_row(error: str, source: str, translation: str) -> list[object] | None:
    if not (parts := re.fullmatch(r"([Mm]):([a-z-]+):(.+)", error.strip())):
        return None
    severity, kind, quotation = parts.groups()
    if not (span := _place(quotation, source if kind == "omission" else translation)):
        return None
    if kind == "omission":
        return [-1, -1, _SEVERITIES[severity], kind, *span]
    return [*span, _SEVERITIES[severity], kind, -1, -1]


def read_labels(data: Path, name: str, sheets: Path) -> None:
    """A translation is left out if one of its quotations is not in the text."""
    systems = json.loads((sheets / "systems.json").read_text())
    sources, outputs = list(read_lines(data / name / "source.txt")), _outputs(data / name)
    answers = "\n".join(path.read_text("utf-8") for path in sorted(sheets.glob("*.labels")))
    scores, errors, unread = [_SCORE_COLUMNS], [_ERROR_COLUMNS], 0
    for answer in filter(str.strip, answers.split("\n")):
        head, *quoted = answer.split(" | ")
        parts = re.fullmatch(r"((\d+)[a-z]) (\d+)", head.strip())
        if not parts or parts[1] not in systems:
            unread += 1
            continue
        system, line = systems.pop(parts[1]), int(parts[2])
        placed = [
            _error_row(error, sources[line - 1], outputs[system][line - 1]) for error in quoted
        ]
        if None in placed:
            unread += 1
            continue
        scores.append([system, line, parts[3]])
        errors += [[system, line, *row] for row in placed]
    (LABELS / name).mkdir(parents=True, exist_ok=True)
    for file, table in (("model.seg.tsv", scores), ("model.errors.tsv", errors)):
        with (LABELS / name / file).open("w", newline="") as stream:
            csv.writer(stream, delimiter="\t", lineterminator="\n").writerows(table)
    print(f"{len(scores) - 1} translations, {len(errors) - 1} errors; {unread} rows left out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["write", "read"])
    parser.add_argument("data", type=Path, help="folder that holds all of docs/data.md")
    parser.add_argument("set", help="such as wmt/wmt20.en-cs")
    parser.add_argument("sheets", type=Path, help="folder of the sheets and their answers")
    parser.add_argument("--most", type=int, default=5, help="translations of a line")
    parser.add_argument("--skip", nargs="*", default=[], metavar="SYSTEM")
    arguments = parser.parse_args()
    if arguments.step == "write":
        write_sheets(
            arguments.data, arguments.set, arguments.sheets, arguments.most, arguments.skip
        )
    else:
        read_labels(arguments.data, arguments.set, arguments.sheets)


if __name__ == "__main__":
    main()
