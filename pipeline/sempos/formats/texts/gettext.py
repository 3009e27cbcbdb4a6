"""gettext's PO catalogues: a segment for each message, or for each of its plural forms."""

from __future__ import annotations

import gettext
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sempos.common.protected import protected_spans
from sempos.data.entries import Demands, Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import decoded_text, whole_bytes
from sempos.formats.locating import LineStarts
from sempos.formats.texts.po import Message, messages
from sempos.formats.texts.sides import Side, translation_sides

_HEADER_CHARSET = re.compile(
    rb'(?m)^\s*msgid\s*""\s*msgstr\s*(?:"(?:[^"\\\n]|\\.)*+"\s*)*?"[^\n]*?charset=([\w-]+)'
)
_STAND_IN = re.compile(r"<[^<>]*>")
"""What a program that never shows the English singular puts in its place."""
_CREDITS = re.compile(r"translator[-_ ]credits|Your (names|emails)", re.IGNORECASE)
"""Messages that ask for the translators' names."""
_MAX_LENGTH = re.compile(r"max(?:imum)?[-_ ]?length\W{1,3}(\d{1,6})", re.IGNORECASE)
_OFTEN = 5
"""A plural form for so many numbers must show the number, as in `msgfmt`."""


def encoding_of(data: bytes, given: str) -> str:
    stated = _HEADER_CHARSET.search(data[:100_000])
    if not stated or stated[1] == b"CHARSET" or given != "utf-8" or data.startswith(BOM_UTF8):
        return given
    return stated[1].decode()


class _Plurals:
    def __init__(self, header: str) -> None:
        count = re.search(r"nplurals\s*=\s*(\d{1,2})", header)
        self.count = int(count[1]) if count else None
        self.numbers = Counter[int]()
        if formula := re.search(r"\bplural\s*=([^;\n]+)", header):
            with suppress(ValueError, ArithmeticError):
                self.numbers.update(map(gettext.c2py(formula[1].strip()), range(1001)))


def _translates_singular(form: str, singular: str, plural: str) -> bool:
    """A first form may show the number, as only the English plural does."""
    own, of_singular, of_plural = (
        {piece.text for piece in protected_spans(text)} for text in (form, singular, plural)
    )
    return not (_STAND_IN.fullmatch(singular) or own & (of_plural - of_singular))


def _demands(message: Message, number: int, plurals: _Plurals) -> Demands:
    dialects = [f.removesuffix("-format") for f in message.flags if f.endswith("-format")]
    limit = _MAX_LENGTH.search(" ".join(comment[0] for comment in message.comments))
    plural, count = message.strings.get("msgid_plural"), len(message.forms)
    is_miscounted = plural is not None and plurals.count not in (None, count) and number == 0
    return Demands(
        dialect=min(dialects, key=lambda name: "-" in name, default=""),
        plural_source=plural,
        is_rare_form=count > 1 and plurals.numbers[number] < _OFTEN,
        forms=(count, plurals.count or 0) if is_miscounted else None,
        max_length=int(limit[1]) if limit else None,
    )


def _forms(
    message: Message, plurals: _Plurals, starts: LineStarts
) -> Iterator[tuple[Segment, Segment]]:
    strings, context = message.strings, message.strings.get("msgctxt", "")
    key = f"{context}|{strings['msgid']}" if context else strings["msgid"]
    for number, keyword in enumerate(message.forms):
        text, original = strings[keyword], "msgid"
        if "msgid_plural" in strings:
            is_first = number == 0 and len(message.forms) > 1
            if not (
                is_first and _translates_singular(text, strings["msgid"], strings["msgid_plural"])
            ):
                original = "msgid_plural"
        form_id = key + keyword.removeprefix("msgstr")
        entry = Entry(Part.MESSAGE, *starts.place(message.offsets[original]), context=context)
        source = Segment(strings[original], id=form_id, entry=entry)
        demands = _demands(message, number, plurals)
        entry = Entry(Part.MESSAGE, *starts.place(message.offsets[keyword]), demands, context)
        is_absent = "fuzzy" in message.flags or not text
        yield source, Segment(text, id=form_id, is_absent=is_absent, entry=entry)


def read_po(path: str, encoding: str) -> list[Side]:
    """A message is known by its context and its source."""
    data = whole_bytes(path)
    text = decoded_text(data, path, encoding := encoding_of(data, encoding))
    if not (every := list(messages(text, path, encoding))):
        raise SemposError(f"{path} has no messages. Check the step that should have written it.")
    header = "".join(message.strings[message.forms[0]] for message in every if message.is_header)
    source, target = Side("source", "source"), Side("target", "target")
    if language := re.search(r"(?m)^Language: *(\S+)", header):
        target.language = language[1]
    plurals, starts = _Plurals(header), LineStarts(text)
    for message in every:
        if not (message.is_header or _CREDITS.fullmatch(message.strings["msgid"])):
            for original, translation in _forms(message, plurals, starts):
                source.segments.append(original)
                target.segments.append(translation)
    return translation_sides(source, target)
