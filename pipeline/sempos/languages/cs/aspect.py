"""What belongs to a Czech verb's lemma: its aspect, and whether it is always reflexive."""

from __future__ import annotations

from functools import cache

from msgspec import Struct

from sempos.common.caching import word_cache
from sempos.weights.loading import load_table
from sempos.weights.models import MODELS

VERBS_FILE = MODELS / "tecto-cs" / "verbs.json.gz"


class Verbs(Struct):
    is_perfective: dict[str, bool]
    """For the verbs of the treebanks."""
    weights: dict[str, float]
    """For the rest, the log-odds that each of `aspect_features` gives."""
    reflexive: set[str]


def aspect_features(lemma: str) -> list[str]:
    """A prefix makes a verb perfective, and a suffix makes it imperfective again."""
    starts, ends = [lemma[:n] for n in range(5)], [lemma[-n:] for n in range(2, 8)]
    return [
        *(f"{start}-" for start in starts),
        *(f"{start}-{end}" for start in starts[:4] for end in ends),
    ]


@cache
def _verbs() -> Verbs:
    return load_table(VERBS_FILE, Verbs)


@word_cache
def is_perfective(lemma: str) -> bool:
    verbs = _verbs()
    if lemma in verbs.is_perfective:
        return verbs.is_perfective[lemma]
    return sum(verbs.weights.get(feature, 0) for feature in aspect_features(lemma)) > 0


def is_reflexive(lemma: str) -> bool:
    return lemma in _verbs().reflexive
