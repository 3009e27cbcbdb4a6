"""What an analyser is. Other packages add one through the `sempos.analysers` entry points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from sempos.data.trees import Sentence


class Analyser(Protocol):
    """Made as `Factory(language, model)`, where `model` is what follows the colon in `-a`, or None.

    The constructor should only find the model and raise `SemposError` if it can't; loading can
    wait for `analyse`, which a run served by the cache never calls. Optional attributes:
    `location` and `licence` for `sempos models list`, and `uses_all_cores = True` to get one
    process by default.
    """

    @property
    def model_hash(self) -> str:
        """Changes whenever the analyses might; it keys the cache and enters the signature."""

    def analyse(self, lines: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each line. Lines are never blank and have only single spaces."""
