"""One field of JSON Lines, or of a JSON list of records."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from sempos.errors import SemposError
from sempos.formats.lines import display_name, line_error, plain_lines, whole_text
from sempos.formats.locating import LineStarts
from sempos.formats.texts.sides import Row, listed, unknown_field

MAX_RECORD_CHARACTERS = 10_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")
_BETWEEN_RECORDS = re.compile(r"[\s,]*")
_MISSING = object()
_LISTED_DEPTH = 3


def field_names(value: object, depth: int = _LISTED_DEPTH) -> list[str]:
    """The ways to each value that could be text, such as `translation.cs` or `outputs.1`."""
    if isinstance(value, list):
        value = {str(number): item for number, item in enumerate(value[:3], 1)}
    names: list[str] = []
    for name, item in value.items() if isinstance(value, dict) and depth else ():
        inner = [f"{name}.{rest}" for rest in field_names(item, depth - 1)]
        names += inner if isinstance(item, dict | list) else [name]
    return names


def _step(value: Any, name: str) -> Any:
    if isinstance(value, dict) and name in value:
        return value[name]
    if isinstance(value, dict | list) and name.isdecimal() and len(name) < 10:
        items = list(value.values() if isinstance(value, dict) else value)
        return items[int(name) - 1] if 1 <= int(name) <= len(items) else _MISSING
    return _MISSING


def _look_up(record: Any, field: str) -> Any:
    if (value := _step(record, field)) is _MISSING:
        value = record
        for name in field.split("."):
            value = _step(value, name)
    return value


def _as_text(value: object) -> str:
    """A generator that stops inside an emoji leaves half of it, which no file can hold."""
    return _SURROGATE.sub("\ufffd", value if isinstance(value, str) else json.dumps(value))


def _text_or_none(value: object) -> str | None:
    # pandas writes a missing value as NaN, which alone differs from itself.
    return None if value is None or value != value else _as_text(value)


def _record(record: Any, field: str, path: str, place: str) -> Row:
    if isinstance(record, str):
        record = [record]
    value = _look_up(record, field)
    if value is _MISSING:
        raise unknown_field(path, field, field_names(record), place)
    values = value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in values):
        choices = listed(f"{field}.{name}" for name in field_names(value))
        raise SemposError(
            f"{display_name(path)}{place} has several values in #{field}, not a text. "
            f"Choose from: {choices}."
        )
    others = {
        # pandas makes floats of whole numbers in a column with a gap.
        name: _as_text(int(item) if isinstance(item, float) and item.is_integer() else item)
        for name, item in (record.items() if isinstance(record, dict) else ())
        if isinstance(item, str | int | float) and name != field
    }
    return Row(list(map(_text_or_none, values)) or [None], others)


def _parsed(text: str, path: str, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deep, or a number is too long")
        raise line_error(
            path,
            line + getattr(error, "lineno", 1) - 1,
            f"not a whole JSON record ({cause}). If the file is cut off, get a whole copy; "
            "if not, put each record on a line of its own, or all in one list at the top.",
        ) from error


def _value_start(text: str, field: str, start: int, end: int | None = None) -> int:
    key = f'"{field.rpartition(".")[2]}"'
    return found + len(key) if (found := text.find(key, start, end)) >= 0 else start


def _records_of_list(text: str, field: str, path: str) -> Iterator[Row]:
    records, starts, end = _parsed(text, path, 1), LineStarts(text), text.index("[") + 1
    for number, record in enumerate(records, 1):
        start = _BETWEEN_RECORDS.match(text, end).end()  # type: ignore[union-attr]
        end = json.JSONDecoder().raw_decode(text, start)[1]
        row = _record(record, field, path, f", record {number},")
        yield row._replace(place=starts.place(_value_start(text, field, start, end)))


def records_of_lines(lines: Iterable[str], field: str, path: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            row = _record(_parsed(line, path, number), field, path, f", line {number},")
            yield row._replace(place=(number, _value_start(line, field, 0) + 1))


def records_of_text(text: str, field: str, path: str) -> Iterator[Row]:
    if text.lstrip().startswith("["):
        return _records_of_list(text, field, path)
    if re.match(r"\s*\{[ \t]*\n", text):
        raise SemposError(
            f"{display_name(path)} is one JSON object, not records with fields. A catalogue is "
            f"read whole, from a .json file: leave out #{field}."
        )
    return records_of_lines(text.split("\n"), field, path)


def read_json_lines(path: str, field: str, encoding: str) -> Iterator[Row]:
    return records_of_lines(plain_lines(path, encoding, MAX_RECORD_CHARACTERS), field, path)


def read_json(path: str, field: str, encoding: str) -> Iterator[Row]:
    return records_of_text(whole_text(path, encoding), field, path)
