"""Conditions on a t-node, such as `functor=ACT|PAT sempos=n.*`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sempos.errors import SemposError, require_known
from sempos.formats.corpora.node_table import FIELDS, Tree
from sempos.tecto.inventory import COARSE_SEMPOS, FUNCTORS, GRAMMATEME_VALUES, SEMPOS

_CONDITION = re.compile(r"""([^\s=!]+) *(!?=)(?:"([^"]*)"(?!\S)|(\S*))|\S+""")
_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
_RELATIONS = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan
    parataxis punct reparandum root vocative xcomp""".split()
NUMBER_FIELDS = (
    "line",
    "sentence",
    "node",
    "parent",
    "start",
    "end",
    "antecedent_sentence",
    "antecedent_node",
)
_VALUES: dict[str, Collection[str]] = {
    **dict.fromkeys(("sempos", "parent_sempos"), dict.fromkeys([*SEMPOS, *COARSE_SEMPOS])),
    **dict.fromkeys(("functor", "parent_functor"), FUNCTORS),
    **dict.fromkeys(("is_member", "is_generated"), ("true", "false")),
    **GRAMMATEME_VALUES,
    "upos": _UPOS,
}
_SPELT_IN_FILES = (
    "form",
    "lemma",
    "t_lemma",
    "functor",
    "parent_t_lemma",
    "parent_functor",
    "val_frame",
)


@dataclass(frozen=True)
class Value:
    """The parts of one value between its stars."""

    parts: Sequence[str]

    def matches(self, text: str) -> bool:
        if len(self.parts) == 1:
            return text == self.parts[0]
        first, *middle, last = self.parts
        position = len(first)
        for part in middle:
            if (found := text.find(part, position)) < 0:
                return False
            position = found + len(part)
        return text.startswith(first) and text[position:].endswith(last)


@dataclass(frozen=True)
class Condition:
    field: str
    values: Sequence[Value]
    is_negated: bool

    def holds(self, tree: Tree, node: int) -> bool:
        text = FIELDS[self.field](tree, node)
        return any(value.matches(text) for value in self.values) != self.is_negated

    def may_hold_in(self, stored: str) -> bool:
        """False only if a segment, as its file spells it, surely has no such node."""
        if self.is_negated or self.field not in _SPELT_IN_FILES:
            return True
        # Only letters and digits are never escaped.
        return any(all(p in stored or not p.isalnum() for p in v.parts) for v in self.values)


def _require_possible(field: str, text: str) -> None:
    if field in NUMBER_FIELDS and not re.fullmatch(r"[\d*]*", text):
        raise SemposError(f"{field} is a whole number, not '{text}'. Give one, as in {field}=3.")
    if field == "deprel" and text and "*" not in text:
        require_known(field, text.partition(":")[0], _RELATIONS)


def _values(field: str, text: str) -> list[Value]:
    values = []
    for alternative in text.split("|"):
        _require_possible(field, alternative)
        values.append(value := Value(alternative.split("*")))
        if alternative and field in _VALUES and not any(map(value.matches, _VALUES[field])):
            require_known(field, alternative, _VALUES[field])
        if field.endswith("sempos") and alternative in COARSE_SEMPOS:
            values.append(Value([f"{alternative}.", ""]))
    return values


def parse_conditions(text: str) -> list[Condition]:
    if not isinstance(text, str) or not text.strip():
        raise SemposError(f"{text!r} is no condition. Write FIELD=VALUE, such as functor=ACT.")
    conditions = []
    for match in _CONDITION.finditer(unicodedata.normalize("NFC", text)):
        field, sign, quoted, bare = match.groups("")
        if not sign:
            raise SemposError(
                f"'{match[0]}' is no condition. Write FIELD=VALUE with no space inside, and put "
                'a value that has one in double quotes, as in preposition="na základě".'
            )
        if re.search(r"^=\w|[,;&]\w+!?=", bare):
            raise SemposError(
                f"'{match[0]}' is not FIELD=VALUE. Write one = in a condition, and a space between "
                "two; put a value that really is so in double quotes."
            )
        require_known("field", field, FIELDS)
        conditions.append(Condition(field, _values(field, quoted or bare), sign == "!="))
    return conditions
