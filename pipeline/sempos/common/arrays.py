"""Small operations on arrays that several rooms use."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def ratio(numerator: Array, denominator: Array, otherwise: float | Array = 0.0) -> Array:
    is_defined = denominator > 0
    return np.where(is_defined, numerator / np.where(is_defined, denominator, 1), otherwise)


def starts_of(sizes: Array) -> Array:
    """Where each run starts, if runs of these sizes stand end to end."""
    return np.asarray(np.cumsum(sizes) - sizes)


def ranges(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """The members of many ranges, end to end: which range each is of, and its value."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + np.repeat(starts - starts_of(sizes), sizes)


def numbered(values: Iterable[Hashable], numbers: dict[Any, int] | None = None) -> Array:
    """Equal values as equal numbers. `numbers` keeps which is which."""
    numbers = {} if numbers is None else numbers
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.intp)


def probability(log_odds: Array | float) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(log_odds) / 2))
