"""The content of a segment of XLIFF or TMX: its words, and beside them its inline codes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from sempos.data.trees import Segment
from sempos.formats.texts.xml_tree import tidied

_BREAK_TAG = re.compile(r"<br\b|\\n$", re.IGNORECASE)
_AROUND_WORDS = ("g", "pc")
_OPENING, _CLOSING = ("bx", "bpt", "sc"), ("ex", "ept", "ec")
_CODES = ("x", "ph", "it", "ut", *_OPENING, *_CLOSING)
"""What these hold is markup, but for a `<sub>`."""


def _stands_for(element: Element) -> str:
    """The white space that a code takes the place of, or the character that `<cp>` names."""
    if element.tag == "cp" and re.fullmatch(
        "(?:10|0?[0-9A-F])?[0-9A-F]{1,4}", code := element.get("hex", "").upper()
    ):
        return chr(int(code, 16)).encode(errors="replace").decode()
    kind = element.get("ctype") or element.get("subType") or element.get("type", "")
    equivalent = element.get("equiv-text") or element.get("equiv") or element.text or ""
    is_break = kind.rpartition(":")[2] in ("lb", "pb") or _BREAK_TAG.match(equivalent)
    return " " if element.tag in _CODES and (is_break or equivalent.isspace()) else ""


def _is_deleted(element: Element) -> bool:
    """As Trados and memoQ track a deletion."""
    is_in_memoq = any(n.endswith("tctype") and v == "del" for n, v in element.attrib.items())
    return is_in_memoq or element.get("mtype") == "x-sdl-deleted"


class InlineText:
    """The two ends of a pair of codes are `<label>` and `</label>`, in any spelling."""

    def __init__(self, label: Callable[[Element, bool], str | None]) -> None:
        """`label` names a code, given whether it is one of a pair; None leaves it out."""
        self._label = label
        self._parts: list[str] = []
        self._subflows: list[Element] = []
        self._codes: list[tuple[str, Element]] = []

    def add(self, element: Element, spaced: bool = False) -> None:
        self._parts.append(" " * spaced + (element.text or ""))
        for child in element:
            if not _is_deleted(child):
                self._add_child(child)
            self._parts.append(child.tail or "")

    def _add_child(self, child: Element) -> None:
        if child.tag in _CODES:
            self._codes.append(("/" if child.tag in _CLOSING else "", child))
            self._subflows += child.findall("sub")
        else:
            self._codes += [("", child)] * (child.tag in _AROUND_WORDS)
            self.add(child)
            self._codes += [("/", child)] * (child.tag in _AROUND_WORDS)
        self._parts.append(_stands_for(child))

    def _labels(self) -> Iterator[str]:
        def pair_of(code: Element) -> str | None:
            return next(filter(None, map(code.get, ("i", "rid", "startRef", "id"))), None)

        openings = {pair_of(code): code for _, code in self._codes if code.tag in _OPENING}
        for slash, code in self._codes:
            opening = openings.get(pair_of(code), code) if code.tag in _CLOSING else code
            is_paired = code.tag in (*_AROUND_WORDS, *_OPENING, *_CLOSING)
            if (label := self._label(opening, is_paired)) is not None:
                yield f"<{slash * (not label.startswith('/'))}{label}>"

    def finish(self, segment_id: str, document: str = "") -> Segment:
        """Text that stands inside a code, such as a tooltip, follows the segment's own."""
        for subflow in self._subflows:
            self.add(subflow, spaced=True)
        text = tidied("".join(self._parts))
        return Segment(text, id=segment_id, document=document, codes=tuple(self._labels()))
