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
    rule_trees, by_rules = calibration.fit_confidence(samples, calibration.RULES, alarms)
    encoder_trees, by_encoder = calibration.fit_confidence(samples, calibration.ENCODER, alarms)
    line_trees, of_lines = calibration.fit_confidence(samples, calibration.LINES, alarms)
    found = calibration.resolved(samples, of_lines, by_rules, by_encoder)
    major, minor = calibration.choose_thresholds(found)
    print(f"Major from {major}, minor from {minor}.")
    print(*calibration.report(found, major, minor), sep="\n", flush=True)
    scales = {}
    for anchor, gaps in (("reference", GAPS), ("source", GAPS_BY_SOURCE)):
        ranked = [
            (sample, errors)
            for sample, errors in found
            if sample.is_by_source == (anchor == "source") and sample.word_features is not None
        ]
        scales[anchor], taus = fit_scale(*zip(*ranked, strict=True), gaps)
        figures = ", ".join(f"{name} {tau:.3f}" for name, tau in sorted(taus.items()))
        print(f"Tau by the {anchor}: {figures}", flush=True)
    head = Head(
        by_reference=scales["reference"],
        by_source=scales["source"],
        rule_trees=rule_trees,
        encoder_trees=encoder_trees,
        line_trees=line_trees,
        false_alarms=alarms,
        major=major,
        minor=minor,
    )
    save_table(folder / HEAD_FILE, head)
