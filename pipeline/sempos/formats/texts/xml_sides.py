"""Reads an XML file by the format that its root names."""

from __future__ import annotations

from collections.abc import Callable
from xml.etree.ElementTree import Element

from sempos.errors import SemposError
from sempos.formats.texts import sgml, tmx, wmt, xliff
from sempos.formats.texts.sides import Side
from sempos.formats.texts.xml_tree import parse_xml

_BY_ROOT: dict[str, Callable[[Element, str], list[Side]]] = {
    "dataset": wmt.wmt_sides,
    "xliff": xliff.xliff_sides,
    "tmx": tmx.tmx_sides,
    **dict.fromkeys(("mteval", *sgml.SETS), sgml.mteval_sides),
}


def read_xml(path: str, encoding: str) -> list[Side] | None:
    """None for Android's resources, which have one language."""
    root = parse_xml(path, encoding)
    if root.tag == "resources":
        return None
    if root.tag not in _BY_ROOT:
        raise SemposError(
            f"{path} is XML with the root <{root.tag}>, not WMT's, Android's, XLIFF or TMX. "
            "Extract its text, one segment a line."
        )
    return _BY_ROOT[root.tag](root, path)
