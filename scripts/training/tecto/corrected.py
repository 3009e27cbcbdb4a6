"""Model-labelled t-trees of fiction, chat and law. Their text stays in DATA."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sempos import Segment, read_lines
from sempos.common.plain_text import EMOJI
from training.tecto.gold import GoldNode, GoldSentence, json_lines, read_treebank, word_offsets

TREES = Path(__file__).with_name("trees")


@cache
def read_sentences(path: Path) -> list[str]:
    if path.suffix == ".conllu":
        return [sentence.text for sentence in read_treebank(path)]
    return list(read_lines(path))


def read_corrected(data: Path, part: str) -> list[GoldSentence]:
    """`part` is "train" or "test". DATA may lack some of the sentences."""
    sentences = []
    for file, number, rows in json_lines(TREES / f"{part}.jsonl"):
        if not (data / file).exists() or number >= len(read_sentences(data / file)):
            continue
        name, nodes = f"{file}:{number}", []
        for t_lemma, functor, parent, offset, is_generated, is_member, _ in rows:
            node = GoldNode(functor, offset, t_lemma, parent=parent)
            node.is_generated, node.is_member = is_generated, is_member
            nodes.append(node)
        sentences.append(GoldSentence(name, read_sentences(data / file)[number], nodes))
    return sentences


Fact = tuple[object, str, str, bool, object]
"""What a tree says of a node: its word, t-lemma, functor and membership, and its parent's word."""


def facts(nodes: Sequence[GoldNode]) -> list[Fact]:
    """A node with no word is known by its t-lemma. PDT has no rule for an emoji."""
    names = [
        node.t_lemma if node.offset is None else (node.offset, node.is_generated) for node in nodes
    ]
    return [
        (
            name,
            n.t_lemma.lower(),
            n.functor,
            n.is_member,
            None if n.parent is None else names[n.parent],
        )
        for name, n in zip(names, nodes, strict=True)
        if not EMOJI.match(n.t_lemma)
    ]


def as_gold_nodes(segment: Segment) -> list[GoldNode]:
    nodes: list[GoldNode] = []
    for sentence, offsets in zip(segment.sentences, word_offsets(segment.sentences), strict=True):
        first = len(nodes)
        for n in sentence.nodes:
            node = GoldNode(
                n.functor, None if n.lex is None else offsets[n.lex], n.t_lemma, n.sempos
            )
            node.parent = None if n.parent is None else first + n.parent
            node.is_generated, node.is_member = n.is_generated, n.is_member
            nodes.append(node)
    return nodes
