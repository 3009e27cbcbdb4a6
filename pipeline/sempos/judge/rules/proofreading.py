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
from sempos.judge.messages import quoted
from sempos.judge.suspects import Suspect, covering, whole
from sempos.languages import load_language

_LEAST_LETTERS, _LEAST_PART = 4, 4
_JOINED = re.compile(r"[\w@#/_&~*'’.-][@#/_&~*'’.-]$|[@#/_&~*]$")
_GOES_ON = re.compile(r"[_&~*'’(\[-]\w|\.\w|\. [a-z]")
_STRETCHED = re.compile(r"(.)\1\1")
_WORDS_TO_SHOW_ORDER, _INCOHESIVE = 8, 0.25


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


def _spelling_rule(line: Line, word: LineWord, known_stems: set[str]) -> str:
    form, language = word.form, line.language
    if word.word.form[0].isupper():
        return "spelling:capital"
    if form[:5] in known_stems and not is_word(word.lemma, language):
        return "spelling:loan"
    cuts = range(_LEAST_PART - 1, len(form) - _LEAST_PART + 1)
    if any(form[i - 1] in "oiěe" and is_word(form[i:], language) for i in cuts):
        return "spelling:compound"
    if is_word(form, load_language("en")):
        return "spelling:English"
    return "spelling:form" if load_lemmas(language.code).has(word.lemma) else "spelling"


def spelling_suspects(comparison: Comparison) -> Iterator[Suspect]:
    """A word that an anchor has too is meant. One that recurs is told once."""
    line, anchors = comparison.translation, filter(None, (comparison.anchor, comparison.source))
    if not (unknown := line.prepared(unknown_words)):
        return
    known = {form for anchor in anchors for form in anchor.prepared(forms_of)}
    stems = {form[:5] for form in known if not is_word(form, line.language)}
    for word in (word for word in unknown if word.form not in known):
        known.add(word.form)
        message = f"{quoted(line, word.span)} is not in the {line.language.name} dictionary"
        yield Suspect(
            _spelling_rule(line, word, stems), word.span, None, message, strength=len(unknown)
        )


def agreement_suspects(comparison: Comparison) -> Iterator[Suspect]:
    line, reference = comparison.translation, comparison.reference
    if not (proofreading := line.language.proofreading):
        return
    for words in (sentence.words for sentence in line.placed.sentences):
        for rule, i, k in proofreading.disagreements(words):
            span, other = ((words[n].start or 0, words[n].end or 0) for n in (i, k))
            both = covering(span, other)
            phrase = rf"\b{re.escape(line.text[slice(*both)])}\b"
            is_meant = reference and re.search(phrase, reference.text, re.IGNORECASE)
            if not (is_meant or line.is_protected(both)):
                message = f"{quoted(line, span)} does not agree with {quoted(line, other)}"
                yield Suspect(f"grammar:{rule}", span, None, message, strength=abs(i - k))


def disorder_suspects(comparison: Comparison) -> Iterator[Suspect]:
    line = comparison.translation
    is_long = len(line.prose.split()) >= _WORDS_TO_SHOW_ORDER
    if is_long and (cohesion := line.prepared(cohesion_of)) < _INCOHESIVE:
        message = "the words of the line do not form sentences"
        yield Suspect("grammar:order", whole(line), None, message, strength=-cohesion, extent=1.0)
