"""How far two annotations of one text agree: the second's accuracy, if the first is gold."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress

from sempos.data.trees import Segment, TNode, Word
from sempos.metrics.items import items_of
from sempos.studies.depth import compared_functor, depth_counts
from sempos.studies.word_alignment import same_words

_OF_ALL_WORDS = ("words", "upos", "lemma", "uas", "las")
UD_MEASURES = (*_OF_ALL_WORDS, "clas", "mlas")
TECTO_MEASURES = ("nodes", "items", "t_lemma", "sempos", "parent", "functor")
_TOP = -1
_FUNCTIONAL = ("aux", "cop", "mark", "det", "clf", "case", "cc")
_UNIVERSAL_FEATURES = frozenset(
    """PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case Definite Degree VerbForm
    Mood Tense Aspect Voice Evident Polarity Person Polite""".split()
)


@dataclass
class _Layers:
    """A segment's words in one row, with heads, and content nodes by their word."""

    words: list[Word] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    nodes: dict[int, TNode] = field(default_factory=dict)
    parents: dict[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, segment: Segment) -> _Layers:
        layers = cls()
        for sentence in segment.sentences:
            offset = len(layers.words)
            layers.words += sentence.words
            layers.heads += [
                offset + word.head - 1 if word.head else _TOP for word in sentence.words
            ]
            places = [
                None if n.is_generated or n.lex is None else offset + n.lex for n in sentence.nodes
            ]
            for node, place in zip(sentence.nodes, places, strict=True):
                if node.sempos and place is not None:
                    parent = node.parent
                    while parent is not None and places[parent] is None:
                        parent = sentence.nodes[parent].parent
                    layers.nodes[place] = node
                    layers.parents[place] = _TOP if parent is None else places[parent] or 0
        return layers

    def form(self, index: int) -> str:
        return "(root)" if index == _TOP else self.words[index].form

    def summary(self, index: int) -> str:
        word, node = self.words[index], self.nodes.get(index)
        tree = f"{word.lemma} {word.upos}, {_relation(word)} of {self.form(self.heads[index])}"
        return f"{tree}, {node.functor}" if node else tree


def _same_words(first: Segment, second: Segment) -> dict[int, int]:
    return {_TOP: _TOP} | same_words(first, second)


def _relation(word: Word) -> str:
    return word.deprel.partition(":")[0]


def _morphology(word: Word) -> tuple[str, str, frozenset[str]]:
    features = (
        pair for pair in word.feats.split("|") if pair.partition("=")[0] in _UNIVERSAL_FEATURES
    )
    return _relation(word), word.upos, frozenset(features)


def _function_words(layers: _Layers) -> dict[int, list[int]]:
    """For each content word, those below it."""
    below: dict[int, list[int]] = {
        i: [] for i, w in enumerate(layers.words) if _relation(w) not in (*_FUNCTIONAL, "punct")
    }
    for i, word in enumerate(layers.words):
        if _relation(word) in _FUNCTIONAL and layers.heads[i] in below:
            below[layers.heads[i]].append(i)
    return below


@dataclass
class _Tally:
    """One segment's. An F1 counts each match twice, and the items of both sides."""

    agreed: Counter[str] = field(default_factory=Counter)
    total: Counter[str] = field(default_factory=Counter)

    def add_f1(self, measure: str, matched: int, first: int, second: int) -> None:
        self.agreed[measure] += 2 * matched
        self.total[measure] += first + second


