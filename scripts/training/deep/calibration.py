"""Fits the confidence of findings, and chooses from which on they are shown and are major."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

import lightgbm
import numpy as np
from msgspec.structs import replace

from sempos.data.findings import Kind
from sempos.judge.features import FEATURES
from sempos.judge.forest import Trees
from sempos.judge.head import FALSE_ALARMS
from sempos.judge.identity import rule_name
from sempos.judge.line_faults import LINE_FEATURES
from sempos.judge.resolve import resolve
from sempos.judge.suspects import Suspect, overlaps
from training.deep.cases import LABELLED_SET, MARKED_CZECH
from training.deep.samples import Proposed, Sample
from training.deep.truth import target

_WEIGHTS = {
    **{LABELLED_SET: 3.0, "people": 1.0, "catalogues": 4.0, "parallel": 0.6, "short": 0.6},
    **{"spoilt": 0.4, "written": 3.0, "corrected": 0.3, "natural": 0.0},
    # People's marks are sparse: with more weight, they would teach that a real error is false.
    MARKED_CZECH: 1.0,
}
_OTHER_SETS = 0.4
_FREE_KINDS = (Kind.OMISSION, Kind.ADDITION, Kind.TENSE, Kind.PRONOUN, Kind.MODALITY)
"""Translators change these freely, so a planted change says little of a real one."""
_RISING = ("span hypothesis highest", "span hypothesis mean", "other anchor agrees")
_SETTINGS = {
    **{"objective": "cross_entropy", "learning_rate": 0.11, "num_leaves": 24, "max_depth": 6},
    **{"max_bin": 63, "feature_fraction": 0.25},
    **{"deterministic": True, "force_col_wise": True, "verbose": -1},
}
_FOR_RARE_CASES = {"min_data_in_leaf": 10, "min_sum_hessian_in_leaf": 1.0, "lambda_l2": 20}
_FOR_MANY_RULES = {
    **{"min_data_in_leaf": 6, "min_sum_hessian_in_leaf": 1.0, "lambda_l2": 12},
    **{"learning_rate": 0.06, "feature_fraction": 0.15},
}
_FOR_NOISY_LABELS = {
    **{"min_data_in_leaf": 40, "min_sum_hessian_in_leaf": 5.0, "lambda_l2": 80},
    "extra_trees": True,
}


class Recipe(NamedTuple):
    """How one of the head's forests is fitted."""

    proposed: Callable[[Sample], Proposed]
    features: Sequence[str]
    rounds: int
    settings: dict[str, object]
    planted_weight: float
    neighbour_weight: float
    """A short string has several neighbours as wrong answers, and some of them are right."""
    wrong_string_weight: float
    """Of its surely wrong answers: opposites, copies and misspellings."""


# A rule's planted errors are like real ones. The encoder's are far easier than real ones.
RULES = Recipe(attrgetter("by_rules"), FEATURES, 800, _FOR_MANY_RULES, 0.6, 0.5, 2.5)
ENCODER = Recipe(attrgetter("by_encoder"), FEATURES, 350, _FOR_NOISY_LABELS, 0.15, 0.12, 0.3)
LINES = Recipe(attrgetter("of_line"), LINE_FEATURES, 200, _FOR_RARE_CASES, 0.6, 0.5, 1.25)
_MAJOR_PRECISION, _MINOR_PRECISION = 0.8, 0.55
_FAULTLESS_MAJOR, _FAULTLESS_ANY = 0.03, 0.055


def _exported(booster: lightgbm.Booster, names: Sequence[str]) -> Trees:
    used = np.flatnonzero(booster.feature_importance()).tolist() or [0]
    trees = Trees([names[i] for i in used], _SETTINGS["max_depth"], [], [], [], [], [])

    def add(node: dict) -> int:
        number = len(trees.values)
        trees.values.append(round(node.get("leaf_value", 0.0), 5))
        trees.features.append(used.index(node.get("split_feature", used[0])))
        trees.thresholds.append(float(np.float32(np.clip(node.get("threshold", 0.0), -1e30, 1e30))))
        trees.children.append((number,) * 3)
        if "left_child" in node:
            left, right = add(node["left_child"]), add(node["right_child"])
            has_missing = node["missing_type"] == "NaN"
            goes_left = node["default_left"] if has_missing else node["threshold"] >= 0
            trees.children[number] = left, right, left if goes_left else right
        return number

    trees.roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    return trees


def false_alarms(samples: Sequence[Sample]) -> dict[str, float]:
    right = [s for s in samples if s.label.is_fatal is False and s.case.set != "natural"]
    lines, counts = Counter(sample.is_by_source for sample in right), Counter[str]()
    for sample in right:
        for suspect in (*sample.of_words.suspects, *sample.of_line.suspects):
            name = rule_name(suspect, not sample.is_by_source)
            if name.endswith("source") == sample.is_by_source:
                counts[name] += 1000 / lines[sample.is_by_source]
    return {name: round(rate, 2) for name, rate in sorted(counts.items())}


