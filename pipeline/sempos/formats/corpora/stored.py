"""What CoNLL-U and JSON Lines share: the format version, and the check of what was read."""

from __future__ import annotations

import warnings
from pathlib import Path

from sempos.data.effective import find_cycle
from sempos.data.trees import Segment, Sentence
from sempos.errors import SemposWarning
from sempos.formats.lines import display_name

FORMAT_VERSION = 4
"""Version 2 added ids and documents, 3 frames and coreference, and 4 confidence. All are read."""
MAX_RECORD_CHARACTERS = 100_000_000


class FormatError(Exception):
    """A fault in a record; the reader adds the file and the line."""

    def __init__(self, problem: str, word: int = 0) -> None:
        super().__init__(problem)
        self.word = word


class LineOrder:
    """Warns, once, if our own line numbers jump. A 1 starts a document, or a file joined on."""

    def __init__(self, path: str | Path, is_whole_file: bool = True) -> None:
        self._path, self._next, self._has_warned = path, 1, not is_whole_file

    def check(self, place: int, first: int, count: int = 1) -> None:
        if first not in (1, self._next) and not self._has_warned:
            self._has_warned = True
            warnings.warn(
                f"{display_name(self._path)}, line {place}: input line {first} stands where "
                f"{self._next} should, so the lines may not match those of other files.",
                SemposWarning,
                stacklevel=2,
            )
        self._next = first + count


def check_version(version: object) -> None:
    if str(version) not in map(str, range(1, FORMAT_VERSION + 1)):
        raise FormatError(
            f"format version {version} is not known to this sempos, which reads up to "
            f"version {FORMAT_VERSION}. Upgrade sempos."
        )


def check_sentence(sentence: Sentence) -> None:
    words, nodes = sentence.words, sentence.nodes
    if not words:
        raise FormatError("a sentence has no words. Remove it.")
    for i, word in enumerate(words):
        if not 0 <= word.head <= len(words):
            raise FormatError(
                f"head {word.head} is outside this sentence of {len(words)} words. "
                "Mend the head, or complete the sentence.",
                i,
            )
    if (i_word := find_cycle([word.head - 1 if word.head else None for word in words])) is not None:
        raise FormatError(
            f"word {i_word + 1} is its own ancestor: the heads form a cycle. Mend its head.", i_word
        )
    end = 0
    for token in sentence.multiwords:
        if not end <= token.start < token.end - 1 < len(words):
            raise FormatError(
                f"the multiword token '{token.form}' has a bad range. Mend the range."
            )
        end = token.end
    for node in nodes:
        if node.parent is not None and not 0 <= node.parent < len(nodes):
            raise FormatError(
                f"the parent of t-node '{node.t_lemma}' does not exist. Mend the parent."
            )
        if not 0 <= (node.confidence or 0) <= 1:
            raise FormatError(
                f"the confidence of t-node '{node.t_lemma}' is not from 0 to 1. Mend it."
            )
        if not all(0 <= i < len(words) for i in (node.lex or 0, *node.aux)):
            raise FormatError(
                f"t-node '{node.t_lemma}' points to a word that does not exist. Mend the link."
            )
    if (i_node := find_cycle([node.parent for node in nodes])) is not None:
        raise FormatError(
            f"t-node '{nodes[i_node].t_lemma}' is its own ancestor: the parents form a "
            "cycle. Mend its parent."
        )


def check_links(segment: Segment) -> None:
    nodes = [node for sentence in segment.sentences for node in sentence.nodes]
    for node in nodes:
        if node.antecedent is not None and not 0 <= node.antecedent < len(nodes):
            raise FormatError(
                f"the antecedent of t-node '{node.t_lemma}' does not exist. Mend the link."
            )
