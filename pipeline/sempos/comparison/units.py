"""Units of measurement, and whether two amounts are the same."""

from __future__ import annotations

import math

_BY_DIMENSION: dict[str, dict[str, float]] = {
    "length": {
        "mm": 1e-3,
        "cm": 0.01,
        "m": 1,
        "km": 1e3,
        "in": 0.0254,
        "ft": 0.3048,
        "yd": 0.9144,
        "mi": 1609.3,
    },
    # A pound is money too, and the word does not say which.
    "mass": {
        "µg": 1e-6,
        "mg": 1e-3,
        "g": 1,
        "dkg": 10,
        "kg": 1e3,
        "t": 1e6,
        "oz": 28.35,
        "lb": 453.6,
        "£": 453.6,
    },
    "volume": {"ml": 1, "dl": 100, "l": 1e3, "gal": 3785, "tsp": 5, "tbsp": 15},
    "time": {
        "s": 1 / 3600,
        "min": 1 / 60,
        "h": 1,
        "day": 24,
        "week": 168,
        "month": 730.5,
        "year": 8766,
    },
    "area": {"m²": 1, "ha": 1e4, "km²": 1e6, "ft²": 0.0929, "acre": 4047, "mi²": 2.59e6},
    "speed": {"km/h": 1, "mph": 1.6093},
    "data": {"kB": 1, "MB": 1e3, "GB": 1e6, "TB": 1e9},
    "power": {"W": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9, "hp": 740},
    "temperature": {"°C": 1, "°F": 5 / 9},
}
_SIZES = {
    unit: (name, size) for name, units in _BY_DIMENSION.items() for unit, size in units.items()
}
CURRENCIES = frozenset("$ € £ ¥ Kč Ft zł ₽ ₴ ₹ CHF peso".split())
_ROUNDING = 0.08
"""A translator rounds what a conversion gives."""


def _in_base_unit(amount: float, unit: str) -> float:
    return (amount - 32 * (unit == "°F")) * _SIZES[unit][1]


def as_part_of(amount: float, unit: str | None, larger: str | None) -> float | None:
    """The amount in the larger unit, if it is less than one of that."""
    if unit not in _SIZES or larger not in _SIZES or _SIZES[unit][0] != _SIZES[larger][0]:
        return None
    part = amount * _SIZES[unit][1] / _SIZES[larger][1]
    return part if 0 < part < 1 and _SIZES[unit][1] < _SIZES[larger][1] else None


def is_conversion(amount: float, unit: str, other_amount: float, other_unit: str) -> bool:
    if (
        unit == other_unit
        or unit not in _SIZES
        or _SIZES[unit][0] != _SIZES.get(other_unit, "-")[0]
    ):
        return False
    sizes = _in_base_unit(amount, unit), _in_base_unit(other_amount, other_unit)
    if _SIZES[unit][0] == "temperature":
        return math.isclose(*sizes, rel_tol=0.02, abs_tol=1)
    is_decimal = math.log10(_SIZES[unit][1] / _SIZES[other_unit][1]).is_integer()
    return math.isclose(*sizes, rel_tol=0.005 if is_decimal else _ROUNDING)
