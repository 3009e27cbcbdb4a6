"""Numbers, units and dates, compared as values."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from sempos.comparison.comparisons import Comparison
from sempos.comparison.content import TOP
from sempos.comparison.equality import MOST_COMPARED, is_same, same_number, unmatched
from sempos.comparison.line import Line
from sempos.comparison.passages import Part
from sempos.comparison.units import CURRENCIES
from sempos.comparison.values import Value, source_values, values_of
from sempos.comparison.vocabulary import Vocabulary
from sempos.judge.messages import difference
from sempos.judge.suspects import CONFIRMED, IN_PLACE, Suspect

_CHUNK = re.compile(r"\d+[^\W\d]\w*")
_AMBIGUOUS = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![.,]?\d)")
_DEGREES = re.compile("°|degree|stup[eň]")
"""The scale of a temperature often goes unsaid."""
_SAME_NOUN, _FEW_WORDS = 0.7, 6


def _source(comparison: Comparison) -> list[Value]:
    return comparison.source.prepared(source_values) if comparison.source else []


def _confirmed(values: Sequence[Value], source: Sequence[Value]) -> list[Value]:
    lacking = set(unmatched(values, source))
    return [value for value in values if source and not value.is_vague and value not in lacking]


def _respelt(comparison: Comparison, pairs: list[tuple[Value, Value]]) -> Iterator[Suspect]:
    """Clears values that are the same, though they may be written in another way."""
    for value, other in pairs:
        is_sure = bool(value.unit) == bool(other.unit) and not (value.is_vague and other.is_vague)
        # A word can have the right value in a wrong form.
        are_words = value.is_spelt and other.is_spelt and value.unit == other.unit
        if is_sure or not (value.is_vague and other.is_vague):
            yield Suspect(
                CONFIRMED if is_sure and not are_words else IN_PLACE, value.span, other.span, ""
            )


def _group(value: Value) -> str:
    return "number" if value.kind == "clock" else value.kind


def _distance(said: Value, other: Value, comparison: Comparison) -> float:
    places = (
        said.span[0] / len(comparison.translation.text),
        other.span[0] / len(comparison.anchor.text),
    )
    unlike = (
        (said.unit != other.unit) + (said.is_date != other.is_date) + said.is_vague + other.is_vague
    )
    return abs(places[0] - places[1]) + unlike / 2 - same_number(said, other)


def _is_plain(comparison: Comparison, said: Value, wanted: Value) -> bool:
    """A few words with one value, such as a label, leave no room to convert it."""
    lines = comparison.translation, comparison.anchor
    return said.unit == wanted.unit and all(
        len(line.prepared(values_of)) == 1
        and len(line.plain.split()) <= _FEW_WORDS
        and (said.unit or not _DEGREES.search(line.plain))
        for line in lines
    )


def _changed(comparison: Comparison, said: Value, wanted: Value) -> Suspect | None:
    if said.unit and wanted.unit and said.unit != wanted.unit:
        if same_number(said, wanted):
            rule = "unit:vague" if said.is_vague or wanted.is_vague else "unit"
            return difference(rule, comparison, said.span, wanted.span, can_replace=rule == "unit")
        if {said.unit, wanted.unit} <= CURRENCIES:
            return None  # The rate is not known.
    kind = "date" if said.is_date or wanted.is_date else "number"
    if said.is_vague or wanted.is_vague:
        kind += ":vague"
    if said.unit == wanted.unit and said.bare and wanted.bare:
        spans = said.bare, wanted.bare
    else:
        spans = said.span, wanted.span
    is_sure = ":" not in kind and _distance(said, wanted, comparison) < 0.5
    digits = (not said.is_spelt) + (not wanted.is_spelt)
    if kind == "number" and digits == 2 and _is_plain(comparison, said, wanted):
        return replace(
            difference("number:only", comparison, *spans, can_replace=True), is_sure=True
        )
    return difference(kind, comparison, *spans, can_replace=is_sure, strength=digits + is_sure)


def _lone(comparison: Comparison, said: Value | None, wanted: Value | None) -> Iterator[Suspect]:
    if (value := said or wanted) and not value.is_vague:
        rule = f"{'date' if value.is_date else 'number'}:{'spelt' if value.is_spelt else 'lone'}"
        yield difference(
            rule, comparison, said.span if said else None, wanted.span if wanted else None
        )


def _chunk(line: Line, value: Value) -> str:
    """Its digits with the letters that cling to them, as in "5K"."""
    start = (value.bare or value.span)[0]
    found = _CHUNK.match(line.text, start)
    return found[0].lower() if found else ""


def _pair_equals(
    comparison: Comparison, said: list[Value], wanted: list[Value]
) -> list[tuple[Value, Value]]:
    """Takes equal values out of both lists, each once; of two equal ones, the nearer."""
    lines, pairs = (comparison.translation, comparison.anchor), []
    if len(said) * len(wanted) > MOST_COMPARED**2:
        known = {(value.kind, value.readings) for value in said} & {
            (v.kind, v.readings) for v in wanted
        }
        for values in (said, wanted):
            values[:] = [v for v in values if (v.kind, v.readings) not in known][:MOST_COMPARED]
    equal = [
        (value, other)
        for value, other in product(said, wanted)
        if is_same(value, other) or _chunk(lines[0], value) == _chunk(lines[1], other) != ""
    ]
    for value, other in sorted(equal, key=lambda pair: _distance(pair[0], pair[1], comparison)):
        if value in said and other in wanted:
            said.remove(value)
            wanted.remove(other)
            pairs.append((value, other))
    return pairs


def _counted(line: Line, value: Value) -> int:
    """The node that a number counts."""
    words = line.prepared(Vocabulary).within(value.bare or value.span)
    node = words[0].node if words else None
    if node is None or line.content.nodes[node].functor != "RSTR":
        return TOP
    noun = line.content.parents[node]
    return noun if line.content.nodes[noun].sempos == "n.denot" else TOP


def _moved(comparison: Comparison, pairs: list[tuple[Value, Value]]) -> Iterator[Suspect]:
    """Two numbers that are both there, but each with the other's noun."""
    counted = defaultdict(list)
    for _, other in pairs:
        counted[_counted(comparison.anchor, other)].append(other)
    found = []
    for value, _ in pairs:
        noun, similarity = comparison.partners.get(
            _counted(comparison.translation, value), (TOP, 0.0)
        )
        is_known = len(counted[noun]) == 1 and similarity >= _SAME_NOUN
        if is_known and not is_same(value, other := counted[noun][0]):
            spans = value.bare or value.span, other.bare or other.span
            found.append(
                difference(
                    "number:moved", comparison, *spans, can_replace=True, strength=similarity
                )
            )
    yield from found if len(found) > 1 else ()


