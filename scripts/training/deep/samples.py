"""Takes the cases through the encoder and the rules, and keeps what the head is fitted on."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sempos.common.constants import LANGUAGES
from sempos.common.garbage import collect_now_and_then
from sempos.comparison.bilingual import Bilingual
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.line import Line
from sempos.data.trees import Segment
from sempos.judge.encoder.network import Encoded, Found, Network
from sempos.judge.encoder.readings import Encoder
from sempos.judge.encoder_suspects import least_likeness
from sempos.judge.features import FEATURES, suspect_features
from sempos.judge.inspection import Inspection, Inspector
from sempos.judge.judge import failed_checks
from sempos.judge.line_faults import line_features, line_suspects
from sempos.judge.rules.neighbours import shifted_by_letters, shifted_by_meaning
from sempos.judge.suspects import Suspect
from sempos.judge.word_features import word_features
from sempos.metrics.deep.formula import cost_shares, gaps_of
from sempos.runner.annotator import Annotator
from sempos.runner.batches import batched
from sempos.runner.workers import Workers
from training.common.cached import cached, fingerprint
from training.deep.cases import Case
from training.deep.examples import Label

_CHARACTERS_AT_ONCE = 40_000


class Proposed(NamedTuple):
    suspects: list[Suspect]
    features: np.ndarray

    def only(self, is_kept: list[bool]) -> Proposed:
        return Proposed(list(compress(self.suspects, is_kept)), self.features[is_kept])


@dataclass
class Sample:
    """One label's comparison."""

    case: Case
    label: Label
    failed_checks: list[Suspect]
    of_words: Proposed
    of_line: Proposed
    word_features: np.ndarray | None
    """None where nothing ranks this translation against another."""
    shares: np.ndarray
    gaps: np.ndarray
    anchor_words: int

    @property
    def suspects(self) -> list[Suspect]:
        return self.of_words.suspects

    @property
    def by_rules(self) -> Proposed:
        return self.of_words.only([suspect.is_by_rule for suspect in self.suspects])

    @property
    def by_encoder(self) -> Proposed:
        """And by the table of translations."""
        return self.of_words.only([not suspect.is_by_rule for suspect in self.suspects])

    @property
    def text(self) -> str:
        return self.case.example.lines[self.label.hypothesis]

    @property
    def is_by_source(self) -> bool:
        return self.case.example.is_by_source(self.label)


class _Remembering(Network):
    """The network takes longest, and its results outlast a change of the trees or the rules."""

    memory: dict[object, tuple[np.ndarray, ...]]

    def encode(self, text: str) -> Encoded:
        if text not in self.memory:
            self.memory[text] = (super().encode(text).vectors.astype(np.float16),)
        return Encoded(self.vocabulary.cut(text), self.memory[text][0].astype(np.float32))

    def match(self, encoded: Encoded, other: Encoded) -> Found:
        if (key := hash((*encoded.pieces.words, (), *other.pieces.words))) not in self.memory:
            self.memory[key] = tuple(
                part.astype(np.float16) for part in super().match(encoded, other)
            )
        return Found(*(part.astype(np.float32) for part in self.memory[key]))


@cache
def _inspector(model: Path) -> Inspector:
    return Inspector(Encoder(_Remembering(model)), Bilingual(model))


def _lines(cases: Sequence[Case]) -> dict[tuple[str, str], Line]:
    """By language and text."""
    texts = {(case.language, text): None for case in cases for text in case.example.lines}
    texts |= {
        (case.source_language, case.example.source): None for case in cases if case.example.source
    }
    lines = {(language, text): Line(Segment(text)) for language, text in texts}
    for code in LANGUAGES:
        segments = Annotator(code, cache=True)(
            [Segment(text) for language, text in texts if language == code]
        )
        lines |= {(code, segment.text): Line(segment, code) for segment in segments}
    return lines


def _of_line(case: Case, inspection: Inspection, inspector: Inspector) -> Proposed:
    comparison, likeness = inspection.comparison, least_likeness(inspection.readings)
    neighbours = [
        (offset, line.references[0] if comparison.reference else line.source)
        for offset, line in case.neighbours
    ]
    suspects = [
        *line_suspects(comparison),
        *shifted_by_letters(comparison, neighbours),
        *shifted_by_meaning(comparison, neighbours, likeness, inspector.encoder.likeness),
    ]
    return Proposed(suspects, line_features(comparison, suspects))


def _sample(case: Case, label: Label, inspection: Inspection, inspector: Inspector) -> Sample:
    features = np.empty((0, len(FEATURES)), np.float32)
    if inspection.suspects:
        features = suspect_features(inspection)
    return Sample(
        case=case,
        label=label,
        failed_checks=failed_checks(inspection.comparison),
        of_words=Proposed(inspection.suspects, features),
        of_line=_of_line(case, inspection, inspector),
        word_features=word_features(inspection).astype(np.float16) if case.is_ranked else None,
        shares=cost_shares(inspection),
        gaps=gaps_of(inspection.comparison) if case.is_ranked else np.zeros(0),
        anchor_words=len(inspection.readings.anchor.words),
    )


def _of_case(case: Case, lines: dict[tuple[str, str], Line], inspector: Inspector) -> list[Sample]:
    example, samples = case.example, []
    source = lines.get((case.source_language, example.source))
    texts = [*(lines[case.language, text] for text in example.lines), source]
    if source in texts[:-1]:
        return []
    for is_by_source in (False, True):
        labels = [
            label
            for label in example.labels
            if example.is_by_source(label) == is_by_source
            and texts[label.hypothesis] is not texts[label.anchor]
        ]
        sides = [
            (
                texts[label.hypothesis],
                texts[label.anchor],
                source if label.may_use_source or is_by_source else None,
            )
            for label in labels
        ]
        for label, comparison in zip(labels, Comparisons(sides), strict=True):
            if inspection := inspector.inspect(comparison):
                samples.append(_sample(case, label, inspection, inspector))
    return samples


def _read(model: Path, folder: Path, cases: Sequence[Case]) -> list[Sample]:
    collect_now_and_then()
    inspector, lines, samples = _inspector(model), _lines(cases), []
    network = inspector.encoder.network

    def inspect(memory: dict) -> dict:
        network.memory = memory
        samples.extend(sample for case in cases for sample in _of_case(case, lines, inspector))
        return memory

    key = fingerprint([], [case.example.texts for case in cases])
    memory = cached(folder / f"{key}.pickle", key, lambda: inspect({}))
    if not samples:
        inspect(memory)
    return samples


def read_samples(
    cases: Sequence[Case], model: Path, checkpoints: Path, jobs: int | None = None
) -> list[Sample]:
    folder = checkpoints / f"readings-{fingerprint(sorted(model.glob('*.onnx')))}"
    for stale in set(checkpoints.glob("readings-*")) - {folder}:
        shutil.rmtree(stale)
    folder.mkdir(exist_ok=True)
    batches = batched(
        cases, lambda case: sum(map(len, case.example.texts)), limit=_CHARACTERS_AT_ONCE
    )
    return [
        sample
        for batch in Workers(jobs).map(partial(_read, model, folder), batches)
        for sample in batch
    ]
