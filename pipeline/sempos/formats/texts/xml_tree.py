"""Parses XML, with no entity of the file's own and nothing from outside it."""

from __future__ import annotations

import codecs
import re
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from sempos.formats.lines import decoded_text, line_error, whole_bytes

MAX_DEPTH = 100
_MARKS = {
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_LINE_BREAK = re.compile(r" ?\n[ \n]*")


def xml_encoding(data: bytes, given: str) -> str:
    """XML names its own encoding, but an editor that saves it anew leaves that as it was."""
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return marked
    stated = _DECLARED.match(data) if given == "utf-8" else None
    return stated[1].decode() if stated and not stated[1].lower().startswith(b"utf") else given


def xml_text(path: str, encoding: str) -> str:
    data = whole_bytes(path)
    return decoded_text(data, path, xml_encoding(data, encoding))


def _place(written: str) -> tuple[int, int]:
    line, column = map(int, written.split())
    return line, column


def place_of(element: Element) -> tuple[int, int]:
    """The line and the column of its start tag."""
    return _place(element.attrib["@start"])


def end_of(element: Element) -> tuple[int, int]:
    return _place(element.attrib["@end"])


def parse_xml(path: str, encoding: str) -> Element:
    """The root. Tags have no namespace prefix."""
    parser, builder, depth = expat.ParserCreate(), TreeBuilder(), 0

    text = xml_text(path, encoding)
    blank_lines = text.count("\n", 0, len(text) - len(text.lstrip()))

    def place() -> str:
        return f"{blank_lines + parser.CurrentLineNumber} {parser.CurrentColumnNumber + 1}"

    def refuse(problem: str) -> NoReturn:
        raise line_error(path, blank_lines + parser.CurrentLineNumber, problem)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            refuse(f"elements are nested deeper than the limit of {MAX_DEPTH}. Check the file.")
        builder.start(tag.rpartition(":")[2], attributes | {"@start": place()})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2]).set("@end", place())

    def entity(name: str, *_: object) -> None:
        refuse(f"the entity '{name}' is never expanded. Replace it with its text.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        refuse(f"not well-formed XML ({cause}). If the file is cut off, get a whole copy.")
    return builder.close()


def tidied(text: str) -> str:
    """Without the indentation of the file."""
    return _LINE_BREAK.sub("\n", re.sub(r"[ \t]+", " ", text)).strip(" \n")
