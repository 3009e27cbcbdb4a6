"""A glossary's terms, which a translation must use, in whatever form its sentence needs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sempos.common.caching import word_cache
from sempos.common.plain_text import plain_line
from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import WORD_OR_NUMBER, Vocabulary
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.judge.messages import quoted
from sempos.judge.suspects import Suspect, covering, failed_check, overlaps
from sempos.languages.dictionary import load_dictionary

_Term = tuple[str, ...]
"""Its words, in lower case but for those in capitals: *IT* is not *it*."""
_ENDINGS = "s es a u e ě i y em ou ů ům ech ích ách ami emi ovi ové".split()
_MARK = re.compile(r"[+#.,;:!?]")
_GAP = 2
"""So many other words may stand among those of a term."""


class _Word(NamedTuple):
    spellings: frozenset[str]
    """Its form, and all dictionary forms that it may have."""
    span: Span


@word_cache
def _stems(form: str, code: str) -> frozenset[str]:
    """A word that the dictionary lacks, as many terms are, may have any usual ending."""
    if stems := {analysis.stem for analysis in load_dictionary(code).analyses(form)}:
        return frozenset({form, *stems})
    cut = {form.removesuffix(ending) for ending in _ENDINGS[: 2 if code == "en" else None]}
    return frozenset({form, *(stem for stem in cut if len(stem) > 2)})


def _words(line: Line) -> list[_Word]:
    lemmas = {word.span: word.lemma for word in line.prepared(Vocabulary).words}
    words = []
    for match in WORD_OR_NUMBER.finditer(line.prose):
        form, span = match[0].lower(), line.given_span(match.span())
        spellings = _stems(form, line.language.code if line.has_trees else "en")
        words.append(
            _Word(spellings | {lemmas.get(span, form), match[0].removesuffix("s"), match[0]}, span)
        )
    return words


def _uses(line: Line, term: _Term) -> Iterator[Span]:
    """Its words may stand in another order, and a little apart."""
    words = line.prepared(_words)
    parts = [_stems(part.lower(), line.language.code) for part in term]
    for start in (
        i for i, word in enumerate(words) if any(word.spellings & part for part in parts)
    ):
        near = words[start : start + len(term) + _GAP]
        found = [next((w.span for w in near if w.spellings & part), None) for part in parts]
        if all(found):
            yield covering(*filter(None, found))


def _term(text: str) -> _Term:
    words = WORD_OR_NUMBER.findall(plain_line(text))
    return tuple(word if word.isupper() and len(word) < 5 else word.lower() for word in words)


class Glossary:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Several rows for one source term allow any of their translations."""
        self._translations: dict[_Term, dict[_Term, str]] = defaultdict(dict)
        self._marks: dict[_Term, str] = {}
        for source, translation in pairs:
            self._marks[_term(source)] = "".join(_MARK.findall(plain_line(source)))
            self._translations[_term(source)][_term(translation)] = translation
        self._by_first_word = defaultdict(list)
        for term in sorted(filter(None, self._translations), key=len, reverse=True):
            self._by_first_word[term[0]].append(term)

    def _in_source(self, source: Line) -> Iterator[tuple[_Term, Span]]:
        """Of terms that overlap, the first and longest. Chinese has no spaces to go by."""
        words, start = source.prepared(_words), 0
        while start < len(words):
            terms = (
                t
                for spelling in words[start].spellings
                for t in self._by_first_word.get(spelling, ())
            )
            fitting = [t for t in terms if _spell(words[start : start + len(t)], t)]
            if term := max(sorted(fitting), key=len, default=()):
                yield term, (words[start].span[0], words[start + len(term) - 1].span[1])
            start += len(term) or 1
        for term in (
            t for t in self._translations if t and t[0] >= "\u2e80" and not source.plain.isascii()
        ):
            if (place := source.text.find("".join(term))) >= 0:
                yield term, (place, place + len("".join(term)))

    def _is_as_listed(self, term: _Term, text: str) -> bool:
        """*C* is not *C++*, and no term runs over the end of a sentence."""
        marks = self._marks[term]
        return "".join(_MARK.findall(text)).startswith(marks) and bool(
            marks or not _MARK.search(text[:-2])
        )

    def require_use(self, source: Iterable[Segment]) -> None:
        if not any(any(self._in_source(Line(segment))) for segment in source):
            raise SemposError(
                "no term of the glossary is in the source, so it can find nothing. Put the "
                "source's terms in its first column, or head the columns with the languages' codes."
            )

    def check(self, comparison: Comparison, source_links: list[Link]) -> Iterator[Suspect]:
        line, source = comparison.hypothesis, comparison.source
        if not (source and line.plain):
            return
        for term, span in dict(reversed(list(self._in_source(source)))).items():
            allowed = self._translations[term]
            if not self._is_as_listed(term, source.text[span[0] : span[1] + 2]):
                continue
            if any(any(_uses(line, other)) for other in allowed):
                continue
            choices = " or ".join(f'"{text}"' for text in allowed.values())
            message = f"{quoted(source, span)} of the source should be {choices}, by the glossary"
            place = _linked_words(line, source, source_links, span)
            yield failed_check(Kind.TERM, message, place, source_span=span)


def _spell(words: Sequence[_Word], term: _Term) -> bool:
    return len(words) == len(term) and all(
        part in w.spellings for w, part in zip(words, term, strict=True)
    )


def _linked_words(line: Line, source: Line, links: list[Link], span: Span) -> Span | None:
    """The translation's words that are linked to a place in the source."""
    spans = (line.node_span(i) for i, j, _ in links if overlaps(source.node_span(j), span))
    linked = list(filter(None, spans))
    return covering(*linked) if linked else None
