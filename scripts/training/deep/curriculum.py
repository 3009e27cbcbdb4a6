"""Which lessons are read, and in what mixture."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from training.deep.corpus import SETS, Corpus
from training.deep.judged import JudgedLine, judged_lesson
from training.deep.lessons import Lesson, Verdict, by_source
from training.deep.written import written_lessons

Repeated = tuple[Lesson, float]
"""A lesson, and how often an epoch reads it."""
_LONGEST_LINE = 1400
_MOST_OUTPUTS = 15
_WATCHED = ("wmt24.en-cs", "wmt21.zh-en", "wmt22.zh-en")


class Mixture(NamedTuple):
    shares: dict[str, float]
    """Of the letters read: real output, model-written pairs, made-up ones, and paragraphs."""
    translations: int
    """The most in one lesson of real output."""
    source_share: float
    """How often a translation is judged by its reference and its source together."""


FOR_TEACHER = Mixture({"real": 88, "cs": 6, "en": 5, "written": 1, "paragraphs": 1}, 5, 0.95)
FOR_STUDENT = Mixture({"real": 70, "cs": 16, "en": 13, "written": 0.6, "paragraphs": 5}, 6, 0.6)
WITHOUT_TEACHER = Mixture({"real": 50, "cs": 26, "en": 15, "written": 3, "paragraphs": 6}, 6, 0.6)


def _is_short(lesson: Lesson) -> bool:
    return max(map(len, lesson.texts)) < _LONGEST_LINE


def judged_lessons(corpus: Corpus) -> list[Repeated]:
    chance = random.Random(0)
    lessons = [
        (judged_lesson(line, chance, len(line.translations)), SETS[name].judged)
        for name in corpus.judged
        for line in corpus.lines(name, held_out=False)
    ]
    return [(lesson, passes) for lesson, passes in lessons if passes and _is_short(lesson)]


def watched_lessons(corpus: Corpus, most_lines: int = 70) -> dict[str, list[Lesson]]:
    """Held-out lines, with people's own scores for merits."""
    chance, watched = random.Random(0), {}
    for name in (name for name in corpus.judged if name.endswith(_WATCHED)):
        alone = f"{name} by the source"
        watched[name], watched[alone] = [], []
        for line in corpus.lines(name, held_out=True)[:most_lines]:
            lesson = judged_lesson(line, chance, len(line.translations))
            scores = {translation.text: translation.score for translation in line.translations}
            for verdict in lesson.verdicts:
                verdict.merit = scores[lesson.lines[verdict.hypothesis]]
            watched[name] += [lesson] * _is_short(lesson)
            watched[alone] += [replace(lesson, verdicts=by_source(lesson)[1:])] * _is_short(lesson)
    return watched


def _unjudged(line: JudgedLine, is_czech: bool, chance: random.Random) -> Iterator[Lesson]:
    references = line.references[:2]
    # Czech has little output, and a flawed reference teaches when to trust the source.
    if len(line.outputs) > 2 and chance.random() < (0.8 if is_czech else 0.3):
        references = [*references, chance.choice(line.outputs)]
    for reference in references:
        others = [text for text in {*line.outputs, *line.references} if text != reference]
        most = _MOST_OUTPUTS if is_czech else 2 * _MOST_OUTPUTS // (len(references) + 1)
        chosen = chance.sample(sorted(others), min(most, len(others)))
        verdicts = [Verdict(i, 0) for i in range(1, len(chosen) + 1)]
        yield Lesson([reference, *chosen], line.source, verdicts)


def unjudged_lessons(corpus: Corpus) -> list[Repeated]:
    """For the teacher to label. Should its time run out, what is read most often comes first."""
    chance = random.Random(0)
    lessons = [
        (lesson, SETS[name].taught)
        for name, lines in corpus.judged.items()
        for line in lines
        if SETS[name].taught and not line.is_held_out
        for lesson in _unjudged(line, name.endswith("cs"), chance)
        if lesson.verdicts and _is_short(lesson)
    ]
    return sorted(lessons, key=lambda own: chance.random() / own[1] ** 2)


def _parts(lesson: Lesson, most: int, chance: random.Random) -> Iterator[Lesson]:
    """The translations of one reference, dealt into smaller lessons."""
    verdicts = chance.sample(lesson.verdicts, len(lesson.verdicts))
    count = math.ceil(len(verdicts) / most)
    for own in (verdicts[i::count] for i in range(count)):
        lines = [lesson.lines[0], *(lesson.lines[verdict.hypothesis] for verdict in own)]
        own = [replace(verdict, hypothesis=i) for i, verdict in enumerate(own, 1)]
        yield Lesson(lines, lesson.source, own)


def _epochs(lessons: Sequence[Repeated], most: int, chance: random.Random) -> Iterator[Lesson]:
    while True:
        epoch = [
            part
            for lesson, passes in lessons
            for _ in range(math.ceil(passes))
            for part in _parts(lesson, most, chance)
            if chance.random() < passes / math.ceil(passes)
        ]
        chance.shuffle(epoch)
        yield from epoch


def mixed(
    corpus: Corpus, real: Sequence[Repeated], mixture: Mixture, chance: random.Random
) -> Iterator[Lesson]:
    """Lessons without end. Each is of the kind that is furthest behind its share."""
    written = [lesson for _, lesson in written_lessons(held_out=False)]
    streams = {
        "real": _epochs(real, mixture.translations, chance),
        "written": cycle(chance.sample(written, len(written))),
    }
    makers = {language: corpus.maker(language, False) for language in corpus.pools}
    for language, maker in makers.items():
        streams[language] = map(maker.lesson, cycle([chance]))
    streams["paragraphs"] = (maker.paragraph(chance) for maker in cycle(makers.values()))
    letters = dict.fromkeys(streams, 0)
    while True:
        kind = min(letters, key=lambda kind: letters[kind] / mixture.shares[kind])
        lesson = next(streams[kind])
        letters[kind] += sum(map(len, lesson.lines))
        verdicts = lesson.verdicts
        if chance.random() > mixture.source_share:
            verdicts = [replace(verdict, may_use_source=False) for verdict in verdicts]
        yield replace(lesson, verdicts=[*verdicts, *by_source(lesson)])
