"""WMT's XML, which holds a source, its references and all the systems."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from sempos.data.entries import Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposWarning
from sempos.formats.texts.sides import Role, Side
from sempos.formats.texts.xml_tree import place_of, tidied

_ROLES: dict[str, Role] = {"src": "source", "ref": "reference", "hyp": "system"}

_Key = tuple[str, str]
"""A segment's id and document."""


def _sides(documents: Iterable[Element]) -> list[Side]:
    sides: dict[tuple[str, str, str], Side] = {}
    for document in documents:
        for part in (part for part in document if part.tag in _ROLES):
            role, language = _ROLES[part.tag], part.get("lang") or part.get("language", "")
            name = "source" if role == "source" else part.get("system") or part.get("translator")
            side = sides.setdefault(
                (role, name or role, language), Side(name or role, role, language)
            )
            for segment in part.iter("seg"):
                text = tidied("".join(segment.itertext()))
                entry = Entry(Part.RECORD, *place_of(segment))
                key, name = segment.get("id", ""), document.get("id", "")
                side.segments.append(Segment(text, id=key, document=name, entry=entry))
    return list(sides.values())


def _key(segment: Segment) -> _Key:
    return segment.id, segment.document


def wmt_sides(root: Element, path: str) -> list[Side]:
    """As sacreBLEU takes them: with no test suite, and no segment that has no reference."""
    documents = list(root.iter("doc"))
    whole = _sides(documents)
    sides = _sides(document for document in documents if "testsuite" not in document.attrib)
    references = [side for side in sides if side.role == "reference"]
    if not (kept := {_key(s) for side in references for s in side.segments if s.text}):
        return whole
    if left_out := {_key(s) for side in whole for s in side.segments} - kept:
        message = (
            f"{path}: {len(left_out)} segment(s) of test suites or with no reference are left out."
        )
        warnings.warn(message, SemposWarning, stacklevel=2)
    for side in sides:
        side.segments = [segment for segment in side.segments if _key(segment) in kept]
    ordered = [side for side in sides if side.role == "source"] or references
    keys = dict.fromkeys(_key(segment) for side in ordered for segment in side.segments)
    for side in references:
        # A translator may have done only some of the documents.
        texts = {_key(segment): segment for segment in side.segments}
        if len(texts) == len(side.segments) and texts.keys() < keys.keys():
            side.segments = [texts.get(key) or Segment("", [], "", *key) for key in keys]
    return sides
