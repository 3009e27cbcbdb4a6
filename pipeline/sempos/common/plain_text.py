"""Two views of a line: the visible text that FORM keeps, and the plain text that is analysed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from sempos.common.caching import word_cache

_DAMAGE = re.compile("[&\x80-\x84\x86-\x9f](?:(?<!&)|#?[0-9A-Za-z]{1,24};)")
"""A control character or an escape. A pattern that starts with one class is searched fastest."""
TAG = re.compile(r"</?[A-Za-z][\w:-]{0,30}/?>")
_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?"
EMOJI = regex.compile(r"(?![©®‼⁉™])[\p{Extended_Pictographic}\p{Regional_Indicator}]")
_INVISIBLE = regex.compile(
    rf"({_PICTURE}(?:\u200d{_PICTURE})+)"
    r"|[[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]--\s]",
    regex.V1,
)
"""Its group is kept: an emoji with its joiners."""
_FLOOD = regex.compile(r"(\p{M}{30})\p{M}+")
"""Composing takes time with the square of a run of accents; Unicode's own limit is 30."""
_UNUSUAL = re.compile("[^ -~À-ıĴ-ľŁ-ňŊ-ž]")
"""All but the ASCII and Latin letters that no cleaning changes."""
_TYPOGRAPHY = {
    **dict.fromkeys("„“”‟«»″＂", '"'),
    **dict.fromkeys("‚‘’‛‹›′ʼ´", "'"),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("—―", "--"),
}


def repair(line: str) -> str:
    """Undo HTML escapes, and Windows letters that were decoded as control characters."""
    if not _DAMAGE.search(line):
        return line
    from ftfy import fixes

    # U+0085 is a line separator here, not Windows' ellipsis.
    return "\x85".join(
        fixes.fix_c1_controls(fixes.unescape_html(part)) for part in line.split("\x85")
    )


def visible_text(line: str) -> str:
    """The line repaired and composed, with single spaces and no invisible characters."""
    text = " ".join(repair(line).split())
    if _UNUSUAL.search(text):
        text = unicodedata.normalize(
            "NFC", " ".join(_FLOOD.sub(r"\1", _INVISIBLE.sub(r"\1", text)).split())
        )
    return text


@lru_cache(maxsize=4096)
def plain_character(character: str) -> str:
    if character in _TYPOGRAPHY:
        return _TYPOGRAPHY[character]
    compatible = unicodedata.normalize("NFKC", character)
    # A spacing accent would split its token, and 1½ is not 11/2.
    if " " in compatible or "⁄" in compatible:
        return character
    return "".join(_TYPOGRAPHY.get(c, c) for c in compatible)


def plain_text(visible: str) -> str:
    """Fold typographic and compatibility characters, each to one or more plain ones."""
    return _UNUSUAL.sub(lambda match: plain_character(match[0]), visible)


def plain_line(line: str) -> str:
    """The plain text of a line as the user gave it."""
    return plain_text(visible_text(line))


@word_cache
def compared_lemma(t_lemma: str) -> str:
    """Lower-cased and composed, since stored trees may spell their accents apart."""
    return unicodedata.normalize("NFC", _FLOOD.sub(r"\1", t_lemma)).lower()


def shared_start(first: Sequence[object], second: Sequence[object]) -> int:
    """How many letters, or other items, two sequences have in common at their start."""
    for i, (a, b) in enumerate(zip(first, second, strict=False)):
        if a != b:
            return i
    return min(len(first), len(second))
