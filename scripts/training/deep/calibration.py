"""Fits the confidence of findings, and chooses from which on they are shown and are major."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

import lightgbm
import numpy as np
from sempos.judge.evidence import FALSE_ALARMS, alarms_key
from sempos.judge.weighing import SURE_AT_FIRST, distinct, worth_telling

from sempos.judge.forest import Trees
from sempos.judge.suspects import Suspect, overlaps
from training.deep.cases import MARKED_CZECH
from training.deep.samples import Sample
from training.deep.truth import is_real

_SHARES = {
    **{MARKED_CZECH: 2.5, "people": 1.0, "catalogues": 2.0, "parallel": 0.7},
    **{"planted": 0.55, "written": 2.0, "corrected": 0.3, "natural": 0.0},
}
_OTHER_SETS = 0.5
_OFTEN_OVERLOOKED, _UNMARKED = ("grammar:gender", "grammar:subject before"), 0.4
"""People leave many a broken agreement unmarked in machines' output, so their silence says less."""
_RISING = ("span highest", "span mean", "span doubt", "span prominence", "source agrees")
_SETTINGS = {
    **{"objective": "binary", "learning_rate": 0.09, "num_leaves": 14, "max_depth": 6},
    **{"min_data_in_leaf": 10, "min_sum_hessian_in_leaf": 1.5, "lambda_l2": 30, "max_bin": 63},
    **{"feature_fraction": 0.3, "deterministic": True, "force_col_wise": True, "verbose": -1},
}
_TREES = 450
_AS_IF_SEEN = 15
_MAJOR_PRECISION, _FAULTLESS_MAJOR, _MINOR_PRECISION, _PEOPLE_FLAGGED = 0.6, 0.033, 0.42, 0.17


def _share(sample: Sample, suspect: Suspect, truth: float) -> float:
    is_overlooked = suspect.rule in _OFTEN_OVERLOOKED and sample.case.scores and not truth
    return _SHARES.get(sample.case.set, _OTHER_SETS) * (_UNMARKED if is_overlooked else 1)


def _exported(booster: lightgbm.Booster, names: list[str]) -> Trees:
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
            goes_left = (
                node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] >= 0
            )
            trees.children[number] = left, right, left if goes_left else right
        return number

    trees.roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    return trees


def _sure_rules(samples: Sequence[Sample]) -> dict[str, float]:
    """People often leave a plain fault unmarked, so a rule's word counts for much beside theirs."""
    truths = defaultdict(dict)
    for sample in samples:
        for suspect in (suspect for suspect in sample.suspects if suspect.is_sure):
            if (truth := is_real(sample, suspect)) is not None:
                truths[suspect.rule].setdefault(sample.text, truth)
    return {
        rule: round((sum(of.values()) + _AS_IF_SEEN * SURE_AT_FIRST) / (len(of) + _AS_IF_SEEN), 3)
        for rule, of in sorted(truths.items())
    }


def false_alarms(samples: Sequence[Sample]) -> dict[str, float]:
    right = [
        sample
        for sample in samples
        if sample.label.is_fatal is False and sample.case.set != "natural"
    ]
    lines = Counter(sample.is_by_source for sample in right)
    counts = Counter[str]()
    for sample in right:
        for suspect in sample.suspects:
            key = alarms_key(suspect, not sample.is_by_source)
            if key.endswith("source") == sample.is_by_source:
                counts[key] += 1000 / lines[sample.is_by_source]
    return {key: round(rate, 2) for key, rate in sorted(counts.items())}


