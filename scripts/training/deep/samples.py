"""Takes the cases through the encoder and the rules, and keeps what the head is fitted on."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from sempos.judge.evidence import evidence_of

from sempos.common.constants import LANGUAGES
from sempos.common.garbage import collect_now_and_then
from sempos.comparison.bilingual import Bilingual
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.line import Line
from sempos.data.trees import Segment
from sempos.judge.encoder.network import Encoded, Found, Network
from sempos.judge.encoder.readings import Encoder
from sempos.judge.features import word_features
from sempos.judge.forest import as_table
from sempos.judge.inspection import Inspector
from sempos.judge.suspects import Suspect
from sempos.metrics.deep.formula import cost_shares, gaps_of
from sempos.runner.annotator import Annotator
from sempos.runner.batches import batched
from sempos.runner.workers import Workers
from training.common.cached import cached, fingerprint
from training.deep.cases import Case
from training.deep.examples import Label

_CHARACTERS_AT_ONCE = 40_000


@dataclass
class Sample:
    """One label's comparison."""

    case: Case
    label: Label
    suspects: list[Suspect]
    names: list[str]
    evidence: np.ndarray
    """By suspect and name."""
    features: np.ndarray | None
    """By word; None where nothing ranks this translation against another."""
    shares: np.ndarray
    gaps: np.ndarray
    anchor_words: int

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
    wanted = {(case.language, text): None for case in cases for text in case.example.lines}
    wanted |= {
        (case.source_language, case.example.source): None for case in cases if case.example.source
    }
    lines = {(language, text): Line(Segment(text)) for language, text in wanted}
    for code in LANGUAGES:
        segments = Annotator(code, cache=True)(
            [Segment(text) for language, text in wanted if language == code]
        )
        lines |= {(code, segment.text): Line(segment, code) for segment in segments}
    return lines


def _of_case(case: Case, lines: dict[tuple[str, str], Line], inspector: Inspector) -> list[Sample]:
    example, samples = case.example, []
    source = lines.get((case.source_language, example.source))
    texts = [*(lines[case.language, text] for text in example.lines), source]
    if source in texts[:-1]:
        return []
    for is_by_source in (False, True):
        labels = [v for v in example.labels if example.is_by_source(v) == is_by_source]
        labels = [v for v in labels if is_by_source or texts[v.hypothesis] is not texts[v.anchor]]
        sides = [
            (
                texts[v.hypothesis],
                texts[v.anchor],
                source if v.may_use_source or is_by_source else None,
            )
            for v in labels
        ]
        for label, comparison in zip(labels, Comparisons(sides), strict=True):
            if not (inspection := inspector.inspect(comparison)):
                continue
            rows = evidence_of(inspection)
            names = sorted({name for row in rows for name in row})
            is_ranked = bool(case.scores) or case.set in ("natural", "written")
            features = word_features(inspection).astype(np.float16) if is_ranked else None
            parts = (
                cost_shares(inspection),
                gaps_of(comparison) if is_ranked else np.zeros(0),
                len(inspection.doubts[1].words),
            )
            samples.append(
                Sample(
                    case,
                    label,
                    inspection.suspects,
                    names,
                    as_table(rows, names),
                    features,
                    *parts,
                )
            )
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
