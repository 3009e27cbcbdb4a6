"""Trains an analyser's network: on the treebanks alone, or on all that a teacher labels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor

from training.analyser.batches import Keys, Pool
from training.analyser.examples import FIRST_FIELD, HEAD, RELATION, RULE
from training.analyser.exported import exported_width, load_embeddings, load_exported
from training.analyser.frozen import FrozenEncoder
from training.analyser.material import Material
from training.analyser.network import Network, Tagger
from training.analyser.shrinking import OwnTeacher, shrink
from training.analyser.teacher import FrozenTeacher, Teacher, relabel
from training.common.loop import DEVICE, Schedule, save, train
from training.common.treebanks import Recipe

_LATE = 0.8
_AS_MAIN_STYLE = 0.04
"""A little of every style passes as the main one, which so learns the others' domains."""
_TAUGHT_GOLD_SHARE, _TAUGHT_DROPOUT = 2.0, 0.11


@dataclass(frozen=True)
class Course:
    """How many words a step reads, and the learning rates by the start of a weight's name."""

    words: int
    rates: dict[str, float]
    is_respelt: bool = True


_ALONE = Course(1400, {"table": 2e-3, "": 4e-3})
_TEACHER = Course(
    3000 if DEVICE.type == "cuda" else 800, {"encoder": 1e-4, "table": 1e-3, "": 1.5e-3}
)
_TEACHER_PROJECTED = 0.1
"""A pretrained encoder has little need of projected trees, and reads this much of their share."""
_FROZEN_TEACHER = Course(1500, {"table": 1e-3, "": 2.5e-3}, is_respelt=False)
_TAUGHT = Course(10_000 if DEVICE.type == "cuda" else 3000, {"table": 2.5e-3, "": 4e-3})
_TAUGHT_EPOCHS = 40
_SHRUNK, _SHRUNK_DROPOUT = Course(2500, {"": 2e-3}), 0.04
_SAMPLE_BATCHES = 25


def _accuracies(network: Tagger, held_out: dict[str, Pool]) -> Iterator[str]:
    columns = {"UPOS": [FIRST_FIELD + 1], "rule": [RULE], "LAS": [HEAD, RELATION]}
    for name, pool in held_out.items():
        batches = [pool.batch(*group) for group in pool.in_order(_TEACHER.words)]
        found = torch.cat([network.predict(batch)[0][..., 0].flatten(0, 1) for batch in batches])
        gold = torch.cat([batch.labels[..., 0].flatten(0, 1) for batch in batches])
        figures = [
            f"{measure} {(found == gold)[is_known][:, own].all(1).float().mean():.1%}"
            for measure, own in columns.items()
            if (is_known := gold[:, own[0]] >= 0).any()
        ]
        yield f"{name}: {', '.join(figures)}"


