"""What a rule is, and how a list of rules is applied to a comparison."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Flag, auto

from sempos.comparison.comparisons import Comparison
from sempos.judge.suspects import Suspect

_Relation = Callable[[Suspect, Suspect], bool]
"""Of an earlier suspect, and a new one."""


class Against(Flag):
    """The anchors that a rule can use."""

    REFERENCE = auto()
    SOURCE_TREES = auto()
    """A source in the other of our languages."""
    SOURCE_TEXT = auto()
    """A source in any other language: only text."""
    TREES = REFERENCE | SOURCE_TREES
    """`comparison.links` joins their nodes to the translation's."""
    ANY = TREES | SOURCE_TEXT

    @classmethod
    def of(cls, comparison: Comparison) -> Against:
        if comparison.reference:
            return cls.REFERENCE
        return cls.SOURCE_TREES if comparison.anchor.has_trees else cls.SOURCE_TEXT


@dataclass(frozen=True)
class Rule:
    find: Callable[[Comparison], Iterable[Suspect]]
    needs: Against = Against.ANY
    replaces: _Relation | None = None
    """Which earlier suspects one of this rule's makes redundant."""
    yields_to: _Relation | None = None
    """Which earlier suspects disprove one of this rule's."""

    def suspects(self, comparison: Comparison) -> list[Suspect]:
        return list(self.find(comparison)) if Against.of(comparison) in self.needs else []


def first_suspects(rules: Iterable[Rule], comparison: Comparison) -> list[Suspect]:
    """Those of the first rule that has any."""
    return next(filter(None, (rule.suspects(comparison) for rule in rules)), [])


def all_suspects(rules: Iterable[Rule], comparison: Comparison) -> list[Suspect]:
    found: list[Suspect] = []
    for rule in rules:
        for suspect in rule.suspects(comparison):
            if rule.yields_to and any(rule.yields_to(earlier, suspect) for earlier in found):
                continue
            if rule.replaces:
                found = [earlier for earlier in found if not rule.replaces(earlier, suspect)]
            found.append(suspect)
    return found
