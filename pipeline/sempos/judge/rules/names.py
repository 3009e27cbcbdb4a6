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
from sempos.comparison.vocabulary import WORD, LineWord, Vocabulary, folded, forms_of
from sempos.data.offsets import Span
from sempos.judge.messages import difference, quoted
from sempos.judge.suspects import CONFIRMED, Suspect, covering

_LONGEST_ENDING, _MOST_COMPARED = 3, 30
_ALIKE, _OTHER_SPELLING = 0.8, 0.6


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
    for before, line_word in zip([None, *words], words, strict=False):
        word = line_word.word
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
        if word.form[0].isupper() and len(line_word.form) > 1 and is_name and not is_other:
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


def _rule(
    run: list[LineWord], other: list[LineWord], source: Line | None, is_in_source: bool
) -> str:
    said, meant = (folded(" ".join(name.form for name in names)) for names in (run, other))
    if said[:1] == meant[:1] and SequenceMatcher(None, said, meant).ratio() >= _OTHER_SPELLING:
        return "name:alike"
    if not all(any(name.word.upos == "PROPN" for name in names) for names in (run, other)):
        return "name:capital"
    if is_in_source:
        return "name:of the source"
    # The source may have either under another name, as Vienna is Vídeň.
    return "name:translated" if source else "name"


def _of_passage(comparison: Comparison, passage: Passage) -> Iterator[Suspect]:
    translation, source = comparison.translation, comparison.source

    def in_source(run: list[LineWord]) -> bool:
        return source is not None and all(map(source.prepared(_Spellings).has, run))

    def are_linked(run: list[LineWord], other: list[LineWord]) -> bool:
        partners = {comparison.partner(name.node) for name in run} - {None}
        return any(name.node in partners for name in other)

    lost = _strange_names(passage.wanted, passage.missing, translation)[:_MOST_COMPARED]
    for run in _strange_names(passage.said, passage.surplus, comparison.anchor):
        other = max(lost, key=partial(are_linked, run), default=[])
        if other:
            lost.remove(other)
        span, wanted = _span(run), _span(other) if other else None
        if in_source(run) and not other and any(w.word.upos == "NOUN" for w in passage.missing):
            # German gives every noun a capital, and any language its first word.
            is_copied = source and all(word.form in source.prepared(forms_of) for word in run)
            how = "is as in the source" if is_copied else "resembles a word of the source"
            message = f"{quoted(translation, span)} {how}, and is not in the reference"
            yield Suspect("untranslated:capital", span, None, message)
        elif in_source(run):
            yield Suspect(CONFIRMED, span, None if in_source(other) else wanted, "")
        elif other and _letters(run) not in _letters(other) not in _letters(run):
            rule, is_linked = _rule(run, other, source, in_source(other)), are_linked(run, other)
            yield difference(
                rule, comparison, span, wanted, can_replace=is_linked, strength=is_linked
            )


def name_suspects(comparison: Comparison) -> Iterator[Suspect]:
    for passage in comparison.passages:
        yield from _of_passage(comparison, passage)