def _weight(sample: Sample, suspect: Suspect, recipe: Recipe) -> float:
    share = 0.2 if suspect.kind in _FREE_KINDS and suspect.is_by_rule else 1.0
    if sample.case.set == "planted":
        return share * recipe.planted_weight
    if sample.case.set == "short" and sample.label.is_fatal is not False:
        is_a_neighbour = sample.label.kind == "wrong-word"
        return share * (recipe.neighbour_weight if is_a_neighbour else recipe.wrong_string_weight)
    return _WEIGHTS.get(sample.case.set, _OTHER_SETS)


def fit_confidence(
    samples: Sequence[Sample], recipe: Recipe, alarms: dict[str, float]
) -> tuple[Trees, list[list[Suspect]]]:
    """And each sample's suspects, weighed by trees that did not see its line."""
    parts = list(map(recipe.proposed, samples))
    every = [
        (sample, s) for sample, part in zip(samples, parts, strict=True) for s in part.suspects
    ]
    rates = [alarms.get(rule_name(s, not sample.is_by_source), 0.0) for sample, s in every]
    features = np.concatenate([part.features for part in parts])
    table, names = np.column_stack([np.float32(rates), features]), [FALSE_ALARMS, *recipe.features]
    truths = np.array([target(*pair) for pair in every], dtype=float)
    weights = np.array([_weight(*pair, recipe) for pair in every])
    is_known = ~np.isnan(truths) & (weights > 0)
    folds = np.array([sample.case.fold for sample, _ in every])
    rising = [-1, *(int(name.startswith(_RISING) and "known" not in name) for name in names[1:])]

    def fitted(rows: np.ndarray) -> lightgbm.Booster:
        data = lightgbm.Dataset(table[rows], truths[rows], weight=weights[rows])
        settings = _SETTINGS | recipe.settings | {"monotone_constraints": rising}
        return lightgbm.train(settings, data, recipe.rounds)

    chances = np.zeros(len(every))
    for fold in np.unique(folds):
        chances[folds == fold] = fitted(is_known & (folds != fold)).predict(table[folds == fold])
    chance = iter(chances.tolist())
    weighed = [
        [replace(suspect, confidence=next(chance)) for suspect in part.suspects] for part in parts
    ]
    return _exported(fitted(is_known), names), weighed


Found = Sequence[tuple[Sample, list[Suspect]]]
"""Each sample, and what `resolve` leaves of its suspects."""


def resolved(samples: Sequence[Sample], *weighed: Sequence[list[Suspect]]) -> Found:
    return [
        (sample, resolve(sample.failed_checks, [suspect for part in parts for suspect in part]))
        for sample, *parts in zip(samples, *weighed, strict=True)
    ]


def measured(found: Found, major: float, minor: float) -> dict[str, float]:
    """Shares, for samples of one set."""
    flags = defaultdict(list)
    for sample, suspects in found:
        label, shown = sample.label, [s for s in suspects if s.confidence >= minor]
        has_major = any(suspect.confidence >= major for suspect in shown)
        if label.is_fatal is not None:
            flags["wrong lines major" if label.is_fatal else "right lines major"].append(has_major)
        if label.is_fatal is False:
            flags["right lines any"].append(bool(shown))
        for suspect in (s for s in shown if s.span and label.errors is not None):
            is_marked = any(overlaps(suspect.span, span) for span in label.errors)
            severity = "major" if suspect.confidence >= major else "minor"
            flags[f"{severity} marked"].append(is_marked)
            if severity == "major" and sample.text in sample.case.by_good_systems:
                flags["major marked in good systems"].append(is_marked)
    return {name: fmean(values) for name, values in flags.items()}


def _anchors(sample: Sample) -> str:
    has_source = sample.label.may_use_source and bool(sample.case.example.source)
    return "source" if sample.is_by_source else "both" if has_source else "reference"


def choose_thresholds(found: Found) -> tuple[float, float]:
    """The lowest at which the labels confirm enough findings, and faultless lines are spared."""
    labelled = [
        (s, own) for s, own in found if s.case.set == LABELLED_SET and _anchors(s) == "both"
    ]

    def is_fit_for_major(least: float) -> bool:
        shares = measured(labelled, least, least)
        is_precise = shares.get("major marked", 1) >= _MAJOR_PRECISION
        return is_precise and shares.get("right lines major", 0) <= _FAULTLESS_MAJOR

    def is_fit_for_minor(least: float) -> bool:
        shares = measured(labelled, major, least)
        is_precise = shares.get("minor marked", 1) >= _MINOR_PRECISION
        return is_precise and shares.get("right lines any", 0) <= _FAULTLESS_ANY

    major = next(filter(is_fit_for_major, (p / 100 for p in range(60, 70))), 0.7)
    return major, next(filter(is_fit_for_minor, (p / 100 for p in range(50, 60))), 0.6)


def report(found: Found, major: float, minor: float) -> Iterator[str]:
    groups = defaultdict(list)
    for sample, suspects in found:
        case = sample.case
        groups[f"{case.name} {case.language}, by {_anchors(sample)}"].append((sample, suspects))
    for name, group in sorted(groups.items()):
        if shares := sorted(measured(group, major, minor).items()):
            figures = ", ".join(f"{what} {100 * share:.1f}" for what, share in shares)
            yield f"{name} ({len(group)}): {figures}"
