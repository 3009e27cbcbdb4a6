"""Cuts an anchor's document into passages, and a translation where they end."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array, numbered
from sempos.comparison.sentences import Sentences, Similarity, pair_sentences
from sempos.comparison.vocabulary import folded
from sempos.data.offsets import Span

PARAGRAPH_END = re.compile(r"\n\s*\n\s*")
_SENTENCE_END = re.compile(r"""[.!?…][\"'”“’»«)\]]*\s+|[。！？][”」）]*\s*|\n\s*\n\s*""")
_MAY_BE_SHORTENED = re.compile(r"(?:\b\w{1,4}|\d)\.$")
_WORD = re.compile(r"\w+")
_AT_A_LINES_END, _IN_A_LINE, _LONGEST = 150, 500, 2500
"""In characters: how long a passage must be to end with a line, with any sentence, or anywhere."""
_LONGEST_SENTENCE, _STEM = 120, 4
_BY_CHANCE = {False: 0.12, True: 0.4}
_NEAR = 80
_AT_A_SENTENCE, _AT_A_LINE, _AT_A_MARK, _FOR_EACH_WORD_OFF = 1.5, 1.0, 0.5, 0.05
"""What a cut inside a pair of sentences gains by its place, and loses by uneven lengths."""


class Worded(NamedTuple):
    text: str
    spans: Sequence[Span]
    """Of its words."""
    keys: Array | None = None
    """Their vectors, to compare with another language's."""

    @classmethod
    def of(cls, text: str) -> Worded:
        return cls(text, [word.span() for word in _WORD.finditer(text)])


def _sentence_starts(text: str) -> list[int]:
    ends = _SENTENCE_END.finditer(text)
    return [
        e.end()
        for e in ends
        if PARAGRAPH_END.search(e[0]) or not text[e.end() : e.end() + 1].islower()
    ]


def passage_starts(text: str) -> list[int]:
    """Passages end with a sentence, and never span two paragraphs."""
    starts = [0]
    for end in [*_sentence_starts(text), len(text)]:
        while end - starts[-1] > _LONGEST:
            limit = starts[-1] + _LONGEST // 2
            space = max(
                text.rfind(character, starts[-1] + _IN_A_LINE, limit) for character in " \n"
            )
            starts.append(space + 1 or limit)
        body = text[starts[-1] : end].rstrip()
        gap, size = text[starts[-1] + len(body) : end], len(body.lstrip())
        least = _LONGEST if _MAY_BE_SHORTENED.search(body[-6:]) else _IN_A_LINE
        if "\n" in gap:
            least = 1 if gap.count("\n") > 1 else _AT_A_LINES_END
        if size >= least and end < len(text):
            starts.append(end)
    return starts


def _words_before(side: Worded, offsets: Sequence[int]) -> list[int]:
    return [bisect_left(side.spans, (offset, 0)) for offset in offsets]


def _sentences(side: Worded, more_starts: Sequence[int] = ()) -> Sentences:
    known = sorted(
        {0, *_words_before(side, [*_sentence_starts(side.text), *more_starts]), len(side.spans)}
    )
    starts = [i for start, end in pairwise(known) for i in range(start, end, _LONGEST_SENTENCE)]
    lengths = np.array(
        [end - start + 3 * (side.text[start] > "\u2e80") for start, end in side.spans]
    )
    return Sentences([*starts, len(side.spans)], np.minimum(1.0, (lengths / 6) ** 2))


def _similarity(hypothesis: Worded, anchor: Worded) -> Similarity:
    if (first := hypothesis.keys) is not None and (second := anchor.keys) is not None:
        return lambda a, b: np.clip(
            (first[a.start : a.stop] @ second[b.start : b.stop].T - 0.1) / 0.6, 0, 1
        )
    stems: dict[str, int] = {}
    rows, columns = (
        numbered((folded(s.text[a:b])[:_STEM] for a, b in s.spans), stems)
        for s in (hypothesis, anchor)
    )
    return lambda a, b: (rows[a.start : a.stop, None] == columns[b.start : b.stop]).astype(float)


def _gain_of_a_cut(hypothesis: Worded, word: int, sentence_starts: set[int]) -> float:
    if word in sentence_starts:
        return _AT_A_SENTENCE
    gap = hypothesis.text[hypothesis.spans[word - 1][1] : hypothesis.spans[word][0]]
    if not any(map(str.isspace, gap)) and hypothesis.text[hypothesis.spans[word][0]] < "\u2e80":
        return -np.inf
    before = hypothesis.text[hypothesis.spans[word - 1][0] : hypothesis.spans[word][0]].rstrip()
    return _AT_A_LINE * ("\n" in gap) + _AT_A_MARK * (not before[-1].isalnum())


def _start_of_chunk(text: str, start: int, earliest: int) -> int:
    """A quote or a bracket goes with the word that it opens."""
    opening = re.search(r"\s(\S*)$", text[earliest:start])
    return start - len(opening[1]) if opening else start


def cut_alike(hypothesis: Worded, anchor: Worded, starts: Sequence[int]) -> list[int]:
    """For each of the anchor's passages, where the translation's starts."""
    if not (hypothesis.spans and anchor.spans):
        return [0] + [len(hypothesis.text)] * (len(starts) - 1)
    similarity, sentences = _similarity(hypothesis, anchor), _sentences(hypothesis)
    pairings = pair_sentences(
        sentences, _sentences(anchor, starts), similarity, _BY_CHANCE[hypothesis.keys is not None]
    )
    pairings, sentence_starts = (
        [pairing for pairing in pairings if pairing[1]],
        set(sentences.starts),
    )
    stops, cuts, earliest = [theirs.stop for _, theirs in pairings], [0], 0
    for boundary in _words_before(anchor, starts[1:]):
        ours, theirs = pairings[min(len(pairings) - 1, bisect_left(stops, boundary + 1))]
        word = ours.start + round(len(ours) * (boundary - theirs.start) / len(theirs))
        if boundary > theirs.start and ours and boundary < theirs.stop:
            # One sentence of the translation spans the boundary, or the pairing is not sure.
            near = range(max(ours.start, word - _NEAR), min(ours.stop, word + _NEAR))
            sides = (
                range(max(theirs.start, boundary - _NEAR), boundary),
                range(boundary, min(theirs.stop, boundary + _NEAR)),
            )
            left, right = (similarity(near, side).max(1) for side in sides)
            gains = np.append(
                0, np.cumsum((left - right) * sentences.weights[near.start : near.stop])
            )
            places = range(near.start, near.stop + 1)
            gains += [
                _gain_of_a_cut(hypothesis, i, sentence_starts) - _FOR_EACH_WORD_OFF * abs(i - word)
                for i in places
            ]
            word = places[int(gains.argmax())]
        earliest = word = max(word, earliest)
        if word < len(hypothesis.spans):
            cuts.append(
                _start_of_chunk(
                    hypothesis.text, hypothesis.spans[word][0], hypothesis.spans[word - 1][1]
                )
                if word
                else 0
            )
        else:
            cuts.append(len(hypothesis.text))
    return cuts
