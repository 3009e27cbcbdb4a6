"""Takes raw lines through an analyser, which sees only their plain text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sempos.analysers.given_tokens import keep_given_tokens
from sempos.analysers.protocol import Analyser
from sempos.common.plain_text import plain_character, plain_text, visible_text
from sempos.data.trees import Segment, Sentence


def parse_lines(
    analyser: Analyser, lines: Sequence[str], is_tokenised: bool = False
) -> list[Segment]:
    """One segment of UD trees for each line; a blank line has none."""
    visible = list(map(visible_text, lines))
    plain = list(map(plain_text, visible))
    texts = [text for text in plain if text]
    parsed = iter(analyser.analyse(texts) if texts else ())
    segments = []
    for line, shown, text in zip(lines, visible, plain, strict=True):
        segments.append(Segment(line, next(parsed) if text else []))
        joins_dots = _splits_an_ellipsis(segments[-1], text)
        if shown != text or joins_dots:
            _restore_forms(segments[-1].sentences, shown, text, joins_dots)
        if is_tokenised:
            keep_given_tokens(segments[-1], shown)
    return segments


def _splits_an_ellipsis(segment: Segment, text: str) -> bool:
    """Its dots are then joined, as those of "…" are, so that both spellings give one tree."""
    if "..." not in text:
        return False
    forms = [word.form for sentence in segment.sentences for word in sentence.words]
    return any(forms[i : i + 3] == [".", ".", "."] for i in range(len(forms)))


def _restore_forms(sentences: list[Sentence], visible: str, plain: str, joins_dots: bool) -> None:
    """Put the visible characters back into tokens that were cut from the plain text."""
    # One slot per plain character: the visible one, then nothing for the rest of its expansion.
    slots: Sequence[str] = visible.replace(" ", "")
    if joins_dots:
        slots = re.findall(r"\.\.\.|[^ ]", visible)
    if joins_dots or len(visible) != len(plain):
        slots = [slot for c in slots for slot in [c, *[""] * (len(plain_character(c)) - 1)]]
    position = 0
    for sentence in sentences:
        multiwords = {token.start: token for token in sentence.multiwords}
        emptied = []
        for form, start, end in sentence.tokens():
            letters = slots[position : position + len(form)]
            position += len(form)
            if letters == form or (shown := "".join(letters)) == form:
                continue
            words = sentence.words[start:end]
            if start in multiwords:
                multiwords[start].form = shown
            elif not shown:
                emptied.append(start)
                continue
            if "".join(word.form for word in words) == form:
                for word in words:
                    size = len(word.form)
                    # UD folds the lemmas of quotes, but not those of dashes and ellipses.
                    if word.lemma == word.form and not word.form.strip(".-"):
                        word.lemma = shown
                    word.form, letters = "".join(letters[:size]) or word.form, letters[size:]
        for index in reversed(emptied):
            _merge_into_previous(sentence, index)
    sentences[:] = [sentence for sentence in sentences if sentence.words]


def _merge_into_previous(sentence: Sentence, index: int) -> None:
    """Remove a word that was only the rest of a character, as the last two dots of … are."""
    words = sentence.words
    gone = words[index]
    dependents = [i for i, word in enumerate(words, 1) if word.head == index + 1]
    if dependents:
        heir = index if index in dependents else dependents[0]
        for i in dependents:
            words[i - 1].head = heir
        words[heir - 1].head, words[heir - 1].deprel = gone.head, gone.deprel
    if index:
        words[index - 1].space_after = gone.space_after
    del words[index]
    for word in words:
        word.head -= word.head > index
    for token in sentence.multiwords:
        if token.start > index:
            token.start, token.end = token.start - 1, token.end - 1
