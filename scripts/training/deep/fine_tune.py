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
from training.deep import curriculum, losses
from training.deep.batches import WORKERS, Batch, Reader, batches
from training.deep.corpus import Corpus
from training.deep.curriculum import Mixture, Repeated
from training.deep.lessons import Lesson
from training.deep.network import Network
from training.deep.student import Student
from training.deep.teacher import Teacher

TEACHER_PIECES = 42_000_000


@dataclass(frozen=True)
class Course:
    mixture: Mixture
    cells: int
    """The size of a batch."""
    rates: dict[str, float]


_TEACHER = Course(curriculum.FOR_TEACHER, 14_000, {"encoder": 1.6e-5, "roles": 1e-4, "": 3e-4})
_TAUGHT = Course(curriculum.FOR_STUDENT, 40_000, {"network.encoder.layers": 2.5e-4, "": 1.5e-3})
_ALONE = Course(curriculum.WITHOUT_TEACHER, 2_000, {"network.encoder.layers": 9e-5, "": 7e-4})
_READ_AT_ONCE = 40_000 if DEVICE.type == "cuda" else 2_000


def read(reader: Reader, vocabulary: Vocabulary, lessons: Sequence[Lesson]) -> Iterator[Batch]:
    """Each lesson once, numbered by its place."""

    def share(worker: int, workers: int) -> Iterator[tuple[int, Lesson]]:
        return islice(enumerate(lessons), worker, None, workers)

    return batches(share, reader, vocabulary, _READ_AT_ONCE, WORKERS * (len(lessons) > 1000))


def _taus(reader: Reader, watched: dict[str, list[Batch]]) -> Iterator[str]:
    for name, own in watched.items():
        agreed = torch.cat([losses.agreements(reader(batch.inputs), batch.goals) for batch in own])
        yield f"{name}: tau {agreed.mean():.3f}"


def _fit(
    reader: Reader,
    course: Course,
    corpus: Corpus,
    real: Sequence[Repeated],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    vocabulary = Vocabulary(checkpoint.parent)
    watched = {
        name: list(read(reader, vocabulary, lessons))
        for name, lessons in curriculum.watched_lessons(corpus).items()
        if lessons
    }

    def share(seed: float, worker: int, workers: int) -> Iterator[tuple[int, Lesson]]:
        chance = random.Random(seed + worker)
        return enumerate(curriculum.mixed(corpus, real[worker::workers], course.mixture, chance))

    stream = None

    def loss(progress: float) -> Tensor:
        nonlocal stream
        # A run that goes on from a checkpoint reads the lessons in a new order.
        stream = stream or batches(partial(share, progress), reader, vocabulary, course.cells)
        batch = next(stream)
        return 100 * losses.total_loss(reader(batch.inputs), batch.goals) / course.cells

    train(reader, loss, course.rates, schedule, checkpoint, partial(_taus, reader, watched))


def train_teacher(
    pretrained: Path, corpus: Corpus, folder: Path, pieces: int, minutes: float = math.inf
) -> Teacher:
    teacher = Teacher(pretrained, folder)
    schedule = Schedule(math.ceil(pieces / _TEACHER.cells), minutes)
    real = curriculum.judged_lessons(corpus)
    _fit(teacher, _TEACHER, corpus, real, schedule, folder / "teacher.checkpoint")
    return teacher


@torch.no_grad()
def taught_lessons(
    teacher: Teacher, corpus: Corpus, folder: Path, minutes: float = math.inf
) -> list[Repeated]:
    """Real output with the teacher's labels: as much as it can read in the time."""
    repeated, labelled = curriculum.unjudged_lessons(corpus), []
    lessons, end = [lesson for lesson, _ in repeated], time.monotonic() + 60 * minutes
    for numbers, inputs, goals in read(teacher, Vocabulary(folder), lessons):
        outputs = teacher(inputs)
        rows = outputs.half().cpu().split(goals.verdict_of_row.bincount().tolist())
        merits = losses.merits(outputs, goals).tolist()
        verdicts = [verdict for number in numbers for verdict in lessons[number].verdicts]
        for verdict, own, merit in zip(verdicts, rows, merits, strict=True):
            verdict.taught, verdict.merit = own.numpy(), merit
        labelled += map(repeated.__getitem__, numbers)
        if time.monotonic() > end:
            break
    print(f"The teacher labelled {len(labelled)} of {len(lessons)} lessons.", flush=True)
    return labelled


def fine_tune(
    network: Network,
    corpus: Corpus,
    taught: Sequence[Repeated],
    folder: Path,
    pieces: int,
    minutes: float = math.inf,
) -> None:
    """Go on from the folder's checkpoint. With no `taught` lessons, it learns people's labels."""
    course = _TAUGHT if taught else _ALONE
    schedule = Schedule(math.ceil(pieces / course.cells), minutes)
    if not taught:
        # People's labels alone are too few for all the layers, and this is a third faster.
        network.encoder.layers[: network.encoder.middle].requires_grad_(False)
    student, real = (
        Student(network, Vocabulary(folder)),
        taught or curriculum.judged_lessons(corpus),
    )
    _fit(student, course, corpus, real, schedule, folder / "network.checkpoint")
    network.cpu()
