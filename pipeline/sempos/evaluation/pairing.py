"""Gives the same lines to files that need not have them: catalogues by key, documents by block."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

from msgspec import structs

from sempos.common.constants import LANGUAGES
from sempos.common.protected import protected_spans
from sempos.comparison.bilingual import USUAL, Bilingual
from sempos.data.entries import Demands, Entry, Part
from sempos.data.examples import Text
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.weights.models import MODELS

_PLURAL_FORM = re.compile(r"(.*)([_.\[])(zero|one|two|few|many|other|plural|\d|(?<=\[)\w+)(\]?)")
_KEPT = re.compile(r"`[^`]*`|\d+|(?<=\w )[A-Z]\w{3}|[?!:]$")
"""What a block and its translation often share."""
_LONG_WORD = re.compile(r"[^\W\d]{3,}")
_GAP, _OTHER_PART, _BAND, _STEM = 1.2, 1.5, 20, 4


@cache
def _bilingual() -> Bilingual:
    return Bilingual(MODELS / "deep")


def _form(key: str, category: str) -> str:
    """The key of another plural form of the same message."""
    return (
        f"{parts[1]}{parts[2]}{category}{parts[4]}"
        if (parts := _PLURAL_FORM.fullmatch(key))
        else ""
    )


def _message(key: str) -> str:
    return parts[1] if (parts := _PLURAL_FORM.fullmatch(key)) else key


def _plural_source(key: str, source: Mapping[str, Segment]) -> Segment | None:
    """The source's form for many. A key may also just end in a word such as `one`."""
    keys = [_form(key, "other"), _form(key, "plural")]
    if key not in source:
        keys += f"{key}[other]", _message(key)
    if not (plural := next(filter(None, map(source.get, keys)), None)):
        return None
    is_counting = any(piece.stand_in.isdigit() for piece in protected_spans(plural.text))
    return plural if is_counting or "[" in key + plural.id or key not in source else None


def _with_plural_demands(
    segment: Segment, own: Collection[str], plural: Segment, language: str
) -> Segment:
    from sempos.judge.checks.plurals import whole_numbers

    assert segment.entry
    needed = [_form(segment.id, category) for category in whole_numbers(language)]
    count = sum(key in own for key in needed)
    is_miscounted = segment.id == _form(segment.id, "one") and count < len(needed)
    demands = Demands(
        plural_source=plural.text,
        is_rare_form=segment.id in (_form(segment.id, name) for name in ("zero", "one", "0", "1")),
        forms=(count, len(needed)) if is_miscounted else None,
    )
    return structs.replace(segment, entry=structs.replace(segment.entry, demands=demands))


def _by_key(texts: Sequence[Text], source: Text | None, language: str | None) -> list[Text]:
    by_key = [{segment.id: segment for segment in text.segments} for text in texts]
    for text, own in zip(texts, by_key, strict=True):
        if set(map(_message, own)).isdisjoint(map(_message, by_key[0])):
            raise SemposError(
                f"{text.name} has no key of {texts[0].name}. Check that the files belong together."
            )
    originals = {segment.id: segment for segment in source.segments} if source else {}
    translated = [own for text, own in zip(texts, by_key, strict=True) if text is not source]
    keys = dict.fromkeys(key for own in reversed(translated) for key in own)
    # A language has its own plural forms, which stand for all those of the source.
    plurals = {key: plural for key in keys if (plural := _plural_source(key, originals))}
    covered = {_message(plural.id) for plural in plurals.values()}
    keys |= dict.fromkeys(key for key in originals if _message(key) not in covered)
    paired = []
    for text, own in zip(texts, by_key, strict=True):
        segments = []
        for key in keys:
            segment = own.get(key) or Segment("", id=key, is_absent=True)
            if key in plurals and text is source and key not in own:
                segment = structs.replace(plurals[key], id=key)
            elif key in plurals and key in own and text is not source and language in LANGUAGES:
                segment = _with_plural_demands(segment, own, plurals[key], language)
            segments.append(segment)
        paired.append(replace(text, segments=segments))
    return paired


