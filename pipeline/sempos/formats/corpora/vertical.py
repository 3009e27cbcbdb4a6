"""The vertical format of Manatee, which NoSketch Engine and KonText index: a word a line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from sempos.formats.cells import printable
from sempos.formats.corpora.node_table import FIELDS, Tree, trees_of
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions

_NODE_ATTRIBUTES = (
    "t_lemma",
    "sempos",
    "functor",
    "parent_t_lemma",
    "val_frame",
    "antecedent_t_lemma",
    "child_functors",
    "aspect",
    "gender",
    "confidence",
)
_NONE = "_"


def _opening(name: str, structure_id: str) -> str:
    return f'<{name} id="{escape(printable(structure_id))}">'


def _words(tree: Tree) -> Iterator[str]:
    words = tree.sentence.words
    node_of = {node.lex: i for i, node in enumerate(tree.nodes) if not node.is_generated}
    glued = {
        i
        for form, start, end in tree.sentence.tokens()
        if end - start > 1 and "".join(word.form for word in words[start:end]) == form
        for i in range(start, end - 1)
    }
    for i, word in enumerate(words):
        tag = word.upos if word.xpos == "_" else word.xpos
        parent = f"{word.head - 1 - i:+}" if word.head else "0"
        cells = [word.form, word.lemma, tag, word.upos, word.feats, parent, word.deprel]
        cells += [
            FIELDS[name](tree, node_of[i]) if i in node_of else "" for name in _NODE_ATTRIBUTES
        ]
        row = "\t".join([printable(cell) or _NONE for cell in cells])
        # A line that starts with < would be taken for a structure.
        yield row.replace("<", "&lt;").replace(">", "&gt;")
        if not word.space_after or i in glued:
            yield "<g/>"


def _lines(entry: PlacedSegment) -> Iterator[str]:
    if entry.opens_document:
        yield _opening("doc", entry.document)
    if entry.segment.sentences:
        yield _opening("p", entry.paragraph_id)
        for tree in trees_of(entry):
            yield _opening("s", entry.sentence_id(tree.position))
            yield from _words(tree)
            yield "</s>"
        yield "</p>"
    if entry.closes_document:
        yield "</doc>"


def write_vertical(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    return "".join([line + "\n" for entry in entries for line in _lines(entry)])
