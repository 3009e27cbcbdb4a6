"""The prose of a Markdown document. Code blocks and front matter are none."""

from __future__ import annotations

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin
from msgspec.structs import replace

from sempos.data.entries import Entry, Part
from sempos.data.trees import Segment
from sempos.formats.lines import whole_text
from sempos.formats.texts.html_blocks import Blocks, with_lone_pictures

_SPOKEN_OF = re.compile(r"</?(script|style|pre|template|svg|math|textarea|title)>", re.IGNORECASE)
_PARTS = {
    "heading_open": Part.HEADING,
    "list_item_open": Part.LIST_ITEM,
    "th_open": Part.TABLE_CELL,
    "td_open": Part.TABLE_CELL,
}


def _segments(text: str) -> Iterator[Segment]:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
    part, line = Part.PARAGRAPH, 1
    for token in parser.parse(text):
        part = _PARTS.get(token.type, Part.PARAGRAPH if token.nesting < 0 else part)
        line = token.map[0] + 1 if token.map else line
        if token.type == "html_block":
            yield from Blocks(line).read(token.content)
        elif token.type == "inline":
            for child in token.children or ():
                # A tag that is only spoken of must not hide the rest of its paragraph.
                if child.type == "html_inline" and _SPOKEN_OF.match(child.content):
                    child.type = "text"
            html = parser.renderer.render([token], parser.options, {})
            yield from (replace(s, entry=Entry(part, line)) for s in Blocks().read(html))


def read_markdown(path: str, encoding: str) -> list[Segment]:
    return with_lone_pictures(_segments(whole_text(path, encoding)))
