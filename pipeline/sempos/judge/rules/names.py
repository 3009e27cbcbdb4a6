"""Names, compared across inflection and spelling."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from sempos.common.plain_text import shared_start
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import WORD, LineWord, Vocabulary, folded
from sempos.judge.suspects import CONFIRMED, Suspect, covering, difference, quoted

_LONGEST_ENDING = 3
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
        capitalised = [word for word in WORD.findall(line.plain) if word[0].isupper()]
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


def _lost_a_noun(comparison: Comparison) -> bool:
    linked = {j for _, j, similarity in comparison.links if similarity > _ALIKE / 2}
    nodes = enumerate(comparison.anchor.content.nodes)
    return any(node.sempos == "n.denot" and j not in linked for j, node in nodes)


def _strange_names(line: Line, other: Line) -> list[list[LineWord]]:
    """Runs of names that the other line lacks."""
    spellings, runs = other.prepared(_Spellings), list[list[LineWord]]()
    for name in (name for name in line.prepared(_names) if not spellings.has(name)):
        if runs and name.span[0] - runs[-1][-1].span[1] < 2:
            runs[-1].append(name)
        else:
            runs.append([name])
    return [run for run in runs if not spellings.abbreviates(run)]


def _rule(
    run: list[LineWord], other: list[LineWord], source: Line | None, is_in_source: bool
) -> str:
    said, meant = (folded(" ".join(name.form for name in names)) for names in (run, other))
    if said[0] == meant[0] and SequenceMatcher(None, said, meant).ratio() >= _OTHER_SPELLING:
        return "name:alike"
    if is_in_source:
        return "name:of the source"
    # The source may have either under another name, as Vienna is Vídeň.
    return "name:translated" if source else "name"


def name_suspects(comparison: Comparison) -> Iterator[Suspect]:
    translation, wanted, source = comparison.translation, comparison.anchor, comparison.source

    def in_source(run: list[LineWord]) -> bool:
        return source is not None and all(map(source.prepared(_Spellings).has, run))

    for run, other in zip_longest(
        _strange_names(translation, wanted),
        _strange_names(wanted, translation),
        fillvalue=list[LineWord](),
    ):
        span, wanted_span = (
            covering(*(n.span for n in names)) if names else None for names in (run, other)
        )
        if span and in_source(run) and not other and _lost_a_noun(comparison):
            # German gives every noun a capital, and any language its first word.
            yield Suspect(
                "untranslated:capital", span, None, f"{quoted(translation, span)} is not translated"
            )
        elif run and in_source(run):
            yield Suspect(CONFIRMED, span, None if in_source(other) else wanted_span, "")
        elif run and other:
            yield difference(
                _rule(run, other, source, in_source(other)), comparison, span, wanted_span
            )
