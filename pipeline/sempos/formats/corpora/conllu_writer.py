"""Writes CoNLL-U, with the t-layer in MISC and the lines' layout in comments."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from sempos.data.trees import Sentence
from sempos.errors import SemposError
from sempos.formats.corpora.misc import (
    RENAMING,
    clashing_keys,
    encode_nodes,
    key_of,
    users_attributes,
)
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions


def default_comments(entry: PlacedSegment, position: int, is_first: bool) -> dict[str, str]:
    """What UD asks for, by key, for a sentence that does not bring its own."""
    comments = {}
    if (document := entry.segment.document) and position == 1:
        if is_first:
            comments["newdoc"] = f"# newdoc id = {' '.join(document.split())}"
        comments["newpar"] = f"# newpar id = {entry.paragraph_id}"
    comments["sent_id"] = f"# sent_id = {entry.sentence_id(position)}"
    comments["text"] = f"# text = {entry.segment.sentences[position - 1].text}"
    return comments


def comment_key(comment: str) -> str:
    return comment[1:].partition("=")[0].strip()


def _misc(own: str, space_after: bool, added: Sequence[str] = ()) -> str:
    attributes = [] if own == "_" else users_attributes(own)
    if not space_after and "SpaceAfter=No" not in attributes:
        attributes.append("SpaceAfter=No")
    return "|".join([*attributes, *added]) or "_"


def _rows(sentence: Sentence, renamed: Collection[str]) -> Iterator[str]:
    t_layer, words = encode_nodes(sentence), sentence.words
    for attributes in t_layer.values() if renamed else ():
        attributes[:] = [RENAMING * (key_of(a) in renamed) + a for a in attributes]
    multiwords = {token.start: token for token in sentence.multiwords}
    empty_nodes = defaultdict(list)
    for row in sentence.empty_nodes:
        empty_nodes[int(row.partition(".")[0])].append(row)
    yield from empty_nodes[0]
    token_end = 0
    for i, w in enumerate(words):
        if token := multiwords.get(i):
            token_end, misc = token.end, _misc(token.misc, words[token.end - 1].space_after)
            yield f"{i + 1}-{token.end}\t{token.form}\t_\t_\t_\t{token.feats}\t_\t_\t_\t{misc}"
        misc = _misc(w.misc, w.space_after or i < token_end, t_layer.get(i, ()))
        yield (
            f"{i + 1}\t{w.form}\t{w.lemma}\t{w.upos}\t{w.xpos}\t{w.feats}\t"
            f"{w.head}\t{w.deprel}\t{w.deps}\t{misc}"
        )
        yield from empty_nodes.get(i + 1, ())


def _layout(
    entry: PlacedSegment, before: Sequence[PlacedSegment], after: Sequence[PlacedSegment]
) -> dict[str, object]:
    """What a line's first sentence says of it, and of the blank lines `before` and `after` it."""
    segment = entry.segment
    layout: dict[str, object] = {"format": 2 if segment.document else 1, "origin": segment.origin}
    if segment.document:
        layout["document"] = json.dumps(segment.document, ensure_ascii=False)
        ids = [own.segment.id for own in (*before, entry, *after)]
        layout["ids"] = json.dumps(ids, ensure_ascii=False)
    if len(segment.sentences) > 1:
        layout["sentences"] = len(segment.sentences)
    if segment.text != " ".join(sentence.text for sentence in segment.sentences):
        layout["raw_text"] = json.dumps(segment.text)
    if before:
        layout["blank_lines_before"] = len(before)
    if after:
        layout["blank_lines_after"] = len(after)
    return layout


def _segment_lines(
    entry: PlacedSegment, before: Sequence[PlacedSegment], after: Sequence[PlacedSegment]
) -> Iterator[str]:
    layout = _layout(entry, before, after)
    renamed = list(map(clashing_keys, entry.segment.sentences))
    if any(renamed):
        layout["format"] = 2
    is_first = entry.line == 1 + len(before)
    for position, sentence in enumerate(entry.segment.sentences, 1):
        present = {comment_key(comment).removesuffix(" id") for comment in sentence.comments}
        defaults = default_comments(entry, position, is_first)
        yield from sentence.comments
        yield from (comment for key, comment in defaults.items() if key not in present)
        yield f"# sempos_line = {entry.line}"
        yield from (f"# sempos_{key} = {value}" for key, value in layout.items() if position == 1)
        if keys := renamed[position - 1]:
            yield f"# sempos_renamed = {' '.join(keys)}"
        yield from _rows(sentence, keys)
        yield ""


def write_conllu(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    lines: list[str] = []
    for document, group in groupby(entries, lambda entry: entry.segment.document):
        own = list(group)
        written = [i for i, entry in enumerate(own) if entry.segment.sentences]
        if not written and not document:
            raise SemposError("every line is blank, and CoNLL-U cannot hold that. Use --to jsonl.")
        for i, following in zip(written, [*written[1:], len(own)], strict=False):
            lines += _segment_lines(
                own[i], own[:i] if i == written[0] else (), own[i + 1 : following]
            )
    return "".join([line + "\n" for line in lines])
