"""Which case of its kind a suspect is. The head learns how far to trust each."""

from __future__ import annotations

from enum import StrEnum, auto


class Detail(StrEnum):
    PLAIN = auto()
    """The case that the kind is named for, with nothing to cast doubt on it."""
    # Of several kinds.
    REWORDED = auto()
    """Other words changed too, and may make up for it."""
    UNLINKED = auto()
    """The words have no counterpart, or are not linked to each other."""
    MOVED = auto()
    OTHER_VERB = auto()
    OTHER_WORD = auto()
    CAPITALISED = auto()
    PHRASE = auto()
    SHORT = auto()
    INSTEAD = auto()
    """It stands in the translation's place, not beside it."""
    # Values.
    VAGUE = auto()
    SPELT_OUT = auto()
    ONLY_VALUE = auto()
    DECIMAL_MARK = auto()
    # Names.
    OTHER_SPELLING = auto()
    AS_IN_SOURCE = auto()
    MAY_BE_TRANSLATED = auto()
    # Negation and opposites.
    QUESTION = auto()
    HEDGED = auto()
    PREPOSITION = auto()
    FUNCTION_WORD = auto()
    PREFIX = auto()
    PARTICLE = auto()
    # Roles.
    MUTUAL_VERB = auto()
    CASES = auto()
    PARENTS = auto()
    PLACES = auto()
    # Verbs and persons.
    DEPENDENT_CLAUSE = auto()
    PRESENT_OR_PAST = auto()
    PRESENT_OR_FUTURE = auto()
    ONE_SIDE = auto()
    SHADE = auto()
    MODAL_WORDS = auto()
    OF_A_THING = auto()
    FAMILIAR = auto()
    POLITE = auto()
    # Words of no language, or of another.
    SCRIPT = auto()
    QUOTED = auto()
    LOANWORD = auto()
    COMPOUND = auto()
    ENGLISH = auto()
    INFLECTION = auto()
    EMOJI = auto()
    OTHER_TRANSLATION = auto()
    """By the table of translations, the word stands for something else."""
    # Grammar.
    GENDER = auto()
    SUBJECT = auto()
    ADJACENT_SUBJECT = auto()
    WORD_ORDER = auto()
    # Whole lines.
    COPY = auto()
    DANGLING = auto()
    """It ends in a word that calls for more."""
    UNCLOSED = auto()
    SHIFTED = auto()
    SHIFTED_BY_MEANING = auto()
