"""TMX: a side for each language."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from sempos.data.trees import Segment
from sempos.formats.texts.sides import Side
from sempos.formats.texts.xml_tree import InlineText

_CODES = ("bpt", "ept", "ph", "it", "ut")


def _label(code: Element) -> str:
    """Attributes may be translated, so a code is known by the first word of its markup."""
    markup = (code.text or "").split()
    if not markup:
        return f"<{code.tag}>"
    return markup[0] + ">" * (markup[0][0] == "<" and markup[0][-1] != ">")


def _variants(unit: Element) -> dict[str, Segment]:
    texts: dict[str, Segment] = {}
    for variant in unit.findall("tuv"):
        text = InlineText(_CODES, ["hi"], _label)
        for segment in variant.findall("seg"):
            text.add(segment)
        language = variant.get("xml:lang") or variant.get("lang", "")
        texts.setdefault(language.lower(), text.finish(unit.get("tuid", "")))
    return texts


def tmx_sides(root: Element, path: str) -> list[Side]:
    units = [(unit.get("tuid", ""), _variants(unit)) for unit in root.iter("tu")]
    languages = list(dict.fromkeys(language for _, texts in units for language in texts))
    stated = "".join(header.get("srclang", "") for header in root.findall("header")).lower()
    sources = [code for code in languages if code == stated]
    sources = sources or [code for code in languages if code.partition("-")[0] == stated]
    return [
        Side(
            code,
            "source" if code in sources else "target",
            code,
            [texts.get(code, Segment("", id=tuid, is_absent=True)) for tuid, texts in units],
        )
        for code in languages
    ]
