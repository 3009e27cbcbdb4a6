"""What the network learns from: a few lines, and what is known of some pairs of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

Span = tuple[int, int]


@dataclass
class Verdict:
    """A translation against a reference, both by their index in the lesson. None is unknown."""

    hypothesis: int
    reference: int
    merit: float | None = None
    """Higher is better; a difference of 1 is about a standard deviation."""
    is_fatal: bool | None = None
    errors: list[Span] | None = None
    major: list[Span] | None = None
    fatal: list[Span] | None = None
    """Where a rule changed the meaning."""
    reference_fatal: list[Span] | None = None
    may_use_source: bool = True
    kind: str = ""
    taught: np.ndarray | None = None
    """The teacher's outputs for the translation's words, then the reference's."""


@dataclass
class Lesson:
    lines: list[str]
    """Plain text."""
    source: str | None
    verdicts: list[Verdict] = field(default_factory=list)
    is_made_up: bool = False

    @property
    def texts(self) -> list[str]:
        return [*self.lines, self.source] if self.source else self.lines


def covered(words: Sequence[Span], spans: Sequence[Span]) -> list[bool]:
    return [any(a < end and start < b for a, b in spans) for start, end in words]
