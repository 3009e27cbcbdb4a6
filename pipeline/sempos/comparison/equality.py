"""Whether two values are the same, however they are written."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product

from sempos.comparison.numerals import as_hours
from sempos.comparison.units import is_conversion
from sempos.comparison.values import Value

MOST_COMPARED = 60
"""Beyond this many values that differ, only the first are compared each with each."""


def same_number(value: Value, other: Value) -> bool:
    if {value.kind, other.kind} == {"clock", "number"}:
        # "At 5" is 17:00 too, and "17.30" is half past.
        clock, number = (value, other) if value.kind == "clock" else (other, value)
        hours = {as_hours(n) for n in number.readings if 0 <= n <= 24}
        return any(math.isclose(a % 12, b % 12) for a, b in product(hours, clock.readings))
    pairs = product(value.readings, other.readings)
    return value.kind == other.kind and any(math.isclose(a, b, rel_tol=1e-9) for a, b in pairs)


def is_same(value: Value, other: Value) -> bool:
    if value.unit and other.unit and value.unit != other.unit:
        pairs = product(value.readings, other.readings)
        return any(is_conversion(a, value.unit, b, other.unit) for a, b in pairs)
    for distance, race in ((value, other), (other, value)):
        # A 5K is 5 km.
        if (
            distance.unit == "km"
            and not race.unit
            and 1000 * min(distance.readings) in race.readings
        ):
            return True
    for share, fraction in ((value, other), (other, value)):
        if (
            share.unit == "%"
            and fraction.is_vague
            and abs(min(share.readings) - 100 * min(fraction.readings)) < 1
        ):
            return True
    return same_number(value, other)


def unmatched(values: Sequence[Value], others: Sequence[Value]) -> list[Value]:
    spelt_alike = {(other.kind, other.readings, other.unit) for other in others}
    left = [v for v in values if (v.kind, v.readings, v.unit) not in spelt_alike][:MOST_COMPARED]
    return [value for value in left if not any(is_same(value, other) for other in others)]
