"""Makes any analyser's tokens those that the user's spaces mark."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

from sempos.data.trees import Multiword, Segment, Sentence, Word


def _size(form: str) -> int:
    return len(form) - form.count(" ")


def _append(sentence: Sentence, other: Sentence) -> None:
    offset = len(sentence.words)
    root = next(i for i, word in enumerate(sentence.words, 1) if not word.head)
    for word in other.words:
        word.head, word.deprel = (
            (offset + word.head, word.deprel) if word.head else (root, "parataxis")
        )
    for token in other.multiwords:
        token.start, token.end = offset + token.start, offset + token.end
    sentence.words += other.words
    sentence.multiwords += other.multiwords


def _whole_sentences(sentences: list[Sentence], ends: set[int]) -> Iterator[Sentence]:
    """One that ends inside a token of the user's goes on into the next."""
    position, unfinished = 0, None
    for sentence in sentences:
        position += sum(_size(form) for form, _, _ in sentence.tokens())
        if unfinished:
            _append(unfinished, sentence)
        unfinished = unfinished or sentence
        if position in ends:
            yield unfinished
            unfinished = None


def _main_word(words: list[Word], start: int, end: int) -> int:
    """The word of a range that is nearest the root, and so hangs outside it."""

    def depth(i: int) -> int:
        steps = 0
        while (i := words[i].head - 1) >= 0:
            steps += 1
        return steps

    return min(range(start, end), key=lambda i: (depth(i), words[i].upos == "PUNCT"))


def _stretches(
    sentence: Sentence, given: Iterator[str]
) -> Iterator[tuple[list[str], int, int, int]]:
    """The user's tokens, and how many tokens and which words of the analyser spell the same."""
    forms: list[str] = []
    lead = first = count = 0
    for form, _, end in sentence.tokens():
        lead, count = lead + _size(form), count + 1
        while lead > 0:
            forms.append(next(given))
            lead -= len(forms[-1])
        if not lead:
            yield forms, count, first, end
            forms, first, count = [], end, 0


def _retokenised(sentence: Sentence, given: Iterator[str]) -> Sentence:
    old, new = sentence.words, Sentence([])
    multiwords = {token.start: token.form for token in sentence.multiwords}
    places = [0]
    added: list[int] = []
    for forms, count, start, end in _stretches(sentence, given):
        first = len(new.words)
        if count == len(forms) == 1:
            if start in multiwords:
                new.multiwords.append(Multiword(first, first + end - start, multiwords[start]))
            places += range(first + 1, first + 1 + end - start)
            new.words += old[start:end]
            continue
        places += [first + 1] * (end - start)
        main = old[_main_word(old, start, end)]
        lemmas = [word.lemma if word is main else word.form for word in old[start:end]]
        lemma = "".join(lemmas) if len(forms) == 1 else forms[0]
        upos = next((w.upos for w in (main, *old[start:end]) if w.upos != "PUNCT"), "PUNCT")
        new.words.append(
            Word(forms[0], lemma, upos, main.feats, main.head, main.deprel, xpos=main.xpos)
        )
        new.words += [Word(form, form, "X", "_", first + 1, "dep") for form in forms[1:]]
        added += range(first + 1, len(new.words))
    for i, word in enumerate(new.words):
        word.head, word.space_after = word.head if i in added else places[word.head], True
    return new


def keep_given_tokens(segment: Segment, visible: str) -> None:
    """The analyser saw the text that it was trained for; its words are then joined or split."""
    tokens = visible.split()
    sentences = _whole_sentences(segment.sentences, set(accumulate(map(len, tokens))))
    given = iter(tokens)
    segment.sentences = [_retokenised(sentence, given) for sentence in sentences]
