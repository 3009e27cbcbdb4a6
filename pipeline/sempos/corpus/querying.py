"""Finds t-nodes in stored corpora, by their own fields and those of their parent and children."""

from __future__ import annotations

import os
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sempos.corpus.conditions import NUMBER_FIELDS, Condition, parse_conditions
from sempos.corpus.documents import find_documents
from sempos.corpus.stretches import Stretch, stretches_of
from sempos.errors import SemposError, require_known
from sempos.formats.corpora.node_table import FIELDS, Tree, trees_of
from sempos.formats.corpora.placing import PlacedSegment
from sempos.formats.corpora.registry import READERS
from sempos.formats.lines import checked_path
from sempos.runner.batches import batched
from sempos.runner.workers import Workers

Row = dict[str, Any]
CONTEXT_FIELDS = ("left", "hit", "right")
_BATCH_CHARACTERS = 1_000_000


def _all_hold(conditions: Sequence[Condition], tree: Tree, node: int) -> bool:
    return all(condition.holds(tree, node) for condition in conditions)


def _can_share_out(choices: Sequence[Sequence[int]]) -> bool:
    """Whether each can get one of its choices, and no two the same: a bipartite matching."""
    owners: dict[int, int] = {}

    def place(wanting: int, tried: set[int]) -> bool:
        for choice in choices[wanting]:
            if choice not in tried:
                tried.add(choice)
                if choice not in owners or place(owners[choice], tried):
                    owners[choice] = wanting
                    return True
        return False

    return all(place(wanting, set()) for wanting in range(len(choices)))


@dataclass(frozen=True)
class Query:
    node: Sequence[Condition]
    parent: Sequence[Condition]
    children: Sequence[Sequence[Condition]]
    no_children: Sequence[Sequence[Condition]]
    antecedent: Sequence[Condition]

    @classmethod
    def parse(
        cls,
        node: str,
        parent: str | None,
        children: str | Iterable[str],
        no_children: str | Iterable[str],
        antecedent: str | None,
    ) -> Query:
        def optional(text: str | None) -> list[Condition]:
            return [] if text is None else parse_conditions(text)

        def several(texts: str | Iterable[str]) -> list[list[Condition]]:
            return list(map(parse_conditions, [texts] if isinstance(texts, str) else texts))

        return cls(
            parse_conditions(node),
            optional(parent),
            several(children),
            several(no_children),
            optional(antecedent),
        )

    def may_match(self, stored: str) -> bool:
        groups = self.node, self.parent, self.antecedent, *self.children
        is_respelt = "\\u" in stored or not unicodedata.is_normalized("NFC", stored)
        return is_respelt or all(c.may_hold_in(stored) for group in groups for c in group)

    def _fits_around(self, tree: Tree, node: int) -> bool:
        if self.parent and not any(_all_hold(self.parent, tree, i) for i in tree.parents[node]):
            return False
        if self.antecedent and not any(
            _all_hold(self.antecedent, *a) for a in tree.antecedents(node)
        ):
            return False
        below = tree.children[node] if self.children or self.no_children else []
        if any(_all_hold(unwanted, tree, i) for unwanted in self.no_children for i in below):
            return False
        return _can_share_out(
            [[i for i in below if _all_hold(conditions, tree, i)] for conditions in self.children]
        )

    def hits(self, tree: Tree) -> list[int]:
        nodes: Sequence[int] = range(len(tree.nodes))
        for condition in self.node:
            nodes = [node for node in nodes if condition.holds(tree, node)]
        return [node for node in nodes if self._fits_around(tree, node)]


def _trees(stretches: Sequence[Stretch]) -> Iterator[Tree]:
    for path, format, first_line, text, document in stretches:
        for line, segment in READERS[format](text.split("\n"), path, first_line):
            yield from trees_of(PlacedSegment(segment, line, segment.document or document))


def _typed(row: dict[str, str]) -> Row:
    numbers = {name: int(row[name]) if row[name] else None for name in NUMBER_FIELDS if name in row}
    typed: Row = {**row, **numbers}
    if "confidence" in row:
        typed["confidence"] = float(row["confidence"]) if row["confidence"] else None
    return typed


