"""Numbers, units and dates, compared as values."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from sempos.comparison.comparisons import Comparison
from sempos.comparison.numerals import as_hours
from sempos.comparison.units import CURRENCIES, is_conversion
from sempos.comparison.values import Value, source_values, values_of
from sempos.judge.suspects import CONFIRMED, IN_PLACE, Suspect, difference, quoted

_MOST_COMPARED = 60
"""Beyond this many values that differ, only the first are compared each with each."""


def _same_number(said: Value, other: Value) -> bool:
    if {said.kind, other.kind} == {"clock", "number"}:
        # "At 5" is 17:00 too, and "17.30" is half past.
        clock, number = (said, other) if said.kind == "clock" else (other, said)
        hours = {as_hours(n) for n in number.readings if 0 <= n <= 24}
        return any(math.isclose(a % 12, b % 12) for a, b in product(hours, clock.readings))
    pairs = product(said.readings, other.readings)
    return said.kind == other.kind and any(math.isclose(a, b, rel_tol=1e-9) for a, b in pairs)


def _is_same(said: Value, other: Value) -> bool:
    if said.unit and other.unit and said.unit != other.unit:
        pairs = product(said.readings, other.readings)
        return any(is_conversion(a, said.unit, b, other.unit) for a, b in pairs)
    for share, fraction in ((said, other), (other, said)):
        if (
            share.unit == "%"
            and fraction.is_vague
            and abs(min(share.readings) - 100 * min(fraction.readings)) < 1
        ):
            return True
    return _same_number(said, other)


def _unmatched(values: Sequence[Value], others: Sequence[Value]) -> list[Value]:
    spelt_alike = {(other.kind, other.readings, other.unit) for other in others}
    left = [v for v in values if (v.kind, v.readings, v.unit) not in spelt_alike][:_MOST_COMPARED]
    return [value for value in left if not any(_is_same(value, other) for other in others)]


def _source(comparison: Comparison) -> list[Value]:
    return comparison.source.prepared(source_values) if comparison.source else []


def _confirmed(values: Sequence[Value], source: Sequence[Value]) -> list[Value]:
    lacking = set(_unmatched(values, source))
    return [value for value in values if source and not value.is_vague and value not in lacking]


def _respelt(
    comparison: Comparison, said: Sequence[Value], wanted: Sequence[Value]
) -> Iterator[Suspect]:
    """Values that are the same, though they are written in another way."""
    lines = comparison.translation.text, comparison.anchor.text
    new, gone = (
        [value for value in values if text[slice(*value.span)] not in other][:_MOST_COMPARED]
        for values, text, other in zip((said, wanted), lines, lines[::-1], strict=True)
    )
    for value, other in product(new, gone):
        is_sure = bool(value.unit) == bool(other.unit) and not (value.is_vague and other.is_vague)
        # A word can have the right value in a wrong form.
        are_words = value.is_spelt and other.is_spelt and value.unit == other.unit
        if is_sure and _is_same(value, other):
            yield Suspect(IN_PLACE if are_words else CONFIRMED, value.span, other.span, "")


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
    return abs(places[0] - places[1]) + unlike / 2 - _same_number(said, other)


def _changed(comparison: Comparison, said: Value, wanted: Value) -> Suspect | None:
    if said.unit and wanted.unit and said.unit != wanted.unit:
        if _same_number(said, wanted):
            rule = "unit:vague" if said.is_vague or wanted.is_vague else "unit"
            return difference(rule, comparison, said.span, wanted.span)
        if {said.unit, wanted.unit} <= CURRENCIES:
            return None  # The rate is not known.
    kind = "date" if said.is_date or wanted.is_date else "number"
    if said.is_vague or wanted.is_vague:
        kind += ":vague"
    if said.unit == wanted.unit and said.bare and wanted.bare:
        return difference(kind, comparison, said.bare, wanted.bare)
    return difference(kind, comparison, said.span, wanted.span)


def _lone(comparison: Comparison, said: Value | None, wanted: Value | None) -> Iterator[Suspect]:
    if (value := said or wanted) and not value.is_vague:
        rule = f"{'date' if value.is_date else 'number'}:{'spelt' if value.is_spelt else 'lone'}"
        yield difference(
            rule, comparison, said.span if said else None, wanted.span if wanted else None
        )


def number_suspects(comparison: Comparison) -> Iterator[Suspect]:
    said, wanted = (
        comparison.translation.prepared(values_of),
        comparison.anchor.prepared(values_of),
    )
    added, lost, source = _unmatched(said, wanted), _unmatched(wanted, said), _source(comparison)
    yield from _respelt(comparison, said, wanted)
    confirmed = set(_confirmed(said, source) if added or lost else ())
    candidates = [pair for pair in product(added, lost) if _group(pair[0]) == _group(pair[1])]
    for value, other in sorted(
        candidates, key=lambda pair: _distance(pair[0], pair[1], comparison)
    ):
        if value in added and other in lost:
            added.remove(value)
            lost.remove(other)
            if value in confirmed and _unmatched([other], source):
                yield Suspect(CONFIRMED, value.span, other.span, "")
            elif suspect := _changed(comparison, value, other):
                yield suspect
    for value in added:
        if value in confirmed:
            yield Suspect(CONFIRMED, value.span, None, "")
        else:
            yield from _lone(comparison, value, None)
    for value in lost:
        # Digits that the source lacks are the reference's own.
        if not (comparison.source and not value.is_spelt and _unmatched([value], source)):
            yield from _lone(comparison, None, value)


def suspects_by_source(comparison: Comparison) -> Iterator[Suspect]:
    """With no reference, only digits are compared: the source may spell numbers in any language."""
    line, source = comparison.translation, comparison.anchor
    said, original = line.prepared(values_of), source.prepared(source_values)
    added = [
        value
        for value in _unmatched(said, original)
        if not (value.is_spelt or value.kind == "month")
    ]
    by_start = defaultdict(list)
    for value in original:
        by_start[value.span[0]].append(value)
    lost = [
        readings[0]
        for readings in by_start.values()
        if not readings[0].is_spelt and len(_unmatched(readings, said)) == len(readings)
    ]
    for value, other in zip(added, lost, strict=False):
        kind = "unit" if _same_number(value, other) else "date" if value.is_date else "number"
        message = f"{quoted(line, value.span)} is {quoted(source, other.span)} in the source"
        yield Suspect(kind, value.span, None, message, is_sure=True)
    for value in added[len(lost) :]:
        yield Suspect(
            "number:lone", value.span, None, f"{quoted(line, value.span)} is not in the source"
        )
    for other in lost[len(added) :]:
        yield Suspect(
            "number:lone", None, None, f"{quoted(source, other.span)} of the source is missing"
        )
