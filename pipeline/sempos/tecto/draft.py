"""The tree that the steps reshape: it starts as the UD tree and ends as the t-tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count
from operator import attrgetter
from typing import Final

from sempos.common.arrays import Array
from sempos.common.caching import word_cache
from sempos.common.plain_text import plain_line, plain_text
from sempos.data.trees import Sentence, TNode
from sempos.tecto.lexicon import Frame
from sempos.tecto.model import TectoModel

by_order = attrgetter("order")


@lru_cache(maxsize=1 << 13)
def parse_features(feats: str) -> dict[str, str]:
    """The result is shared between words: don't change it."""
    pairs = [pair.partition("=") for pair in feats.split("|")]
    return {name: value for name, _, value in pairs if value}


def _relation(deprel: str) -> str:
    return deprel.partition(":")[0] if ":" in deprel else deprel


Reading = tuple[str, str, str, str, str, dict[str, str]]
"""A word's form, lemma, t-lemma, UPOS, and its features as text and as a table."""


class Node:
    # Past 30 attributes, Python would give each node a slow dictionary of its own.
    __slots__ = (
        *("order", "lex", "form", "lemma", "t_lemma", "upos", "tag", "feats", "deprel", "relation"),
        *("parent", "children", "aux", "marks", "gram", "sempos", "functor", "formeme", "frame"),
        *("is_member", "is_coordinator", "is_folded", "is_addressed", "is_generated", "parallel"),
        *("scores", "functor_probability", "head_probability", "confidence"),
        *("antecedent", "shown_by_pronouns"),
    )

    def __init__(
        self, order: float, lex: int | None, reading: Reading, deprel: str, parent: Node | None
    ) -> None:
        """With no parent, it is its own."""
        self.order, self.lex = order, lex
        self.form, self.lemma, self.t_lemma, self.upos, self.tag, self.feats = reading
        """`lemma` is plain and lower-cased, for the rules; `t_lemma` keeps the case."""
        self.deprel = deprel
        self.relation = _relation(deprel)
        """The `deprel` without its subtype."""
        self.children: list[Node] = []
        self.aux: tuple[Node, ...] = ()
        self.marks: tuple[Node, ...] = ()
        """Punctuation that hung on the word; it may yet become the head of a coordination."""
        self.gram: dict[str, str] = {}
        self.sempos: str | None = None
        self.functor = ""
        self.is_member = self.is_coordinator = self.is_folded = False
        self.is_addressed = self.is_generated = False
        self.parallel: Node | None = None
        """In gapping, the word of the full clause whose role this one has."""
        self.formeme = ""
        """Its case, preposition or kind of clause, as a valency lexicon would list it."""
        self.scores: Array | None = None
        """The log-odds of each functor against the likeliest."""
        self.functor_probability = 1.0
        """That of the likeliest."""
        self.head_probability: float | None = None
        self.confidence: float | None = None
        self.frame: Frame | None = None
        self.antecedent: Node | None = None
        self.shown_by_pronouns: frozenset[tuple[str, str]] | None = None
        """The genders and numbers that the pronouns which stand for it leave possible."""
        self.parent: Node = parent or self

    def child(self, *relations: str) -> Node | None:
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def function_words(self, *relations: str) -> list[str]:
        return [word.lemma for word in self.aux if word.relation in relations]

    def governor(self) -> Node:
        """The word that this one depends on in meaning, looking through coordinations."""
        node = self
        while node.is_member:
            node = node.parent
        return node.parent.first_member() if node.parent.is_coordinator else node.parent

    def first_member(self) -> Node:
        node = self
        while node.is_coordinator:
            node = next(child for child in node.children if child.is_member)
        return node

    def path_up(self) -> Iterator[Node]:
        """Itself, its parent and so on, less the root."""
        node = self
        while node.parent is not node:
            yield node
            node = node.parent

    def is_within(self, top: Node) -> bool:
        """Whether it is `top`, or stands below it."""
        node = self
        while node is not top and node.parent is not node:
            node = node.parent
        return node is top

    def members(self) -> list[Node]:
        """The nodes that a coordination stands for; any other node stands for itself."""
        if not self.is_coordinator:
            return [self]
        found: list[Node] = []
        waiting = [self]
        while waiting:
            if (node := waiting.pop()).is_coordinator:
                waiting += [child for child in node.children[::-1] if child.is_member]
            else:
                found.append(node)
        return found

    def dependents(self) -> list[Node]:
        """Its children, and those that it shares with the other members of a coordination."""
        found, node = list(self.children), self
        while node.is_member:
            node = node.parent
            found += [child for child in node.children if not child.is_member]
        return found

    def dependent(self, *relations: str) -> Node | None:
        return next((node for node in self.dependents() if node.relation in relations), None)

    def playing(self, *functors: str) -> Node | None:
        """The dependent with the first of these functors that any has."""
        by_functor = {node.first_member().functor: node for node in reversed(self.dependents())}
        return next(filter(None, map(by_functor.get, functors)), None)

    def markers(self) -> list[str]:
        """Its prepositions or subordinators; a later member of a coordination has the first's."""
        found = [word for word in self.aux if word.relation in ("case", "mark", "fixed")]
        if not found and self.is_member and (first := self.parent.first_member()) is not self:
            return first.markers()
        return [word.lemma for word in sorted(found, key=by_order)]

    def lender(self) -> Node | None:
        """The first conjunct, if this verb shares its auxiliaries, as in *will come and stay*."""
        first = self.parent.first_member() if self.is_member else self
        if (
            first is self
            or first.sempos != "v"
            or self.child("nsubj")
            or self.function_words("aux")
        ):
            return None
        is_bare = self.form.lower() == self.lemma and first.form.lower() == first.lemma
        is_alike = self.feats.get("VerbForm") == first.feats.get("VerbForm") != "Fin"
        return first if first.function_words("aux") and (is_bare or is_alike) else None

    def auxiliaries(self) -> list[Node]:
        lender = self.lender()
        words = [word for word in (lender or self).aux if word.relation == "aux"]
        if lender and self.feats.get("Voice") == "Act":
            return [word for word in words if word.deprel != "aux:pass"]
        return words

    def move_to(self, parent: Node) -> None:
        self.parent.children.remove(self)
        self.parent = parent
        parent.children.append(self)

    def take_place_of(self, other: Node) -> None:
        """Become a dependent of `other`'s parent, in `other`'s role."""
        self.move_to(other.parent)
        self.deprel, self.relation, self.is_member = other.deprel, other.relation, other.is_member

    def relabel(self, deprel: str) -> None:
        self.deprel, self.relation = deprel, _relation(deprel)

    def remove(self, heir: Node) -> None:
        self.parent.children.remove(self)
        self.is_folded = True
        if self.children:
            for child in self.children:
                child.parent = heir
            heir.children += self.children
            self.children = []
        heir.marks += self.marks

    def fold_into(self, content: Node) -> None:
        """Become a function word of `content`, which inherits this node's dependents."""
        self.remove(content)
        content.aux += (self, *self.aux)