class Agreement:
    def __init__(self) -> None:
        self._segments: list[_Tally] = []
        self.differences: dict[str, Counter[tuple[str, str, str]]] = defaultdict(Counter)
        """By measure, counts of (what, the first's value, the second's)."""
        self.labels: dict[str, Counter[str]] = defaultdict(Counter)
        """The first's relations, parts of speech and functors. "upos NOUN" is a measure too."""
        self.confusions: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)

    def percent(self, measure: str) -> float | None:
        total = sum(tally.total[measure] for tally in self._segments)
        return (
            100 * sum(tally.agreed[measure] for tally in self._segments) / total if total else None
        )

    def by_segment(self, measures: Sequence[str]) -> list[list[int]]:
        """What agreed on each measure, then the totals."""
        return [
            [counter[m] for counter in (t.agreed, t.total) for m in measures]
            for t in self._segments
        ]

    def _add_labels(self, kind: str, first: Iterable[str], second: Iterable[str]) -> None:
        self.labels[kind].update(in_first := list(first))
        self._segments[-1].total.update(f"{kind} {label}" for label in (*in_first, *second))

    def _add_pair(self, kind: str, first: str, second: str, counts: bool = True) -> None:
        if first != second:
            self.confusions[kind][first, second] += 1
        elif counts:
            self._segments[-1].agreed[f"{kind} {first}"] += 2

    def _add_words(self, a: _Layers, b: _Layers, to_a: dict[int, int]) -> None:
        matched: Counter[str] = Counter()
        for j in (j for j in to_a if j != _TOP):
            x, y = a.words[to_a[j]], b.words[j]
            head = to_a.get(b.heads[j]) == a.heads[to_a[j]]
            lemma = x.lemma in (y.lemma, "_")
            hits = True, x.upos == y.upos, lemma, head, head and _relation(x) == _relation(y)
            matched.update(compress(_OF_ALL_WORDS, hits))
            self._add_pair("relation", _relation(x), _relation(y), head)
            self._add_pair("upos", x.upos, y.upos)
            if not lemma:
                self.differences["lemma"][x.form, x.lemma, y.lemma] += 1
        self._add_labels("relation", map(_relation, a.words), map(_relation, b.words))
        self._add_labels("upos", (word.upos for word in a.words), (word.upos for word in b.words))
        for measure in _OF_ALL_WORDS:
            self._segments[-1].add_f1(measure, matched[measure], len(a.words), len(b.words))

    def _add_content_words(self, a: _Layers, b: _Layers, to_a: dict[int, int]) -> None:
        """CLAS is LAS of content words. MLAS adds their morphology and their function words."""
        in_a, in_b, clas, mlas = _function_words(a), _function_words(b), 0, 0
        for i, j in ((to_a[j], j) for j in in_b if to_a.get(j) in in_a):
            if to_a.get(b.heads[j]) == a.heads[i] and _relation(a.words[i]) == _relation(
                b.words[j]
            ):
                clas += 1
                own = [(k, _morphology(a.words[k])) for k in (i, *in_a[i])]
                mlas += own == [(to_a.get(k), _morphology(b.words[k])) for k in (j, *in_b[j])]
        self._segments[-1].add_f1("clas", clas, len(in_a), len(in_b))
        self._segments[-1].add_f1("mlas", mlas, len(in_a), len(in_b))

    def _add_nodes(self, a: _Layers, b: _Layers, to_a: dict[int, int]) -> None:
        pairs, tally = [(to_a[j], j) for j in b.nodes if to_a.get(j) in a.nodes], self._segments[-1]
        tally.add_f1("nodes", len(pairs), len(a.nodes), len(b.nodes))
        self._add_labels(
            "functor",
            map(compared_functor, a.nodes.values()),
            map(compared_functor, b.nodes.values()),
        )
        for i, j in pairs:
            x, y = a.nodes[i], b.nodes[j]
            hits = {
                "t_lemma": x.t_lemma.lower() == y.t_lemma.lower(),
                "sempos": x.sempos == y.sempos,
                "parent": to_a.get(b.parents[j]) == a.parents[i],
                "functor": compared_functor(x) == compared_functor(y),
            }
            tally.total.update(list(hits))
            tally.agreed.update(compress(hits, hits.values()))
            self._add_pair("functor", compared_functor(x), compared_functor(y))
            if not (hits["t_lemma"] and hits["sempos"]):
                items = f"{x.t_lemma}|{x.sempos}", f"{y.t_lemma}|{y.sempos}"
                self.differences["items"][a.form(i), *items] += 1
            if not hits["functor"]:
                self.differences["functor"][b.words[j].deprel, x.functor, y.functor] += 1
            if not hits["parent"]:
                parents = a.form(a.parents[i]), b.form(b.parents[j])
                self.differences["parent"][a.form(i), *parents] += 1

    def add(self, first: Segment, second: Segment) -> None:
        a, b = _Layers.of(first), _Layers.of(second)
        to_a = _same_words(first, second)
        self._segments.append(_Tally())
        self._add_words(a, b, to_a)
        self._add_content_words(a, b, to_a)
        self._add_nodes(a, b, to_a)
        in_first, other = (Counter(items_of(segment, "fine")) for segment in (first, second))
        self._segments[-1].add_f1(
            "items", (in_first & other).total(), in_first.total(), other.total()
        )
        for counts in depth_counts(first, second, to_a):
            self._segments[-1].add_f1(*counts)


def agreement(first: Iterable[Segment], second: Iterable[Segment]) -> Agreement:
    result = Agreement()
    for pair in zip(first, second, strict=True):
        result.add(*pair)
    return result


def disputed_words(first: Segment, second: Segment) -> list[tuple[str, str, str]]:
    """Each word that both have and analyse differently, and what each says of it."""
    a, b = _Layers.of(first), _Layers.of(second)
    rows = [
        (a.form(i), a.summary(i), b.summary(j))
        for j, i in _same_words(first, second).items()
        if j != _TOP
    ]
    return [row for row in rows if row[1] != row[2]]
