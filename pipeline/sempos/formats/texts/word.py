"""The paragraphs and tables of a Word file. A paragraph's number stands for its line."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from typing import Any

from sempos.data.entries import Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposError, missing_extra

MAX_UNPACKED_BYTES, MAX_XML_BYTES = 256 * 2**20, 32 * 2**20
_IN_PARAGRAPH = "ancestor::w:p[1]"


def _require_small(path: str) -> None:
    """No part is unpacked beyond the size that it states."""
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
    xml = sum(part.file_size for part in parts if "/media/" not in part.filename)
    if xml > MAX_XML_BYTES or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise SemposError(
            f"{path} unpacks to more than the limit of {MAX_XML_BYTES >> 20} MB of text, or "
            f"{MAX_UNPACKED_BYTES >> 20} MB in all. Split it."
        )


def _part(paragraph: Any, styles: dict[str, str]) -> Part:
    style = styles.get(paragraph.style, "")
    if style.startswith(("heading", "title")):
        return Part.HEADING
    if style.startswith("list") or paragraph.xpath("w:pPr/w:numPr"):
        return Part.LIST_ITEM
    return Part.TABLE_CELL if paragraph.xpath("parent::w:tc") else Part.PARAGRAPH


def _segments(document: Any) -> Iterator[Segment]:
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    targets = {key: rel.target_ref for key, rel in document.part.rels.items() if rel.is_external}
    # A text box is stored twice, for old versions of Word.
    paragraphs = document.element.body.xpath(".//w:p[not(ancestor::*[local-name()='Fallback'])]")
    for number, paragraph in enumerate(paragraphs, 1):
        runs = paragraph.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
        text = "".join(run.text for run in runs if run.xpath(_IN_PARAGRAPH)[0] is paragraph)
        links = [targets[key] for key in paragraph.xpath("w:hyperlink/@r:id") if key in targets]
        if text.strip():
            codes = tuple(f'<a href="{link}"/>' for link in links)
            entry = Entry(_part(paragraph, styles), number)
            yield Segment(" ".join(text.split()), codes=codes, entry=entry)


def read_word(path: str, encoding: str) -> list[Segment]:
    try:
        import docx
    except ImportError as error:
        raise missing_extra("formats", f"reading {path}") from error
    try:
        _require_small(path)
        return list(_segments(docx.Document(path)))
    except SemposError:
        raise
    except FileNotFoundError as error:
        raise SemposError(f"cannot read {path}: {error.strerror}. Check the path.") from error
    except Exception as error:  # The archive, its XML and the library each fail in their own way.
        raise SemposError(f"{path} is no whole Word file ({error}). Save it again.") from error
