"""Parses XML, with no entity of the file's own and nothing from outside it."""

from __future__ import annotations

import codecs
import re
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from sempos.formats.lines import decoded_text, line_error, whole_bytes

MAX_DEPTH = 100
_LINE_BREAK = re.compile(r" ?\n[ \n]*")


def _content(path: str, encoding: str) -> bytes | str:
    """XML names its own encoding, but an editor that saves it anew leaves that as it was."""
    data = whole_bytes(path)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data.startswith(codecs.BOM_UTF8):
        encoding = "utf-8"
    elif encoding == "utf-8":
        return data.lstrip()
    return decoded_text(data, path, encoding).lstrip()


def parse_xml(path: str, encoding: str) -> Element:
    """The root. Tags have no namespace prefix."""
    parser, builder, depth = expat.ParserCreate(), TreeBuilder(), 0

    def refuse(problem: str) -> NoReturn:
        raise line_error(path, parser.CurrentLineNumber, problem)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            refuse(f"elements are nested deeper than the limit of {MAX_DEPTH}. Check the file.")
        builder.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def entity(name: str, *_: object) -> None:
        refuse(f"the entity '{name}' is never expanded. Replace it with its text.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    content = _content(path, encoding)
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        refuse(
            f"not well-formed XML ({expat.ErrorString(error.code)}). If the file is cut off, get "
            f"a whole copy; if it is in another encoding, give --encoding {path}=NAME."
        )
    except (LookupError, ValueError) as error:
        if type(error) not in (LookupError, ValueError, UnicodeError, UnicodeDecodeError):
            raise
        refuse(f"its encoding cannot be read ({error}). Give --encoding {path}=NAME.")
    return builder.close()


def tidied(text: str) -> str:
    """Without the indentation of the file."""
    return _LINE_BREAK.sub("\n", re.sub(r"[ \t]+", " ", text)).strip(" \n")
