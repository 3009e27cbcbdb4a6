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
from sempos.comparison.units import CURRENCIES, is_conversion
from sempos.comparison.values import Value, source_values, values_of
from sempos.comparison.vocabulary import Vocabulary
from sempos.data.findings import Kind
from sempos.judge.details import Detail
from sempos.judge.messages import difference
from sempos.judge.suspects import Defence, Defended, Suspect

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


def _defended(pairs: list[tuple[Value, Value]]) -> Iterator[Defended]:
    """Values that are the same, though they may be written in another way."""
    for value, other in pairs:
        if value.is_vague and other.is_vague:
            continue
        are_words = value.is_spelt and other.is_spelt and value.unit == other.unit
        # With a unit on one side, only another number shows that it was meant: "5K" and "5 km".
        has_its_unit = bool(value.unit) == bool(other.unit) or value.readings != other.readings
        is_exact = has_its_unit and not are_words
        defence = Defence.EQUAL_VALUE if is_exact else Defence.EQUAL_VALUE_IN_WORDS
        yield Defended(defence, value.span, other.span)


def _group(value: Value) -> str:
    return "number" if value.kind == "clock" else value.kind


def _distance(value: Value, other: Value, comparison: Comparison) -> float:
    places = (
        value.span[0] / len(comparison.hypothesis.text),
        other.span[0] / len(comparison.anchor.text),
    )
    unlike = (
        (value.unit != other.unit)
        + (value.is_date != other.is_date)
        + value.is_vague
        + other.is_vague
    )
    return abs(places[0] - places[1]) + unlike / 2 - same_number(value, other)


def _is_plain(comparison: Comparison, value: Value, other: Value) -> bool:
    """A few words with one value, such as a label, leave no room to convert it."""
    lines = comparison.hypothesis, comparison.anchor
    return value.unit == other.unit and all(
        len(line.prepared(values_of)) == 1
        and len(line.plain.split()) <= _FEW_WORDS
        and (value.unit or not _DEGREES.search(line.plain))
        for line in lines
    )


def _changed(comparison: Comparison, value: Value, other: Value) -> Iterator[Suspect]:
    is_vague, spans = value.is_vague or other.is_vague, (value.span, other.span)
    detail = Detail.VAGUE if is_vague else Detail.PLAIN
    if value.unit and other.unit and value.unit != other.unit:
        if same_number(value, other):
            yield difference(comparison, Kind.UNIT, *spans, detail=detail, can_replace=not is_vague)
            return
        if {value.unit, other.unit} <= CURRENCIES:
            return  # The rate is not known.
    kind = Kind.DATE if value.is_date or other.is_date else Kind.NUMBER
    if value.unit == other.unit and value.bare and other.bare:
        spans = value.bare, other.bare
    is_in_its_place = not is_vague and _distance(value, other, comparison) < 0.5
    in_digits = (not value.is_spelt) + (not other.is_spelt)
    if in_digits == 2 and not is_vague and _is_plain(comparison, value, other):
        detail, is_in_its_place = Detail.ONLY_VALUE, True
    strength = in_digits + is_in_its_place
    yield difference(
        comparison, kind, *spans, detail=detail, can_replace=is_in_its_place, strength=strength
    )


def _unpaired(comparison: Comparison, value: Value, is_added: bool) -> Suspect:
    kind = Kind.DATE if value.is_date else Kind.NUMBER
    spans = (value.span, None) if is_added else (None, value.span)
    detail = Detail.SPELT_OUT if value.is_spelt else Detail.UNLINKED
    return difference(comparison, kind, *spans, detail=detail)


def _chunk(line: Line, value: Value) -> str:
    """Its digits with the letters that cling to them, as in "5K"."""
    start = (value.bare or value.span)[0]
    found = _CHUNK.match(line.text, start)
    return found[0].lower() if found else ""


def _are_degrees_converted(comparison: Comparison, value: Value, other: Value) -> bool:
    """Between Celsius and Fahrenheit, where a line says only "degrees"."""
    sides = (comparison.hypothesis, value), (comparison.anchor, other)
    if (value.unit and other.unit) or value.kind != "number" or other.kind != "number":
        return False
    if not all(_DEGREES.search(line.text, own.span[0], own.span[1] + 8) for line, own in sides):
        return False
    return any(
        is_conversion(amount, value.unit or scale, other_amount, other.unit or other_scale)
        for amount, other_amount in product(value.readings, other.readings)
        for scale, other_scale in (("°C", "°F"), ("°F", "°C"))
    )


