"""The network doubts every word a little, which would drown one change in a long line."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from sempos.judge.evidence import NEVER
from sempos.judge.head import Verdicts

_CONTEXT = 12
_COST_SHARE = 0.01
"""Not none, since the overlap's loss is shared out by the words' costs."""


def _contexts(side: Verdicts) -> list[tuple[str, ...]]:
    edge = [""] * _CONTEXT
    texts = [*edge, *side.words.texts, *edge]
    return [tuple(texts[i : i + 2 * _CONTEXT + 1]) for i in range(len(side.words))]


def _trusting(side: Verdicts, is_copied: Sequence[bool]) -> Verdicts:
    return side._replace(
        cost=np.where(is_copied, _COST_SHARE * side.cost, side.cost),
        error=np.where(is_copied, NEVER, side.error),
        fatal=np.where(is_copied, NEVER, side.fatal),
    )


def trusting_copies(verdicts: Sequence[Verdicts]) -> tuple[Verdicts, Verdicts]:
    """With no doubt of a word that both lines have among the same neighbours."""
    said, wanted = map(_contexts, verdicts)
    shared = set(said).intersection(wanted)
    return (
        _trusting(verdicts[0], [context in shared for context in said]),
        _trusting(verdicts[1], [context in shared for context in wanted]),
    )
