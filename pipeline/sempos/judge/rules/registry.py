"""The rules. To add one, write a function from a `Comparison` to `Suspect`s, and list it here."""

from __future__ import annotations

from sempos.judge.rules import (
    contrasts,
    language,
    lines,
    markup,
    names,
    negation,
    numbers,
    roles,
    stretches,
    untranslated,
    verbs,
)
from sempos.judge.rules.base import Anchor, Rule

LINE_RULES = (
    Rule(lines.empty),
    Rule(lines.chatter),
    Rule(language.wrong_language),
    Rule(lines.repetition),
    Rule(lines.truncated),
)
"""Faults of a whole line. They read only text, and only the first that fits is reported."""

WORD_RULES = (
    Rule(numbers.number_suspects, Anchor.REFERENCE),
    Rule(numbers.suspects_by_source, Anchor.SOURCE),
    Rule(names.name_suspects, Anchor.REFERENCE),
    Rule(negation.negation_suspects, Anchor.REFERENCE),
    Rule(roles.role_suspects, Anchor.REFERENCE),
    Rule(verbs.tense_suspects, Anchor.REFERENCE),
    Rule(verbs.modality_suspects, Anchor.REFERENCE),
    Rule(contrasts.antonym_suspects, Anchor.REFERENCE),
    Rule(contrasts.quantifier_suspects, Anchor.REFERENCE),
    Rule(contrasts.pronoun_suspects, Anchor.REFERENCE),
    Rule(contrasts.negated_opposites, Anchor.REFERENCE, replaces=contrasts.is_undone),
    Rule(markup.markup_suspects),
    Rule(untranslated.untranslated_suspects),
    Rule(
        stretches.stretch_suspects,
        Anchor.REFERENCE,
        replaces=stretches.is_part_of,
        yields_to=stretches.is_confirmed_in,
    ),
)
"""Errors of words. All of these run, in this order."""