def _misread(comparison: Comparison, said: Value, wanted: Value) -> Iterator[Suspect]:
    """A comma before three digits is a decimal one in Czech, and groups thousands in English."""
    line, anchor = comparison.translation, comparison.anchor
    if not (digits := _AMBIGUOUS.search(line.text, *said.span)):
        return
    marks = [side.language.meanings.values.decimal_mark for side in (line, anchor)]
    is_copied = bool(_AMBIGUOUS.search(anchor.text, *wanted.span))
    if marks[0] != ",":
        return
    as_decimal = replace(said, readings=frozenset([min(said.readings, key=abs)]))
    if marks[1] != "," if is_copied else not is_same(as_decimal, wanted):
        remark = f"in {line.language.name}, it reads as a decimal number"
        spans = digits.span(), wanted.bare or wanted.span
        yield replace(difference("number:marks", comparison, *spans, remark), is_sure=True)


def _differing(comparison: Comparison, added: list[Value], lost: list[Value]) -> Iterator[Suspect]:
    """Of one passage. A value that the other line has elsewhere may only be said once more."""
    source = _source(comparison) if comparison.reference else []
    confirmed = set(_confirmed(added, source))
    new = set(unmatched(added, comparison.anchor.prepared(values_of)))
    gone = set(unmatched(lost, comparison.translation.prepared(values_of)))
    candidates = [
        (value, other)
        for value, other in product(added, lost)
        if _group(value) == _group(other)
        and (
            (value in new and other in gone)
            or ((value in new or other in gone) and not (value.is_spelt or other.is_spelt))
        )
    ]
    for value, other in sorted(
        candidates, key=lambda pair: _distance(pair[0], pair[1], comparison)
    ):
        if value in added and other in lost:
            added.remove(value)
            lost.remove(other)
            if value in confirmed and unmatched([other], source):
                yield Suspect(CONFIRMED, value.span, other.span, "")
            elif suspect := _changed(comparison, value, other):
                yield suspect
    for value in (value for value in added if value in new):
        if value in confirmed:
            yield Suspect(CONFIRMED, value.span, None, "")
        else:
            yield from _lone(comparison, value, None)
    for value in (value for value in lost if value in gone):
        # Digits that the source lacks are the reference's own.
        is_its_own = comparison.reference and comparison.source and not value.is_spelt
        if not (is_its_own and unmatched([value], source)):
            yield from _lone(comparison, None, value)


def _values_in(part: Part) -> list[Value]:
    values = part.line.prepared(values_of)
    first, last = (bisect_left(values, end, key=lambda value: value.span[0]) for end in part.span)
    return values[first:last]


def number_suspects(comparison: Comparison) -> Iterator[Suspect]:
    for passage in comparison.passages:
        said, wanted = _values_in(passage.said), _values_in(passage.wanted)
        pairs = _pair_equals(comparison, said, wanted)
        wrong = [
            *_moved(comparison, pairs),
            *(s for pair in pairs for s in _misread(comparison, *pair)),
        ]
        yield from wrong or _respelt(comparison, pairs)
        if said or wanted:
            yield from _differing(comparison, said, wanted)


def suspects_by_digits(comparison: Comparison) -> Iterator[Suspect]:
    """A source in a language that we do not know may spell its numbers in any way."""
    line, source = comparison.translation, comparison.anchor
    said, original = line.prepared(values_of), source.prepared(source_values)
    added = [
        value
        for value in unmatched(said, original)
        if not (value.is_spelt or value.kind == "month")
        and (_chunk(line, value) or "\n") not in source.text.lower()
    ]
    by_start = defaultdict(list)
    for value in original:
        by_start[value.span[0]].append(value)
    lost = [
        readings[0]
        for readings in by_start.values()
        if not readings[0].is_spelt
        and len(unmatched(readings, said)) == len(readings)
        and (_chunk(source, readings[0]) or "\n") not in line.text.lower()
    ]
    for value, other in zip(added, lost, strict=False):
        kind = "unit" if same_number(value, other) else "date" if value.is_date else "number"
        yield difference(
            kind, comparison, value.span, other.span, strength=2 + (len(added) == len(lost))
        )
    for value in added[len(lost) :]:
        yield difference("number:lone", comparison, value.span, None)
    for other in lost[len(added) :]:
        yield difference("number:lone", comparison, None, other.span)
