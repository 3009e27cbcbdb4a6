"""Words that were left in the source's language."""

from __future__ import annotations

from collections.abc import Iterator

import regex

from sempos.comparison.comparisons import Comparison
from sempos.comparison.lemmas import load_lemmas
from sempos.comparison.line import Line
from sempos.comparison.spelling import is_word
from sempos.comparison.vocabulary import LineWord, Vocabulary, forms_of
from sempos.judge.messages import quoted
from sempos.judge.rules.proofreading import stands_alone
from sempos.judge.suspects import Suspect, covering

_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Greek}\p{Common}]]", regex.V1)
_LEAST_LETTERS, _PHRASE = 4, 3
_OPENINGS = ('"', "'", "„", "“", "‚", "‘", ">", "(", "[", "=", "«", "»")


def _is_foreign(word: LineWord, line: Line) -> bool:
    """Names stay as they are, and so do words that both languages have."""
    if not word.word.form.islower() or len(word.form) < _LEAST_LETTERS:
        return False
    if line.language.proofreading:
        return not is_word(word.form, line.language)
    known = load_lemmas(line.language.code)
    return not (known.has(word.lemma) or known.has(word.form))


def _copied_runs(line: Line, source: Line | None) -> list[list[LineWord]]:
    original, runs = source.prepared(forms_of) if source else set(), list[list[LineWord]]()
    for word in line.prepared(Vocabulary).words:
        if _OTHER_SCRIPT.search(word.form) or (word.form in original and stands_alone(line, word)):
            if runs and word.span[0] - runs[-1][-1].span[1] < 3:
                runs[-1].append(word)
            else:
                runs.append([word])
    return runs


def untranslated_suspects(comparison: Comparison) -> Iterator[Suspect]:
    line, reference, source = comparison.translation, comparison.reference, comparison.source
    allowed = reference.prepared(forms_of) if reference else set()
    for run in _copied_runs(line, source):
        new = [word for word in run if word.form not in allowed]
        span, foreign = (
            covering(*(word.span for word in run)),
            sum(_is_foreign(w, line) for w in new),
        )
        is_quoted = line.text.endswith(_OPENINGS, 0, span[0])
        if any(_OTHER_SCRIPT.search(word.form) for word in new):
            message = f"{quoted(line, span)} is in another script"
            is_sure = bool(reference) or not is_quoted
            yield Suspect("untranslated:script", span, None, message, is_sure=is_sure)
        elif foreign:
            is_phrase = sum(word.word.form.islower() for word in new) >= _PHRASE
            rule = "untranslated" + (":quoted" if is_quoted else ":phrase" if is_phrase else "")
            message = f"{quoted(line, span)} is left as in the source"
            yield Suspect(rule, span, None, message, strength=foreign)
