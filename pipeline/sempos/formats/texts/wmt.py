"""WMT's XML, which holds a source, its references and all the systems."""

from __future__ import annotations

import warnings
from xml.etree.ElementTree import Element

from sempos.data.trees import Segment
from sempos.errors import SemposWarning
from sempos.formats.texts.sides import Role, Side
from sempos.formats.texts.xml_tree import tidied

_ROLES: dict[str, Role] = {"src": "source", "ref": "reference", "hyp": "system"}


def _with_references(documents: list[Element], path: str) -> list[Element]:
    """WMT mixes in test suites that have no reference; with them, the sides would not line up."""
    kept = [document for document in documents if document.find("ref") is not None]
    if kept and len(kept) < len(documents):
        warnings.warn(
            f"{path}: {len(documents) - len(kept)} of its {len(documents)} documents have no "
            "reference, and are left out.",
            SemposWarning,
            stacklevel=2,
        )
    return kept or documents


def _pad_references(sides: list[Side]) -> None:
    """A translator may have done only some of the documents."""
    references = [side for side in sides if side.role == "reference"]
    keyed = [side for side in sides if side.role == "source"] or references
    keys = dict.fromkeys((s.id, s.document) for side in keyed for s in side.segments)
    for side in references:
        texts = {(s.id, s.document): s for s in side.segments}
        if len(side.segments) == len(texts) and texts.keys() < keys.keys():
            side.segments = [
                texts.get(key, Segment("", [], "", *key, is_absent=True)) for key in keys
            ]


def wmt_sides(root: Element, path: str) -> list[Side]:
    sides: dict[tuple[str, str, str], Side] = {}
    for document in _with_references(list(root.iter("doc")), path):
        for part in (part for part in document if part.tag in _ROLES):
            role, language = _ROLES[part.tag], part.get("lang") or part.get("language", "")
            name = "source" if role == "source" else part.get("system") or part.get("translator")
            side = sides.setdefault(
                (role, name or role, language), Side(name or role, role, language)
            )
            side.segments += [
                Segment(
                    tidied("".join(segment.itertext())),
                    [],
                    "",
                    segment.get("id", ""),
                    document.get("id", ""),
                )
                for segment in part.iter("seg")
            ]
    _pad_references(list(sides.values()))
    return list(sides.values())