def _pair_equals(
    comparison: Comparison, values: list[Value], others: list[Value]
) -> list[tuple[Value, Value]]:
    """Takes equal values out of both lists, each once; of two equal ones, the nearer."""
    lines, pairs = (comparison.hypothesis, comparison.anchor), []
    if len(values) * len(others) > MOST_COMPARED**2:
        known = {(value.kind, value.readings) for value in values} & {
            (v.kind, v.readings) for v in others
        }
        for side in (values, others):
            side[:] = [v for v in side if (v.kind, v.readings) not in known][:MOST_COMPARED]
    equal = [
        (value, other)
        for value, other in product(values, others)
        if is_same(value, other)
        or _chunk(lines[0], value) == _chunk(lines[1], other) != ""
        or _are_degrees_converted(comparison, value, other)
    ]
    for value, other in sorted(equal, key=lambda pair: _distance(pair[0], pair[1], comparison)):
        if value in values and other in others:
            values.remove(value)
            others.remove(other)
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
            _counted(comparison.hypothesis, value), (TOP, 0.0)
        )
        is_known = len(counted[noun]) == 1 and similarity >= _SAME_NOUN
        if is_known and not is_same(value, other := counted[noun][0]):
            spans = value.bare or value.span, other.bare or other.span
            found.append(
                difference(
                    comparison,
                    Kind.NUMBER,
                    *spans,
                    detail=Detail.MOVED,
                    can_replace=True,
                    strength=similarity,
                )
            )
    yield from found if len(found) > 1 else ()


def _misread(comparison: Comparison, value: Value, other: Value) -> Iterator[Suspect]:
    """A comma before three digits is a decimal one in Czech, and groups thousands in English."""
    line, anchor = comparison.hypothesis, comparison.anchor
    if not (digits := _AMBIGUOUS.search(line.text, *value.span)):
        return
    marks = [side.language.meanings.values.decimal_mark for side in (line, anchor)]
    is_copied = bool(_AMBIGUOUS.search(anchor.text, *other.span))
    if marks[0] != ",":
        return
    as_decimal = replace(value, readings=frozenset([min(value.readings, key=abs)]))
    if marks[1] != "," if is_copied else not is_same(as_decimal, other):
        remark = f"in {line.language.name}, it reads as a decimal number"
        spans = digits.span(), other.bare or other.span
        yield difference(comparison, Kind.NUMBER, *spans, detail=Detail.DECIMAL_MARK, remark=remark)


def _differing(
    comparison: Comparison, added: list[Value], lost: list[Value]
) -> Iterator[Suspect | Defended]:
    """Of one passage. A value that the other line has elsewhere may only be said once more."""
    source = _source(comparison) if comparison.reference else []
    confirmed = set(_confirmed(added, source))
    new = set(unmatched(added, comparison.anchor.prepared(values_of)))
    gone = set(unmatched(lost, comparison.hypothesis.prepared(values_of)))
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
                yield Defended(Defence.AS_IN_SOURCE, value.span, other.span)
            else:
                yield from _changed(comparison, value, other)
    for value in (value for value in added if value in new):
        if value in confirmed:
            yield Defended(Defence.AS_IN_SOURCE, value.span, None)
        elif not value.is_vague:
            yield _unpaired(comparison, value, is_added=True)
    for value in (value for value in lost if value in gone):
        # Digits that the source lacks are the reference's own.
        is_its_own = comparison.reference and comparison.source and not value.is_spelt
        if not value.is_vague and not (is_its_own and unmatched([value], source)):
            yield _unpaired(comparison, value, is_added=False)


def _values_in(part: Part) -> list[Value]:
    values = part.line.prepared(values_of)
    first, last = (bisect_left(values, end, key=lambda value: value.span[0]) for end in part.span)
    return values[first:last]


def number_suspects(comparison: Comparison) -> Iterator[Suspect | Defended]:
    for passage in comparison.passages:
        values, others = _values_in(passage.hypothesis), _values_in(passage.anchor)
        pairs = _pair_equals(comparison, values, others)
        wrong = [
            *_moved(comparison, pairs),
            *(s for pair in pairs for s in _misread(comparison, *pair)),
        ]
        yield from wrong or _defended(pairs)
        if values or others:
            yield from _differing(comparison, values, others)


def suspects_by_digits(comparison: Comparison) -> Iterator[Suspect]:
    """A source in a language that we do not know may spell its numbers in any way."""
    line, source = comparison.hypothesis, comparison.anchor
    if source.has_trees:
        return
    values, original = line.prepared(values_of), source.prepared(source_values)
    added = [
        value
        for value in unmatched(values, original)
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
        and len(unmatched(readings, values)) == len(readings)
        and (_chunk(source, readings[0]) or "\n") not in line.text.lower()
    ]
    for value, other in zip(added, lost, strict=False):
        kind = Kind.DATE if value.is_date else Kind.NUMBER
        kind = Kind.UNIT if same_number(value, other) else kind
        strength = 3 if len(added) == len(lost) else 2
        yield difference(comparison, kind, value.span, other.span, strength=strength)
    for value in added[len(lost) :]:
        yield _unpaired(comparison, value, is_added=True)
    for value in lost[len(added) :]:
        yield _unpaired(comparison, value, is_added=False)
