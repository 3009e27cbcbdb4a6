"""gettext's PO catalogues: a segment for each message, or for each of its plural forms."""

from __future__ import annotations

import re
from codecs import BOM_UTF8

import polib

from sempos.common.protected import protected_spans
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import decoded_text, line_error, whole_bytes
from sempos.formats.texts.sides import Side, translation_sides

_CHARSET = re.compile(rb"charset=([\w-]+)")
_STAND_IN = re.compile(r"<[^<>]*>")
"""What a program that never shows the English singular puts in its place."""


def _translates_singular(message: polib.POEntry, form: str) -> bool:
    """A first form may show the number, as only the English plural does."""
    own, singular, plural = (
        {piece.text for piece in protected_spans(text)}
        for text in (form, message.msgid, message.msgid_plural)
    )
    return not (_STAND_IN.fullmatch(message.msgid) or own & (plural - singular))


def _catalogue(path: str, encoding: str) -> polib.POFile:
    data = whole_bytes(path)
    stated = _CHARSET.search(data[:10_000])
    if stated and stated[1] != b"CHARSET" and encoding == "utf-8" and not data.startswith(BOM_UTF8):
        encoding = stated[1].decode()
    text = decoded_text(data, path, encoding)
    for number, line in enumerate(text.split("\n"), 1):
        # polib would drop the last letter of a string that is not closed, as if it were the quote.
        if not re.fullmatch(r'\s*(?:#.*|(?:msg\S+\s+)?"(?:[^"\\]|\\.)*+")?\s*', line):
            raise line_error(
                path,
                number,
                "this is no whole line of a PO file. If the file is cut off, get a whole copy.",
            )
    # It also splits a string, unlike a file, at U+2028 and its kin.
    text = re.sub("[\v\f\r\x1c-\x1e\x85\u2028\u2029]", " ", text)
    try:
        return polib.pofile(text + "\n", encoding="utf-8")
    except (OSError, ValueError) as error:
        raise SemposError(f"{path} is no valid PO file ({error}). Check it with msgfmt.") from error


def read_po(path: str, encoding: str) -> list[Side]:
    """A message is known by its context and its source. An obsolete one is left out."""
    catalogue = _catalogue(path, encoding)
    source, target = Side("source", "source"), Side("target", "target")
    target.language = catalogue.metadata.get("Language", "")
    for message in (message for message in catalogue if not message.obsolete):
        key = f"{message.msgctxt}|{message.msgid}" if message.msgctxt else message.msgid
        forms = sorted(message.msgstr_plural.items()) or [(0, message.msgstr)]
        for number, text in forms:
            form_id = f"{key}[{number}]" if message.msgid_plural else key
            # A language with one form for all numbers translates the plural.
            is_singular = not message.msgid_plural or (
                number == 0 and len(forms) > 1 and _translates_singular(message, text)
            )
            original = message.msgid if is_singular else message.msgid_plural
            source.segments.append(Segment(original, id=form_id))
            target.segments.append(Segment(text, id=form_id, is_absent=message.fuzzy or not text))
    return translation_sides(source, target)
