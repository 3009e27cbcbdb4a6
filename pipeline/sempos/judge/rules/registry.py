"""The rules. To add one, write a function from a `Comparison` to `Suspect`s, and list it here."""

from __future__ import annotations

from collections.abc import Sequence

from sempos.comparison.comparisons import Comparison
from sempos.judge.rules import (
    contrasts,
    language,
    lines,
    markup,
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
from sempos.judge.rules.base import Against, Rule, first_suspects
from sempos.judge.suspects import Suspect

LINE_RULES = (
    Rule(lines.empty),
    Rule(lines.chatter),
    Rule(language.wrong_language),
    Rule(lines.repetition),
    Rule(lines.truncated),
)
"""Faults of a whole line. They read only text, and only the first that fits is reported."""

WORD_RULES = (
    Rule(numbers.number_suspects, Against.TREES),
    Rule(numbers.suspects_by_digits, Against.SOURCE_TEXT),
    Rule(names.name_suspects, Against.TREES),
    Rule(negation.negation_suspects, Against.TREES),
    Rule(roles.role_suspects, Against.TREES),
    Rule(verbs.tense_suspects, Against.TREES),
    Rule(verbs.modality_suspects, Against.TREES),
    Rule(contrasts.antonym_suspects, Against.TREES),
    Rule(contrasts.quantifier_suspects, Against.TREES),
    Rule(pronouns.pronoun_suspects, Against.TREES),
    Rule(pronouns.register_suspects, Against.REFERENCE),
    Rule(contrasts.negated_opposites, Against.TREES, replaces=contrasts.is_undone),
    Rule(markup.markup_suspects),
    Rule(untranslated.untranslated_suspects),
    Rule(proofreading.spelling_suspects),
    Rule(proofreading.agreement_suspects),
    Rule(proofreading.disorder_suspects),
    Rule(stretches.added_signs),
    Rule(
        stretches.stretch_suspects,
        Against.TREES,
        replaces=stretches.is_part_of,
        yields_to=stretches.is_confirmed_in,
    ),
)
"""Errors of words. All of these run, in this order.

With both a reference and the source, those that choose their anchors are run on each.
"""


def line_suspects(comparison: Comparison, rules: Sequence[Rule] = LINE_RULES) -> list[Suspect]:
    reference = comparison.reference
    is_copy = reference is not None and reference.plain == comparison.translation.plain
    return [] if is_copy else first_suspects(rules, comparison)