def _blank_node(order: float, t_lemma: str, deprel: str, parent: Node | None = None) -> Node:
    return Node(order, None, ("", t_lemma, t_lemma, "", "_", {}), deprel, parent)


_NOWHERE: Final = _blank_node(0, "", "")


class Draft:
    def __init__(self, sentence: Sentence, model: TectoModel) -> None:
        self.model = model
        self.root = root = _blank_node(-2, "#Root", "")
        self.words = nodes = [
            Node(i, i, _read_word(word.form, word.lemma, word.upos, word.feats), word.deprel, root)
            for i, word in enumerate(sentence.words)
        ]
        self.generated: list[Node] = []
        self._by_relation: dict[str, list[Node]] = {}
        for node, word in zip(nodes, sentence.words, strict=True):
            node.head_probability = word.head_probability
            if head := word.head:
                node.parent = nodes[head - 1]
            node.parent.children.append(node)
            self._by_relation.setdefault(node.relation, []).append(node)

    def labelled(self, *relations: str) -> Iterator[Node]:
        """The nodes, below the top, whose words had one of these UD relations."""
        for relation in relations:
            for node in self._by_relation.get(relation, ()):
                if not node.is_folded and node.parent is not self.root:
                    yield node

    def nodes(self) -> list[Node]:
        return [node for node in self.words if not node.is_folded] + self.generated

    def generate(self, t_lemma: str, parent: Node, order: float, deprel: str = "dep") -> Node:
        node = _blank_node(order, t_lemma, deprel, parent)
        node.is_generated = True
        parent.children.append(node)
        self.generated.append(node)
        return node

    def release(self) -> None:
        """Cuts the nodes' cycles, which frees them sooner than the garbage collector would."""
        for node in [self.root, *self.words, *self.generated]:
            node.parent, node.parallel, node.antecedent = _NOWHERE, None, None
            node.marks = node.aux = ()
            node.children.clear()

    def copy(self, original: Node, parent: Node, order: float, deprel: str) -> Node:
        """A generated node for a word that the sentence says once and means twice."""
        node = self.generate(original.t_lemma, parent, order, deprel)
        node.lex, node.form, node.lemma = original.lex, original.form, original.lemma
        node.upos, node.tag, node.feats = original.upos, original.tag, original.feats
        node.sempos, node.gram, node.parallel = original.sempos, dict(original.gram), original
        return node


def finish(drafts: Sequence[Draft]) -> list[list[TNode]]:
    """The t-nodes of a segment's sentences, in surface order. The drafts are spent afterwards."""
    by_sentence = [sorted(draft.nodes(), key=by_order) for draft in drafts]
    in_segment = dict(zip(chain.from_iterable(by_sentence), count())).get
    finished = []
    for nodes in by_sentence:
        number = dict(zip(nodes, count())).get
        finished.append(
            [
                TNode(
                    node.t_lemma,
                    node.sempos,
                    node.functor,
                    number(node.parent),
                    node.lex,
                    tuple(sorted([int(word.order) for word in node.aux])) if node.aux else (),
                    node.is_generated,
                    node.is_member,
                    node.gram,
                    node.frame.id if node.frame else None,
                    in_segment(node.antecedent) if node.antecedent else None,
                    node.confidence,
                )
                for node in nodes
            ]
        )
    for draft in drafts:
        draft.release()
    return finished


@word_cache
def _read_word(form: str, lemma: str, upos: str, tag: str) -> Reading:
    # Some treebanks give symbols a placeholder for a lemma, such as "&cwildcard;".
    if lemma in ("", "_") or (lemma[0] == "&" and lemma[-1] == ";"):
        lemma = form
    lemma = "_".join(plain_line(lemma).split()) or "_"
    return plain_text(form), lemma.lower(), lemma, upos, tag, parse_features(tag)