class _Block:
    def __init__(self, segment: Segment) -> None:
        assert segment.entry
        self.part, self.start = segment.entry.part, segment.entry.context
        self.size = math.log(len(segment.text) + 15)
        self.kept = {*_KEPT.findall(segment.text), *(segment.codes or ())}
        self._words = set(_LONG_WORD.findall(segment.text.lower()))

    @cached_property
    def _stems(self) -> set[str]:
        """Of its words and, where those are English, of their translations."""
        table = _bilingual()
        lemmas = {own for word in self._words for own in (word, word.removesuffix("s"))}
        others = (other for lemma in lemmas for other in table.equivalents("en", lemma, USUAL))
        return {word[:_STEM] for word in (*self._words, *others)}

    def _likeness(self, other: _Block) -> float:
        shared = len(self._stems & other._stems)
        return min(1.0, shared / max(1, len(self._words), len(other._words)))

    def distance(self, other: _Block) -> float:
        if self.start and self.start == other.start:
            return -_GAP
        shared = len(self.kept & other.kept) / max(1, len(self.kept | other.kept))
        shared += self._likeness(other)
        return 2 * abs(self.size - other.size) + _OTHER_PART * (self.part != other.part) - shared


def _partners(blocks: Sequence[_Block], anchors: Sequence[_Block]) -> dict[int, int]:
    """Each block's anchor, in the cheapest pairing that keeps their order."""
    surplus = len(anchors) - len(blocks)
    low, high = min(0, surplus) - _BAND, max(0, surplus) + _BAND
    best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0.0, 0, 0)}
    for i in range(len(blocks) + 1):
        for j in range(max(0, i + low), min(len(anchors), i + high) + 1):
            ways = [
                (best[a, b][0] + _GAP, a, b) for a, b in ((i - 1, j), (i, j - 1)) if (a, b) in best
            ]
            if (i - 1, j - 1) in best:
                cost = best[i - 1, j - 1][0] + blocks[i - 1].distance(anchors[j - 1])
                ways.append((cost, i - 1, j - 1))
            best[i, j] = min(ways, default=(0.0, 0, 0))
    partners, i, j = {}, len(blocks), len(anchors)
    while i or j:
        _, a, b = best[i, j]
        if a < i and b < j:
            partners[a] = b
        i, j = a, b
    return partners


def _merged(first: Segment, second: Segment) -> Segment:
    codes = first.codes if second.codes is None else (*(first.codes or ()), *second.codes)
    return structs.replace(first, text=f"{first.text} {second.text}", codes=codes)


def _by_block(text: Text, anchor: Text) -> Text:
    """A block that translates none joins the one before it, and a lost one is left empty."""
    blocks, anchors = (list(map(_Block, side.segments)) for side in (text, anchor))
    if [block.part for block in blocks] == [block.part for block in anchors] and (
        blocks[0].part is not Part.CUE or [b.start for b in blocks] == [b.start for b in anchors]
    ):
        return text
    if max(len(blocks), len(anchors)) * abs(len(blocks) - len(anchors)) > 2_000_000:
        raise SemposError(
            f"{text.name} has {len(blocks):,} blocks, but {anchor.name} has {len(anchors):,}. "
            "Check that the files belong together."
        )
    partners, found = _partners(blocks, anchors), dict[int, Segment]()
    place = min(partners.values(), default=0)
    for i, segment in enumerate(text.segments):
        place = partners.get(i, place)
        found[place] = _merged(found[place], segment) if place in found else segment
    segments, entry = list[Segment](), Entry(Part.PARAGRAPH, 1)
    for j in reversed(range(len(anchors))):
        last = found.get(j) or (None if segments else text.segments[-1])
        entry = last.entry if last and last.entry else entry
        lost = Segment("", entry=structs.replace(entry, part=anchors[j].part))
        segments.append(found.get(j, lost))
    return replace(text, segments=segments[::-1])


def paired(texts: Sequence[Text], source: Text | None, language: str | None) -> list[Text]:
    """`texts` are the references, the source and the systems. Other files must match already."""
    if all(text.is_keyed for text in texts):
        return _by_key(texts, source, language)
    if all(text.is_document for text in texts):
        return [_by_block(text, texts[0]) for text in texts]
    return list(texts)
