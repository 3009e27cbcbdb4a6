"""Conditions on a t-node, such as `functor=ACT|PAT sempos=n.* t_lemma~^ne confidence>0.9`."""

from __future__ import annotations

import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import regex

from sempos.errors import SemposError, require_known
from sempos.formats.corpora.node_table import FIELDS, Tree
from sempos.tecto.inventory import COARSE_SEMPOS, FUNCTORS, GRAMMATEME_VALUES, SEMPOS

_CONDITION = re.compile(r"""([^\s=!~<>]+) *(!?=?~|!?=|[<>]=?)(?:"([^"]*)"(?!\S)|(\S*))|\S+""")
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
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SECONDS_FOR_A_MATCH = 1.0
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

    def may_be_in(self, stored: str) -> bool:
        # Only letters and digits are never escaped.
        return all(part in stored or not part.isalnum() for part in self.parts)


@dataclass(frozen=True)
class Pattern:
    pattern: regex.Pattern[str]

    def matches(self, text: str) -> bool:
        try:
            return bool(self.pattern.search(text, timeout=_SECONDS_FOR_A_MATCH))
        except TimeoutError as error:
            raise SemposError(
                f"the regular expression '{self.pattern.pattern}' takes too long. Simplify it."
            ) from error


@dataclass(frozen=True)
class Bound:
    compare: Callable[[float, float], bool]
    number: float

    def matches(self, text: str) -> bool:
        return bool(text) and self.compare(float(text), self.number)


@dataclass(frozen=True)
class Condition:
    field: str
    values: Sequence[Value | Pattern | Bound]
    is_negated: bool

    def holds(self, tree: Tree, node: int) -> bool:
        text = FIELDS[self.field](tree, node)
        return any(value.matches(text) for value in self.values) != self.is_negated

    def may_hold_in(self, stored: str) -> bool:
        """False only if a segment, as its file spells it, surely has no such node."""
        if self.is_negated or self.field not in _SPELT_IN_FILES:
            return True
        return any(not isinstance(v, Value) or v.may_be_in(stored) for v in self.values)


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


def _pattern(text: str) -> Pattern:
    try:
        return Pattern(regex.compile(text))
    except (regex.error, RecursionError) as error:
        raise SemposError(f"'{text}' is no regular expression ({error}). Mend it.") from error


def _bound(field: str, sign: str, text: str) -> Bound:
    require_known(f"field to compare by {sign}", field, (*NUMBER_FIELDS, "confidence"))
    if not text:
        raise SemposError(f"write the comparison with no spaces, as in {field}{sign}1.")
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text) or (field == "confidence" and float(text) > 1):
        example = "from 0 to 1, such as 0.9" if field == "confidence" else "such as 3"
        raise SemposError(f"{field} is compared with a number {example}, not with '{text}'.")
    return Bound(_COMPARISONS.get(sign, operator.eq), float(text))


def _alternatives(field: str, sign: str, text: str) -> Sequence[Value | Pattern | Bound]:
    if sign.endswith("~"):
        return [_pattern(text)]
    if sign in _COMPARISONS or (field == "confidence" and text.strip("*")):
        return [_bound(field, sign, text)]
    return _values(field, text)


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
        if "~" not in sign and re.search(r"^=\w|[,;&]\w+!?=", bare):
            raise SemposError(
                f"'{match[0]}' is not FIELD=VALUE. Write one = in a condition, and a space between "
                "two; put a value that really is so in double quotes."
            )
        require_known("field", field, FIELDS)
        conditions.append(
            Condition(field, _alternatives(field, sign, quoted or bare), sign[0] == "!")
        )
    return conditions
