"""Training examples in batches of like length, made ready by other processes while a GPU works."""

from __future__ import annotations

import gc
import os
import random
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from sempos.judge.encoder.pieces import Vocabulary
from training.common.loop import DEVICE
from training.deep.examples import TrainingExample
from training.deep.losses import Targets, Tokenised, targets_of
from training.deep.student import Student
from training.deep.teacher import Teacher

Reader = Student | Teacher
Share = Callable[[int, int], Iterable[tuple[int, TrainingExample]]]
"""Given a worker's number and how many there are, its examples, each with a number."""
WORKERS = min(14, os.cpu_count() - 1) if DEVICE.type == "cuda" else 0
_BATCHES_SORTED_AT_ONCE = 8


class Batch(NamedTuple):
    numbers: list[int]
    inputs: tuple
    targets: Targets


def _on_device(value: Any) -> Any:
    if isinstance(value, tuple):
        return type(value)(*map(_on_device, value))
    return value.to(DEVICE, non_blocking=True) if isinstance(value, torch.Tensor) else value


class _Batches(IterableDataset):
    def __init__(
        self, share: Share, reader: type[Reader], vocabulary: Vocabulary, cells: int
    ) -> None:
        self._share, self._reader, self._vocabulary, self._cells = share, reader, vocabulary, cells

    def _groups(
        self, examples: Iterable[tuple[int, TrainingExample]]
    ) -> list[dict[int, Tokenised]]:
        shaped = []
        for number, example in examples:
            cut = Tokenised(example, list(map(self._vocabulary.cut, example.texts)))
            rows, length = self._reader.shape_of(cut)
            if rows and all(line.words for line in cut.lines):
                shaped.append((length, rows, number, cut))
        groups, filled = [], self._cells
        for length, rows, number, cut in sorted(shaped):
            if (filled + rows) * length > self._cells:
                groups.append({})
                filled = 0
            groups[-1][number] = cut
            filled += rows
        return groups

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        examples = iter(self._share(worker.id, worker.num_workers) if worker else self._share(0, 1))
        at_once = max(100, _BATCHES_SORTED_AT_ONCE * self._cells // 300)
        while some := list(islice(examples, at_once)):
            groups = self._groups(some)
            for group in random.Random(len(groups)).sample(groups, len(groups)):
                batch = list(group.values())
                yield Batch(list(group), self._reader.inputs(batch), targets_of(batch))


def batches(
    share: Share, reader: Reader, vocabulary: Vocabulary, cells: int, workers: int = WORKERS
) -> Iterator[Batch]:
    """Each batch has about `cells` pieces, padding included."""
    dataset = _Batches(share, type(reader), vocabulary, cells)
    if not workers:
        return map(_on_device, dataset)
    # A forked process must not free its parent's tensors on the GPU.
    gc.freeze()
    loader = DataLoader(
        dataset,
        batch_size=None,
        num_workers=workers,
        prefetch_factor=_BATCHES_SORTED_AT_ONCE,
        multiprocessing_context="fork",
        pin_memory=DEVICE.type == "cuda",
    )
    return map(_on_device, loader)
