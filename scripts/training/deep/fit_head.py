"""Fits all that follows the encoder, and says how it does on lines that it did not see."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from sempos.judge.head import HEAD_FILE, Head
from sempos.metrics.deep.formula import GAPS, GAPS_BY_SOURCE
from sempos.weights.loading import save_table
from training.deep import calibration
from training.deep.samples import Sample
from training.deep.scale import fit_scale


def fit_head(samples: Sequence[Sample], folder: Path) -> None:
    alarms = calibration.false_alarms(samples)
    trees, sure_rules, weighed = calibration.fit_confidence(samples, alarms)
    major, minor = calibration.choose_thresholds(samples, weighed)
    print(
        f"Major from {major}, minor from {minor}.",
        *calibration.report(samples, weighed, major, minor),
        sep="\n",
    )
    scales = []
    for is_by_source, gaps in ((False, GAPS), (True, GAPS_BY_SOURCE)):
        kept = [
            i
            for i, s in enumerate(samples)
            if s.is_by_source == is_by_source and s.features is not None
        ]
        scale, taus = fit_scale([samples[i] for i in kept], [weighed[i] for i in kept], gaps)
        scales.append(scale)
        anchor = "source" if is_by_source else "reference"
        print(
            f"Tau by the {anchor}:",
            ", ".join(f"{name} {tau:.3f}" for name, tau in sorted(taus.items())),
        )
    save_table(folder / HEAD_FILE, Head(*scales, trees, alarms, sure_rules, major, minor))
