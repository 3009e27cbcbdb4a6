"""Writes CoNLL-U, with the t-layer in MISC and the lines' layout in comments."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from sempos.data.trees import Sentence
from sempos.errors import SemposError
from sempos.formats.cells import printable_json
from sempos.formats.corpora.corefud import with_entities
from sempos.formats.corpora.corrections import checksums
from sempos.formats.corpora.misc import (
    RENAMING,
    clashing_keys,
    encode_nodes,
    key_of,
    users_attributes,
)
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions
from sempos.formats.corpora.stored import FORMAT_VERSION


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


def _misc(given: str, space_after: bool, added: Sequence[str] = ()) -> str:
    attributes = [] if given == "_" else users_attributes(given)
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


def _json(value: object) -> str:
    return printable_json(json.dumps(value, ensure_ascii=False))


def _layout(
    entry: PlacedSegment, before: Sequence[PlacedSegment], after: Sequence[PlacedSegment]
) -> dict[str, object]:
    """What a line's first sentence says of it, and of the blank lines `before` and `after` it."""
    segment = entry.segment
    layout: dict[str, object] = {"format": FORMAT_VERSION, "origin": segment.origin}
    layout["checksums"] = checksums(segment)
    if entry.has_own_entities:
        layout["own_entities"] = "yes"
    if segment.document:
        layout["document"] = _json(segment.document)
        ids = [neighbour.segment.id for neighbour in (*before, entry, *after)]
        layout["ids"] = _json(ids)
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
    entry: PlacedSegment, layout: dict[str, object], is_first: bool
) -> Iterator[str]:
    for position, sentence in enumerate(with_entities(entry, is_first), 1):
        present = {comment_key(comment).removesuffix(" id") for comment in sentence.comments}
        defaults = default_comments(entry, position, is_first)
        if "newdoc" in defaults.keys() - present:
            yield defaults.pop("newdoc")
        given = entry.segment.sentences[position - 1].comments
        yield from given
        yield from (comment for key, comment in defaults.items() if key not in present)
        yield from sentence.comments[len(given) :]
        yield f"# sempos_line = {entry.line}"
        yield from (f"# sempos_{key} = {value}" for key, value in layout.items() if position == 1)
        if keys := clashing_keys(sentence):
            yield f"# sempos_renamed = {' '.join(keys)}"
        yield from _rows(sentence, keys)
        yield ""


def write_conllu(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    """Blank lines have no sentence of their own, so one beside them says where they stood."""
    written: list[tuple[PlacedSegment, dict[str, object], bool]] = []
    blank_documents: list[list[str]] = []
    for name, group in groupby(entries, lambda entry: entry.segment.document):
        document = list(group)
        places = [i for i, entry in enumerate(document) if entry.segment.sentences]
        if not places:
            blank_documents.append([name, *(entry.segment.id for entry in document)])
        for i, following in zip(places, [*places[1:], len(document)], strict=False):
            before = document[:i] if i == places[0] else []
            layout = _layout(document[i], before, document[i + 1 : following])
            if blank_documents:
                layout["blank_documents_before"], blank_documents = _json(blank_documents), []
            written.append((document[i], layout, document[i].line == 1 + len(before)))
    if entries and not written:
        raise SemposError("every line is blank, and CoNLL-U cannot hold that. Use --to jsonl.")
    if blank_documents:
        written[-1][1]["blank_documents_after"] = _json(blank_documents)
    return "".join([line + "\n" for parts in written for line in _segment_lines(*parts)])
