"""The grammar of gettext's PO files, as `msgfmt` takes it, with the place of each message."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sempos.formats.lines import line_error

_TOKEN = re.compile(
    r'\s+|(?P<comment>#[^\n]*)|"(?P<string>(?:[^"\\\n]|\\.|\\\n)*+)"'
    r"|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?)|(?P<other>.)"
)
_ESCAPE = re.compile(r"(?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2})+|\\(.|\n)")
_ESCAPED = dict(zip("abfnrtv\n", [*"\a\b\f\n\r\t\v", ""], strict=True))


@dataclass
class Message:
    start: int
    """The offset of its first keyword."""
    comments: list[re.Match[str]]
    strings: dict[str, str] = field(default_factory=dict)
    offsets: dict[str, int] = field(default_factory=dict)
    """By keyword: its text, and where that starts."""

    @property
    def flags(self) -> list[str]:
        lines = (comment[0][2:] for comment in self.comments if comment[0].startswith("#,"))
        return [flag for line in lines for flag in re.findall(r"[^\s,]+", line)]

    @property
    def forms(self) -> list[str]:
        """The keywords of its translations."""
        return [keyword for keyword in self.strings if keyword.startswith("msgstr")]

    @property
    def is_header(self) -> bool:
        return self.strings["msgid"] == "" and "msgctxt" not in self.strings


def _unescaped(string: str, encoding: str) -> str:
    def replace(escape: re.Match[str]) -> str:
        if escape[1]:
            return _ESCAPED.get(escape[1], escape[1])
        return (
            codecs.decode(escape[0], "unicode_escape")
            .encode("latin-1", "replace")
            .decode(encoding, "replace")
        )

    return _ESCAPE.sub(replace, string)


def messages(text: str, path: str, encoding: str) -> Iterator[Message]:
    """An obsolete message is all comments, and so is left out."""

    def require(holds: object, offset: int, problem: str) -> None:
        if not holds:
            remedy = "If the file is cut off, get a whole copy; if not, check it with msgfmt."
            raise line_error(path, text.count("\n", 0, offset) + 1, f"{problem}. {remedy}")

    def finished(message: Message) -> Message:
        is_whole = "msgid" in message.strings and message.offsets.keys() == message.strings.keys()
        require(is_whole and message.forms, message.start, "this message is not whole")
        return message

    message, keyword, comments = None, "", list[re.Match[str]]()
    for token in _TOKEN.finditer(text):
        require(token.lastgroup != "other", token.start(), "this is no whole line of a PO file")
        if token.lastgroup == "comment":
            is_obsolete = token[0].startswith("#~") and not token[0].startswith("#~|")
            comments = [] if is_obsolete else [*comments, token]
        elif token.lastgroup == "keyword":
            keyword = "".join(token[0].split())
            if message is None or (keyword in ("msgctxt", "msgid") and message.forms):
                if message:
                    yield finished(message)
                message = Message(token.start(), comments)
            require(keyword not in message.strings, message.start, "this message is not whole")
            message.strings[keyword], comments = "", []
        elif token.lastgroup == "string":
            require(message, token.start(), "this text belongs to no message")
            assert message
            if not message.strings[keyword]:
                message.offsets[keyword] = token.start("string")
            message.strings[keyword] += _unescaped(token["string"], encoding)
    if message:
        yield finished(message)
