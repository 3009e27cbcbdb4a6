"""Teaches a pruned network to read lines as the whole one did."""

from __future__ import annotations

import copy
import math
import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sempos.judge.encoder import network as exported
from sempos.judge.encoder.pieces import Vocabulary
from training.common.cached import cached, fingerprint
from training.common.loop import DEVICE, Schedule, train
from training.deep import curriculum
from training.deep.batches import Batch, batches
from training.deep.corpus import Corpus
from training.deep.lessons import Lesson
from training.deep.losses import Cut
from training.deep.network import Network
from training.deep.shrinking import balanced, ranked_parts, shrink
from training.deep.student import Inputs, Student

_MIXTURE = curriculum.Mixture({"real": 55, "cs": 28, "en": 12, "written": 1, "paragraphs": 4}, 2, 1)
_CELLS, _PIECES_A_STEP = 1_000, 650
_SAMPLE_SEED, _SAMPLE_BATCHES = 5, 45
_RATES = {"network.encoder.layers": 2e-4, "": 1.5e-4}
_OUTPUTS_WEIGHT = 0.1


class WithTexts(NamedTuple):
    inputs: Inputs
    texts: list[str]


class _Texts(Student):
    """Its batches also have their lines as text, for the exported encoder."""

    @staticmethod
    def inputs(cuts: Sequence[Cut]) -> WithTexts:
        return WithTexts(Student.inputs(cuts), [text for cut in cuts for text in cut.lesson.texts])


class Original:
    """The whole network. Its encoder runs as it ships, in integers, which is twice as fast."""

    def __init__(self, student: Student, folder: Path) -> None:
        self._exported, self._student = exported.Network(folder), student.to(DEVICE).eval()
        self.vocabulary = self._exported.vocabulary

    def lessons(self, corpus: Corpus, seed: float) -> Iterator[Batch]:
        real = curriculum.judged_lessons(corpus)

        def share(worker: int, workers: int) -> Iterator[tuple[int, Lesson]]:
            chance = random.Random(seed + worker)
            return enumerate(curriculum.mixed(corpus, real[worker::workers], _MIXTURE, chance))

        return batches(
            share, _Texts(self._student.network, self.vocabulary), self.vocabulary, _CELLS
        )

    @torch.no_grad()
    def answers(self, given: WithTexts) -> tuple[Tensor, Tensor]:
        lines = [self._exported.encode(text).vectors for text in given.texts]
        vectors = torch.from_numpy(np.concatenate(lines)).to(DEVICE)
        return vectors, self._student.read(vectors, given.inputs)


def _errors(student: Student, inputs: Inputs, answers: tuple[Tensor, Tensor]) -> Tensor:
    """The mean squared errors of a word's vectors, and of its outputs."""
    vectors = student.encode(inputs.windows)
    gaps = balanced(vectors - answers[0]), student.read(vectors, inputs) - answers[1]
    return torch.stack([gap.square().sum(1).mean() for gap in gaps])


def _pruned(network: Network, original: Original, corpus: Corpus, share: float) -> Network:
    student = Student(copy.deepcopy(network), original.vocabulary).to(DEVICE).eval()
    sample = islice(original.lessons(corpus, _SAMPLE_SEED), _SAMPLE_BATCHES)
    shrink(ranked_parts(student, (batch.inputs.inputs.windows for batch in sample)), share)
    return student.network


def shrunk(
    network: Network, start: Path, corpus: Corpus, folder: Path, share: float, pieces: int
) -> Network:
    """`network` is the model in `start`. Its layers are cut to that share of their time."""
    original = Original(Student(network, Vocabulary(start)), start)
    checkpoint, key = folder / "shrunk.checkpoint", fingerprint([start], share)
    prune = partial(_pruned, network, original, corpus, share)
    student = Student(
        cached(folder / "pruned.pickle", key, prune, [checkpoint]), original.vocabulary
    )
    imitate(student, original, corpus, Schedule(math.ceil(pieces / _PIECES_A_STEP)), checkpoint)
    return student.network.cpu()


def imitate(
    student: Student, original: Original, corpus: Corpus, schedule: Schedule, checkpoint: Path
) -> None:
    stream = None
    for layer in student.network.encoder.layers:
        layer.dropout = 0.0

    def loss(progress: float) -> Tensor:
        nonlocal stream
        stream = stream or original.lessons(corpus, progress)
        given = next(stream).inputs
        of_vectors, of_outputs = _errors(student, given.inputs, original.answers(given))
        return of_vectors + _OUTPUTS_WEIGHT * of_outputs

    train(student, loss, _RATES, schedule, checkpoint)
