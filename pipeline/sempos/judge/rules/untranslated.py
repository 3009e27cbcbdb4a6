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


def _is_copied(line_word: LineWord, line: Line, source: Line) -> bool:
    is_in_word = line.text[max(0, line_word.span[0] - 1) : line_word.span[0]] in (
        "@",
        "#",
        "/",
        "_",
        ".",
        "-",
    )
    return (
        line_word.word.form.isalpha()
        and line_word.form in source.prepared(Vocabulary).forms
        and not is_in_word
    )


def _is_foreign(line_word: LineWord, line: Line) -> bool:
    """Names stay as they are, and so do words that both languages have."""
    known = load_lemmas(line.language.code)
    return (
        line_word.word.form.islower()
        and len(line_word.form) >= _LEAST_LETTERS
        and not (known.has(line_word.lemma) or known.has(line_word.form))
    )


def untranslated_suspects(comparison: Comparison) -> Iterator[Suspect]:
    line, reference, source = comparison.translation, comparison.reference, comparison.source
    allowed = reference.prepared(Vocabulary).forms if reference else set()
    runs: list[list[LineWord]] = []
    for line_word in line.prepared(Vocabulary).words:
        if _OTHER_SCRIPT.search(line_word.form) or (source and _is_copied(line_word, line, source)):
            if runs and line_word.span[0] - runs[-1][-1].span[1] < 3:
                runs[-1].append(line_word)
            else:
                runs.append([line_word])
    for run in runs:
        new, span = (
            [line_word for line_word in run if line_word.form not in allowed],
            covering(*(line_word.span for line_word in run)),
        )
        in_other_script = any(_OTHER_SCRIPT.search(line_word.form) for line_word in new)
        if not (in_other_script or any(_is_foreign(line_word, line) for line_word in new)):
            continue
        if not any(overlaps(span, other) for other in markup_spans(line)):
            is_sure = (
                in_other_script
                or sum(line_word.word.form.islower() for line_word in new) >= _SURE_RUN
            )
            yield Suspect(
                "untranslated",
                span,
                None,
                f"{quoted(line, span)} is not translated",
                is_sure=is_sure,
            )
