"""Real translations with their scores and error spans, split by document."""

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
from training.deep.examples import Label, Span, TrainingExample

LABELS = Path(__file__).with_name("labels")
"""Model-labelled scores and spans for more of DATA's translations, in folders named as its."""
_HELD_OUT_OF = 5
_LINES_IN_A_DOCUMENT = 6
"""Where a set names no documents, runs of this many lines stand for them."""
_SYSTEM_PRIOR = 0.5
"""One judgment is noisy; how good its system is on average says something of the line too."""
_Scores = dict[tuple[str, int], float]
"""By system and line."""


@dataclass
class Translation:
    system: str
    text: str
    score: float
    """As it was given."""
    target: float
    errors: list[Span] | None = None
    major: list[Span] | None = None
    kinds: list[str] | None = None
    omitted: list[Span] | None = None
    """In the source. Only a model's labels have these two."""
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


def _standardised(scores: _Scores) -> _Scores:
    """Less each line's mean, over the spread that is left."""
    by_line = defaultdict(list)
    for (_, line), score in scores.items():
        by_line[line].append(score)
    centred = {key: score - fmean(by_line[key[1]]) for key, score in scores.items()}
    spread = pstdev(centred.values()) or 1
    return {key: score / spread for key, score in centred.items()}


def _human_scores(folder: Path) -> _Scores:
    """From a set of pairs, a translation's score is its wins less its losses, over its games."""
    given = defaultdict(list)
    for row in rows(folder / "human.seg.tsv"):
        given[row["system"], int(row["line"]) - 1].append(float(row["score"]))
    for row in rows(folder / "human.pairs.tsv"):
        given[row["better"], int(row["line"]) - 1].append(1)
        given[row["worse"], int(row["line"]) - 1].append(-1)
    return {key: fmean(values) for key, values in given.items()}


def _targets(folder: Path, scores: _Scores) -> _Scores:
    targets, by_system = _standardised(scores), defaultdict(list)
    for (system, _), target in targets.items():
        by_system[system].append(target)
    means = {system: fmean(values) for system, values in by_system.items()}
    teachers = defaultdict(dict)
    for row in rows(folder / "metrics.seg.tsv"):
        teachers[row["metric"]][row["system"], int(row["line"]) - 1] = float(row["score"])
    taught = [_standardised(own) for own in teachers.values()]
    for key in targets:
        if opinions := [teacher[key] for teacher in taught if key in teacher]:
            targets[key] = 0.6 * targets[key] + 0.6 * fmean(opinions)
        targets[key] += _SYSTEM_PRIOR * means[key[0]]
    return targets


def _plain_span(raw: str, start: str, end: str) -> Span:
    first, last = (len(plain_line(raw[: int(offset)] + "|")) - 1 for offset in (start, end))
    return first, last


def _add_spans(translation: Translation, raw: str, errors: list[dict[str, str]]) -> None:
    placed = [error for error in errors if error["end"] != "-1"]
    translation.errors = [_plain_span(raw, error["start"], error["end"]) for error in placed]
    translation.major = [
        span
        for span, error in zip(translation.errors, placed, strict=True)
        if error["severity"] != "minor"
    ]
    translation.is_faultless, translation.has_omission = not errors, len(placed) < len(errors)
    translation.has_major = any(error["severity"] != "minor" for error in errors)


def _by_translation(table: list[dict[str, str]]) -> dict[tuple[str, int], list[dict[str, str]]]:
    grouped = defaultdict(list)
    for row in table:
        grouped[row["system"], int(row["line"]) - 1].append(row)
    return grouped


def _texts(folder: Path, pattern: str) -> dict[str, list[str]]:
    return {path.stem: list(read_lines(path)) for path in sorted(folder.glob(pattern))}


