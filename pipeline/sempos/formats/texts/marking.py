"""A copy of a PO or XLIFF file with notes on some units, and those set to need review.

The file's text is edited in place, so that all else stays as it was, byte for byte.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from sempos.errors import SemposError
from sempos.formats.cells import printable
from sempos.formats.lines import whole_bytes
from sempos.formats.locating import LineStarts
from sempos.formats.texts import gettext, xliff
from sempos.formats.texts.po import messages
from sempos.formats.texts.registry import text_format_of
from sempos.formats.texts.xml_tree import end_of, parse_xml, place_of, xml_encoding

Notes = Mapping[tuple[int, int], Sequence[str]]
"""By the line and column of a translation's entry."""
_Edit = tuple[int, int, str]
"""From where to where, and what stands there instead."""
_AUTHOR = "sempos"
_START_TAG = re.compile(r"""<(?P<prefix>[\w.-]+:|)[\w.-]+(?:[^>"']|"[^"]*"|'[^']*')*?(?=/?>)""")


def _po_edits(text: str, path: str, encoding: str, notes: Notes) -> Iterator[_Edit]:
    starts, newline = LineStarts(text), "\r\n" if "\r\n" in text else "\n"
    for message in messages(text, path, encoding):
        own = [
            n for key in message.forms for n in notes.get(starts.place(message.offsets[key]), ())
        ]
        # A comment may also stand after the string before.
        comments = [c for c in message.comments if starts.place(c.start())[1] == 1]
        new = [f"# {_AUTHOR}: {printable(note)}" for note in own]
        new = [line for line in dict.fromkeys(new) if line not in (c[0].strip() for c in comments)]
        top = comments[0].start() if comments else message.start
        if new:
            yield top, top, "".join(line + newline for line in new)
        if own and "fuzzy" not in message.flags:
            if flags := next((c for c in comments if c[0].startswith("#,")), None):
                yield flags.start(), flags.start() + 2, "#, fuzzy,"
            else:
                end = next((c.start() for c in comments if c[0].startswith("#|")), message.start)
                yield end, end, f"#, fuzzy{newline}"


class _Xliff:
    def __init__(self, text: str) -> None:
        self._text, self._starts = text, LineStarts(text)

    def _tag(self, element: Element) -> re.Match[str]:
        tag = _START_TAG.match(self._text, self._starts.offset(*place_of(element)))
        if not tag:
            raise SemposError("--mark needs a file whose lines end in LF or CRLF. Save it so.")
        return tag

    def _set(self, element: Element, **attributes: str) -> _Edit:
        tag = self._tag(element)
        written = tag[0]
        for name, value in attributes.items():
            pattern = rf"""(?<=\s){name}\s*=\s*(?:"[^"]*"|'[^']*')"""
            written, count = re.subn(pattern, f'{name}="{value}"', written, count=1)
            if not count:
                written += f' {name}="{value}"'
        return *tag.span(), written

    def _notes(self, unit: Element, notes: Sequence[str], attribute: str) -> str:
        prefix, known = self._tag(unit)["prefix"], {note.text for note in unit.iter("note")}
        new = (note for note in dict.fromkeys(map(printable, notes)) if note not in known)
        return "".join(
            f'<{prefix}note {attribute}="{_AUTHOR}">{escape(n)}</{prefix}note>' for n in new
        )

    def version_1(self, unit: Element, notes: Sequence[str]) -> Iterator[_Edit]:
        for inner in unit.iter("trans-unit"):
            if inner.get("approved") == "yes":
                yield self._set(inner, approved="no")
            for target in inner.findall("target"):
                yield self._set(target, state="needs-review-translation")
        first = next(unit.iter("trans-unit"))
        end = self._starts.offset(*end_of(first))
        while self._text[end - 1].isspace():
            end -= 1
        yield end, end, self._notes(first, notes, "from")

    def version_2(self, unit: Element, notes: Sequence[str]) -> Iterator[_Edit]:
        written, prefix = self._notes(unit, notes, "category"), self._tag(unit)["prefix"]
        if (holder := unit.find("notes")) is not None:
            place = self._starts.offset(*end_of(holder))
        else:
            parts = ("originalData", "segment", "ignorable")
            place = self._tag(next(part for part in unit if part.tag in parts)).start()
            written = f"<{prefix}notes>{written}</{prefix}notes>"
        yield place, place, written
        for segment in unit.findall("segment"):
            yield self._set(segment, state="translated", subState=f"{_AUTHOR}:needs-review")


def _xliff_edits(text: str, path: str, encoding: str, notes: Notes) -> Iterator[_Edit]:
    editor = _Xliff(text)
    for unit, place in xliff.placed_units(parse_xml(path, encoding)):
        if place in notes:
            edit = editor.version_2 if unit.tag == "unit" else editor.version_1
            yield from edit(unit, notes[place])


def can_be_marked(path: str) -> bool:
    return text_format_of(path).name in ("gettext", "XLIFF")


def marked_copy(path: str, given_encoding: str, notes: Notes) -> bytes:
    data, is_po = whole_bytes(path), text_format_of(path).name == "gettext"
    encoding = (gettext.encoding_of if is_po else xml_encoding)(data, given_encoding)
    whole = data.decode(encoding)
    text = whole.removeprefix("\ufeff")
    edits = (
        _po_edits(text, path, encoding, notes)
        if is_po
        else _xliff_edits(text, path, given_encoding, notes)
    )
    parts, position = [whole[: len(whole) - len(text)]], 0
    for start, end, written in sorted(edits, key=lambda edit: edit[:2]):
        parts += text[position:start], written
        position = end
    return "".join([*parts, text[position:]]).encode(encoding, "xmlcharrefreplace")
