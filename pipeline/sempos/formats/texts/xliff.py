"""XLIFF 1.2 and 2: a segment for each unit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from sempos.data.entries import Demands, Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.texts.inline import InlineText
from sempos.formats.texts.sides import Side, translation_sides
from sempos.formats.texts.xml_tree import place_of

_UNITS = ("trans-unit", "unit")
_UNTRANSLATED = ("new", "needs-translation")


def _label(code: Element, is_paired: bool) -> str | None:
    """A code is known by its id. A copy of another is the translator's right, and no new code."""
    code_id = code.get("id") or code.get("startRef", "")
    return None if code.get("copyOf") else f'{"g" if is_paired else "x"} id="{code_id}"'


def _is_translated(element: Element, inherited: bool) -> bool:
    return {"yes": True, "no": False}.get(element.get("translate", ""), inherited)


def _units(element: Element, is_translated: bool) -> Iterator[tuple[Element, bool]]:
    """Each with whether all of it is translated. A merged group is one unit."""
    is_translated = _is_translated(element, is_translated)
    if element.tag in _UNITS or element.get("merged-trans") == "yes":
        if is_translated or element.find(".//source//mrk[@translate='yes']") is not None:
            yield element, is_translated
        return
    for child in element:
        if child.tag in ("body", "group", *_UNITS):
            yield from _units(child, is_translated)


def _parts(unit: Element, side: str) -> list[Element | None]:
    """The sources or the targets of a unit's segments, in their order; None for a missing one."""
    holders = [part for part in unit if part.tag in ("segment", "ignorable", "trans-unit")]
    placed = []
    for position, holder in enumerate(holders or [unit], 1):
        part = holder.find(side)
        # What stands between two segments is often given only in the source.
        if part is None and holder.tag == "ignorable":
            part = holder.find("source")
        order = "" if part is None else part.get("order", "")
        placed.append((int(order) if order.isdecimal() and len(order) < 10 else position, part))
    return [part for _, part in sorted(placed, key=lambda pair: pair[0])]


def _place(unit: Element, side: str) -> tuple[int, int]:
    return place_of(next((part for part in _parts(unit, side) if part is not None), unit))


def placed_units(root: Element) -> Iterator[tuple[Element, tuple[int, int]]]:
    """Each with the place of its translation's entry."""
    for file in root.findall("file"):
        yield from ((unit, _place(unit, "target")) for unit, _ in _units(file, True))


def _demands(unit: Element) -> Demands:
    """A width in another unit than characters needs the font."""
    limit = unit.get("maxwidth", "") if unit.get("size-unit") == "char" else ""
    limit = next((v for name, v in unit.items() if name.endswith(":sizeRestriction")), limit)
    limit = limit.rpartition(",")[2]
    return Demands(max_length=int(limit) if limit.isdecimal() and len(limit) < 10 else None)


def _segment(unit: Element, is_whole: bool, side: str, document: str) -> Segment:
    text, parts = InlineText(_label), _parts(unit, side)
    for part in (part for part in parts if part is not None):
        for piece in [part] if is_whole else part.findall(".//mrk[@translate='yes']"):
            text.add(piece, spaced=unit.tag == "group" or not is_whole)
    inner = unit.find("trans-unit")
    segment = text.finish(
        unit.get("id") or ("" if inner is None else inner.get("id", "")), document
    )
    # A merged group may have its whole translation in one of its units.
    is_missing = (all if unit.tag == "group" else any)(part is None for part in parts)
    is_new = any(part is not None and part.get("state") in _UNTRANSLATED for part in parts)
    is_new |= any(part.get("state") == "initial" for part in unit.findall("segment"))
    segment.entry = Entry(Part.MESSAGE, *_place(unit, side), _demands(unit))
    segment.is_absent = side == "target" and (is_missing or is_new)
    return segment


def _one_language(stated: Iterable[str | None], side: str, path: str) -> str:
    languages = list(dict.fromkeys(code.lower().replace("_", "-") for code in stated if code))
    if len({code.partition("-")[0] for code in languages}) > 1:
        raise SemposError(
            f"{path} has files in several {side} languages: {', '.join(languages)}. "
            "Export one XLIFF file for each pair of languages."
        )
    return "".join(languages[:1])


def xliff_sides(root: Element, path: str) -> list[Side]:
    files = [(file, list(_units(file, True))) for file in root.findall("file")]
    sides = Side("source", "source"), Side("target", "target")
    for side, attribute in zip(sides, ("srcLang", "trgLang"), strict=True):
        stated = (file.get(f"{side.name}-language") for file, units in files if units)
        side.language = _one_language([root.get(attribute), *stated], side.name, path)
        for number, (file, units) in enumerate(files, 1):
            document = file.get("original") or file.get("id") or str(number)
            side.segments += [_segment(*unit, side.name, document) for unit in units]
    for source, target in zip(sides[0].segments, sides[1].segments, strict=True):
        # Tools export an untranslated unit with an empty target, too.
        target.is_absent |= bool(source.text) and not (target.text or target.codes)
    return translation_sides(*sides)
