"""Real translations with people's scores and spans, split by document."""

from __future__ import annotations

import csv
import random
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, pstdev
from zlib import crc32

from sempos import read_lines
from sempos.common.plain_text import plain_line
from training.deep.lessons import Lesson, Span, Verdict

_HELD_OUT_OF = 5
_LINES_IN_A_DOCUMENT = 6
"""Where a set names no documents, runs of this many lines stand for them."""
_SYSTEM_PRIOR = 0.5
"""One judgment is noisy; how good its system is on average says something of the line too."""


@dataclass
class Translation:
    system: str
    text: str
    score: float
    """As people gave it."""
    merit: float
    errors: list[Span] | None = None
    major: list[Span] | None = None
    is_faultless: bool = False
    has_major: bool = False
    has_omission: bool = False


@dataclass
class JudgedLine:
    source: str
    references: list[str]
    is_held_out: bool
    translations: list[Translation] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    """Every distinct output, judged or not."""


def rows(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _standardised(scores: dict[tuple[str, int], float]) -> dict[tuple[str, int], float]:
    """Less each line's mean, over the spread that is left."""
    by_line = defaultdict(list)
    for (_, line), score in scores.items():
        by_line[line].append(score)
    centred = {key: score - fmean(by_line[key[1]]) for key, score in scores.items()}
    spread = pstdev(centred.values()) or 1
    return {key: score / spread for key, score in centred.items()}


def _scores(folder: Path) -> dict[tuple[str, int], float]:
    """From a set of pairs, a translation's score is its wins less its losses, over its games."""
    given = defaultdict(list)
    for row in rows(folder / "human.seg.tsv"):
        given[row["system"], int(row["line"]) - 1].append(float(row["score"]))
    for row in rows(folder / "human.pairs.tsv"):
        given[row["better"], int(row["line"]) - 1].append(1)
        given[row["worse"], int(row["line"]) - 1].append(-1)
    return {key: fmean(values) for key, values in given.items()}


def _merits(folder: Path, scores: dict[tuple[str, int], float]) -> dict[tuple[str, int], float]:
    merits, by_system = _standardised(scores), defaultdict(list)
    for (system, _), merit in merits.items():
        by_system[system].append(merit)
    means = {system: fmean(values) for system, values in by_system.items()}
    teachers = defaultdict(dict)
    for row in rows(folder / "metrics.seg.tsv"):
        teachers[row["metric"]][row["system"], int(row["line"]) - 1] = float(row["score"])
    taught = [_standardised(own) for own in teachers.values()]
    for key in merits:
        if opinions := [teacher[key] for teacher in taught if key in teacher]:
            merits[key] = 0.6 * merits[key] + 0.6 * fmean(opinions)
        merits[key] += _SYSTEM_PRIOR * means[key[0]]
    return merits


def _add_spans(translation: Translation, raw: str, errors: list[dict[str, str]]) -> None:
    def place(offset: str) -> int:
        return len(plain_line(raw[: int(offset)] + "|")) - 1

    placed = [
        (place(e["start"]), place(e["end"]), e["severity"]) for e in errors if e["end"] != "-1"
    ]
    translation.errors = [(start, end) for start, end, _ in placed]
    translation.major = [(start, end) for start, end, severity in placed if severity != "minor"]
    translation.is_faultless, translation.has_omission = not errors, len(placed) < len(errors)
    translation.has_major = any(error["severity"] != "minor" for error in errors)


def read_judged(folder: Path) -> list[JudgedLine]:
    sources = list(map(plain_line, read_lines(folder / "source.txt")))
    references = [
        list(map(plain_line, read_lines(path))) for path in sorted(folder.glob("ref.*.txt"))
    ]
    documents = [str(i // _LINES_IN_A_DOCUMENT) for i in range(len(sources))]
    if (folder / "ids.txt").exists():
        documents = [line.split()[0] for line in read_lines(folder / "ids.txt")]
    lines = [
        JudgedLine(source, list(filter(None, own)), crc32(document.encode()) % _HELD_OUT_OF == 0)
        for source, document, *own in zip(sources, documents, *references, strict=True)
    ]
    errors = defaultdict(list)
    for row in rows(folder / "human.errors.full.tsv"):
        errors[row["system"], int(row["line"]) - 1].append(row)
    outputs = {path.stem: list(read_lines(path)) for path in folder.glob("systems/*.txt")}
    for line, *texts in zip(lines, *outputs.values(), strict=True):
        line.outputs = sorted(set(map(plain_line, texts)) - {""})
    scores = _scores(folder)
    is_penalty = max(scores.values(), default=1) <= 0
    for (system, i), merit in _merits(folder, scores).items() if scores else ():
        if system in outputs and (text := plain_line(raw := outputs[system][i])):
            translation = Translation(system, text, scores[system, i], merit)
            if errors:
                _add_spans(translation, raw, errors.get((system, i), []))
            elif is_penalty:
                translation.is_faultless = translation.score == 0 and merit > 0
            else:
                translation.is_faultless = translation.score >= 98
            lines[i].translations.append(translation)
    return lines


def judged_lesson(line: JudgedLine, chance: random.Random, size: int = 6) -> Lesson:
    distinct = {t.text: t for t in chance.sample(line.translations, len(line.translations))}
    lesson = Lesson([chance.choice(line.references)], line.source)
    for translation in list(distinct.values())[:size]:
        merit = fmean(t.merit for t in line.translations if t.text == translation.text)
        verdict = Verdict(len(lesson.lines), 0, merit, None, translation.errors, translation.major)
        verdict.has_omission = translation.has_omission
        if translation.is_faultless:
            verdict.is_fatal, verdict.fatal, verdict.reference_fatal = False, [], []
        elif translation.has_major:
            verdict.is_fatal = True
        lesson.lines.append(translation.text)
        lesson.verdicts.append(verdict)
    return lesson
