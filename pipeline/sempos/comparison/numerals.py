"""Numbers in digits and signs, which any language may write."""

from __future__ import annotations

import re
import unicodedata

FRACTIONS = {sign: unicodedata.numeric(sign) for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_SCALES = {
    r"[多余]?[万萬]": 1e4,
    r"[多余]?[亿億]": 1e8,
    r"tausend|tysi[ąę]c\w*|т[ыи]с(?:яч\w*)?": 1e3,
    r"mil+[ijh]?[oóõ]{1,2}[ne]\w{0,3}|mio|м[иі]л\w{1,2}он\w{0,3}|млн": 1e6,
    r"mil+[ij]ard\w{0,3}|mrd|м[иі]л\w{1,3}рд\w{0,3}|млрд": 1e9,
}
_ANY_SCALE = re.compile("|".join(f"({pattern})" for pattern in _SCALES))
_ROMAN = re.compile(r"(?=..)(X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def foreign_scale(word: str) -> float | None:
    """Of a word such as *Millionen*, in a source whose language is not known."""
    match = _ANY_SCALE.fullmatch(word)
    return list(_SCALES.values())[match.lastindex - 1] if match and match.lastindex else None


def roman(word: str) -> int | None:
    """Up to 39, as rulers and centuries have them. One letter is seldom a number."""
    match = _ROMAN.fullmatch(word)
    return 10 * len(match[1]) + _ROMAN_ONES.index(match[2]) if match else None


def digit_readings(digits: str, decimal_mark: str) -> set[float]:
    if "/" in digits:
        return {int(digits[0]) / int(digits[2])}
    if digits.endswith("s"):  # The 1990s are the nineties.
        return {int(digits[:-1]), int(digits[:-1]) % 100}
    *whole, last = re.split("[.,]", re.sub("[ ']", "", digits))
    marks = re.findall("[.,]", digits)
    grouped = float("".join([*whole, last]))
    if not marks or marks.count(marks[-1]) > 1:
        return {grouped}
    decimal = float(f"{''.join(whole)}.{last}")
    if len(marks) > 1 or len(last) != 3 or whole == ["0"]:
        return {decimal}
    if decimal_mark == ".":
        return {decimal if marks == ["."] else grouped}
    # A translation often keeps the English source's marks.
    return {decimal, grouped}


def as_hours(number: float) -> float:
    """17.30 is half past five."""
    return number // 1 + round(number % 1 * 100) / 60