class Trainer:
    def __init__(self, recipe: Recipe, material: Material, start: Path | None = None) -> None:
        """`start` is the folder of a model to go on from."""
        self._recipe, self._labels, self._start = recipe, material.labels, start
        self._sources = list(material.training)
        self._keys = Keys(material.keys, material.labels)
        styles = [source.style for source in self._sources]
        self._pool = Pool(list(material.training.values()), styles, self._keys, self._labels)
        self._held_out = {
            source.path: Pool([examples], [0], self._keys, self._labels)
            for source, examples in material.held_out.items()
        }

    def _fit(
        self,
        network: Tagger,
        course: Course,
        shares: tuple[Sequence[float], Sequence[float]],
        epochs: int,
        minutes: float,
        checkpoint: Path,
    ) -> None:
        early, late = (self._pool.draws(own, course.words, course.is_respelt) for own in shares)

        def loss(progress: float) -> Tensor:
            batch = next(early if progress < _LATE else late)
            keeps_style = torch.rand_like(batch.styles, dtype=torch.float) > _AS_MAIN_STYLE
            return network.loss(replace(batch, styles=batch.styles * keeps_style)) / course.words

        schedule = Schedule(epochs * self._pool.steps_in_epoch(shares[0], course.words), minutes)
        report = partial(_accuracies, network, self._held_out)
        train(network, loss, course.rates, schedule, checkpoint, report)

    def _treebank_shares(self) -> tuple[list[float], list[float]]:
        return [own.share for own in self._sources], [own.late_share for own in self._sources]

    def _network(self, dropout: float) -> Network:
        torch.manual_seed(0)
        hidden = exported_width(self._start) if self._start else self._recipe.hidden
        network = Network(self._labels, hidden, dropout)
        if self._start:
            load_exported(network, self._labels, self._start)
        return network

    def alone(self, epochs: int | None, minutes: float, checkpoint: Path) -> Network:
        network, epochs = self._network(self._recipe.dropout), epochs or self._recipe.epochs
        self._fit(network, _ALONE, self._treebank_shares(), epochs, minutes, checkpoint)
        return network.cpu()

    def _fit_teacher(
        self, teacher: Tagger, course: Course, minutes: float, checkpoint: Path
    ) -> None:
        shares = [
            own.late_share * (_TEACHER_PROJECTED if own.is_projected else 1)
            for own in self._sources
        ]
        if self._start:
            load_embeddings(teacher, self._labels, self._start)
        self._fit(teacher, course, (shares, shares), self._recipe.epochs, minutes, checkpoint)

    def consult_teacher(self, pretrained: Path, minutes: float, checkpoint: Path) -> None:
        """Train the teacher on the treebanks, and let it label everything."""
        torch.manual_seed(0)
        teacher = Teacher(self._labels, self._keys.texts, pretrained)
        self._fit_teacher(teacher, _TEACHER, minutes, checkpoint)
        relabel(self._pool, teacher)

    def consult_frozen_teacher(self, pretrained: Path, minutes: float, checkpoint: Path) -> None:
        torch.manual_seed(0)
        encoder = FrozenEncoder(pretrained, self._keys.texts)
        teacher = FrozenTeacher(self._labels, encoder)
        encoder.read(self._pool.sentences(self._treebank_shares()[1]))
        self._fit_teacher(teacher, _FROZEN_TEACHER, minutes, checkpoint)
        encoder.read(self._pool.sentences([1.0] * len(self._sources)))
        relabel(self._pool, teacher)

    def save_labels(self, path: Path) -> None:
        save((self._pool.labels, self._pool.doubts, self._pool.styles), path)

    def load_labels(self, path: Path) -> None:
        self._pool.labels, self._pool.doubts, self._pool.styles = torch.load(path, DEVICE)

    def _taught_shares(self) -> tuple[list[float], list[float]]:
        shares = [
            _TAUGHT_GOLD_SHARE if source.style == 0 and source.share >= 1 else 1.0
            for source in self._sources
        ]
        return shares, shares

    def taught(self, epochs: int | None, minutes: float, checkpoint: Path) -> Network:
        network, epochs = self._network(_TAUGHT_DROPOUT), epochs or _TAUGHT_EPOCHS
        self._fit(network, _TAUGHT, self._taught_shares(), epochs, minutes, checkpoint)
        return network.cpu()

    def consult_start(self) -> None:
        relabel(self._pool, OwnTeacher(self._labels, self._start).to(DEVICE))

    def shrunk(self, hidden: int, epochs: int | None, minutes: float, checkpoint: Path) -> Network:
        """The model to start from, with narrower LSTMs and the same embeddings."""
        torch.manual_seed(0)
        network, shares = Network(self._labels, hidden, _SHRUNK_DROPOUT), self._taught_shares()
        sample = islice(self._pool.draws(shares[0], _SHRUNK.words, False), _SAMPLE_BATCHES)
        shrink(OwnTeacher(self._labels, self._start).to(DEVICE), network, sample)
        network.table.requires_grad_(False)
        self._fit(network, _SHRUNK, shares, epochs or _TAUGHT_EPOCHS, minutes, checkpoint)
        return network.cpu()
