"""One column of CSV or TSV, as programs and spreadsheets save them."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import multimode

from sempos.errors import SemposError, SemposWarning
from sempos.formats.lines import MAX_WHOLE_BYTES, display_name, line_error, whole_text
from sempos.formats.texts.sides import Row, unknown_field

_Cells = tuple[int, list[str]]
"""A row's first line, and its cells."""

COLUMN_NAME = re.compile(r"([^\W\d][\w. -]{0,29}(?<!\.))?")
_IDENTIFIER = re.compile(r"[a-z_]\w*")
CSV_DELIMITERS = ";\t,"
_SAMPLE_ROWS = 30
"""The header is among these."""
_ONE_COLUMN = "\x1f"
"""A delimiter that text does not have."""
_EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?\n')
_TSV_CELL = re.compile(r'(?:"((?:[^"]++|"")*+)"|[^\t\n"]*+)(?:[\t\n]|\Z)')
_USUAL_HEADERS = frozenset(
    """id source src target tgt reference ref hypothesis hyp translation mt output text cs en
    zdroj překlad key string_id msgid msgstr english czech""".split()
)


def _is_quoted_tsv(text: str) -> bool:
    """Spreadsheets quote a cell that needs it; most programs write a quote as any other letter."""
    position, quotes_all = 0, text.startswith('"') and '"\t"' in text.partition("\n")[0]
    has_quoted = False
    are_lines_rows = len({line.count("\t") for line in text.split("\n") if line}) == 1
    while position < len(text):
        if not (cell := _TSV_CELL.match(text, position)):
            # After other quoted cells, one that runs to the end of the file was cut off.
            return has_quoted and bool(re.fullmatch(r'"(?:[^"]|"")*+', text[position:]))
        has_quoted |= cell[1] is not None
        if cell[1] is not None and not (quotes_all or re.search(r'""|[\t\n,;]', cell[1])):
            return False
        if are_lines_rows and cell[1] and "\n" in cell[1] and "\t" in cell[1]:
            return False
        position = cell.end()
    return True


def _rows(text: str, delimiter: str, path: str, strict: bool = True) -> Iterator[_Cells]:
    if delimiter == "\t" and ('"' not in text or not _is_quoted_tsv(text)):
        yield from enumerate((line.split("\t") for line in text.split("\n")), 1)
        return
    csv.field_size_limit(max(csv.field_size_limit(), MAX_WHOLE_BYTES))
    reader, line = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise line_error(
            path,
            line,
            f"a quoted cell is not closed as it should be ({error}). If the file is cut off, get "
            "a whole copy; if not, double each quote inside a cell.",
        ) from error


def _sample(text: str, delimiter: str, path: str) -> list[list[str]]:
    rows = _rows(text[: MAX_WHOLE_BYTES >> 8], delimiter, path, strict=False)
    return [cells for _, cells in islice(rows, _SAMPLE_ROWS)]


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _folded(name: str) -> str:
    return name.strip().casefold()


def _usual_width(rows: Iterable[list[str]]) -> int:
    return max(multimode(len(cells) for cells in rows if _filled(cells)), default=0)


def _delimiter(text: str, candidates: str, path: str) -> str:
    """The first that splits most rows. A comma before a space belongs to a sentence."""
    for delimiter in candidates:
        sample = _sample(text, delimiter, path)
        later = [cell for cells in sample for cell in cells[1:]]
        is_prose = delimiter == "," and sum(cell[:1] == " " for cell in later) > 0.8 * len(later)
        are_numbered = all(cells[0].strip().isdecimal() for cells in sample[1:] or sample if cells)
        if _usual_width(sample) > 1 and (are_numbered or not is_prose):
            return delimiter
    return "\t" if candidates == "\t" else _ONE_COLUMN


def column_names(text: str, delimiters: str, path: str) -> list[str]:
    """The cells of the first row that is no title."""
    sample = _sample(text, _delimiter(text, delimiters, path), path)
    least = min(2, max(map(_filled, sample), default=0))
    return next(([c.strip() for c in cells] for cells in sample if _filled(cells) >= least), [])


def _header_row(sample: list[list[str]], field: str) -> int | None:
    """The first row that has the field, unless a header stands above it, and so it is data."""
    names_above = 0
    for number, cells in enumerate(sample):
        if _folded(field) in map(_folded, cells) and _filled(cells) > names_above:
            return number
        if not _filled(cells):
            names_above = 0
        elif _filled(cells) > 1 and all(map(COLUMN_NAME.fullmatch, cells)):
            names_above = max(names_above, _filled(cells))
    return None


