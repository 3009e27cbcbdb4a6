"""Evaluate machine translation into Czech and English by its meaning, and name its errors."""

from importlib import import_module
from typing import TYPE_CHECKING

from sempos.common.constants import VERSION as __version__
from sempos.errors import SemposError, SemposWarning

if TYPE_CHECKING:
    from sempos.analysers.protocol import Analyser
    from sempos.api import (
        Scorer,
        annotate,
        check,
        compute,
        explain,
        iter_annotate,
        pairwise,
        rerank,
        score,
        sentence_score,
    )
    from sempos.corpus.querying import query
    from sempos.corpus.segments import to_networkx, write_segments
    from sempos.data.findings import Finding
    from sempos.data.trees import Multiword, Segment, Sentence, TNode, Word
    from sempos.evaluation.explanation import Explanation
    from sempos.evaluation.results import Score
    from sempos.formats.corpora.registry import read_segments
    from sempos.formats.texts.reading import read_lines

__all__ = [
    "Analyser",
    "Explanation",
    "Finding",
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
    "check",
    "compute",
    "explain",
    "iter_annotate",
    "pairwise",
    "query",
    "read_lines",
    "read_segments",
    "rerank",
    "score",
    "sentence_score",
    "to_networkx",
    "write_segments",
]

# Imported on first use, so that `sempos --help` need not load NumPy.
_HOMES = (
    "data.trees",
    "analysers.protocol",
    "formats.texts.reading",
    "formats.corpora.registry",
    "corpus.segments",
    "api",
    "corpus.querying",
)


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"sempos.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'sempos' has no attribute '{name}'")


def __dir__() -> list[str]:
    return list(__all__)
