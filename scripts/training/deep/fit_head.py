"""Fits all that follows the encoder, and says how it does on what was held out."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import msgspec

from sempos.judge.head import HEAD_FILE, Head
from training.deep import calibration
from training.deep.calibration import Scored
from training.deep.samples import Sample
from training.deep.word_head import fit_word_head


def _report(cases: Sequence[Sequence[Scored]], head: Head) -> None:
    terms, thresholds = head.weights.terms, head.weights.thresholds
    for has_source in (False, True):
        own = [
            scored for scored in cases if bool(scored[0].sample.case.lesson.source) == has_source
        ]
        measured, lines = (
            calibration.agreement(own, terms),
            [line for scored in own for line in scored],
        )
        for name, is_fatal in (("bad lines flagged", True), ("good lines flagged", False)):
            natural = [
                s
                for s in lines
                if s.sample.case.set == "natural" and s.sample.verdict.is_fatal == is_fatal
            ]
            measured[name] = fmean(line.worst >= thresholds["major"] for line in natural)
        chances, marked = calibration.marked_words(
            [s for s in lines if s.sample.case.set.startswith("wmt24")]
        )
        hits, flagged = (
            marked[chances >= thresholds["marked"]].sum(),
            (chances >= thresholds["marked"]).sum(),
        )
        measured |= {"span precision": hits / max(1, flagged), "span recall": hits / marked.sum()}
        print(
            f"source {has_source}:",
            ", ".join(f"{name} {value:.3f}" for name, value in measured.items()),
        )


def fit_head(cases: Sequence[Sequence[Sample]], folder: Path) -> None:
    training = [samples for samples in cases if not samples[0].case.is_held_out]
    held_out = [samples for samples in cases if samples[0].case.is_held_out]
    head = Head(fit_word_head(training))
    calibration.fit_rules([sample for samples in training for sample in samples], head)
    scored = [[Scored.of(sample, head) for sample in samples] for samples in held_out]
    calibration.fit_terms(scored, head.weights)
    calibration.fit_thresholds([line for lines in scored for line in lines], head.weights)
    (folder / HEAD_FILE).write_bytes(msgspec.json.encode(head.weights) + b"\n")
    _report(scored, head)