def _data_rows(
    rows: list[_Cells], column: int, width: int, path: str, is_ended: bool
) -> Iterator[_Cells]:
    """In a table of one column an empty row is an empty segment, unless it is at the end."""
    while rows and not _filled(rows[-1][1]):
        rows.pop()
    remedy = (
        "If the file is cut off, get a whole copy; if a cell holds a line break, put it in quotes."
    )
    has_warned = False
    for line, cells in rows if width == 1 else (row for row in rows if _filled(row[1])):
        if _filled(cells[width:]):
            problem = f"this row has more than the table's {width} cells."
            raise line_error(
                path, line, f"{problem} Put a cell that holds the separator in quotes."
            )
        is_cut = line == rows[-1][0] and not is_ended and len(cells) == column + 1 < width
        if is_cut or (width > 1 and len(cells) <= column):
            problem = f"this row has {len(cells)} of the table's {width} cells."
            raise line_error(path, line, f"{problem} {remedy}")
        # Some programs leave out empty cells at the end, so such a row may be whole.
        if 0 < len(cells) < width and not has_warned:
            has_warned, problem = True, f"this row has fewer than the table's {width} cells."
            message = f"{display_name(path)}, line {line}: {problem} {remedy}"
            warnings.warn(message, SemposWarning, stacklevel=2)
        yield line, cells + [""] * (width - len(cells))


def _row(line: int, cells: list[str], column: int, names: Sequence[str]) -> Row:
    # With quotes, the cell starts later than this.
    before = "".join(cell + "," for cell in cells[:column])
    others = {
        name.strip() or str(i + 1): cells[i].strip() for i, name in enumerate(names) if i != column
    }
    return Row(
        [cells[column]], others, (line + before.count("\n"), len(before.rpartition("\n")[2]) + 1)
    )


def _by_number(text: str, delimiters: str, path: str, column: int) -> Iterator[Row]:
    rows = list(_rows(text, _delimiter(text, delimiters, path), path))
    width, names = _usual_width(cells for _, cells in rows), column_names(text, delimiters, path)
    numbers = [str(i + 1) for i in range(width)]
    if not 0 <= column < width:
        raise unknown_field(path, str(column + 1), numbers)
    if all(map(COLUMN_NAME.fullmatch, names)) and not _USUAL_HEADERS.isdisjoint(
        map(_folded, names)
    ):
        header = next(i for i, row in enumerate(rows) if [c.strip() for c in row[1]] == names)
        message = f"{display_name(path)}, line {rows[header][0]}: taken for a header, and left out."
        warnings.warn(message, SemposWarning, stacklevel=2)
        rows, numbers = rows[header + 1 :], [*names, *numbers[len(names) :]][:width]
    elif len(names) > 1 and all(map(_IDENTIFIER.fullmatch, names)):
        message = (
            f"{display_name(path)}: the first row is read as text. If it is a header, give "
            f"{path}#{names[min(column, len(names) - 1)]}"
        )
        warnings.warn(message, SemposWarning, stacklevel=2)
    data = _data_rows(rows, column, width, path, text.endswith("\n"))
    return (_row(line, cells, column, numbers) for line, cells in data)


def _by_name(text: str, delimiters: str, path: str, field: str) -> Iterator[Row]:
    headers = []
    for delimiter in delimiters:
        sample = _sample(text, delimiter, path)
        if (number := _header_row(sample, field)) is not None:
            headers.append((sample[number], number, delimiter))
    if not headers:
        raise unknown_field(path, field, list(filter(None, column_names(text, delimiters, path))))
    names, number, delimiter = max(headers, key=lambda header: len(header[0]))
    rows = list(_rows(text, delimiter if names[1:] or delimiters == "\t" else _ONE_COLUMN, path))
    exact = [i for i, name in enumerate(names) if name.strip() == field]
    column, *others = exact or [
        i for i, name in enumerate(names) if _folded(name) == _folded(field)
    ]
    if others:
        raise line_error(path, rows[number][0], f"two columns are named '{field}'. Rename one.")
    data = _data_rows(rows[number + 1 :], column, len(names), path, text.endswith("\n"))
    # Tables that were joined repeat their header.
    return (
        _row(line, cells, column, names) for line, cells in data if cells[: len(names)] != names
    )


def read_column(text: str, delimiters: str, path: str, field: str) -> Iterator[Row]:
    if "\n" not in text.rstrip("\n"):  # Excel for the Mac once ended rows with CR alone.
        text = text.replace("\r", "\n")
    if hint := _EXCEL_HINT.match(text):
        text, delimiters = "\n" + text[hint.end() :], hint[1]
    if not text.strip(f" \n{delimiters}"):
        raise SemposError(f"{display_name(path)} has no rows. Check the step that wrote it.")
    if field.isdecimal() and len(field) < 10:
        return _by_number(text, delimiters, path, int(field) - 1)
    return _by_name(text, delimiters, path, field)


def all_rows(text: str, path: str) -> list[list[str]]:
    """Of a table of short cells, where a comma parts two even if a space follows."""
    text = _EXCEL_HINT.sub("", text if "\n" in text.rstrip("\n") else text.replace("\r", "\n"), 1)
    delimiter = _delimiter(text, CSV_DELIMITERS, path).replace(_ONE_COLUMN, ",")
    return [cells for _, cells in _rows(text, delimiter, path) if _filled(cells)]


def read_csv(path: str, field: str, encoding: str) -> Iterator[Row]:
    return read_column(whole_text(path, encoding), CSV_DELIMITERS, path, field)


def read_tsv(path: str, field: str, encoding: str) -> Iterator[Row]:
    text = whole_text(path, encoding)
    # A spreadsheet may save it with its own separator, whatever the file's name.
    is_csv = "\t" not in text and field in re.split("[;,]", text.partition("\n")[0])[1:]
    return read_column(text, CSV_DELIMITERS if is_csv else "\t", path, field)
