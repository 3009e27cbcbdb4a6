"""TMX: a side for each language."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat
from xml.etree.ElementTree import Element

from sempos.data.entries import Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.texts.inline import InlineText
from sempos.formats.texts.sides import Role, Side
from sempos.formats.texts.xml_tree import place_of

_Variants = dict[str, Segment]


def _label(code: Element, is_paired: bool) -> str:
    """A code is known by its `x` or, since attributes may be translated, by its first word."""
    if code.get("x"):
        return f'{"g" if is_paired else "x"} x="{code.get("x")}"'
    return "".join((code.text or "").split()[:1]).strip("<>").rstrip("/") or code.tag


def _tag(language: str) -> str:
    return language.lower().replace("_", "-")


def _primary(language: str) -> str:
    return language.partition("-")[0]


def _variants(unit: Element) -> _Variants:
    variants: _Variants = {}
    for variant in unit.findall("tuv"):
        if (content := variant.find("seg")) is not None:
            (text := InlineText(_label)).add(content)
            language = _tag(variant.get("xml:lang") or variant.get("lang", ""))
            segment = text.finish(unit.get("tuid", ""))
            segment.entry = Entry(Part.RECORD, *place_of(content))
            variants.setdefault(language, segment)
    return variants


def _by_side(units: Sequence[_Variants]) -> dict[str, list[str]]:
    """Tags such as `cs` and `cs-CZ` are one side, unless a unit has both."""
    twice = {p for unit in units for p, n in Counter(map(_primary, unit)).items() if n > 1}
    sides: dict[str, list[str]] = {}
    for tag in dict.fromkeys(tag for unit in units for tag in unit):
        sides.setdefault(tag if _primary(tag) in twice else _primary(tag), []).append(tag)
    return {tags[0] if len(tags) == 1 else name: tags for name, tags in sides.items()}


def _source_tag(stated: str, variants: _Variants) -> str:
    alike = [tag for tag in variants if _primary(tag) == _primary(stated)]
    return stated if stated in variants else alike[0] if alike else ""


def tmx_sides(root: Element, path: str) -> list[Side]:
    """A unit's `srclang` overrides the header's, and `*all*` lets any language be the source."""
    elements = list(root.iter("tu"))
    units = list(map(_variants, elements))
    if not any(units):
        raise SemposError(f"{path} has no <seg>, so it holds no text. Export it again.")
    default = "".join(header.get("srclang", "") for header in root.findall("header"))
    sources = [
        _source_tag(_tag(element.get("srclang", default)), variants)
        for element, variants in zip(elements, units, strict=True)
    ]

    def side(name: str, role: Role, language: str, tags: Iterable[Sequence[str]]) -> Side:
        segments = [
            next(
                (v[t] for t in wanted if t in v), Segment("", id=e.get("tuid", ""), is_absent=True)
            )
            for e, v, wanted in zip(elements, units, tags, strict=False)
        ]
        return Side(name, role, language, segments)

    by_side, stated = _by_side(units), set(filter(None, sources))
    sides = [
        side(name, "source" if stated and stated <= set(tags) else "target", name, repeat(tags))
        for name, tags in by_side.items()
    ]
    # Of two languages, the other one is the source whichever way a unit was translated.
    if stated and len(sides) > 2 and all(other.role != "source" for other in sides):
        sides.append(side("source", "source", "", ([tag] for tag in sources)))
    return sides
