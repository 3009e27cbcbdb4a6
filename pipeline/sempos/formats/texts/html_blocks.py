"""The prose of an HTML page: a segment for each heading, paragraph, list item and cell."""

from __future__ import annotations

from collections.abc import Iterable
from html.parser import HTMLParser

from msgspec.structs import replace

from sempos.data.entries import Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import whole_text

_INLINE = frozenset(
    """a abbr b bdi bdo big cite code data del dfn em font i img ins kbd mark q s samp small span
    strike strong sub sup time tt u var wbr""".split()
)
_NO_PROSE = frozenset("script style pre template svg math textarea".split())
_CODE = ("code", "kbd", "samp", "tt")
_PARTS = {
    **dict.fromkeys(("title", "h1", "h2", "h3", "h4", "h5", "h6"), Part.HEADING),
    **dict.fromkeys(("li", "dt", "dd"), Part.LIST_ITEM),
    **dict.fromkeys(("td", "th"), Part.TABLE_CELL),
}


class Blocks(HTMLParser):
    """A link or a picture is an inline code of its segment, and code stands in backticks."""

    def __init__(self, first_line: int = 1, part: Part = Part.PARAGRAPH) -> None:
        super().__init__()
        self.segments: list[Segment] = []
        self.skipped: list[str] = []
        self._first_line, self._part = first_line, part
        self._texts: list[str] = []
        self._links: list[str] = []
        self._entry: Entry | None = None

    def _add(self, text: str) -> None:
        if text.strip() and not self._entry:
            line, column = self.getpos()
            self._entry = Entry(self._part, self._first_line + line - 1, column + 1)
        self._texts.append(text)

    def _end_block(self) -> None:
        if self._entry:
            text = " ".join("".join(self._texts).split())
            self.segments.append(Segment(text, codes=tuple(self._links), entry=self._entry))
            self._part = Part.PARAGRAPH
        elif "<img/>" in self._links:
            self.segments.append(Segment("", codes=tuple(self._links)))
        self._texts, self._links, self._entry = [], [], None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _NO_PROSE or tag in self.skipped:
            self.skipped.append(tag)
        elif self.skipped:
            return
        elif tag == "a" and (address := dict(attrs).get("href")):
            self._links.append(f'<a href="{address}"/>')
        elif tag == "img":
            self._links.append("<img/>")
        elif tag in (*_CODE, "br"):
            self._add(" " if tag == "br" else "`")
        elif tag not in _INLINE:
            self._end_block()
            self._part = _PARTS.get(tag, self._part)

    def handle_endtag(self, tag: str) -> None:
        if self.skipped:
            self.skipped = self.skipped[:-1] if tag == self.skipped[-1] else self.skipped
        elif tag in _CODE:
            self._add("`")
        elif tag not in (*_INLINE, "br"):
            self._end_block()
            self._part = Part.PARAGRAPH

    def handle_data(self, data: str) -> None:
        if not self.skipped:
            self._add(data)

    def read(self, html: str) -> list[Segment]:
        self.feed(html)
        self.close()
        self._end_block()
        return self.segments


def with_lone_pictures(segments: Iterable[Segment]) -> list[Segment]:
    """A picture that is a block of its own goes with the text before it, or with the first."""
    blocks, opening = list[Segment](), list[str]()
    for segment in segments:
        codes = segment.codes or ()
        if segment.text:
            blocks.append(replace(segment, codes=(*opening, *codes)))
            opening.clear()
        elif blocks:
            blocks[-1] = replace(blocks[-1], codes=(*(blocks[-1].codes or ()), *codes))
        else:
            opening += codes
    return blocks


def read_html(path: str, encoding: str) -> list[Segment]:
    blocks = Blocks()
    segments = blocks.read(whole_text(path, encoding))
    if blocks.skipped:
        raise SemposError(
            f"{path}: a <{blocks.skipped[0]}> is never closed. "
            "If the file is cut off, get a whole copy."
        )
    return with_lone_pictures(segments)
