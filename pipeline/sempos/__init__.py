"""Evaluate machine translation into Czech and English by the overlap of content words."""

from importlib import import_module
from typing import TYPE_CHECKING

from sempos.constants import VERSION as __version__
from sempos.errors import SemposError, SemposWarning

if TYPE_CHECKING:
    from sempos.analysers.protocol import Analyser
    from sempos.api import annotate, iter_annotate, score, to_networkx, write_segments
    from sempos.evaluation.results import Score
    from sempos.evaluation.scorer import Scorer
    from sempos.formats.files import read_segments
    from sempos.formats.lines import read_lines
    from sempos.trees import Multiword, Segment, Sentence, TNode, Word

__all__ = [
    "Analyser",
    "Multiword",
    "Score",
    "Scorer",
    "Segment",
    "SemposError",
    "SemposWarning",
    "Sentence",
    "TNode",
    "Word",
    "__version__",
    "annotate",
    "iter_annotate",
    "read_lines",
    "read_segments",
    "score",
    "to_networkx",
    "write_segments",
]

# Imported on first use, so that `sempos --help` need not load NumPy.
_HOMES = ("trees", "analysers.protocol", "formats.lines", "formats.files", "api")


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"sempos.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'sempos' has no attribute '{name}'")


def __dir__() -> list[str]:
    return list(__all__)
