"""Holds other people's analysers to what the built-in one promises."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from sempos.analysers.protocol import Analyser
from sempos.data.effective import find_cycle
from sempos.data.trees import Sentence
from sempos.errors import SemposError

_MAX_RUN = 120
"""Words with no full stop among them, after which a line is cut."""
_MAX_PIECE = 400


def _pieces(line: str) -> Iterator[str]:
    """Parsers need more than linear time and memory for a sentence, so none gets a huge one."""
    words = line.split(" ")
    start = run = 0
    for end, word in enumerate(words, 1):
        run = 0 if word[-1] in ".!?" else run + 1
        if run >= _MAX_RUN or (not run and end - start >= _MAX_PIECE) or end == len(words):
            yield " ".join(words[start:end])
            start, run = end, 0


def _mend(sentence: Sentence) -> None:
    """Fill in what the analyser left out, and make a tree with one root."""
    words = sentence.words
    for word in words:
        word.lemma = " ".join((word.lemma or "").split())
        if word.lemma in ("", "_"):
            word.lemma = word.form
        word.upos = word.upos if word.upos and word.upos != "_" else "X"
        word.feats, word.xpos = word.feats or "_", word.xpos or "_"
        word.head = int(word.head) if word.head and 0 < word.head <= len(words) else 0
    while (looped := find_cycle([w.head - 1 if w.head else None for w in words])) is not None:
        words[looped].head = 0
    root = next(i for i, word in enumerate(words, 1) if not word.head)
    for i, word in enumerate(words, 1):
        if i == root:
            word.deprel = "root"
        elif not word.head or word.deprel in (None, "", "_", "root"):
            word.head, word.deprel = word.head or root, "dep"


class Guarded:
    def __init__(self, name: str, analyser: Analyser) -> None:
        self._name, self._analyser = name, analyser

    def __getattr__(self, name: str) -> Any:
        return getattr(self._analyser, name)

    @property
    def model_hash(self) -> str:
        return self._analyser.model_hash

    def analyse(self, lines: Sequence[str]) -> list[list[Sentence]]:
        cut = [list(_pieces(line)) for line in lines]
        pieces = [piece for line in cut for piece in line]
        results = self._analyser.analyse(pieces)
        if len(results) != len(pieces):
            raise SemposError(
                f"analyser '{self._name}' returned {len(results)} results for {len(pieces)} lines. "
                "It must return one list of sentences for each line."
            )
        checked = map(self._checked, results, pieces)
        return [[sentence for _ in line for sentence in next(checked)] for line in cut]

    def _checked(self, sentences: list[Sentence], text: str) -> list[Sentence]:
        sentences = [sentence for sentence in sentences if sentence.words]
        position = 0
        for sentence in sentences:
            _mend(sentence)
            for form, start, end in sentence.tokens():
                if not form or not text.startswith(form, position):
                    raise self._lost_text(text, position)
                position += len(form)
                for word in sentence.words[start:end]:
                    word.space_after = True
                sentence.words[end - 1].space_after = text[position : position + 1] in ("", " ")
                position += sentence.words[end - 1].space_after
        if position < len(text):
            raise self._lost_text(text, position)
        return sentences

    def _lost_text(self, text: str, position: int) -> SemposError:
        return SemposError(
            f"analyser '{self._name}' changed or dropped the text "
            f"{text[position : position + 40]!r}. "
            "Its tokens must spell the line; use another analyser for this input."
        )
