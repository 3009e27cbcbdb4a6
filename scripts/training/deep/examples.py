"""What the network learns from: a few lines, and labels for some pairs of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

import numpy as np

Span = tuple[int, int]
_TARGET_OF_A_REFERENCE = 0.3


@dataclass
class Label:
    """A hypothesis against a reference or the source, by their index in the example's texts.

    None is unknown.
    """

    hypothesis: int
    anchor: int
    _: KW_ONLY
    target: float | None = None
    """Higher is better; a difference of 1 is about a standard deviation."""
    is_fatal: bool | None = None
    errors: list[Span] | None = None
    major: list[Span] | None = None
    kinds: list[str] | None = None
    """Of each of `errors`."""
    fatal: list[Span] | None = None
    """Where the meaning is changed."""
    anchor_fatal: list[Span] | None = None
    """The anchor's words whose meaning is lost."""
    omitted: list[Span] | None = None
    """The source's words that are left out."""
    may_use_source: bool = True
    kind: str = ""
    """Of a synthetic hypothesis: how it was made."""
    has_omission: bool = False
    teacher_outputs: np.ndarray | None = None
    """For the hypothesis's words, then the anchor's."""


def right(hypothesis: int, anchor: int, kind: str, target: float | None = 0.0) -> Label:
    return Label(
        hypothesis, anchor, target=target, is_fatal=False, fatal=[], anchor_fatal=[], kind=kind
    )


def wrong(
    hypothesis: int,
    anchor: int,
    kind: str,
    target: float | None = -1.5,
    *,
    fatal: list[Span] | None = None,
    lost: list[Span] | None = None,
) -> Label:
    return Label(
        hypothesis, anchor, target=target, is_fatal=True, fatal=fatal, anchor_fatal=lost, kind=kind
    )


@dataclass
class TrainingExample:
    lines: list[str]
    """Plain text. The first is a right translation."""
    source: str | None
    labels: list[Label] = field(default_factory=list)
    is_synthetic: bool = False

    @property
    def texts(self) -> list[str]:
        return [*self.lines, self.source] if self.source else self.lines

    def is_by_source(self, label: Label) -> bool:
        return label.anchor == len(self.lines)


def by_source(example: TrainingExample) -> list[Label]:
    """What the example says of each of its lines against the source alone; the first's first."""
    if not example.source:
        return []
    # People's translations are freer than machines', and must not be learnt as worse for it.
    target = 0.0 if example.is_synthetic else _TARGET_OF_A_REFERENCE
    known = {0: right(0, 0, "reference", target)}
    for label in example.labels:
        if label.may_use_source:
            known.setdefault(label.hypothesis, label)
    if any(label.teacher_outputs is not None for label in known.values()):
        known[0].target = None
    return [
        replace(
            label,
            anchor=len(example.lines),
            anchor_fatal=[] if label.anchor_fatal == [] else label.omitted,
            may_use_source=False,
        )
        for label in known.values()
    ]


def covered(words: Sequence[Span], spans: Sequence[Span]) -> list[bool]:
    return [any(a < end and start < b for a, b in spans) for start, end in words]
