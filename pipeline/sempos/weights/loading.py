"""Reads the files of a model: tables, hashed features and ONNX networks."""

from __future__ import annotations

import gzip
import os
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_T = TypeVar("_T")


class FeatureIndex:
    """Finds the rows of feature hashes in a sorted array, whose row 0 is the unknown feature."""

    _SHIFT = 14

    def __init__(self, known: NDArray[np.uint32]) -> None:
        self._known = np.append(known, np.uint32(2**32 - 1))
        # Going straight to a hash's bucket is several times faster than a binary search.
        sizes = np.bincount(known >> self._SHIFT, minlength=2 ** (32 - self._SHIFT))
        self._starts = (np.cumsum(sizes) - sizes).astype(np.int32)

    def rows(self, hashes: NDArray[np.uint32]) -> NDArray[np.intp]:
        wanted = hashes.ravel()
        rows = self._starts.take(wanted >> self._SHIFT).astype(np.intp)
        behind = np.flatnonzero(self._known.take(rows) < wanted)
        while len(behind):
            rows[behind] += 1
            behind = behind[self._known.take(rows[behind]) < wanted[behind]]
        found = (self._known.take(rows) == wanted) & (rows < len(self._known) - 1)
        return np.asarray(rows * found).reshape(hashes.shape)


def load_table(path: Path, kind: type[_T]) -> _T:
    return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=kind)


def save_table(path: Path, table: object) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(table), mtime=0))


def load_network(path: Path) -> InferenceSession:
    """A session on one thread: work is spread over processes instead."""
    # From its import on, it would write events to the home folder, for upload.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # A plan for each of the many input shapes would only cost memory.
    options.enable_mem_pattern = False
    # On ARM with SME, these kernels quantise by row, which moves scores.
    options.add_session_config_entry("mlas.disable_kleidiai", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
