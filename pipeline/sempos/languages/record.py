"""What shared code may ask of a language."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from sempos.languages.meanings import Meanings
from sempos.languages.morphology import Reviser
from sempos.languages.proofreading import Proofreading
from sempos.languages.tokens import TokenRules
from sempos.tecto.grammar import Grammar


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    tokens: TokenRules
    grammar: Grammar
    default_models: Mapping[str, str]
    """The official model of each other analyser that has one."""

    number_words: Mapping[str, int]
    meanings: Meanings
    revise_lemma: Reviser
    proofreading: Proofreading | None = None
    drops_subjects: bool = False
    has_cases: bool = False
    has_accents: bool = False
