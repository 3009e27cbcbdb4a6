"""How often each system makes each kind of error."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.data.examples import TestSet
from sempos.data.findings import KINDS, Finding
from sempos.evaluation.checking import unchecked
from sempos.evaluation.significance import bootstrap_totals, holm, paired_bootstrap
from sempos.metrics.length import words_by_line

ALL_KINDS = "all"
_LEVEL = 0.05


@dataclass(frozen=True)
class Rate:
    """How often one system makes one kind of error."""

    system: str
    kind: str
    findings: int
    major: int
    per_1000_words: float
    p: float | None
    """Against the first system, by paired bootstrap."""
    significant: bool | None
    """After Holm's correction for the number of kinds."""
    skipped: dict[str, int]
    """By reason, the system's lines that were not checked."""


def summarise(
    test_set: TestSet, findings: Sequence[Sequence[Finding]], resamples: int, seed: int
) -> list[Rate]:
    """For each system, all its findings together, then each kind that any system has."""
    found = {finding.kind for of_system in findings for finding in of_system}
    kinds = [ALL_KINDS, *(kind for kind in KINDS if kind in found)]
    counts, major = (
        np.zeros((len(findings), len(test_set), len(kinds) + 1)),
        np.zeros((len(findings), len(kinds))),
    )
    # The first reference's words, so that saying more gains nothing; else the systems' mean.
    texts = test_set.references[:1] or test_set.systems
    counts[..., -1] = np.mean(list(map(words_by_line, texts)), 0)
    for system, of_system in enumerate(findings):
        for finding in of_system:
            counts[system, finding.line - 1, [0, kinds.index(finding.kind)]] += 1
            major[system, [0, kinds.index(finding.kind)]] += finding.severity == "major"

    def per_thousand(totals: Array) -> Array:
        return 1000 * ratio(totals[..., :-1], totals[..., -1:])

    totals, rates = counts.sum(1), []
    values = per_thousand(totals)
    resampled = np.concatenate(
        list(map(per_thousand, bootstrap_totals(counts, resamples, seed))), 1
    )
    for i, text in enumerate(test_set.systems):
        p_values = list(
            map(paired_bootstrap, (resampled[i] - resampled[0]).T, values[i] - values[0])
        )
        skipped = unchecked(test_set, i)
        corrected = [p_values[0], *holm(p_values[1:])]
        for k, kind in enumerate(kinds):
            rates.append(
                Rate(
                    system=text.name,
                    kind=kind,
                    findings=int(totals[i, k]),
                    major=int(major[i, k]),
                    per_1000_words=float(values[i, k]),
                    p=p_values[k] if i else None,
                    significant=corrected[k] < _LEVEL if i else None,
                    skipped=skipped,
                )
            )
    return rates