def read_lines_of(folder: Path) -> list[JudgedLine]:
    """With no judgments yet."""
    sources = list(map(plain_line, read_lines(folder / "source.txt")))
    documents = [str(i // _LINES_IN_A_DOCUMENT) for i in range(len(sources))]
    if (folder / "ids.txt").exists():
        documents = [line.split()[0] for line in read_lines(folder / "ids.txt")]
    references, outputs = _texts(folder, "ref.*.txt"), _texts(folder, "systems/*.txt")
    return [
        JudgedLine(
            source,
            list(filter(None, (plain_line(texts[i]) for texts in references.values()))),
            is_held_out=crc32(document.encode()) % _HELD_OUT_OF == 0,
            outputs=sorted({plain_line(texts[i]) for texts in outputs.values()} - {""}),
        )
        for i, (source, document) in enumerate(zip(sources, documents, strict=True))
    ]


def read_judged(folder: Path) -> list[JudgedLine]:
    """With people's judgments."""
    lines, outputs = read_lines_of(folder), _texts(folder, "systems/*.txt")
    scores, errors = _human_scores(folder), _by_translation(rows(folder / "human.errors.full.tsv"))
    is_penalty = max(scores.values(), default=1) <= 0
    for (system, i), target in _targets(folder, scores).items() if scores else ():
        if system in outputs and (text := plain_line(raw := outputs[system][i])):
            translation = Translation(system, text, scores[system, i], target)
            if errors:
                _add_spans(translation, raw, errors.get((system, i), []))
            elif is_penalty:
                translation.is_faultless = translation.score == 0 and target > 0
            else:
                translation.is_faultless = translation.score >= 98
            lines[i].translations.append(translation)
    return lines


def read_labelled(data: Path, name: str) -> list[JudgedLine]:
    """With a model's labels: those in DATA, and the project's own."""
    folder = data / name
    lines, sources = read_lines_of(folder), list(read_lines(folder / "source.txt"))
    outputs = _texts(folder, "systems/*.txt") | _texts(folder, "ref.*.txt")

    def table(ending: str) -> list[dict[str, str]]:
        paths = sorted([*folder.glob(f"model*.{ending}"), *(LABELS / name).glob(f"*.{ending}")])
        return [row for path in paths for row in rows(path)]

    scores = {key: float(row["score"]) for key, [row] in _by_translation(table("seg.tsv")).items()}
    # The root keeps the gaps among good translations from vanishing beside those to bad ones.
    rooted = {key: -((100 - score) ** 0.5) for key, score in scores.items()}
    errors = _by_translation(table("errors.tsv"))
    for (system, i), target in _targets(folder, rooted).items() if scores else ():
        if text := plain_line(raw := outputs[system][i]):
            translation, own = (
                Translation(system, text, scores[system, i], target),
                errors[system, i],
            )
            _add_spans(translation, raw, own)
            translation.kinds = [error["category"] for error in own if error["end"] != "-1"]
            translation.omitted = [
                _plain_span(sources[i], error["source_start"], error["source_end"])
                for error in own
                if error["source_end"] != "-1"
            ]
            lines[i].translations.append(translation)
    return lines


def judged_example(
    line: JudgedLine, chance: random.Random, size: int = 6, reference: str | None = None
) -> TrainingExample:
    reference = reference or chance.choice(line.references)
    distinct = {t.text: t for t in chance.sample(line.translations, len(line.translations))}
    distinct.pop(reference, None)
    example = TrainingExample([reference], line.source)
    for translation in list(distinct.values())[:size]:
        label = Label(
            len(example.lines),
            0,
            target=fmean(t.target for t in line.translations if t.text == translation.text),
            errors=translation.errors,
            major=translation.major,
            kinds=translation.kinds,
            omitted=translation.omitted,
            has_omission=translation.has_omission,
        )
        if translation.is_faultless:
            label.is_fatal, label.fatal, label.anchor_fatal = False, [], []
        elif translation.has_major:
            label.is_fatal = True
        example.lines.append(translation.text)
        example.labels.append(label)
    return example
