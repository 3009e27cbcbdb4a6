"""Takes raw lines through an analyser, which sees only their plain text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sempos.analysers.given_tokens import keep_given_tokens
from sempos.analysers.protocol import Analyser
from sempos.common.plain_text import plain_character, plain_text, visible_text
from sempos.common.protected import protected_spans, stand_ins
from sempos.data.trees import Segment, Sentence

_StoodIn = tuple[int, int, str]
"""Where a protected run starts and how long it is, not counting spaces; and its stand-in."""


def parse_lines(
    analyser: Analyser, lines: Sequence[str], is_tokenised: bool = False
) -> list[Segment]:
    """One segment of UD trees for each line; a blank line has none."""
    visible = list(map(visible_text, lines))
    plain = list(map(plain_text, visible))
    masked = list(map(_masked, plain))
    texts = [text for text, _ in masked if text]
    parsed = iter(analyser.analyse(texts) if texts else ())
    segments = []
    for line, shown, (text, stood_in) in zip(lines, visible, masked, strict=True):
        segments.append(Segment(line, next(parsed) if text else []))
        if shown != text or "..." in text:
            _restore_forms(segments[-1].sentences, *_slots(shown, stood_in))
        if is_tokenised:
            keep_given_tokens(segments[-1], shown)
    return segments


def _masked(plain: str) -> tuple[str, list[_StoodIn]]:
    """The text with a stand-in for each protected span."""
    text, position, letters, stood_in = list[str](), 0, 0, []
    for span in protected_spans(plain):
        before, pieces = plain[position : span.start], stand_ins(span)
        letters += len(before) - before.count(" ")
        for piece, stand_in in pieces:
            stood_in.append((letters, len(piece), stand_in))
            letters += len(piece)
        text += before, " ".join(stand_in for _, stand_in in pieces)
        position = span.end
    return "".join([*text, plain[position:]]), stood_in


def _slots(visible: str, stood_in: list[_StoodIn]) -> tuple[list[str], dict[int, str]]:
    """What the user wrote for each character that the analyser saw, and the stand-ins by place.

    A character that was expanded has the first slot, and the rest are empty. Three dots count as
    one, so that they give the same tree as an ellipsis.
    """
    characters = re.findall(r"\.\.\.|[^ ]", visible)
    plain = [slot for c in characters for slot in [c, *[""] * (len(plain_character(c)) - 1)]]
    slots, places, position = list[str](), {}, 0
    for start, size, stand_in in stood_in:
        slots += plain[position:start]
        places[len(slots)] = stand_in
        slots += ["".join(plain[start : start + size]), *[""] * (len(stand_in) - 1)]
        position = start + size
    return slots + plain[position:], places


def _restore_forms(sentences: list[Sentence], slots: list[str], masked: dict[int, str]) -> None:
    """Put the user's own characters back into the tokens."""
    position = 0
    for sentence in sentences:
        multiwords = {token.start: token for token in sentence.multiwords}
        emptied = []
        for form, start, end in sentence.tokens():
            places = range(position, position := position + len(form) - form.count(" "))
            letters = slots[places.start : places.stop]
            for space in [i for i, character in enumerate(form) if character == " "]:
                letters.insert(space, " ")
            if (shown := "".join(letters)) == form:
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
            if end - start == 1 and any(place in masked for place in places):
                words[0].lemma = shown
                if not form.strip('"'):
                    words[0].upos, words[0].feats = "PUNCT", "_"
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
