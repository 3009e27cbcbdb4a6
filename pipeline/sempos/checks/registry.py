"""The rules that run over a comparison."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from sempos.checks import (
    contrasts,
    markup,
    names,
    negation,
    numbers,
    roles,
    stretches,
    untranslated,
    verbs,
)
from sempos.checks.suspects import CONFIRMED, Suspect, touch
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line

RULES: tuple[Callable[[Comparison], Iterable[Suspect]], ...] = (
    numbers.number_suspects,
    names.name_suspects,
    negation.negation_suspects,
    roles.role_suspects,
    verbs.tense_suspects,
    verbs.modality_suspects,
    contrasts.antonym_suspects,
    contrasts.quantifier_suspects,
    contrasts.pronoun_suspects,
)
RULES_OF_EITHER: tuple[Callable[[Line, Line | None, Line | None], Iterable[Suspect]], ...] = (
    markup.markup_suspects,
    untranslated.untranslated_suspects,
)
"""They take the line, its reference and its source, and need only one of the last two."""


def _is_part_of(suspect: Suspect, stretch: Suspect) -> bool:
    """A number or a negation inside a lost or added stretch is no error of its own."""
    is_one_sided = not ((suspect.own and suspect.wanted) or suspect.is_sure or suspect.is_clearance)
    return is_one_sided and touch(suspect, stretch)


def word_suspects(comparison: Comparison) -> list[Suspect]:
    source = comparison.source if comparison.source and comparison.source.plain else None
    found = [suspect for rule in RULES for suspect in rule(comparison)]
    for right in contrasts.negated_opposites(comparison):
        found = [s for s in found if s.kind not in ("negation", "antonym") or not touch(s, right)]
        found.append(right)
    for rule in RULES_OF_EITHER:
        found += rule(comparison.hypothesis, comparison.reference, source)
    confirmed = [suspect for suspect in found if suspect.rule == CONFIRMED]
    for stretch in stretches.stretch_suspects(comparison):
        if not any(touch(stretch, value) for value in confirmed):
            found = [*(s for s in found if not _is_part_of(s, stretch)), stretch]
    return found
