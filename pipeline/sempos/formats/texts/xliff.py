"""XLIFF 1.2 and 2: a segment for each unit."""

from __future__ import annotations

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from sempos.data.trees import Segment
from sempos.formats.texts.sides import Side
from sempos.formats.texts.xml_tree import InlineText

_CODES = ("x", "bx", "ex", "ph", "bpt", "ept", "it", "sc", "ec")
_PAIRS = ("g", "pc")


def _label(code: Element) -> str:
    return f'<{code.tag} id="{code.get("id") or code.get("startRef", "")}">'


def _units(element: Element, is_translated: bool) -> Iterator[Element]:
    """What says nothing of `translate` inherits it."""
    is_translated = {"yes": True, "no": False}.get(element.get("translate", ""), is_translated)
    if element.tag not in ("trans-unit", "unit"):
        for child in element:
            if child.tag in ("body", "group", "trans-unit", "unit"):
                yield from _units(child, is_translated)
    elif is_translated:
        yield element


def _text(unit: Element, side: str, document: str) -> Segment:
    text = InlineText(_CODES, _PAIRS, _label)
    parts = [part for part in unit if part.tag in ("segment", "ignorable")] or [unit]
    if any(part.find(side) is not None for part in parts):
        for part in parts:
            # What stands between two segments is often given only in the source.
            for tag in (side, "source") if part.tag == "ignorable" else (side,):
                if (element := part.find(tag)) is not None:
                    text.add(element)
                    break
    return text.finish(unit.get("id", ""), document)


def xliff_sides(root: Element, path: str) -> list[Side]:
    source = Side("source", "source", root.get("srcLang", ""))
    target = Side("target", "target", root.get("trgLang", ""))
    for number, file in enumerate(root.findall("file"), 1):
        document = file.get("original") or file.get("id") or str(number)
        if units := list(_units(file, True)):
            source.language = source.language or file.get("source-language", "")
            target.language = target.language or file.get("target-language", "")
        for side in (source, target):
            side.segments += [_text(u, side.name, document) for u in units]
    return [source, target]
