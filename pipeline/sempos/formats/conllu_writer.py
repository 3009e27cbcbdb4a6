"""Writes CoNLL-U, with the t-layer in MISC and the lines' layout in comments."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sempos.errors import SemposError
from sempos.formats.misc import KEYS, encode_nodes
from sempos.formats.stored import FORMAT_VERSION
from sempos.trees import Segment, Sentence


def default_comments(sentence: Sentence, line: int | str, position: int) -> dict[str, str]:
    """What UD requires, for a sentence that does not bring its own."""
    return {"sent_id": f"# sent_id = {line}-{position}", "text": f"# text = {sentence.text}"}


def comment_key(comment: str) -> str:
    return comment[1:].partition("=")[0].strip()


def _misc(own: str, space_after: bool, added: Sequence[str] = ()) -> str:
    attributes = (
        [] if own == "_" else [a for a in own.split("|") if a.partition("=")[0] not in KEYS]
    )
    if not space_after and "SpaceAfter=No" not in attributes:
        attributes.append("SpaceAfter=No")
    return "|".join([*attributes, *added]) or "_"


def _rows(sentence: Sentence) -> Iterator[str]:
    t_layer, words = encode_nodes(sentence), sentence.words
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


def _layout(segment: Segment, blank_before: int, blank_after: int) -> dict[str, object]:
    layout: dict[str, object] = {"format": FORMAT_VERSION, "origin": segment.origin}
    if len(segment.sentences) > 1:
        layout["sentences"] = len(segment.sentences)
    if segment.text != " ".join(sentence.text for sentence in segment.sentences):
        layout["raw_text"] = json.dumps(segment.text)
    if blank_before:
        layout["blank_lines_before"] = blank_before
    if blank_after:
        layout["blank_lines_after"] = blank_after
    return layout


def write_conllu(segments: Sequence[Segment], first_line: int = 1) -> str:
    written = [i for i, segment in enumerate(segments) if segment.sentences]
    if not written:
        raise SemposError("every line is blank, and CoNLL-U cannot hold that. Use --to jsonl.")
    lines: list[str] = []
    for i, following in zip(written, [*written[1:], len(segments)], strict=True):
        layout = _layout(segments[i], i if i == written[0] else 0, following - i - 1)
        for position, sentence in enumerate(segments[i].sentences, 1):
            present = set(map(comment_key, sentence.comments))
            defaults = default_comments(sentence, first_line + i, position)
            lines += sentence.comments
            lines += [comment for key, comment in defaults.items() if key not in present]
            lines.append(f"# sempos_line = {first_line + i}")
            lines += [f"# sempos_{key} = {value}" for key, value in layout.items() if position == 1]
            lines += _rows(sentence)
            lines.append("")
    return "\n".join(lines) + "\n"
