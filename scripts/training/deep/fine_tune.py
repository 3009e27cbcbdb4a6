"""Fine-tunes the teacher, lets it label real output, and fine-tunes the network that ships."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor

from sempos.judge.encoder.pieces import Vocabulary
from training.common.loop import DEVICE, Schedule, train
from training.deep import losses, mixture
from training.deep.batches import WORKERS, Batch, Reader, batches
from training.deep.corpus import Corpus
from training.deep.examples import TrainingExample
from training.deep.mixture import Mixture, Repeated
from training.deep.network import Network
from training.deep.student import Student
from training.deep.teacher import Teacher

TEACHER_PIECES = 42_000_000


@dataclass(frozen=True)
class Recipe:
    mixture: Mixture
    cells: int
    """The size of a batch."""
    rates: dict[str, float]


_TEACHER = Recipe(mixture.FOR_TEACHER, 14_000, {"encoder": 1.6e-5, "roles": 1e-4, "": 3e-4})
_TAUGHT = Recipe(mixture.FOR_STUDENT, 40_000, {"network.encoder.layers": 2.5e-4, "": 1.5e-3})
_ALONE = Recipe(mixture.WITHOUT_TEACHER, 2_000, {"network.encoder.layers": 1e-4, "": 7e-4})
_EARLY = 0.28
"""The labels are read several times, and the mean with the weights of this point does best."""
_READ_AT_ONCE = 40_000 if DEVICE.type == "cuda" else 2_000


def read(
    reader: Reader, vocabulary: Vocabulary, examples: Sequence[TrainingExample]
) -> Iterator[Batch]:
    """Each example once, numbered by its place."""

    def share(worker: int, workers: int) -> Iterator[tuple[int, TrainingExample]]:
        return islice(enumerate(examples), worker, None, workers)

    return batches(share, reader, vocabulary, _READ_AT_ONCE, WORKERS * (len(examples) > 1000))


def _figures(reader: Reader, validation: dict[str, list[Batch]]) -> Iterator[str]:
    for name, own in validation.items():
        outputs = [reader(batch.inputs) for batch in own]
        targets = [batch.targets for batch in own]
        tau = torch.cat(list(map(losses.agreements, outputs, targets))).mean()
        words = torch.cat([batch.words for batch in targets])
        precision = losses.precision_of_surest(torch.cat(outputs), words)
        yield f"{name}: tau {tau:.3f}, precision of the most doubted words {precision:.3f}"


def _fit(
    reader: Reader,
    recipe: Recipe,
    corpus: Corpus,
    real: Sequence[Repeated],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    vocabulary = Vocabulary(checkpoint.parent)
    validation = {
        name: list(read(reader, vocabulary, examples))
        for name, examples in mixture.validation_examples(corpus).items()
        if examples
    }

    def share(seed: float, worker: int, workers: int) -> Iterator[tuple[int, TrainingExample]]:
        chance = random.Random(seed + worker)
        return enumerate(mixture.mixed(corpus, real[worker::workers], recipe.mixture, chance))

    stream = None

    def loss(progress: float) -> Tensor:
        nonlocal stream
        # A run that goes on from a checkpoint reads the examples in a new order.
        stream = stream or batches(partial(share, progress), reader, vocabulary, recipe.cells)
        batch = next(stream)
        return 100 * losses.total_loss(reader(batch.inputs), batch.targets) / recipe.cells

    train(reader, loss, recipe.rates, schedule, checkpoint, partial(_figures, reader, validation))


def train_teacher(
    pretrained: Path, corpus: Corpus, folder: Path, pieces: int, minutes: float = math.inf
) -> Teacher:
    teacher = Teacher(pretrained, folder)
    schedule = Schedule(math.ceil(pieces / _TEACHER.cells), minutes)
    real = mixture.judged_examples(corpus)
    _fit(teacher, _TEACHER, corpus, real, schedule, folder / "teacher.checkpoint")
    return teacher


@torch.no_grad()
def taught_examples(
    teacher: Teacher, corpus: Corpus, folder: Path, minutes: float = math.inf
) -> list[Repeated]:
    """Real output with the teacher's labels: as much as it can read in the time."""
    repeated, labelled = mixture.unjudged_examples(corpus), []
    examples, end = [example for example, _ in repeated], time.monotonic() + 60 * minutes
    for numbers, inputs, targets in read(teacher, Vocabulary(folder), examples):
        outputs = teacher(inputs)
        rows = outputs.half().cpu().split(targets.label_of_row.bincount().tolist())
        targets = losses.targets(outputs, targets).tolist()
        labels = [label for number in numbers for label in examples[number].labels]
        for label, own, target in zip(labels, rows, targets, strict=True):
            label.teacher_outputs, label.target = own.numpy(), target
        labelled += map(repeated.__getitem__, numbers)
        if time.monotonic() > end:
            break
    print(f"The teacher labelled {len(labelled)} of {len(examples)} examples.", flush=True)
    return labelled


def fine_tune(
    network: Network,
    corpus: Corpus,
    taught: Sequence[Repeated],
    folder: Path,
    pieces: int,
    minutes: float = math.inf,
) -> None:
    """Go on from the folder's checkpoint. With no `taught` examples, it learns people's labels."""
    recipe = _TAUGHT if taught else _ALONE
    schedule = Schedule(math.ceil(pieces / recipe.cells), minutes, math.inf if taught else _EARLY)
    if not taught:
        # People's labels alone are too few for all the layers, and this is a third faster.
        network.encoder.layers[: network.encoder.middle].requires_grad_(False)
    student, real = (
        Student(network, Vocabulary(folder)),
        taught or mixture.judged_examples(corpus),
    )
    _fit(student, recipe, corpus, real, schedule, folder / "network.checkpoint")
    network.cpu()
