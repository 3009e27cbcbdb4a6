"""Coreference as CorefUD writes it: `Entity` in MISC, and an empty node for each restored mention.

It is for other tools. We read links from `TAntecedent`, and so drop all of this on reading.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from itertools import filterfalse
from zlib import crc32

from msgspec import structs

from sempos.data.trees import Segment, Sentence, TNode
from sempos.formats.corpora.placing import PlacedSegment

HEADER = "# global.Entity = eid-etype-head"
_COPIED_TREE = "# enhanced = a copy of the basic tree"
"""UD allows empty nodes only in a file that has enhanced dependencies throughout."""
_PREFIX = "sempos"
_OURS = re.compile(rf"Entity=\(?{_PREFIX}")

_Place = tuple[int, int]
"""A sentence of the segment, and a node of that sentence."""


def _entities(segment: Segment) -> dict[_Place, int]:
    """For each node that has a link, the number of its entity."""
    places = [
        (s, i) for s, sentence in enumerate(segment.sentences) for i in range(len(sentence.nodes))
    ]
    links = [node.antecedent for sentence in segment.sentences for node in sentence.nodes]
    entities: dict[_Place, int] = {}
    for start in (i for i, link in enumerate(links) if link is not None):
        chain = [start]
        while (link := links[chain[-1]]) is not None and link not in chain:
            chain.append(link)
        entities |= {places[i]: chain[-1] + 1 for i in chain}
    return entities


def _words_of(nodes: Sequence[TNode], i: int) -> list[int]:
    """A coordination's mention runs from its first member to its last."""
    members = [k for k, node in enumerate(nodes) if node.parent == i and node.is_member]
    if members:
        return [word for k in members for word in _words_of(nodes, k)]
    lex = nodes[i].lex
    return [] if lex is None or nodes[i].is_generated else [lex]


def _empty_node(sentence: Sentence, node: TNode, mention: str) -> str:
    """It stands before the word of its nearest ancestor that has one."""
    above = node
    while above.parent is not None and (above is node or above.lex is None):
        above = sentence.nodes[above.parent]
    host = above.lex or 0
    number = 1 + sum(row.startswith(f"{host}.") for row in sentence.empty_nodes)
    upos, relation = (
        "PRON" if node.lex is None else "X",
        "nsubj" if node.functor == "ACT" else "dep",
    )
    cells = (
        f"{host}.{number}",
        "_",
        node.t_lemma,
        upos,
        "_",
        "_",
        "_",
        "_",
        f"{host + 1}:{relation}",
    )
    return "\t".join([*cells, f"Entity={mention}"])


def _add_mentions(sentence: Sentence, entities: Mapping[int, str]) -> None:
    opening, whole, closing = (defaultdict[int, str](str) for _ in range(3))
    spans = [(_words_of(sentence.nodes, i), i) for i in sorted(entities)]
    for words, i in sorted(spans, key=lambda span: -len(span[0])):
        mention = f"({entities[i]}--1"
        if not words:
            sentence.empty_nodes += (_empty_node(sentence, sentence.nodes[i], f"{mention})"),)
        elif min(words) == max(words):
            whole[words[0]] = f"{mention})"
        else:
            opening[min(words)] += mention
            closing[max(words)] = f"{entities[i]}){closing[max(words)]}"
    for i in {*opening, *whole, *closing}:
        word, entity = sentence.words[i], f"Entity={opening[i]}{whole[i]}{closing[i]}"
        word.misc = entity if word.misc == "_" else f"{word.misc}|{entity}"


def with_entities(placed: PlacedSegment, opens_document: bool) -> list[Sentence]:
    """Copies of the sentences. A treebank that has its own entities keeps only those."""
    segment = placed.segment
    entities: dict[_Place, int] = {} if placed.has_own_entities else _entities(segment)
    document = f"{crc32(segment.document.encode()):x}" if segment.document else ""
    sentences = []
    for number, original in enumerate(segment.sentences):
        sentence = structs.replace(original, words=[copy(word) for word in original.words])
        if opens_document and not number and not placed.has_own_entities:
            sentence.comments += (HEADER,)
        if all(word.deps == "_" for word in sentence.words):
            sentence.comments += (_COPIED_TREE,)
            for word in sentence.words:
                word.deps = f"{word.head}:{word.deprel}"
        names = {
            i: f"{_PREFIX}{document}l{placed.line}e{entity}"
            for (s, i), entity in entities.items()
            if s == number
        }
        _add_mentions(sentence, names)
        sentences.append(sentence)
    return sentences


def drop_entities(sentence: Sentence, has_our_header: bool) -> None:
    """Undoes `with_entities`."""
    is_copied = _COPIED_TREE in sentence.comments
    ours = (HEADER, _COPIED_TREE) if has_our_header else (_COPIED_TREE,)
    sentence.comments = tuple([comment for comment in sentence.comments if comment not in ours])
    sentence.empty_nodes = tuple(filterfalse(_OURS.search, sentence.empty_nodes))
    for word in sentence.words:
        word.deps = "_" if is_copied else word.deps
        if _PREFIX in word.misc:
            word.misc = "|".join(filterfalse(_OURS.match, word.misc.split("|"))) or "_"
