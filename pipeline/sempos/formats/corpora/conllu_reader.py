"""Reads CoNLL-U: ours with its t-layer and lines, anyone else's as one segment a sentence."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sempos.data.origin import FOREIGN
from sempos.data.trees import Segment, Sentence
from sempos.errors import SemposError, SemposWarning
from sempos.formats.corpora.conllu_blocks import NO_HEAD, Block, read_blocks
from sempos.formats.corpora.conllu_writer import default_comments
from sempos.formats.corpora.corefud import drop_entities
from sempos.formats.corpora.corrections import follow_corrected_words
from sempos.formats.corpora.misc import take_nodes
from sempos.formats.corpora.placing import PlacedSegment
from sempos.formats.corpora.stored import (
    FormatError,
    LineOrder,
    check_links,
    check_sentence,
    check_version,
)
from sempos.formats.lines import display_name, line_error

_UNCLOSED = (
    "the last sentence has no blank line after it. If the file is cut off, get a whole copy; "
    "if not, add that line."
)
_NEEDS_LEMMA = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")


def _take_spacing(sentence: Sentence) -> None:
    words = sentence.words
    holders: list[tuple[Any, int]] = [(w, i) for i, w in enumerate(words) if w.misc != "_"]
    for holder, last in holders + [(token, token.end - 1) for token in sentence.multiwords]:
        if "SpaceAfter=No" in holder.misc.split("|"):
            words[last].space_after = False
            holder.misc = "_" if holder.misc == "SpaceAfter=No" else holder.misc


def _finish(block: Block, is_ours: bool) -> None:
    sentence = block.sentence
    if not block.is_closed and (is_ours or not sentence.words):
        raise FormatError(_UNCLOSED, -1)
    drop_entities(sentence, has_our_header=is_ours and "own_entities" not in block.layout)
    if is_ours:
        take_nodes(sentence, block.layout.get("renamed", "").split())
    for i, word in enumerate(() if is_ours else sentence.words):
        if word.head == NO_HEAD:
            raise FormatError("the head is not a word's number. Every word needs a head.", i)
        if word.upos == "_":
            raise FormatError(
                "UPOS is '_', so content words cannot be told from others. Tag the file, or give "
                "its raw text.",
                i,
            )
    check_sentence(sentence)
    _take_spacing(sentence)
    # With no blank line after it, only its text can show that the last sentence is complete.
    if not block.is_closed and "".join((block.stated_text() or "").split()) != "".join(
        sentence.text.split()
    ):
        raise FormatError(_UNCLOSED, -1)


def _stated(block: Block, key: str, default: Any) -> Any:
    try:
        value = json.loads(block.layout[key]) if key in block.layout else default
        if not isinstance(value, type(default)):
            raise ValueError(key)
    except (ValueError, RecursionError) as error:
        kind = "list" if isinstance(default, list) else "string"
        raise FormatError(f"sempos_{key} is not a JSON {kind}. Mend the comment.") from error
    return value


def _blank_documents(block: Block, side: str, origin: str) -> Iterator[tuple[int, Segment]]:
    for document in _stated(block, f"blank_documents_{side}", []):
        if not (isinstance(document, list) and document):
            raise FormatError(f"sempos_blank_documents_{side} is damaged. Mend the comment.")
        for number, segment_id in enumerate(document[1:], 1):
            yield number, Segment("", [], origin, str(segment_id), str(document[0]))


def _own_segments(blocks: list[Block], order: LineOrder) -> Iterator[tuple[int, Segment]]:
    first, sentences = blocks[0], [block.sentence for block in blocks]
    line = first.count("line", 1)
    before, after = first.count("blank_lines_before", 0), first.count("blank_lines_after", 0)
    order.check(first.first_line, line - before, before + 1 + after)
    origin, document = first.layout.get("origin", str(FOREIGN)), _stated(first, "document", "")
    ids = dict(enumerate(map(str, _stated(first, "ids", [])), line - before))
    text = _stated(first, "raw_text", " ".join([sentence.text for sentence in sentences]))
    segment = Segment(text, sentences, origin, ids.get(line, ""), document)
    for position, sentence in enumerate(sentences, 1):
        defaults = default_comments(
            PlacedSegment(segment, line), position, line == 1 + before
        ).values()
        sentence.comments = tuple([c for c in sentence.comments if c not in defaults])
    check_links(segment)
    follow_corrected_words(segment, first.layout.get("checksums", ""))
    yield from _blank_documents(first, "before", origin)
    for number in range(line - before, line + 1 + after):
        is_blank = number != line
        yield (
            number,
            Segment("", [], origin, ids.get(number, ""), document) if is_blank else segment,
        )
    yield from _blank_documents(first, "after", origin)


def _lacks_lemmas(sentence: Sentence) -> bool:
    return any(w.lemma == "_" != w.form and w.upos in _NEEDS_LEMMA for w in sentence.words)


def read_conllu(
    lines: Iterable[str], path: str | Path, start: int = 1
) -> Iterator[tuple[int, Segment]]:
    line: list[Block] = []
    order, count, has_warned = LineOrder(path, is_whole_file=start == 1), 0, False
    for count, block in enumerate(read_blocks(lines, path, start), 1):
        try:
            if "format" in block.layout:
                check_version(block.layout["format"])
            is_ours = bool(line) or "format" in block.layout
            if line and block.layout.get("line") != line[0].layout.get("line"):
                raise FormatError(
                    "a sentence of the line before is missing. Annotate the text again."
                )
            _finish(block, is_ours)
            if is_ours:
                line.append(block)
                if len(line) >= line[0].count("sentences", 1):
                    yield from _own_segments(line, order)
                    line = []
                continue
        except FormatError as error:
            number = block.word_lines[error.word] if block.word_lines else block.first_line
            raise line_error(path, number, str(error)) from error
        if not has_warned and _lacks_lemmas(block.sentence):
            has_warned = True
            warnings.warn(
                f"{display_name(path)}, line {block.first_line}: LEMMA is '_', so the form stands "
                "for it, here and wherever else. Other forms of the word will not match.",
                SemposWarning,
                stacklevel=2,
            )
        yield count, Segment(block.stated_text() or block.sentence.text, [block.sentence])
    if line:
        problem = "the line's last sentence is missing. The file seems cut off; get a whole copy."
        raise line_error(path, line[-1].word_lines[-1], problem)
    if not count:
        raise SemposError(
            f"{display_name(path)} has no sentences. Check the step that should have written it."
        )
