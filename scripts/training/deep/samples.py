"""What the head is fitted on: comparisons, with the encoder's readings and their labels."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from zlib import crc32

import numpy as np

from sempos.common.plain_text import plain_line
from sempos.comparison.comparisons import Comparison, Comparisons
from sempos.comparison.line import Line
from sempos.data.trees import Segment
from sempos.judge.encoder.network import Found
from sempos.judge.encoder.readings import Encoder, Reading
from sempos.judge.features import word_features
from sempos.judge.judge import rule_suspects
from sempos.judge.suspects import Suspect
from sempos.metrics.deep.formula import gaps
from sempos.metrics.tuned.terms import measure
from sempos.runner.annotator import Annotator
from sempos.runner.workers import Workers
from training.common.cached import cached, fingerprint
from training.deep.corpus import Corpus
from training.deep.judged import judged_lesson, rows
from training.deep.lessons import Lesson, Verdict
from training.deep.written import written_lessons

NATURAL_PAIRS = Path(__file__).with_name("natural_pairs.tsv")
TRANSLATIONS = ("close_good", "free_good", "close_bad", "free_bad")
_JUDGED = {
    "modern/train/wmt24.en-cs": 20,
    "modern/train/wmt22.zh-en": 10,
    "modern/train/wmt20.zh-en": 5,
    "modern/train/wmt21.zh-en": 8,
    **{f"modern/train/bio21.{source}-en": 4 for source in ("de", "es", "fr", "ru", "zh")},
    "wmt/wmt10.en-cs": 5,
    "wmt/wmt20.en-cs": 4,
    "wmt/wmt13.cs-en": 5,
}
"""The sets, and how many translations of a line are taken."""
_TOO_SMALL_TO_SPARE = "modern/train/wmt24.en-cs"
"""Of the others, only the documents that the encoder never saw are taken."""
_LESSONS_AT_ONCE = 20


@dataclass
class Case:
    """A lesson, and where it is from."""

    set: str
    language: str
    lesson: Lesson
    is_held_out: bool
    scores: dict[str, float] = field(default_factory=dict)
    """People's, by translation."""


def _judged_cases(corpus: Corpus, most_lines: int, chance: random.Random) -> Iterator[Case]:
    for name, size in _JUDGED.items():
        lines = corpus.lines(name, True)[:most_lines] if name in corpus.judged else []
        seen = corpus.lines(name, False) if name == _TOO_SMALL_TO_SPARE else []
        for line in [*lines, *seen[:most_lines]]:
            is_held_out = line.is_held_out and (bool(seen) or crc32(line.source.encode()) % 3 == 0)
            scores = {translation.text: translation.score for translation in line.translations}
            yield Case(
                Path(name).name, name[-2:], judged_lesson(line, chance, size), is_held_out, scores
            )


def _natural_cases() -> Iterator[Case]:
    for row in rows(NATURAL_PAIRS):
        lesson = Lesson(
            [plain_line(row[name]) for name in ("reference", *TRANSLATIONS)], row["source"]
        )
        for i, name in enumerate(TRANSLATIONS, 1):
            lesson.verdicts.append(Verdict(i, 0, is_fatal=name.endswith("bad"), kind=row["kind"]))
        yield Case("natural", row["lang"], lesson, True)


def choose_cases(corpus: Corpus, most_lines: int) -> list[Case]:
    """Half of those to fit on lose their source; those held out come with it and without."""
    chance = random.Random(0)
    cases = [*_judged_cases(corpus, most_lines, chance), *_natural_cases()]
    cases += [
        Case("written", *own, False) for own in written_lessons(held_out=True) for _ in range(2)
    ][: 2 * most_lines]
    for language in corpus.pools:
        maker = corpus.maker(language, True)
        cases += [
            Case("made up", language, maker.lesson(chance), i % 5 == 0)
            for i in range(2 * most_lines)
        ]
    chosen = []
    for case in cases:
        bare = Lesson(case.lesson.lines, None, case.lesson.verdicts, case.lesson.is_made_up)
        both = [Case(case.set, case.language, bare, case.is_held_out, case.scores), case]
        chosen += (
            both[: 1 + bool(case.lesson.source)] if case.is_held_out else [chance.choice(both)]
        )
    return chosen


def _comparisons(case: Case, segments: Sequence[Segment]) -> Comparisons:
    lines = [Line(segment, case.language) for segment in segments]
    source = Line(Segment(case.lesson.source)) if case.lesson.source else None
    return Comparisons(
        [
            (lines[v.hypothesis], lines[v.reference], source if v.may_use_source else None)
            for v in case.lesson.verdicts
        ]
    )


def _without_words(reading: Reading) -> tuple:
    """Only what the features need."""
    found = [
        own and Found(None, None, own.unsupported, own.likeness)
        for own in (reading.in_other, reading.in_source)
    ]
    return reading.outputs, reading.hidden.astype(np.float16), *found


@cache
def _encoder(folder: Path) -> Encoder:
    return Encoder(folder)


def _read(folder: Path, cases: Sequence[Case]) -> list[list[list[tuple]]]:
    """By case, verdict and side."""
    unparsed = (_comparisons(case, list(map(Segment, case.lesson.lines))) for case in cases)
    return [
        [list(map(_without_words, _encoder(folder).read(own))) for own in among]
        for among in unparsed
    ]


@dataclass
class Sample:
    case: Case
    verdict: Verdict
    comparison: Comparison
    readings: list[Reading]

    @cached_property
    def features(self) -> list[np.ndarray]:
        return [
            word_features(self.comparison, own, bool(side))
            for side, own in enumerate(self.readings)
        ]

    @cached_property
    def gaps(self) -> np.ndarray:
        return gaps(self.comparison.among.prepared(measure)[self.comparison.number])

    @cached_property
    def suspects(self) -> list[Suspect]:
        return rule_suspects(self.comparison)


def read_samples(cases: Sequence[Case], model: Path, path: Path) -> list[list[Sample]]:
    """By case. The readings take longest, and outlast a change of the trees or the rules."""

    def read_all() -> list[list[list[tuple]]]:
        batches = [cases[i : i + _LESSONS_AT_ONCE] for i in range(0, len(cases), _LESSONS_AT_ONCE)]
        return [row for batch in Workers(None).map(partial(_read, model), batches) for row in batch]

    asked = [
        (
            case.lesson.texts,
            [(v.hypothesis, v.reference, v.may_use_source) for v in case.lesson.verdicts],
        )
        for case in cases
    ]
    read, parsed = cached(path, fingerprint(sorted(model.glob("*.onnx")), asked), read_all), {}
    for language in {case.language for case in cases}:
        texts = list(
            {
                text: None
                for case in cases
                if case.language == language
                for text in case.lesson.lines
            }
        )
        batches = [list(map(Segment, texts[i : i + 500])) for i in range(0, len(texts), 500)]
        segments = (
            s
            for batch in Workers(None).map(Annotator(language, cache=True), batches)
            for s in batch
        )
        parsed |= {(language, segment.text): segment for segment in segments}
    samples = []
    for case, by_verdict in zip(cases, read, strict=True):
        among = _comparisons(case, [parsed[case.language, text] for text in case.lesson.lines])
        samples.append([])
        for verdict, comparison, sides in zip(case.lesson.verdicts, among, by_verdict, strict=True):
            said, meant, source = (
                line and _encoder(model).words(line) for line in among.sides[comparison.number]
            )
            both = [
                Reading(said, meant, source, *sides[0]),
                Reading(meant, said, source, *sides[1]),
            ]
            samples[-1].append(Sample(case, verdict, comparison, both))
    return samples
