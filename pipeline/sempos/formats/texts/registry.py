"""The formats that hold raw text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from sempos.errors import SemposError
from sempos.formats.lines import extension, whole_text
from sempos.formats.texts import gettext, json_fields, sgml, tables, tmx, wmt, xliff
from sempos.formats.texts.sides import Row, Side
from sempos.formats.texts.xml_tree import parse_xml

_BY_ROOT: dict[str, Callable[[Element, str], list[Side]]] = {
    "dataset": wmt.wmt_sides,
    "xliff": xliff.xliff_sides,
    "tmx": tmx.tmx_sides,
    **dict.fromkeys(("mteval", *sgml.SETS), sgml.mteval_sides),
}


@dataclass(frozen=True)
class TextFormat:
    """It has either fields, of which `#FIELD` takes one, or sides."""

    name: str
    extensions: tuple[str, ...]
    read_field: Callable[[str, str, str], Iterator[Row]] | None = None
    """From the path, the field and the encoding."""
    read_sides: Callable[[str, str], list[Side]] | None = None


def _read_xml(path: str, encoding: str) -> list[Side]:
    root = parse_xml(path, encoding)
    if root.tag not in _BY_ROOT:
        raise SemposError(
            f"{path} is XML with the root <{root.tag}>, not WMT's XML, XLIFF or TMX. "
            "Extract its text, one segment a line."
        )
    return _BY_ROOT[root.tag](root, path)


def _read_unnamed(path: str, field: str, encoding: str) -> Iterator[Row]:
    """A field of standard input, or of a file whose extension says nothing."""
    text = whole_text(path, encoding)
    if text.lstrip().startswith(('{"', "{\n", "{ ", "[{", "[\n")):
        return json_fields.records_of_text(text, field, path)
    return tables.read_column(text, "\t" if "\t" in text else ";,", path, field)


TEXT_FORMATS = (
    TextFormat("JSON Lines", (".jsonl", ".ndjson"), json_fields.read_json_lines),
    TextFormat("JSON", (".json",), json_fields.read_json),
    TextFormat("CSV", (".csv",), tables.read_csv),
    TextFormat("TSV", (".tsv", ".tab"), tables.read_tsv),
    TextFormat("WMT XML", (".xml",), read_sides=_read_xml),
    TextFormat("SGML", (".sgm", ".sgml"), read_sides=sgml.read_sgml),
    TextFormat(
        "XLIFF", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), read_sides=_read_xml
    ),
    TextFormat("TMX", (".tmx",), read_sides=_read_xml),
    TextFormat("gettext", (".po", ".pot"), read_sides=gettext.read_po),
)
_PLAIN = TextFormat("text", (), _read_unnamed)


def text_format_of(path: str) -> TextFormat:
    return next((known for known in TEXT_FORMATS if extension(path) in known.extensions), _PLAIN)
