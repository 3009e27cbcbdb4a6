"""Which of two systems is better, in one sentence."""

from __future__ import annotations

from typing import NamedTuple

from sempos.metrics.base import Formula

LEVEL = 0.05
"""Under this p, a difference is taken for real."""


class Standing(NamedTuple):
    name: str
    score: float


def lead(formula: Formula, first: Standing, second: Standing) -> float:
    """How much better the first is."""
    return (first.score - second.score) * (-1 if formula.is_error_rate else 1)


def verdict(formula: Formula, first: Standing, second: Standing, p: float) -> str:
    better, worse = (first, second) if lead(formula, first, second) >= 0 else (second, first)
    if (gap := lead(formula, better, worse)) < 0.005:
        return f"{first.name} and {second.name} are level on {formula.name}, at {first.score:.2f}."
    amount = f"by {gap:.2f} points of {formula.name} ({better.score:.2f} against {worse.score:.2f})"
    chance = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
    if p < LEVEL:
        claim = f"{better.name} is better than {worse.name} {amount}"
        return f"{claim}, and that is unlikely to be chance ({chance})."
    return f"{better.name} leads {worse.name} {amount}, but that could be chance ({chance})."
