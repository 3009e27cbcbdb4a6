"""The formats that hold raw text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from sempos.data.trees import Segment
from sempos.formats.lines import extension, whole_text
from sempos.formats.texts import json_fields, tables
from sempos.formats.texts.sides import Row, Side


@dataclass(frozen=True)
class TextFormat:
    """It has fields, of which `#FIELD` takes one, or sides, or is one text as a whole."""

    name: str
    extensions: tuple[str, ...]
    read_field: Callable[[str, str, str], Iterator[Row]] | None = None
    """From the path, the field and the encoding."""
    read_sides: Callable[[str, str], list[Side] | None] | None = None
    read_whole: Callable[[str, str], list[Segment] | None] | None = None
    """Where an extension has two uses, these give None for a file of the other."""


def _later(name: str) -> Callable[[str, str], Any]:
    """A reader that is imported only if a file needs it."""
    return lambda path, encoding: resolve_name(f"sempos.formats.texts.{name}")(path, encoding)


_read_xml, _read_keyed = _later("xml_sides:read_xml"), _later("toolkit:read_keyed")


def _read_unnamed(path: str, field: str, encoding: str) -> Iterator[Row]:
    """A field of standard input, or of a file whose extension says nothing."""
    text = whole_text(path, encoding)
    if text.lstrip().startswith(('{"', "{\n", "{ ", "[{", "[\n")):
        return json_fields.records_of_text(text, field, path)
    return tables.read_column(text, "\t" if "\t" in text else ";,", path, field)


TEXT_FORMATS = (
    TextFormat("JSON Lines", (".jsonl", ".ndjson"), json_fields.read_json_lines),
    TextFormat("JSON", (".json",), json_fields.read_json, None, _later("toolkit:read_json_object")),
    TextFormat("CSV", (".csv",), tables.read_csv),
    TextFormat("TSV", (".tsv", ".tab"), tables.read_tsv),
    TextFormat("XML", (".xml",), read_sides=_read_xml, read_whole=_read_keyed),
    TextFormat("SGML", (".sgm", ".sgml"), read_sides=_later("sgml:read_sgml")),
    TextFormat(
        "XLIFF", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), read_sides=_read_xml
    ),
    TextFormat("TMX", (".tmx",), read_sides=_read_xml),
    TextFormat("gettext", (".po", ".pot"), read_sides=_later("gettext:read_po")),
    TextFormat("Qt", (".ts",), read_sides=_later("toolkit:read_qt")),
    TextFormat("ARB", (".arb",), read_whole=_read_keyed),
    TextFormat("Apple", (".strings", ".stringsdict"), read_whole=_read_keyed),
    TextFormat("properties", (".properties",), read_whole=_read_keyed),
    TextFormat("Fluent", (".ftl",), read_whole=_read_keyed),
    TextFormat("RESX", (".resx", ".resw"), read_whole=_read_keyed),
    TextFormat("YAML", (".yaml", ".yml"), read_whole=_read_keyed),
    TextFormat("Markdown", (".md", ".markdown"), read_whole=_later("markdown:read_markdown")),
    TextFormat("HTML", (".html", ".htm", ".xhtml"), read_whole=_later("html_blocks:read_html")),
    TextFormat("Word", (".docx",), read_whole=_later("word:read_word")),
    TextFormat("SRT", (".srt",), read_whole=_later("subtitles:read_srt")),
    TextFormat("WebVTT", (".vtt",), read_whole=_later("subtitles:read_webvtt")),
)
_PLAIN = TextFormat("text", (), _read_unnamed)


def text_format_of(path: str) -> TextFormat:
    return next((known for known in TEXT_FORMATS if extension(path) in known.extensions), _PLAIN)
