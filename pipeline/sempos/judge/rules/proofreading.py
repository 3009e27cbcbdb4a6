"""What a reader sees with no other text at hand: spelling, agreement and word order."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison
from sempos.comparison.fluency import cohesion_of
from sempos.comparison.lemmas import load_lemmas
from sempos.comparison.line import Line
from sempos.comparison.spelling import is_word
from sempos.comparison.vocabulary import LineWord, Vocabulary, forms_of
from sempos.data.findings import Kind
from sempos.judge.details import Detail
from sempos.judge.messages import quoted
from sempos.judge.suspects import Suspect, covering, whole
from sempos.languages import load_language

_LEAST_LETTERS, _LEAST_PARTS, _STEM = 4, (3, 5), 5
_JOINED = re.compile(r"[\w@#/_&~*'’.-][@#/_&~*'’.-]$|[@#/_&~*]$")
_GOES_ON = re.compile(r"[_&~*'’(\[-]\w|\.\w|\. [a-z]")
_STRETCHED = re.compile(r"(.)\1\1")
_WORDS_TO_SHOW_ORDER, _INCOHESIVE = 8, 0.25
_DISAGREEMENTS = {
    "case": Detail.CASES,
    "gender": Detail.GENDER,
    "subject": Detail.SUBJECT,
    "adjacent subject": Detail.ADJACENT_SUBJECT,
}


def stands_alone(line: Line, word: LineWord) -> bool:
    """Not in a handle, a file's name or an abbreviation, nor cut by the mark of an access key."""
    start, end = word.span
    return not (
        _JOINED.search(line.text, max(0, start - 2), start) or _GOES_ON.match(line.text, end)
    )


def unknown_words(line: Line) -> list[LineWord]:
    """Names are left out, unless a sentence's first word may be none."""
    return [
        word
        for word in (line.prepared(Vocabulary).words if line.language.proofreading else ())
        if len(word.form) >= _LEAST_LETTERS
        and word.form.isalpha()
        and word.word.form[1:].islower()
        and (word.word.form[0].islower() or word.word.upos not in ("PROPN", "X"))
        and not is_word(word.form, line.language)
        and not _STRETCHED.search(word.form)
        and stands_alone(line, word)
    ]


def _spelling_detail(line: Line, word: LineWord, foreign_stems: set[str]) -> Detail:
    form, language = word.form, line.language
    if word.word.form[0].isupper():
        return Detail.CAPITALISED
    if form[:_STEM] in foreign_stems and not is_word(word.lemma, language):
        return Detail.LOANWORD
    cuts = range(_LEAST_PARTS[0], len(form) - _LEAST_PARTS[1] + 1)
    if any(form[i - 1] in "oiěe" and is_word(form[i:], language) for i in cuts):
        return Detail.COMPOUND
    if is_word(form, load_language("en")):
        return Detail.ENGLISH
    return Detail.INFLECTION if load_lemmas(language.code).has(word.lemma) else Detail.PLAIN


def spelling_suspects(comparison: Comparison) -> Iterator[Suspect]:
    """A word that an anchor has too is meant."""
    line = comparison.hypothesis
    if not (unknown := line.prepared(unknown_words)):
        return
    known = {form for anchor in comparison.anchors for form in anchor.prepared(forms_of)}
    foreign_stems = {form[:_STEM] for form in known if not is_word(form, line.language)}
    for word in unknown:
        if word.form not in known:
            yield Suspect(
                kind=Kind.SPELLING,
                detail=_spelling_detail(line, word, foreign_stems),
                message=f"{quoted(line, word.span)} is not in the {line.language.name} dictionary",
                span=word.span,
                strength=float(len(unknown)),
            )


def agreement_suspects(comparison: Comparison) -> Iterator[Suspect]:
    line, reference = comparison.hypothesis, comparison.reference
    if not (proofreading := line.language.proofreading):
        return
    for words in (sentence.words for sentence in line.placed.sentences):
        for category, i, k in proofreading.disagreements(words):
            span, other = ((words[n].start or 0, words[n].end or 0) for n in (i, k))
            both = covering(span, other)
            phrase = rf"\b{re.escape(line.text[slice(*both)])}\b"
            is_in_reference = reference and re.search(phrase, reference.text, re.IGNORECASE)
            # The gender of a name, or of any word that the dictionary lacks, is a guess.
            is_known = is_word(words[k].form.lower(), line.language)
            if is_known and not (is_in_reference or line.is_protected(both)):
                yield Suspect(
                    kind=Kind.GRAMMAR,
                    detail=_DISAGREEMENTS[category],
                    message=f"{quoted(line, span)} does not agree with {quoted(line, other)}",
                    span=span,
                    strength=float(abs(i - k)),
                )


def disorder_suspects(comparison: Comparison) -> Iterator[Suspect]:
    line = comparison.hypothesis
    is_long = len(line.prose.split()) >= _WORDS_TO_SHOW_ORDER
    if is_long and (cohesion := line.prepared(cohesion_of)) < _INCOHESIVE:
        yield Suspect(
            kind=Kind.GRAMMAR,
            detail=Detail.WORD_ORDER,
            message="the words of the line do not form sentences",
            span=whole(line),
            strength=-cohesion,
            extent=1.0,
        )
