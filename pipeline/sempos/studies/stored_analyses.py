"""Another parser's stored CoNLL-U, cut into the lines that the other analysers got."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence

from msgspec import structs

from sempos.common.plain_text import plain_line
from sempos.data.origin import FOREIGN
from sempos.data.trees import Segment, Sentence
from sempos.errors import SemposError
from sempos.formats.lines import extension


def stored_path(analyser: str) -> str | None:
    """The file, if this names one: `conllu:FILE`, or just `FILE.conllu`."""
    if analyser.startswith("conllu:"):
        return analyser.removeprefix("conllu:")
    return analyser if extension(analyser) in (".conllu", ".conllup") else None


def _letters(text: str) -> str:
    return plain_line(text).replace(" ", "")


def _part(sentence: Sentence, start: int, end: int) -> Sentence:
    """Of the words whose heads lie outside, the first becomes the root, and takes the others."""
    words, root = [], 0
    for number, word in enumerate(sentence.words[start:end], 1):
        if start < word.head <= end:
            words.append(structs.replace(word, head=word.head - start))
        else:
            words.append(structs.replace(word, head=root, deprel="dep" if root else "root"))
            root = root or number
    multiwords = [
        structs.replace(token, start=token.start - start, end=token.end - start)
        for token in sentence.multiwords
        if start <= token.start < end
    ]
    return Sentence(words, multiwords)


def in_lines(segments: Iterable[Segment], lines: Sequence[str], name: str) -> list[Segment]:
    """The parser may have cut the sentences elsewhere, but their tokens must spell the lines."""
    left = deque(Sentence(s.words, s.multiwords) for segment in segments for s in segment.sentences)
    analysed = []
    for number, line in enumerate(lines, 1):
        # A blank line has no trees to complete, and is no work for an analyser either.
        analysed.append(Segment(line, [], "" if _letters(line) else str(FOREIGN)))
        wanted, position = _letters(line), 0
        while position < len(wanted):
            if not left:
                raise SemposError(f"{name} ends before line {number} of the text.")
            sentence, size = left.popleft(), 0
            for form, _, end in sentence.tokens():
                if position == len(wanted):
                    break
                if not wanted.startswith(letters := _letters(form), position):
                    raise SemposError(
                        f"{name} is of another text: line {number} does not go on with '{form}'."
                    )
                position, size = position + len(letters), end
            if size < len(sentence.words):
                left.appendleft(_part(sentence, size, len(sentence.words)))
                sentence = _part(sentence, 0, size)
            analysed[-1].sentences.append(sentence)
    return analysed
