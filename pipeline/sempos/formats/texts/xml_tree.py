"""Parses XML, with no entity of the file's own and nothing from outside it."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Collection
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from sempos.data.trees import Segment
from sempos.formats.lines import decoded_text, line_error, whole_bytes

MAX_DEPTH = 100
_BREAK_TAG = re.compile(r"<br\b|\\n$", re.IGNORECASE)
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


def _stands_for(element: Element, is_code: bool) -> str:
    """The white space that a code takes the place of, or the character that `<cp>` names."""
    if element.tag == "cp" and re.fullmatch("[0-9A-Fa-f]{1,4}", code := element.get("hex", "")):
        return chr(int(code, 16)).encode(errors="replace").decode()
    kind = element.get("ctype") or element.get("subType") or element.get("type", "")
    equivalent = element.get("equiv-text") or element.get("equiv") or element.text or ""
    is_break = kind.rpartition(":")[2] in ("lb", "pb") or _BREAK_TAG.match(equivalent)
    return " " if is_code and (is_break or equivalent.isspace()) else ""


class InlineText:
    """Gathers the words of elements, and beside them their inline codes."""

    def __init__(
        self, codes: Collection[str], pairs: Collection[str], label: Callable[[Element], str]
    ) -> None:
        """The content of `codes` is markup; that of `pairs` is words that the markup is around."""
        self._kinds, self._label = (codes, pairs), label
        self._parts: list[str] = []
        self._codes: list[str] = []

    def add(self, element: Element) -> None:
        codes, pairs = self._kinds
        self._parts.append(element.text or "")
        for child in element:
            if child.tag in codes or child.tag in pairs:
                self._codes.append(self._label(child))
            if child.tag not in codes:
                self.add(child)
            self._parts.append(_stands_for(child, child.tag in codes))
            self._parts.append(child.tail or "")

    def finish(self, own_id: str, document: str = "") -> Segment:
        text = tidied("".join(self._parts))
        return Segment(text, id=own_id, document=document, codes=tuple(self._codes))
