"""Words that were left in the source's language."""

from __future__ import annotations

from collections.abc import Iterator

import regex

from sempos.comparison.comparisons import Comparison
from sempos.comparison.lemmas import load_lemmas
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import LineWord, Vocabulary
from sempos.judge.rules.markup import markup_spans
from sempos.judge.suspects import Suspect, covering, overlaps, quoted

_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Greek}\p{Common}]]", regex.V1)
_LEAST_LETTERS = 4
_SURE_RUN = 3


def _is_copied(own: LineWord, line: Line, source: Line) -> bool:
    is_in_word = line.text[max(0, own.span[0] - 1) : own.span[0]] in ("@", "#", "/", "_", ".", "-")
    return (
        own.word.form.isalpha() and own.form in source.prepared(Vocabulary).forms and not is_in_word
    )


def _is_foreign(own: LineWord, line: Line) -> bool:
    """Names stay as they are, and so do words that both languages have."""
    known = load_lemmas(line.language.code)
    return (
        own.word.form.islower()
        and len(own.form) >= _LEAST_LETTERS
        and not (known.has(own.lemma) or known.has(own.form))
    )


def untranslated_suspects(comparison: Comparison) -> Iterator[Suspect]:
    line, reference, source = comparison.translation, comparison.reference, comparison.source
    allowed = reference.prepared(Vocabulary).forms if reference else set()
    runs: list[list[LineWord]] = []
    for own in line.prepared(Vocabulary).words:
        if _OTHER_SCRIPT.search(own.form) or (source and _is_copied(own, line, source)):
            if runs and own.span[0] - runs[-1][-1].span[1] < 3:
                runs[-1].append(own)
            else:
                runs.append([own])
    for run in runs:
        new, span = (
            [own for own in run if own.form not in allowed],
            covering(*(own.span for own in run)),
        )
        in_other_script = any(_OTHER_SCRIPT.search(own.form) for own in new)
        if not (in_other_script or any(_is_foreign(own, line) for own in new)):
            continue
        if not any(overlaps(span, other) for other in markup_spans(line)):
            is_sure = in_other_script or sum(own.word.form.islower() for own in new) >= _SURE_RUN
            yield Suspect(
                "untranslated", span, None, f"{quoted(line, span)} is not translated", is_sure
            )
