"""The form of what the checks know of a language's words. All are lower-cased lemmas or signs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations


def table(text: str) -> dict[str, str]:
    """Reads groups such as "km: kilometre kilometer", with "_" for a space."""
    groups = [group.split(":") for group in text.split(";")]
    return {
        word.replace("_", " "): name.strip() for name, words in groups for word in words.split()
    }


def values(text: str) -> dict[str, float]:
    return {word: float(value) for word, value in table(text).items()}


def opposed(text: str) -> frozenset[tuple[str, str]]:
    """Reads groups such as "rise grow / fall drop": each word against each of another part."""
    groups = [[part.split() for part in group.split("/")] for group in text.split(";")]
    return frozenset(
        (first, second)
        for group in groups
        for members, other in permutations(group, 2)
        for first in members
        for second in other
    )


@dataclass(frozen=True)
class ValueWords:
    decimal_mark: str
    numbers: Mapping[str, float]
    vague_numbers: Mapping[str, float]
    """They can stand for a number, but are often no more than an article or "other"."""
    scales: Mapping[str, float]
    units: Mapping[str, str]
    """To the symbols of `checks/units.py`; a name may have two or three words."""
    spans_of_time: Mapping[str, str]
    """Words such as "fortnight", as a number and a unit."""
    calendar: Mapping[str, str]
    """Months, weekdays and the like, each as its kind and number."""
    half_days: Mapping[str, str]
    """Words after an hour, to "am", "pm" or "any"."""
    clock_phrases: Mapping[str, float]
    """What a phrase before an hour adds to it."""
    added_fractions: Mapping[str, float]
    signs: Mapping[str, str]
    """Words that make a number negative, to "before" or "after" it."""
    joined_numbers: str = "(?!)"
    """A pattern for a word that holds numbers: its groups are their words."""

    @cached_property
    def first_words(self) -> frozenset[str]:
        """Of the phrases that a value can start with."""
        numbers = (*self.numbers, *self.vague_numbers, *self.scales, *self.clock_phrases)
        phrases = (*numbers, *self.units, *self.spans_of_time, *self.calendar)
        return frozenset(phrase.split()[0] for phrase in phrases)


@dataclass(frozen=True)
class Meanings:
    values: ValueWords
    negating_words: frozenset[str]
    """They negate what they hang on, with no `#Neg` beside them."""
    negative_senses: frozenset[str]
    """They may stand for a negation, as "fail to" does."""
    negative_prefixes: tuple[str, ...]
    opposites: frozenset[tuple[str, str]]
    opposite_prefixes: frozenset[tuple[str, str]]
    """Before one stem, they mostly make opposites. "-" is no prefix."""
    quantifiers: frozenset[tuple[str, str]]
    """Pairs that say a different amount."""
    modal_words: Mapping[str, str]
    """To "must", "may" or "likely"."""
    forbidding_modals: frozenset[str]
    """Of the verbs of duty, those that forbid when negated, as "must not" does."""
    light_words: frozenset[str]
    """They say little of their own, and come and go with a rewording."""
    mutual_verbs: frozenset[str]
    """Their participants can change places, as those of "meet" can."""
    pronouns: Mapping[str, str]
    """To those whom they can stand for, such as "he it"."""
    about_translating: str
    """A pattern for a text whose own subject is translation."""
    telltale: str
    """A pattern that most lines of the language have, and few of any other."""
    leading_words: tuple[str, ...]
    """No whole line ends in one of these."""
    chatter: str
    """A pattern for what an assistant says around a translation, or instead of one."""

    @cached_property
    def quantifying_words(self) -> frozenset[str]:
        return frozenset(word for word, _ in self.quantifiers)
