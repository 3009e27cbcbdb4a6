"""Reads CoNLL-U: ours with its t-layer and lines, anyone else's as one segment a sentence."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sempos.errors import SemposError
from sempos.formats.conllu_writer import comment_key, default_comments
from sempos.formats.lines import display_name, line_error
from sempos.formats.misc import take_nodes
from sempos.formats.stored import (
    FOREIGN_ORIGIN,
    FormatError,
    LineOrder,
    check_sentence,
    check_version,
)
from sempos.trees import Multiword, Segment, Sentence, Word

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NUMBER = re.compile(r"[0-9]{1,9}")
_UNCLOSED = (
    "the last sentence has no blank line after it. If the file is cut off, get a whole copy; "
    "if not, add that line."
)
_CUT_OFF = "The file seems cut off; get a whole copy."


class _Block:
    """The lines of one sentence."""

    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.sentence = Sentence([])
        self.layout: dict[str, str] = {}
        self.word_lines: list[int] = []

    def add(self, number: int, line: str) -> None:
        sentence = self.sentence
        if line.startswith("#"):
            if (key := comment_key(line)).startswith("sempos_"):
                self.layout[key.removeprefix("sempos_")] = line.partition("=")[2].strip()
            else:
                sentence.comments += (line.rstrip(),)
            return
        row = line.rstrip().split("\t")
        if len(row) != 10 or not all(row):
            raise FormatError(
                "CoNLL-U needs 10 columns, split by tabs, but this line has "
                f"{sum(map(bool, row))}. "
                "If the file is cut off, get a whole copy; if it is raw text, drop --input conllu."
            )
        word_id = _ID.fullmatch(row[0])
        if not word_id or int(word_id[1]) != len(sentence.words) + (word_id[2] != "."):
            raise FormatError(
                f"expected word {len(sentence.words) + 1}, not '{row[0]}'. "
                "Number the words from 1, with a blank line between sentences."
            )
        if word_id[2] == ".":
            sentence.empty_nodes += ("\t".join(row),)
        elif word_id[2]:
            sentence.multiwords.append(
                Multiword(len(sentence.words), int(word_id[3]), row[1], row[5], row[9])
            )
        elif _NUMBER.fullmatch(row[6]):
            _, form, lemma, upos, xpos, feats, head, deprel, deps, misc = row
            sentence.words.append(
                Word(form, lemma, upos, feats, int(head), deprel, True, xpos, deps, misc)
            )
            self.word_lines.append(number)
        else:
            raise FormatError(
                f"the head is '{row[6]}', not a word's number. Every word needs a head."
            )

    def finish(self, is_ours: bool) -> None:
        sentence = self.sentence
        if is_ours:
            take_nodes(sentence)
        check_sentence(sentence)
        spaced: list[tuple[Word | Multiword, Word]] = [(word, word) for word in sentence.words]
        spaced += [(token, sentence.words[token.end - 1]) for token in sentence.multiwords]
        for holder, word in spaced:
            if "SpaceAfter=No" in holder.misc.split("|"):
                word.space_after = False
                holder.misc = "_" if holder.misc == "SpaceAfter=No" else holder.misc

    def count(self, key: str, default: int) -> int:
        if not _NUMBER.fullmatch(value := self.layout.get(key, str(default))):
            raise FormatError(f"sempos_{key} is '{value}', not a number. Mend the comment.")
        return int(value)

    def stated_text(self) -> str | None:
        texts = (
            c.partition("=")[2].strip() for c in self.sentence.comments if comment_key(c) == "text"
        )
        return next(texts, None)


def _blocks(lines: Iterable[str], path: str | Path) -> Iterator[tuple[_Block, bool]]:
    """Each block, and whether a blank line closed it."""
    block = None
    for number, line in enumerate(lines, 1):
        if line.strip():
            block = block or _Block(number)
            try:
                block.add(number, line)
            except FormatError as error:
                raise line_error(path, number, str(error)) from error
        elif block and (block.sentence.words or block.layout):
            yield block, True
            block = None
    if block:
        yield block, False


def _check_whole(block: _Block) -> None:
    """With no blank line after it, only its text can show that the last sentence is complete."""
    stated, spelt = block.stated_text() or "", block.sentence.text
    if "".join(stated.split()) != "".join(spelt.split()):
        raise FormatError(_UNCLOSED, len(block.word_lines) - 1)


def _own_segments(blocks: list[_Block]) -> Iterator[Segment]:
    first, sentences = blocks[0], [block.sentence for block in blocks]
    for position, sentence in enumerate(sentences, 1):
        defaults = default_comments(sentence, first.layout.get("line", ""), position).values()
        sentence.comments = tuple(c for c in sentence.comments if c not in defaults)
    text = " ".join(sentence.text for sentence in sentences)
    try:
        text = str(json.loads(first.layout["raw_text"])) if "raw_text" in first.layout else text
    except (ValueError, RecursionError) as error:
        raise FormatError("sempos_raw_text is not a JSON string. Mend the comment.") from error
    origin = first.layout.get("origin", FOREIGN_ORIGIN)
    yield from (Segment("", [], origin) for _ in range(first.count("blank_lines_before", 0)))
    yield Segment(text, sentences, origin)
    yield from (Segment("", [], origin) for _ in range(first.count("blank_lines_after", 0)))


def read_conllu(lines: Iterable[str], path: str | Path) -> Iterator[Segment]:
    line: list[_Block] = []
    block, order = None, LineOrder(path)
    for block, is_closed in _blocks(lines, path):
        try:
            if "format" in block.layout:
                check_version(block.layout["format"])
            is_ours = bool(line) or "format" in block.layout
            if line and block.layout.get("line") != line[0].layout.get("line"):
                raise FormatError(
                    "a sentence of the line before is missing. Annotate the text again."
                )
            if not is_closed and (is_ours or not block.sentence.words):
                raise FormatError(
                    _UNCLOSED,
                    len(block.word_lines) - 1,
                )
            block.finish(is_ours)
            if not is_closed:
                _check_whole(block)
            if not is_ours:
                yield Segment(block.stated_text() or block.sentence.text, [block.sentence])
                continue
            line.append(block)
            if len(line) >= line[0].count("sentences", 1):
                before, after = (
                    line[0].count(f"blank_lines_{side}", 0) for side in ("before", "after")
                )
                order.check(
                    line[0].first_line, line[0].count("line", 1) - before, before + 1 + after
                )
                yield from _own_segments(line)
                line = []
        except FormatError as error:
            number = block.word_lines[error.word] if block.word_lines else block.first_line
            raise line_error(path, number, str(error)) from error
    if line:
        raise line_error(
            path, line[-1].word_lines[-1], f"the line's last sentence is missing. {_CUT_OFF}"
        )
    if block is None:
        raise SemposError(
            f"{display_name(path)} has no sentences. Check the step that should have written it."
        )
