"""Learns the aspect of Czech verbs, and which are always reflexive."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from sempos.common.arrays import numbered, probability
from sempos.data.trees import Sentence
from sempos.languages.cs.aspect import aspect_features

_RIDGE = 0.3
_MOSTLY = 0.6


def fit_aspect(is_perfective: Mapping[str, bool]) -> dict[str, float]:
    """Logistic regression over the lemmas."""
    names: dict[str, int] = {}
    columns = np.array([numbered(aspect_features(lemma), names) for lemma in is_perfective])
    rows = np.repeat(np.arange(len(columns)), columns.shape[1])
    x, y = (
        csr_array((np.ones(columns.size), (rows, columns.ravel()))),
        np.array(list(is_perfective.values())),
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = x @ weights
        value = (np.logaddexp(0, logits) - y * logits).sum() + _RIDGE * weights @ weights
        return value, x.T @ (probability(logits) - y) + 2 * _RIDGE * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x.round(2).tolist()
    return {name: weight for name, weight in zip(names, weights, strict=True) if abs(weight) >= 0.1}


def learn_verbs(sentences: Sequence[Sentence], vallex: Path) -> dict[str, object]:
    """The fields of `Verbs`, in a fixed order."""
    aspects: dict[str, Counter[bool]] = defaultdict(Counter)
    uses, reflexive_uses = Counter[str](), Counter[str]()
    for words in (sentence.words for sentence in sentences):
        for word in (word for word in words if word.upos == "VERB" and word.lemma.isalpha()):
            uses[word.lemma] += word.head >= 0
            if "Aspect=" in word.feats:
                aspects[word.lemma]["Aspect=Perf" in word.feats] += 1
        reflexive_uses.update(
            words[word.head - 1].lemma for word in words if word.deprel == "expl:pv"
        )
    for line in vallex.read_text(encoding="utf-8").splitlines()[1:]:
        _, lemma, aspect = line.split("\t")
        if aspect in ("pf", "impf"):
            aspects[lemma.partition(" ")[0]][aspect == "pf"] += 1
    is_perfective = {lemma: own[True] > own[False] for lemma, own in sorted(aspects.items())}
    reflexive = sorted(
        lemma for lemma, count in reflexive_uses.items() if count > _MOSTLY * uses[lemma] > 0
    )
    return {
        "is_perfective": is_perfective,
        "weights": fit_aspect(is_perfective),
        "reflexive": reflexive,
    }
