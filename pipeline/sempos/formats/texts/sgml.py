"""The SGML of NIST's mteval and of WMT until 2020. It is no XML: & and < may stand bare."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from sempos.data.entries import Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import line_error, whole_text
from sempos.formats.locating import LineStarts
from sempos.formats.texts.sides import Role, Side
from sempos.formats.texts.xml_tree import place_of, tidied

SETS: dict[str, Role] = {"srcset": "source", "refset": "reference", "tstset": "system"}
_TAG = re.compile(r"<(/?)(srcset|refset|tstset|doc|seg)(\s[^<>]*+)?>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""")
_ESCAPE = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
Found = tuple[str, dict[str, str], dict[str, str], str | None, str, tuple[int, int]]
"""A segment: its set's tag and attributes, its document's attributes, its id, text and place."""


def _attributes(tag: re.Match[str]) -> dict[str, str]:
    return {name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(tag[3] or "")}


def _segments(text: str, path: str) -> Iterator[Found]:
    def damaged(place: int, problem: str) -> SemposError:
        remedy = "If the file is cut off, get a whole copy; if not, add the closing tag."
        return line_error(path, text.count("\n", 0, place) + 1, f"{problem}. {remedy}")

    of_set: dict[str, str] = {}
    of_document: dict[str, str] = {}
    kind, opened, starts = "", None, LineStarts(text)
    for tag in _TAG.finditer(text):
        name, closes = tag[2].lower(), bool(tag[1])
        if opened and (name, closes) != ("seg", True):
            raise damaged(opened.start(), "a <seg> is not closed")
        if name == "seg" and closes:
            if not opened:
                raise damaged(tag.start(), "a </seg> closes nothing")
            content = text[opened.end() : tag.start()]
            content = _ESCAPE.sub(lambda escape: html.unescape(escape[0]), content)
            yield (
                kind,
                of_set,
                of_document,
                _attributes(opened).get("id"),
                content,
                starts.place(opened.end()),
            )
            opened = None
        elif name == "seg" and tag[0].endswith("/>"):
            yield kind, of_set, of_document, _attributes(tag).get("id"), "", starts.place(tag.end())
        elif name == "seg":
            opened = tag
        elif name == "doc":
            of_document = _attributes(tag)
        else:
            kind, of_set = "" if closes else name, _attributes(tag)
    if opened or kind:
        raise damaged(len(text), f"the last <{'seg' if opened else kind}> is not closed")


def _sides(segments: Iterator[Found]) -> list[Side]:
    sides: dict[tuple[str, str], Side] = {}
    for kind, of_set, of_document, number, text, place in segments:
        role = SETS.get(kind, "target")
        name = of_set.get("refid") or of_document.get("sysid") or of_set.get("sysid") or role
        language = of_set.get("srclang" if role == "source" else "trglang", "")
        side = sides.setdefault((role, name), Side(name, role, language))
        document, entry = of_document.get("docid", ""), Entry(Part.RECORD, *place)
        side.segments.append(Segment(tidied(text), id=number or "", document=document, entry=entry))
    return list(sides.values())


def read_sgml(path: str, encoding: str) -> list[Side]:
    return _sides(_segments(whole_text(path, encoding), path))


def mteval_sides(root: Element, path: str) -> list[Side]:
    """The same sets, in mteval's later XML."""
    return _sides(
        (
            collection.tag,
            collection.attrib,
            document.attrib,
            segment.get("id"),
            "".join(segment.itertext()),
            place_of(segment),
        )
        for collection in root.iter()
        if collection.tag in SETS
        for document in collection.findall("doc")
        for segment in document.iter("seg")
    )