def fit_confidence(
    samples: Sequence[Sample], alarms: dict[str, float]
) -> tuple[Trees, dict[str, float], list[list[Suspect]]]:
    """The last are each sample's suspects, weighed by trees that did not see its line."""
    names = [FALSE_ALARMS, *sorted({name for sample in samples for name in sample.names})]
    columns, every = (
        {name: i for i, name in enumerate(names)},
        [(x, s) for x in samples for s in x.suspects],
    )
    table, start = np.full((len(every), len(names)), np.nan, np.float32), 0
    table[:, [name.startswith(("rule ", "kind ")) for name in names]] = 0
    for sample in (sample for sample in samples if sample.suspects):
        places = (
            slice(start, start := start + len(sample.suspects)),
            [columns[name] for name in sample.names],
        )
        table[places] = sample.evidence
    table[:, 0] = [alarms.get(alarms_key(s, not x.is_by_source), 0.0) for x, s in every]
    truths = np.array([None if s.is_sure else is_real(x, s) for x, s in every], dtype=float)
    shares = np.array([_share(*pair, truth) for pair, truth in zip(every, truths, strict=True)])
    shares *= ~np.isnan(truths)
    folds = np.array([sample.case.fold for sample, _ in every])
    rising = [int(name.startswith(_RISING) and "reference" not in name) for name in names]

    rising[0] = -1

    def fitted(rows: np.ndarray) -> lightgbm.Booster:
        data = lightgbm.Dataset(table[rows], truths[rows], weight=shares[rows])
        return lightgbm.train(_SETTINGS | {"monotone_constraints": rising}, data, _TREES)

    chances, sure = np.zeros(len(every)), _sure_rules(samples)
    for fold in np.unique(folds):
        chances[folds == fold] = fitted((folds != fold) & (shares > 0)).predict(
            table[folds == fold]
        )
    chance = iter(chances.tolist())
    weighed = [
        distinct(
            [
                replace(s, confidence=sure.get(s.rule, SURE_AT_FIRST) if s.is_sure else p)
                for s, p in zip(x.suspects, chance, strict=False)
            ]
        )
        for x in samples
    ]
    return _exported(fitted(shares > 0), names), sure, weighed


def measured(
    found: Sequence[tuple[Sample, list[Suspect]]], major: float, minor: float
) -> dict[str, float]:
    """Shares, for samples of one set."""
    flags = defaultdict(list)
    for sample, suspects in found:
        label, shown = sample.label, worth_telling(suspects, minor, major)
        has_major = any(suspect.confidence >= major for suspect in shown)
        if label.is_fatal is not None:
            flags["wrong lines major" if label.is_fatal else "right lines major"].append(has_major)
        if label.is_fatal is False:
            flags["right lines any"].append(bool(shown))
        for suspect in (s for s in shown if s.span and label.errors is not None):
            is_marked = any(overlaps(suspect.span, span) for span in label.errors)
            flags["major marked" if suspect.confidence >= major else "minor marked"].append(
                is_marked
            )
    return {name: fmean(values) for name, values in flags.items()}


def choose_thresholds(
    samples: Sequence[Sample], weighed: Sequence[list[Suspect]]
) -> tuple[float, float]:
    """The lowest at which people confirm our findings nearly as often as each other's."""
    with_reference = [
        pair for pair in zip(samples, weighed, strict=True) if not pair[0].is_by_source
    ]
    marked, people = (
        [pair for pair in with_reference if pair[0].case.set == name]
        for name in (MARKED_CZECH, "people")
    )

    def is_fit_for_major(least: float) -> bool:
        shares = measured(marked, least, least)
        return (
            shares.get("major marked", 1) >= _MAJOR_PRECISION
            and shares.get("right lines major", 0) <= _FAULTLESS_MAJOR
        )

    def is_fit_for_minor(least: float) -> bool:
        is_precise = measured(marked, major, least).get("minor marked", 1) >= _MINOR_PRECISION
        return (
            is_precise
            and measured(people, major, least).get("right lines any", 0) <= _PEOPLE_FLAGGED
        )

    major = next(filter(is_fit_for_major, (p / 100 for p in range(50, 70))), 0.7)
    return major, next(filter(is_fit_for_minor, (p / 100 for p in range(30, 45))), 0.45)


def report(
    samples: Sequence[Sample], weighed: Sequence[list[Suspect]], major: float, minor: float
) -> Iterator[str]:
    groups = defaultdict(list)
    for sample, suspects in zip(samples, weighed, strict=True):
        case, has_source = (
            sample.case,
            sample.label.may_use_source and bool(sample.case.example.source),
        )
        anchors = "source" if sample.is_by_source else "both" if has_source else "reference"
        name = case.set.partition(".")[0] + " (seen)" * (not case.is_new_to_the_encoder)
        groups[f"{name} {case.language}, by {anchors}"].append((sample, suspects))
    for name, found in sorted(groups.items()):
        shares = sorted(measured(found, major, minor).items())
        if shares:
            yield f"{name} ({len(found)}): " + ", ".join(
                f"{what} {100 * share:.1f}" for what, share in shares
            )
