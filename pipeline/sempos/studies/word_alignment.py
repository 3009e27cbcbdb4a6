"""Which words of two analyses of one line are the same, as the CoNLL 2018 shared task has it."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from sempos.common.plain_text import plain_line
from sempos.data.trees import Segment


class _Token(NamedTuple):
    letters: str
    forms: list[str]
    first_word: int


def _tokens(segment: Segment) -> list[_Token]:
    tokens, offset = [], 0
    for sentence in segment.sentences:
        for form, start, end in sentence.tokens():
            forms = [word.form.lower() for word in sentence.words[start:end]]
            tokens.append(_Token(plain_line(form).replace(" ", ""), forms, offset + start))
        offset += len(sentence.words)
    return tokens


def _stretches(
    first: list[_Token], second: list[_Token]
) -> Iterator[tuple[list[_Token], list[_Token]]]:
    """The shortest runs of tokens that spell the same letters on both sides."""
    starts, ends, sizes, sides = [0, 0], [0, 0], [0, 0], (first, second)
    while ends[side := int(sizes[1] < sizes[0])] < len(sides[side]):
        sizes[side] += len(sides[side][ends[side]].letters)
        ends[side] += 1
        if sizes[0] == sizes[1]:
            yield first[starts[0] : ends[0]], second[starts[1] : ends[1]]
            starts = ends.copy()


def _by_forms(first: list[_Token], second: list[_Token]) -> Iterator[tuple[int, int]]:
    forms, others = ([form for token in side for form in token.forms] for side in (first, second))
    for block in SequenceMatcher(None, forms, others, autojunk=False).get_matching_blocks():
        for k in range(block.size):
            yield second[0].first_word + block.b + k, first[0].first_word + block.a + k


def same_words(first: Segment, second: Segment) -> dict[int, int]:
    """For each word of the second that the first has too, its place there."""
    sides = _tokens(first), _tokens(second)
    if len({"".join(token.letters for token in side) for side in sides}) > 1:
        return dict(_by_forms(*sides))
    places: dict[int, int] = {}
    for own, other in _stretches(*sides):
        if any(len(token.forms) > 1 for token in (*own, *other)):
            places.update(_by_forms(own, other))
        elif len(own) == len(other) == 1:
            places[other[0].first_word] = own[0].first_word
    return places
