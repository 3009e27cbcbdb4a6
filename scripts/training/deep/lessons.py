"""What the network learns from: a few lines, and what is known of some pairs of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

Span = tuple[int, int]
_MERIT_OF_A_REFERENCE = 0.3


@dataclass
class Verdict:
    """A translation against a reference or the source, by their index in the lesson's texts.

    None is unknown.
    """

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
    has_omission: bool = False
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

    def is_by_source(self, verdict: Verdict) -> bool:
        return verdict.reference == len(self.lines)


def by_source(lesson: Lesson) -> list[Verdict]:
    """What the lesson says of each of its lines against the source alone."""
    if not lesson.source:
        return []
    merit = 0.0 if lesson.is_made_up else _MERIT_OF_A_REFERENCE
    # People's translations are freer than machines', and must not be learnt as worse for it.
    known = {0: Verdict(0, 0, merit, False, fatal=[], reference_fatal=[], kind="reference")}
    for verdict in lesson.verdicts:
        if verdict.may_use_source:
            known.setdefault(verdict.hypothesis, verdict)
    if any(verdict.taught is not None for verdict in known.values()):
        known[0].merit = None
    return [
        replace(
            verdict,
            reference=len(lesson.lines),
            reference_fatal=[] if verdict.reference_fatal == [] else None,
            may_use_source=False,
        )
        for verdict in known.values()
    ]


def covered(words: Sequence[Span], spans: Sequence[Span]) -> list[bool]:
    return [any(a < end and start < b for a, b in spans) for start, end in words]
