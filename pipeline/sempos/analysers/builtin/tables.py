"""The tables in a built-in model's folder."""

from __future__ import annotations

from msgspec import Raw, Struct

from sempos.analysers.builtin.edit_rules import EditRule


class Inventory(Struct, omit_defaults=True):
    tags: list[tuple[str, str]]
    relations: list[str]
    multiwords: dict[str, list[str]]
    fields: dict[str, list[str]] = {}
    """The values of UPOS and of each feature, if the network scores those and not whole tags."""


class Lexicon(Struct):
    """The first three are by UPOS: two for a `FormTable` each, and one for a `LemmaSet`."""

    trusted: dict[str, Raw]
    listed: dict[str, Raw]
    lemmas: dict[str, Raw]
    rules: list[EditRule]
    rules_by_ending: dict[str, set[int]]
    """The rules that were seen to cut each ending."""
