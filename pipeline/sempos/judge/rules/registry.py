"""The rules. To add one, write a function from a `Comparison` to `Suspect`s, and list it here.

A rule only proposes: it knows no other rule, and sets no confidence.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from sempos.comparison.comparisons import Comparison
from sempos.judge.rules import (
    contrasts,
    names,
    negation,
    numbers,
    pronouns,
    proofreading,
    roles,
    stretches,
    untranslated,
    verbs,
)
from sempos.judge.suspects import Defended, Suspect

Rule = Callable[[Comparison], Iterable[Suspect | Defended]]

TEXT_RULES: tuple[Rule, ...] = (
    numbers.suspects_by_digits,
    pronouns.register_suspects,
    untranslated.untranslated_suspects,
    proofreading.spelling_suspects,
    proofreading.agreement_suspects,
    proofreading.disorder_suspects,
    stretches.emoji_suspects,
)
"""They run once, with whatever anchors there are."""
TREE_RULES: tuple[Rule, ...] = (
    numbers.number_suspects,
    names.name_suspects,
    negation.negation_suspects,
    roles.role_suspects,
    verbs.tense_suspects,
    verbs.modality_suspects,
    contrasts.antonym_suspects,
    contrasts.negated_opposites,
    contrasts.quantifier_suspects,
    pronouns.pronoun_suspects,
    stretches.stretch_suspects,
)
"""They follow the links between nodes, and run against each anchor that has trees."""
