"""The data that every stage passes on: words, sentences, t-nodes and segments."""

from __future__ import annotations

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from sempos.common.drawing import Box, Drawing, draw_trees
from sempos.data.entries import Demands, Entry


class Word(Struct, array_like=True, omit_defaults=True, eq=False, gc=False):
    """A syntactic word of Universal Dependencies. `head` counts from 1; 0 is the root."""

    form: str
    lemma: str
    upos: str
    feats: str
    head: int
    deprel: str
    space_after: bool = True
    xpos: str = "_"
    deps: str = "_"
    misc: str = "_"
    start: int | None = None
    end: int | None = None
    """Its characters in the segment's text, from 0 and the end excluded."""
    head_probability: float | None = None
    """By the built-in parser. No file stores it."""

    def columns(self) -> tuple[Any, ...]:
        """Those that a file stores."""
        return astuple(self)[:-3]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Word) and self.columns() == other.columns()


class Multiword(Struct, array_like=True, gc=False):
    """A token, such as "don't", that holds `words[start:end]`; the last of them has its spacing."""

    start: int
    end: int
    form: str
    feats: str = "_"
    misc: str = "_"


class TNode(Struct, array_like=True, gc=False):
    """A tectogrammatical node. `parent` indexes the sentence's nodes, `lex` and `aux` its words."""

    t_lemma: str
    sempos: str | None
    functor: str
    parent: int | None
    lex: int | None
    aux: tuple[int, ...] = ()
    is_generated: bool = False
    is_member: bool = False
    gram: dict[str, str] = {}
    val_frame: str | None = None
    """A verb's frame in PDT-Vallex or EngVallex."""
    antecedent: int | None = None
    """The node that it stands for, counted through all sentences of the segment."""
    confidence: float | None = None
    """The probability that its parent and its functor are both right."""


@cache
def coarse_class(sempos: str) -> str:
    return sempos.partition(".")[0]


class Sentence(Struct, array_like=True, gc=False):
    """A UD tree and, once built, its t-tree."""

    words: list[Word]
    multiwords: list[Multiword] = []
    nodes: list[TNode] = []
    comments: tuple[str, ...] = ()
    empty_nodes: tuple[str, ...] = ()
    """CoNLL-U rows of enhanced UD's empty nodes, kept only to be written back."""

    def tokens(self) -> list[tuple[str, int, int]]:
        """The surface tokens as (form, first word, one past the last word)."""
        multiwords = {token.start: token for token in self.multiwords}
        tokens, start = [], 0
        while start < len(self.words):
            token = multiwords.get(start)
            form, end = (token.form, token.end) if token else (self.words[start].form, start + 1)
            tokens.append((form, start, end))
            start = end
        return tokens

    @property
    def text(self) -> str:
        spaced = (form + " " * self.words[end - 1].space_after for form, _, end in self.tokens())
        return "".join(spaced).rstrip(" ")

    def _repr_svg_(self) -> str:
        # Links count through a segment, which a sentence does not know.
        nodes = [replace(node, antecedent=None) for node in self.nodes]
        return Segment("", [Sentence(self.words, nodes=nodes)])._repr_svg_()


class Segment(Struct, array_like=True, gc=False):
    """One line of input, with any number of sentences."""

    text: str
    sentences: list[Sentence] = []
    origin: str = ""
    """Signature fields of what made the annotation; empty while there is no t-layer."""
    id: str = ""
    document: str = ""
    """A segment has these if its file gives them, or if it is in a corpus of documents."""
    codes: tuple[str, ...] | None = None
    """Its inline codes, as XLIFF and TMX have them; None if its format has none."""
    is_absent: bool = False
    """A reference has no such line. Unlike a blank line, BLEU and TER do not count it."""
    entry: Entry | None = None

    @property
    def demands(self) -> Demands | None:
        """None unless it is a message of a catalogue."""
        return self.entry.demands if self.entry else None

    @property
    def is_raw(self) -> bool:
        """Whether it is only text, which an analyser has yet to see."""
        return not (self.sentences or self.origin)

    def drawing(self, with_text: bool = False) -> Drawing:
        """The t-trees. A generated node is a square, and an arrow leads to an antecedent."""

        def box(node: TNode) -> Box:
            details = node.functor + "_M" * node.is_member, node.sempos or "", node.val_frame or ""
            return Box(
                parent=node.parent,
                label=node.t_lemma,
                details=details,
                is_square=node.is_generated,
                antecedent=node.antecedent,
                is_member=node.is_member,
                confidence=node.confidence,
            )

        trees = [list(map(box, sentence.nodes)) for sentence in self.sentences]
        return draw_trees(trees, [sentence.text for sentence in self.sentences if with_text])

    def _repr_svg_(self) -> str:
        return self.drawing().svg()
