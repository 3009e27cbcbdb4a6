"""Reads the numbers, amounts, dates and times of a line as values."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from sempos.common.caching import word_cache
from sempos.common.constants import LANGUAGES
from sempos.comparison.line import Line
from sempos.comparison.numerals import FRACTIONS, as_hours, digit_readings, foreign_scale, roman
from sempos.comparison.units import CURRENCIES, as_part_of
from sempos.data.offsets import Span
from sempos.languages import load_language
from sempos.languages.meanings import ValueWords

_T = TypeVar("_T")
_TOKEN = re.compile(
    r"""(?P<date>\b\d{4}-\d\d-\d\d\b | \b\d\d?/\d\d?/\d{2,4}\b
      | \b\d\d?\.\ ?[01]?\d\.(?:\ ?\d{4}\b|(?!\d)))
    | (?P<clock>\b[012]?\d:[0-5]\d(?![\d:]))
    | (?P<digits>(?<!/)\b(?:1/[2-8]|2/[35]|3/[458])\b(?!/) | \b(?:19|20)\d0s\b
      | \d{1,3}(?:[ ']\d{3}(?!\d))+(?:[.,]\d{1,9})? | \d{1,18}(?:[.,]\d{1,9}){0,6})
    | k?m2\b | [A-Z]{3,}-\d{1,2}\b | [多余]?[万萬亿億] | [^\W\d_万萬亿億]+ | \S""",
    re.VERBOSE,
)
_SHORT_MILLIONS = ("m", "mil")
_ARTICLES = dict.fromkeys(("a", "an", "of a", "of an"), True)
_SIGN = re.compile(r"(?:^|(?<=[ (]))-[$€£]?$")
_RANGE = re.compile(r" ?(?:--?|/|[^\W\d]{1,5}) ?")
_LARGEST = 1e30
_YEARS = range(1500, 2100)


@dataclass(frozen=True)
class Value:
    kind: str
    """It is "number", "clock", or a part of the calendar such as "month"."""
    readings: frozenset[float]
    """*1,500* has two, and so has *5 o'clock*."""
    span: Span
    unit: str | None = None
    is_date: bool = False
    is_vague: bool = False
    is_spelt: bool = False
    bare: Span | None = None
    """Its place without the unit."""


class _Token(NamedTuple):
    kind: str | None
    text: str
    lemma: str
    span: Span


def _hours(hours: float, half_day: str | None) -> frozenset[float]:
    if half_day in ("am", "pm"):
        return frozenset([hours % 12 + 12 * (half_day == "pm")])
    return frozenset([hours % 24, hours % 12 + 12] if 1 <= hours < 12 else [hours % 24])


@word_cache
def _is_made_number(text: str, lemma: str, joined_numbers: str) -> bool:
    return bool(roman(text.upper()) or re.fullmatch(joined_numbers, lemma))


class _Reader:
    def __init__(self, line: Line, words: ValueWords) -> None:
        lemmas = {w.form.lower(): w.lemma.lower() for s in line.segment.sentences for w in s.words}
        # The analyser spells out what it takes for an abbreviation.
        lemmas = {form: lemma for form, lemma in lemmas.items() if form not in _SHORT_MILLIONS}
        self._words, self._plain, self._place = words, line.prose, 0
        self._tokens = [
            _Token(match.lastgroup, text := match[0].lower(), lemmas.get(text, text), match.span())
            for match in _TOKEN.finditer(line.prose)
        ]

    def _token(self, offset: int = 0) -> _Token:
        place = self._place + offset
        return (
            self._tokens[place] if 0 <= place < len(self._tokens) else _Token(None, "", "", (0, 0))
        )

    def _take(self, table: Mapping[str, _T], after_hyphen: bool = False) -> _T | None:
        """The longest phrase of the table that starts here."""
        start = self._place + (after_hyphen and self._token().text == "-")
        for size in (3, 2, 1):
            tokens = self._tokens[start : start + size]
            texts, lemmas = [t.text for t in tokens], [t.lemma for t in tokens]
            for phrase in (texts, lemmas, [text.removesuffix("s") for text in lemmas]):
                if (key := " ".join(phrase)) in table:
                    self._place = start + len(tokens)
                    return table[key]
        return None

    def _since(self, start: int) -> Span:
        return self._tokens[start].span[0], self._tokens[self._place - 1].span[1]

    def _number_word(self) -> float | None:
        if (number := self._take(self._words.numbers)) is not None:
            return number
        if joined := re.fullmatch(self._words.joined_numbers, self._token().lemma):
            self._place += 1
            return sum(self._words.numbers.get(part, 1) for part in joined.groups() if part)
        return None

    def _spelt(self) -> float | None:
        """A number under a hundred."""
        number, after = self._number_word(), self._place
        if number is not None and number >= 20 and number % 10 == 0:
            self._place += self._token().text == "-"
            ones = self._number_word() or self._take(self._words.vague_numbers)
            if ones and ones in range(1, 10):
                return number + ones
            self._place = after
        return number

    def _scale(self) -> float | None:
        if scale := self._take(self._words.scales, after_hyphen=True):
            return scale
        if self._token().text in _SHORT_MILLIONS:
            return self._short_million()
        scale = foreign_scale(self._token().text)
        self._place += bool(scale)
        return scale

    def _short_million(self) -> float | None:
        """Beside a currency, or as an abbreviation inside a sentence; else it is a length."""
        has_dot = self._token(1).text == "."
        around = self._token(-2), (after := self._token(1 + has_dot))
        is_money = any(self._words.units.get(token.lemma) in CURRENCIES for token in around)
        if not (is_money or (has_dot and self._plain[slice(*after.span)].islower())):
            return None
        self._place += 1 + (has_dot and bool(after.text))
        return 1e6

    def _scaled(self, number: float) -> float:
        """Goes on through *two hundred and five thousand*."""
        parts = [number]
        while abs(parts[-1]) < _LARGEST and (scale := self._scale()):
            scaled = parts.pop()
            while parts and parts[-1] < scale:
                scaled += parts.pop()
            parts.append(scaled * scale)
            after = self._place
            self._place += self._token().text == "and"
            if (more := self._spelt()) is None:
                self._place = after
            else:
                parts.append(more)
        return sum(parts)

    def _half_more(self) -> float:
        return self._take(self._words.added_fractions) or self._take(FRACTIONS) or 0

    def _denominator(self) -> float | None:
        """That of *three quarters*."""
        start, part = self._place, self._take(self._words.vague_numbers)
        if part and part < 0.5:
            return part
        self._place = start
        return None

    def _signed(self, value: Value, start: int) -> Value:
        """`start` is the token of its number."""
        first, end = value.span
        digit = self._tokens[start].span[0]
        sign = _SIGN.search(self._plain, max(0, digit - 2), digit)
        if sign and self._tokens[max(0, start - 2)].kind == "digits" and start > 1:
            sign = None  # A range, with a space before its dash.
        if sign:
            first = min(first, sign.start())
        elif start and self._words.signs.get(self._tokens[start - 1].text) == "before":
            first = self._tokens[start - 1].span[0]
        elif self._take({k: v for k, v in self._words.signs.items() if v == "after"}):
            end = self._token(-1).span[1]
        else:
            return value
        readings = frozenset(-number for number in value.readings)
        bare = first, (value.bare or value.span)[1]
        return replace(value, readings=readings, span=(first, end), bare=bare)

    def _amount(self) -> Value | None:
        start, token, is_vague = self._place, self._token(), False
        if token.kind == "digits":
            self._place += 1
            fraction = self._half_more()
            numbers = {
                reading + fraction
                for reading in digit_readings(token.text, self._words.decimal_mark)
            }
        elif ordinal := roman(self._plain[slice(*token.span)]):
            self._place += 1
            numbers = {ordinal}
        elif (spelt := self._spelt()) is not None:
            part = self._denominator() if spelt < 10 else None
            numbers, is_vague = {spelt * (part or 1) + self._half_more()}, bool(part)
        elif fraction := self._take(FRACTIONS) or 0:
            numbers = {fraction}
            self._take(_ARTICLES)
        elif vague := self._take(self._words.vague_numbers):
            numbers, is_vague = {vague + self._half_more()}, True
            self._take(_ARTICLES)
        elif token.lemma in self._words.scales and len(token.text) > 2:
            numbers, is_vague = {1}, True
        else:
            return None
        after, readings = self._place, set()
        for number in numbers:
            self._place = after
            readings.add(self._scaled(number))
        is_spelt = token.kind != "digits" and token.text not in FRACTIONS
        return Value(
            "number", frozenset(readings), self._since(start), None, False, is_vague, is_spelt
        )

    def _has_unit_before(self, start: int) -> bool:
        """Whether the currency before a number belongs to the number before that."""
        return (
            start > 1
            and self._tokens[start - 2].kind == "digits"
            and self._tokens[start - 1].span[1] < self._tokens[start].span[0]
        )

    def _quantity(self) -> Value | None:
        start, before = self._place, self._words.units.get(self._token(-1).text)
        shift = self._take(self._words.clock_phrases)
        if (
            shift
            and (hour := self._amount())
            and min(hour.readings) in range(1, 13)
            and not self._scale()
        ):
            hours = _hours(min(hour.readings) + shift, self._take(self._words.half_days))
            return Value("clock", hours, self._since(start), is_date=True, is_spelt=True)
        self._place = start
        if not (amount := self._amount()):
            return None
        number = min(amount.readings)
        if 0 <= number < 24 and (half_day := self._take(self._words.half_days)):
            return Value(
                "clock", _hours(as_hours(number), half_day), self._since(start), is_date=True
            )
        if before in CURRENCIES and not self._has_unit_before(start):
            money = replace(amount, unit=before, bare=amount.span, span=self._since(start - 1))
            return self._signed(money, start)
        unit = self._take(self._words.units, after_hyphen=True)
        is_year = number in _YEARS and not unit and self._tokens[start].text.isdigit()
        span = self._since(start)
        is_date = is_year or self._is_before_century()
        return self._signed(
            replace(amount, unit=unit, bare=amount.span, span=span, is_date=is_date), start
        )

    def _is_before_century(self) -> bool:
        spans = (self._words.spans_of_time.get(self._token(offset).text) for offset in (0, 1))
        return "100 year" in spans

    def _written_date(self) -> list[Value]:
        token = self._token()
        self._place += 1
        numbers = [float(part) for part in re.findall(r"\d+", token.text)]
        if "-" in token.text:
            numbers.reverse()
        day, month, *year = numbers
        either = {day, month} if "/" in token.text else set()
        return [
            Value("number", frozenset({day} | either), token.span, is_date=True),
            Value("month", frozenset({month} | either), token.span, is_date=True),
            *(
                Value(
                    "number",
                    frozenset({y, y % 100 + 2000 if y < 100 else y}),
                    token.span,
                    is_date=True,
                )
                for y in year
            ),
        ]

    def _calendar_word(self) -> Value | None:
        start, token = self._place, self._token()
        # "May", "march" and "mar" are verbs too.
        is_short = len(token.text) < 4 or token.text == "march"
        if is_short and (self._plain[token.span[0]].islower() or not start):
            return None
        if entry := self._take(self._words.calendar):
            kind, number = entry.split()
            is_vague = kind not in ("month", "weekday")
            return Value(
                kind, frozenset([float(number)]), self._since(start), None, True, is_vague, True
            )
        return None

    def _lone_unit(self) -> Value | None:
        """*An hour* is one of them."""
        start = self._place
        if entry := self._take(self._words.spans_of_time):
            number, unit = entry.split()
        elif len(self._token().text) > 2 and (named := self._take(self._words.units)):
            number, unit = "1", named
        else:
            return None
        half = self._half_more()
        readings = frozenset([float(number) + half])
        return Value("number", readings, self._since(start), unit, False, not half, True)

    def _may_start_a_value(self, token: _Token) -> bool:
        """A quick look, since most words do not."""
        spellings = token.text, token.lemma, token.lemma.removesuffix("s")
        return bool(
            token.kind
            or token.text in FRACTIONS
            or not self._words.first_words.isdisjoint(spellings)
            or _is_made_number(token.text, token.lemma, self._words.joined_numbers)
        )

    def _next(self) -> list[Value]:
        start, token = self._place, self._token()
        if token.kind == "date":
            return self._written_date()
        if token.kind == "clock":
            self._place += 1
            hours, minutes = map(int, token.text.split(":"))
            readings = _hours(hours + minutes / 60, self._take(self._words.half_days))
            return [Value("clock", readings, self._since(start), is_date=True)]
        if self._may_start_a_value(token) and (
            value := self._quantity() or self._calendar_word() or self._lone_unit()
        ):
            return [value]
        self._place = start + 1
        return []

    def _as_range(self, value: Value, end: Value) -> tuple[Value, Value]:
        """*6-8 p.m.* starts with an hour, *3-8 million* with millions; *2021/22* ends in 2022."""
        between = self._plain[value.span[1] : end.span[0]]
        if value.kind != "number" or value.unit or not _RANGE.fullmatch(between):
            return value, end
        first, last = max(value.readings), min(end.readings)
        if end.kind == "clock" and 0 < first < 24:
            hours = _hours(as_hours(first), None)
            return replace(value, kind="clock", readings=hours, is_date=True), end
        if value.is_date and first % 100 < last < 100:
            years = frozenset([last, first // 100 * 100 + last])
            return value, replace(end, readings=years, is_date=True)
        scaled = {
            first * scale for scale in (1e3, 1e6, 1e9) if 1 < last / (first * scale or 1) < 20
        }
        return replace(value, readings=value.readings | scaled), end

    def read(self) -> list[Value]:
        values: list[Value] = []
        while self._place < len(self._tokens):
            for value in self._next():
                if values and (both := _compound(values[-1], value)):
                    values[-1] = both
                else:
                    values.append(value)
        for i in range(len(values) - 1):
            values[i : i + 2] = self._as_range(values[i], values[i + 1])
        months = [value.span for value in values if value.kind == "month"]
        return [replace(v, is_date=True) if _is_day(v, months) else v for v in values]


def _compound(first: Value, second: Value) -> Value | None:
    """*5 feet 11 inches* is one amount."""
    is_next = second.span[0] - first.span[1] <= len(" and ")
    if not is_next or second.is_vague or first.is_date or len(first.readings) > 1:
        return None
    if (part := as_part_of(min(second.readings), second.unit, first.unit)) is None:
        return None
    span = first.span[0], second.span[1]
    return replace(first, readings=frozenset([min(first.readings) + part]), span=span, bare=None)


def _is_day(value: Value, months: list[Span]) -> bool:
    start, end = value.span
    is_near = any(-7 < first - end < 7 or -3 < start - last < 6 for first, last in months[:50])
    return is_near and value.kind == "number" and not value.unit and max(value.readings) <= 31


def _placed(line: Line, words: ValueWords) -> list[Value]:
    return [
        replace(
            value, span=line.given_span(value.span), bare=value.bare and line.given_span(value.bare)
        )
        for value in _Reader(line, words).read()
    ]


def values_of(line: Line) -> list[Value]:
    return _placed(line, line.language.meanings.values)


def source_values(line: Line) -> list[Value]:
    """Where the source is in another language, each of ours has a try, and the longest stands."""
    if line.has_trees:
        return line.prepared(values_of)
    by_language = (_placed(line, load_language(code).meanings.values) for code in LANGUAGES)
    values = list(dict.fromkeys(value for of_language in by_language for value in of_language))
    ends = dict(sorted((value.bare or value.span)[:1] + value.span[1:] for value in values))
    return [value for value in values if value.span[1] == ends[(value.bare or value.span)[0]]]
