"""Names, compared across inflection and spelling."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial

from sempos.common.plain_text import shared_start
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.passages import Part, Passage
from sempos.comparison.vocabulary import WORD, LineWord, Vocabulary, folded
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.messages import difference
from sempos.judge.suspects import Defence, Defended, Suspect, covering

_LONGEST_ENDING, _MOST_COMPARED = 3, 30
_ALIKE, _RESPELT = 0.8, 0.6


def _is_same_name(name: str, other: str) -> bool:
    shared = shared_start(name, other)
    if shared >= max(
        3, max(len(name), len(other)) - _LONGEST_ENDING, min(len(name), len(other)) - 2
    ):
        return True
    is_part = min(len(name), len(other)) == shared > 3
    return (
        name == other
        or is_part
        or (shared > 0 and SequenceMatcher(None, name, other).ratio() >= _ALIKE)
    )


class _Spellings:
    def __init__(self, line: Line) -> None:
        vocabulary = line.prepared(Vocabulary)
        self._by_start = defaultdict(set)
        for spelling in map(folded, vocabulary.forms | vocabulary.lemmas):
            self._by_start[spelling[:2]].add(spelling)
        capitalised = [word for word in WORD.findall(line.prose) if word[0].isupper()]
        self._initials = folded("".join(word[0] for word in capitalised))
        self._acronyms = {folded(word) for word in capitalised if word.isupper() and len(word) > 1}

    def has(self, name: LineWord) -> bool:
        for spelling in {folded(name.form), folded(name.lemma)}:
            if any(
                _is_same_name(spelling, other) for other in self._by_start.get(spelling[:2], ())
            ):
                return True
        return name.word.form.isupper() and folded(name.form).replace(".", "") in self._initials

    def abbreviates(self, words: list[LineWord]) -> bool:
        initials = folded("".join(word.form[0] for word in words))
        return len(words) > 1 and any(initials in acronym for acronym in self._acronyms)


def _names(line: Line) -> list[LineWord]:
    language, words = line.language, line.prepared(Vocabulary).words
    values, names = language.meanings.values, []
    is_in_title_case = sum(line_word.word.form.istitle() for line_word in words) > 0.6 * len(words)
    # Where whole words are in capitals, those say nothing of what is a name.
    is_in_capitals = sum(word.word.form.isupper() for word in words) > 0.4 * len(words)
    for before, line_word in zip([None, *words], words, strict=False):
        word = line_word.word
        if not word.form[0].isupper() or (is_in_capitals and word.form.isupper()):
            continue
        has_own_capital = before is not None and before.form[-1].isalnum() and not is_in_title_case
        is_name = (
            word.upos in ("PROPN", "X")
            or word.lemma.istitle()
            or (has_own_capital and word.upos in ("NOUN", "ADJ"))
        )
        is_other = (
            line_word.lemma in values.calendar
            or line_word.form in values.units
            or line_word.form.rstrip(".") in language.tokens.titles
        )
        if len(line_word.form) > 1 and is_name and not is_other:
            names.append(line_word)
    return names


def _strange_names(part: Part, lacking: list[LineWord], other: Line) -> list[list[LineWord]]:
    """Runs of names among the `lacking` words that all of the other line lacks."""
    places, runs = part.line.prepared(_name_places), list[list[LineWord]]()
    if not (names := [word for word in lacking if word.span in places]):
        return []
    spellings = other.prepared(_Spellings)
    for name in (word for word in names if not spellings.has(word)):
        if runs and name.span[0] - runs[-1][-1].span[1] < 2:
            runs[-1].append(name)
        else:
            runs.append([name])
    return [run for run in runs if not spellings.abbreviates(run)]


def _name_places(line: Line) -> set[Span]:
    return {name.span for name in _names(line)}


def _letters(run: list[LineWord]) -> str:
    return "".join(WORD.findall(folded("".join(name.form for name in run))))


def _span(run: list[LineWord]) -> Span:
    return covering(*(name.span for name in run))


def _detail(
    run: list[LineWord], other: list[LineWord], has_source: bool, is_other_in_source: bool
) -> Detail:
    name, other_name = (folded(" ".join(word.form for word in words)) for words in (run, other))
    if name[0] == other_name[0] and SequenceMatcher(None, name, other_name).ratio() >= _RESPELT:
        return Detail.OTHER_SPELLING
    if not all(any(word.word.upos == "PROPN" for word in words) for words in (run, other)):
        return Detail.CAPITALISED
    if is_other_in_source:
        return Detail.AS_IN_SOURCE
    # The source may have either under another name, as Vienna is Vídeň.
    return Detail.MAY_BE_TRANSLATED if has_source else Detail.PLAIN


def _of_passage(comparison: Comparison, passage: Passage) -> Iterator[Suspect | Defended]:
    hypothesis, source = comparison.hypothesis, comparison.source

    def is_in_source(run: list[LineWord]) -> bool:
        return source is not None and all(map(source.prepared(_Spellings).has, run))

    def are_linked(run: list[LineWord], other: list[LineWord]) -> bool:
        partners = {comparison.partner(name.node) for name in run} - {None}
        return any(name.node in partners for name in other)

    if not hypothesis.prepared(_name_places):
        return
    lost = _strange_names(passage.anchor, passage.missing, hypothesis)[:_MOST_COMPARED]
    for run in _strange_names(passage.hypothesis, passage.surplus, comparison.anchor):
        other = max(lost, key=partial(are_linked, run), default=[])
        if other:
            lost.remove(other)
        span, anchor_span = _span(run), _span(other) if other else None
        if is_in_source(run):
            yield Defended(Defence.AS_IN_SOURCE, span, None if is_in_source(other) else anchor_span)
        elif other and _letters(run) not in _letters(other) not in _letters(run):
            is_linked = are_linked(run, other)
            yield difference(
                comparison,
                Kind.NAME,
                span,
                anchor_span,
                detail=_detail(run, other, source is not None, is_in_source(other)),
                can_replace=is_linked,
                strength=is_linked,
            )


def name_suspects(comparison: Comparison) -> Iterator[Suspect | Defended]:
    for passage in comparison.passages:
        yield from _of_passage(comparison, passage)
