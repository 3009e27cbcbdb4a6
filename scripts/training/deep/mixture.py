"""Which examples are read, and in what mixture."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from training.deep.corpus import LABELLED, SETS, Corpus, rival_lines
from training.deep.examples import Label, TrainingExample, by_source
from training.deep.judged import JudgedLine, judged_example
from training.deep.short_strings import ShortStrings
from training.deep.written import written_examples

Repeated = tuple[TrainingExample, float]
"""An example, and how often an epoch reads it."""
_LONGEST_LINE = 1400
_MOST_OUTPUTS, _MOST_ANCHORS = 15, 3
_VALIDATION = ("modern/train/wmt24.en-cs", "modern/train/wmt22.zh-en")
_VALIDATION_LABELLED = ("labelled/train/wmt22.en-cs", "labelled/train/wmt24-judged.en-cs")


class Mixture(NamedTuple):
    shares: dict[str, float]
    """Of the letters read, by the streams of `mixed`."""
    translations: int
    """The most in one example of real output."""
    source_share: float
    """How often a translation is judged by its reference and its source together."""


FOR_TEACHER = Mixture(
    {"judged": 58, "labelled": 30, "cs": 6, "en": 5, "written": 1, "paragraphs": 1, "short": 2},
    translations=5,
    source_share=0.95,
)
FOR_STUDENT = Mixture(
    {"judged": 60, "labelled": 10, "cs": 16, "en": 13, "written": 1, "paragraphs": 5, "short": 4},
    translations=6,
    source_share=0.6,
)
WITHOUT_TEACHER = Mixture(
    {"judged": 17, "labelled": 51, "cs": 12, "en": 8, "written": 2, "paragraphs": 3, "short": 6},
    translations=5,
    source_share=0.7,
)


def _is_short(example: TrainingExample) -> bool:
    return bool(example.labels) and max(map(len, example.texts)) < _LONGEST_LINE


def judged_examples(corpus: Corpus) -> list[Repeated]:
    chance = random.Random(0)
    examples = [
        (judged_example(line, chance, len(line.translations)), SETS[name].judged)
        for name, lines in corpus.judged.items()
        for line in rival_lines(lines, held_out=False)
    ]
    return [(example, passes) for example, passes in examples if passes and _is_short(example)]


def _labelled_examples(corpus: Corpus, chance: random.Random) -> Iterator[Repeated]:
    """A faultless output may stand for the reference, so that no two epochs are alike."""
    for name, lines in corpus.labelled.items():
        for line in rival_lines(lines, held_out=False):
            faultless = [t.text for t in line.translations if t.is_faultless]
            others = chance.sample(faultless, min(1, len(faultless)))
            anchors = [*line.references * 2, *others][-_MOST_ANCHORS:]
            for anchor in anchors:
                example = judged_example(line, chance, len(line.translations), anchor)
                if _is_short(example):
                    yield example, LABELLED[name].judged / len(anchors)


def validation_examples(corpus: Corpus, most_lines: int = 150) -> dict[str, list[TrainingExample]]:
    """Held-out lines, with their scores as they were given for targets."""
    sets = {name: corpus.judged.get(name, []) for name in _VALIDATION}
    sets |= {name: corpus.labelled.get(name, []) for name in _VALIDATION_LABELLED}
    chance, validation = random.Random(0), defaultdict(list)
    for name, lines in sets.items():
        for line in rival_lines(lines, held_out=True)[:most_lines]:
            example = judged_example(line, chance, 10)
            scores = {translation.text: translation.score for translation in line.translations}
            for label in example.labels:
                label.target = scores[example.lines[label.hypothesis]]
            if _is_short(example):
                validation[name].append(example)
                alone = replace(example, labels=by_source(example)[1:])
                validation[f"{name} by the source"].append(alone)
    return validation


def _unjudged(line: JudgedLine, is_czech: bool, chance: random.Random) -> Iterator[TrainingExample]:
    references = line.references[:2]
    # Czech has little output, and a flawed reference teaches when to trust the source.
    if len(line.outputs) > 2 and chance.random() < (0.8 if is_czech else 0.3):
        references = [*references, chance.choice(line.outputs)]
    for reference in references:
        others = [text for text in {*line.outputs, *line.references} if text != reference]
        most = _MOST_OUTPUTS if is_czech else 2 * _MOST_OUTPUTS // (len(references) + 1)
        chosen = chance.sample(sorted(others), min(most, len(others)))
        labels = [Label(i, 0) for i in range(1, len(chosen) + 1)]
        yield TrainingExample([reference, *chosen], line.source, labels)


def unjudged_examples(corpus: Corpus) -> list[Repeated]:
    """For the teacher to label. Should its time run out, what is read most often comes first."""
    chance = random.Random(0)
    examples = [
        (example, SETS[name].taught)
        for name, lines in corpus.judged.items()
        for line in lines
        if SETS[name].taught and not line.is_held_out
        for example in _unjudged(line, name.endswith("cs"), chance)
        if example.labels and _is_short(example)
    ]
    return sorted(examples, key=lambda own: chance.random() / own[1] ** 2)


def _parts(example: TrainingExample, most: int, chance: random.Random) -> Iterator[TrainingExample]:
    """The translations of one reference, dealt into smaller examples."""
    labels = chance.sample(example.labels, len(example.labels))
    count = math.ceil(len(labels) / most)
    for own in (labels[i::count] for i in range(count)):
        lines = [example.lines[0], *(example.lines[label.hypothesis] for label in own)]
        own = [replace(label, hypothesis=i) for i, label in enumerate(own, 1)]
        yield TrainingExample(lines, example.source, own)


def _epochs(
    examples: Sequence[Repeated], most: int, chance: random.Random
) -> Iterator[TrainingExample]:
    while examples:
        epoch = [
            part
            for example, passes in examples
            for _ in range(math.ceil(passes))
            for part in _parts(example, most, chance)
            if chance.random() < passes / math.ceil(passes)
        ]
        chance.shuffle(epoch)
        yield from epoch


def _short_examples(corpus: Corpus, chance: random.Random) -> Iterator[TrainingExample]:
    into_czech = ShortStrings(corpus.short_strings)
    into_english = ShortStrings((czech, english) for english, czech in corpus.short_strings)
    for strings in cycle([into_czech] * 3 + [into_english] if into_czech.pairs else []):
        yield strings.any_example(chance)


def mixed(
    corpus: Corpus, judged: Sequence[Repeated], mixture: Mixture, chance: random.Random
) -> Iterator[TrainingExample]:
    """Examples without end. Each is from the stream that is furthest behind its share."""
    written = [example for _, example in written_examples(held_out=False)]
    labelled = list(_labelled_examples(corpus, chance))
    synthesisers = {language: corpus.synthesiser(language, False) for language in corpus.pools}
    streams = {
        "judged": _epochs(judged, mixture.translations, chance),
        "labelled": _epochs(labelled, mixture.translations, chance),
        "written": cycle(chance.sample(written, len(written))),
        "short": _short_examples(corpus, chance),
        "paragraphs": (own.paragraph(chance) for own in cycle(synthesisers.values())),
    }
    for language, synthesiser in synthesisers.items():
        streams[language] = map(synthesiser.example, cycle([chance]))
    letters = dict.fromkeys(streams, 0)
    while True:
        name = min(letters, key=lambda name: letters[name] / mixture.shares[name])
        if (example := next(streams[name], None)) is None:
            del letters[name]
            continue
        letters[name] += sum(map(len, example.lines))
        labels = example.labels
        if name == "short" and all(label.is_fatal for label in labels):
            # With no right variant, they would teach that all which differs is wrong.
            labels = []
        elif chance.random() > mixture.source_share:
            labels = [replace(label, may_use_source=False) for label in labels]
        yield replace(example, labels=[*labels, *by_source(example)])