def _context(tree: Tree, node: int) -> tuple[str, str, str]:
    """The sentence around the node's word. One with no word stands before its parent's."""
    word, text = tree.placed_word(node), tree.entry.segment.text
    anchor = word or next(filter(None, map(tree.placed_word, tree.parents[node])), None)
    first, last = tree.placed_words[0].start, tree.placed_words[-1].end
    if word is None or tree.nodes[node].is_generated:
        place = anchor.start if anchor else first
        return text[first:place], tree.nodes[node].t_lemma, " " + text[place:last]
    return text[first : word.start], text[word.start : word.end], text[word.end : last]


def _rows(query: Query, stretches: Sequence[Stretch]) -> list[Row]:
    return [
        _typed({name: field(tree, node) for name, field in FIELDS.items()})
        | dict(zip(CONTEXT_FIELDS, _context(tree, node), strict=True))
        for tree in _trees(stretches)
        for node in query.hits(tree)
    ]


def _counts(
    query: Query, names: Sequence[str], stretches: Sequence[Stretch]
) -> tuple[Counter[tuple[str, ...]], Counter[str]]:
    """The hits by those fields, and the words by document. Punctuation is no word."""
    fields, hits, words = (
        [FIELDS[name] for name in names],
        Counter[tuple[str, ...]](),
        Counter[str](),
    )
    for tree in _trees(stretches):
        hits.update(tuple([field(tree, node) for field in fields]) for node in query.hits(tree))
        words[tree.entry.document] += sum(word.upos != "PUNCT" for word in tree.sentence.words)
    return hits, words


@dataclass(frozen=True)
class Search:
    query: Query
    paths: Sequence[str]
    format: str | None
    encoding_of: Callable[[str], str]
    workers: Workers
    is_relative: bool = False
    """Then every word is counted, and no stretch can be skipped."""

    def _stretches(self) -> Iterator[Stretch]:
        for file in find_documents(self.paths):
            stretches = stretches_of(file, self.format, self.encoding_of(file.path))
            # The first and the last are always read: they show a wrong format, or a cut.
            yield next(stretches)
            skipped = None
            for stretch in stretches:
                skipped = (
                    None if self.is_relative or self.query.may_match(stretch.text) else stretch
                )
                if skipped is None:
                    yield stretch
            if skipped:
                yield skipped

    def _batches(self) -> Iterator[list[Stretch]]:
        return batched(
            self._stretches(), lambda stretch: len(stretch.text), limit=_BATCH_CHARACTERS
        )

    def rows(self) -> Iterator[Row]:
        for rows in self.workers.map(partial(_rows, self.query), self._batches()):
            yield from rows

    def count(self, fields: Sequence[str]) -> list[Row]:
        fields = list(dict.fromkeys(fields))
        for name in fields:
            require_known("field", name, FIELDS)
        hits, words = Counter[tuple[str, ...]](), Counter[str]()
        for counts in self.workers.map(partial(_counts, self.query, fields), self._batches()):
            hits.update(counts[0])
            words.update(counts[1])
        if self.is_relative and fields in ([], ["document"]):
            hits.update(dict.fromkeys([(name,) for name in words] if fields else [()], 0))
        ranked = sorted(hits.items(), key=lambda pair: (-pair[1], pair[0]))
        rows = [_typed(dict(zip(fields, key, strict=True))) | {"count": n} for key, n in ranked]
        for row in rows if self.is_relative else ():
            size = words[str(row["document"])] if "document" in row else words.total()
            row.update(words=size, per_million=1e6 * int(row["count"] or 0) / max(1, size))
        return rows


def query(
    corpus: str | Path | Iterable[str | Path],
    node: str,
    parent: str | None = None,
    children: str | Iterable[str] = (),
    count: str | Iterable[str] = (),
    *,
    no_children: str | Iterable[str] = (),
    antecedent: str | None = None,
    relative: bool = False,
    format: str | None = None,
    encoding: str = "utf-8",
    jobs: int | None = 1,
) -> Iterable[Row]:
    """Each t-node that meets the conditions, as a dict; with `count`, a list of their counts."""
    is_one = isinstance(corpus, str | bytes | os.PathLike) or not isinstance(corpus, Iterable)
    paths = list(map(checked_path, [corpus] if is_one else corpus))  # type: ignore[arg-type]
    if not paths:
        raise SemposError("no corpus was given. Name at least one file or folder.")
    parsed = Query.parse(node, parent, children, no_children, antecedent)
    search = Search(parsed, paths, format, lambda _: encoding, Workers(jobs), relative)
    fields = [count] if isinstance(count, str) else list(count)
    return search.count(fields) if fields or relative else search.rows()
