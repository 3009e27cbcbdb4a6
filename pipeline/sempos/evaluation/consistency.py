"""What only a whole file shows: one source translated in two ways, and *ty* among *vy*."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sempos.common.plain_text import plain_line
from sempos.comparison.vocabulary import WORD
from sempos.data.entries import Part
from sempos.data.examples import TestSet, Text
from sempos.data.findings import Finding, Kind
from sempos.data.offsets import Span

Manners = Mapping[str, Sequence[Span]]
"""A line's words that address the reader in the "familiar" and in the "polite" way."""
_STEM, _LEAST_POLITE = 3, 3
_Found = tuple[int, Span, str]


def _stems(text: str) -> frozenset[str]:
    """One word may need several forms, as *nový* and *nová*."""
    return frozenset(word[:_STEM] for word in WORD.findall(plain_line(text).lower()))


def _two_ways(text: Text, source: Text, lines: Sequence[int]) -> Iterator[_Found]:
    """A context or a plural form is there to allow another translation."""
    by_source = defaultdict(list)
    for i in lines:
        segment = text.segments[i]
        is_plural = segment.id.endswith("]") or (segment.demands and segment.demands.plural_source)
        if segment.entry and segment.demands and source.lines[i] and not is_plural:
            by_source[source.lines[i], segment.entry.context].append(i)
    for alike in (alike for alike in by_source.values() if len(alike) > 1):
        stems = {i: _stems(text.lines[i]) for i in alike}
        counts = Counter(stems.values())
        usual = max(alike, key=lambda i: counts[stems[i]])
        for i in alike:
            if stems[i] != stems[usual]:
                other, key = text.lines[usual][:60], text.segments[usual].id[:60]
                yield i, (0, len(text.lines[i])), f'the same source is "{other}" in {key}'


def _familiar(text: Text, manners: Mapping[int, Manners], lines: Sequence[int]) -> Iterator[_Found]:
    """*Vy* among *ty* may be a plural, so only the reverse is told."""
    familiar, polite = ([i for i in lines if name in manners[i]] for name in ("familiar", "polite"))
    for i in familiar if len(polite) >= max(_LEAST_POLITE, 2 * len(familiar)) else ():
        start, end = manners[i]["familiar"][0]
        message = f"is familiar, but {len(polite)} other lines address the reader politely"
        yield i, (start, end), f'"{text.lines[i][start:end]}" {message}'


def inconsistencies(
    test_set: TestSet, system: int, manners: Mapping[int, Manners]
) -> Iterator[Finding]:
    """Only in a catalogue or a document: a test set and a film have many speakers."""
    text, by_file = test_set.systems[system], defaultdict(list)
    for i, segment in enumerate(text.segments):
        entry = segment.entry
        if entry and entry.part not in (Part.RECORD, Part.CUE) and not text.blank[i]:
            by_file[entry.file].append(i)
    for lines in by_file.values() if not text.places or text.places[0].is_block else ():
        two_ways = _two_ways(text, test_set.source, lines) if test_set.source else ()
        for i, (start, end), message in (*two_ways, *_familiar(text, manners, lines)):
            yield Finding(
                system=text.name,
                line=i + 1,
                kind=Kind.CONSISTENCY.value,
                severity="minor",
                start=start,
                end=end,
                text=text.lines[i][start:end],
                reference_start=None,
                reference_end=None,
                message=message,
                id=test_set.ids[i] if test_set.ids else None,
                document=test_set.documents[i] if test_set.documents else None,
                confidence=1.0,
                source_start=None,
                source_end=None,
            )
