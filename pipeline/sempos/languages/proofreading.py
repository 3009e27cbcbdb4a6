"""The form of what a language lets us find wrong in a line alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sempos.data.trees import Word


class Disagreement(NamedTuple):
    category: Literal["case", "gender", "subject", "adjacent subject"]
    word: int
    controller: int
    """The word that should agree, and the one that it should agree with."""


@dataclass(frozen=True)
class Proofreading:
    disagreements: Callable[[Sequence[Word]], Iterable[Disagreement]]
    """In one sentence."""
    address: Callable[[Word], str | None]
    """Whether a word speaks to somebody in the "familiar" or the "polite" way."""
    free_prefixes: tuple[str, ...]
    """Any word may have one, so the word list leaves them out. The longest comes first."""
