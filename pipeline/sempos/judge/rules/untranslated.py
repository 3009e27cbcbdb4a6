"""Words that were left in the source's language."""

from __future__ import annotations

from collections.abc import Iterator

import regex

from sempos.comparison.comparisons import Comparison
from sempos.comparison.lemmas import load_lemmas
from sempos.comparison.line import Line
from sempos.comparison.spelling import is_word
from sempos.comparison.vocabulary import WORD, LineWord, Vocabulary, forms_of
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.messages import quoted
from sempos.judge.rules.proofreading import stands_alone
from sempos.judge.suspects import Suspect, covering

_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Greek}\p{Common}]]", regex.V1)
_LEAST_LETTERS, _STEM = 4, 5
_PHRASE, _STRETCH = 3, 6
"""In words."""
_OPENINGS = ('"', "'", "„", "“", "‚", "‘", ">", "(", "[", "=", "«", "»")


def _is_foreign(word: LineWord, comparison: Comparison) -> bool:
    """Names stay as they are, and so do words that both languages have."""
    line, source, bilingual = comparison.hypothesis, comparison.source, comparison.bilingual
    if len(word.form) < _LEAST_LETTERS:
        return False
    if source and source.has_trees and bilingual:
        lemma = source.prepared(_lemmas_by_form).get(word.form, word.form)
        if bilingual.is_usually_translated(source.language.code, lemma):
            return True
    if not word.word.form.islower():
        return False
    if line.language.proofreading:
        return not is_word(word.form, line.language)
    known = load_lemmas(line.language.code)
    return not (known.has(word.lemma) or known.has(word.form))


def _lemmas_by_form(line: Line) -> dict[str, str]:
    return {word.form: word.lemma for word in line.prepared(Vocabulary).words}


def _copied_runs(line: Line, source: Line | None) -> list[list[LineWord]]:
    """Only a word of the translation's own ends a run; punctuation and numbers do not."""
    source_forms = source.prepared(forms_of) if source else set()
    runs: list[list[LineWord]] = [[]]
    for word in line.prepared(Vocabulary).words:
        if not (letters := WORD.findall(word.form)):
            continue
        is_copied = source_forms.issuperset(letters) and stands_alone(line, word)
        if is_copied or (not word.form.isascii() and _OTHER_SCRIPT.search(word.form)):
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])
    return list(filter(None, runs))


def _stems(line: Line) -> set[str]:
    return {form[:_STEM] for form in line.prepared(forms_of)}


def _detail(line: Line, span: Span, words: list[LineWord]) -> Detail:
    if line.text.endswith(_OPENINGS, 0, span[0]):
        return Detail.QUOTED
    lower_cased = sum(word.word.form.islower() for word in words)
    if lower_cased >= _PHRASE:
        return Detail.PHRASE
    return Detail.PLAIN if lower_cased else Detail.CAPITALISED


def untranslated_suspects(comparison: Comparison) -> Iterator[Suspect]:
    """What the reference keeps too, in whatever form, may stay."""
    line, reference = comparison.hypothesis, comparison.reference
    kept = reference.prepared(_stems) if reference else set()
    for run in _copied_runs(line, comparison.source):
        new = [word for word in run if word.form[:_STEM] not in kept]
        if any(_OTHER_SCRIPT.search(word.form) for word in new):
            span = covering(*(word.span for word in new))
            yield Suspect(
                kind=Kind.UNTRANSLATED,
                detail=Detail.SCRIPT,
                message=f"{quoted(line, span)} is in another script",
                span=span,
                strength=float(not line.text.endswith(_OPENINGS, 0, span[0])),
            )
        elif foreign := [word for word in new if _is_foreign(word, comparison)]:
            # The short words at the edges of a few may be the translation's own.
            span = covering(*(word.span for word in (run if len(foreign) > 1 else foreign)))
            is_stretch = len(new) >= _STRETCH
            yield Suspect(
                kind=Kind.UNTRANSLATED,
                detail=_detail(line, span, new if len(foreign) > 1 else foreign),
                message=f"{quoted(line, span)} is left as in the source",
                span=span,
                strength=float(len(foreign)),
                extent=(span[1] - span[0]) / len(line.text) if is_stretch else 0.0,
            )
