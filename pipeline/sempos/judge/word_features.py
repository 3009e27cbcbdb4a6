"""What the score knows of each word: the network's reading, and the word's place in the trees."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.comparisons import Link
from sempos.comparison.content import QUANTITIES, TOP
from sempos.comparison.lemmas import load_lemmas
from sempos.comparison.line import Line
from sempos.judge.encoder.network import ANCHOR_COST, ANCHOR_FATAL, COST, ERROR, FATAL, MAJOR
from sempos.judge.encoder.readings import Reading, Words
from sempos.judge.inspection import Inspection
from sempos.judge.rules.proofreading import unknown_words
from sempos.judge.word_signals import TABLE_COLUMNS, table_signals

_LOGIT_SCALE = 3.0
_TABLE_SCALES = np.array([4 if name in ("unmatched", "known") else 0.5 for name in TABLE_COLUMNS])


def _of_nodes(line: Line) -> Array:
    """A row for each content node, and a last one for the words that are none."""
    if not line.has_trees:
        return np.zeros((1, 6), np.float32)
    content, lemmas = line.content, load_lemmas(line.language.code)
    rows = [
        (
            1,
            lemmas.entry(lemma).weight,
            lemmas.has(lemma),
            is_name,
            node.sempos == "v",
            node.sempos in QUANTITIES,
        )
        for node, lemma, is_name in zip(content.nodes, content.lemmas, content.is_name, strict=True)
    ]
    return np.array([*rows, (0, 0, 1, 0, 0, 0)], dtype=np.float32)


def _of_links(words: Words, other: Line | None, links: list[Link]) -> Array:
    """How unlike a node's partner is, and whether it stands as the node does."""
    this = words.line
    if not (other and this.has_trees and other.has_trees):
        return np.zeros((len(words), 5), np.float32)
    rows = np.zeros((len(this.content.nodes) + 1, 5), dtype=np.float32)
    rows[:-1, 0], partners = 1, {i: j for i, j, _ in links} | {TOP: TOP}
    for i, j, similarity in links:
        node, partner = this.content.nodes[i], other.content.nodes[j]
        keeps_parent = partners.get(this.content.parents[i]) == other.content.parents[j]
        rows[i] = (
            1 - similarity,
            similarity == 1,
            keeps_parent,
            node.functor == partner.functor,
            node.gram == partner.gram,
        )
    return np.asarray(rows[words.content_nodes])


def _of_spelling(reading: Reading, is_anchor: bool) -> Array:
    texts, others = ["", *reading.words.spellings, ""], ["", *reading.other.spellings, ""]
    words, pairs = set(others), set(pairwise(others))
    original = set(reading.by_source.other.spellings) if reading.by_source else set()
    rows = [
        (
            text in words,
            (before, text) in pairs,
            (text, after) in pairs,
            text in original,
            text.isalnum(),
            0,
        )
        for before, text, after in zip(texts, texts[1:], texts[2:], strict=False)
    ]
    table = np.array(rows, dtype=np.float32)
    for word in () if is_anchor else reading.words.line.prepared(unknown_words):
        table[reading.words.within(word.span), -1] = word.form not in words
    return table


def _of_table(inspection: Inspection, is_anchor: bool) -> Array:
    """What the table of translations says; 0 where it says nothing."""
    if not is_anchor:
        return np.asarray(np.nan_to_num(table_signals(inspection) / _TABLE_SCALES))
    words, gaps = inspection.readings.anchor.words, inspection.gaps
    table = np.zeros((len(words), len(TABLE_COLUMNS)), np.float32)
    if gaps:
        of_nodes = gaps.source if gaps.reference is None else gaps.reference
        table[:, : of_nodes.shape[1]] = of_nodes[words.content_nodes]
    return np.asarray(table / _TABLE_SCALES)


def _with_context(values: Array) -> list[Array]:
    """Each word's values, its neighbours', and the line's mean."""
    padded = np.concatenate([values[:1], values, values[-1:]])
    return [values, padded[:-2], padded[2:], np.broadcast_to(values.mean(0), values.shape)]


def _of_side(inspection: Inspection, is_anchor: bool) -> Array:
    comparison, reading = inspection.comparison, inspection.readings.hypothesis
    other, links, columns = comparison.anchor, comparison.links, [COST, FATAL, ERROR, MAJOR]
    source_links = (
        inspection.by_source.links if inspection.by_source and comparison.reference else []
    )
    if is_anchor:
        reading, other = inspection.readings.anchor, comparison.hypothesis
        links, columns[:2] = (
            [(j, i, value) for i, j, value in links],
            [ANCHOR_COST, ANCHOR_FATAL],
        )
    words, size = reading.words, len(reading.words)
    linked, spelling = _of_links(words, other, links), _of_spelling(reading, is_anchor)
    by_source = np.zeros((size, 6), dtype=np.float32)
    if alone := reading.by_source:
        by_source = np.column_stack(
            [alone.outputs[:, [COST, ERROR, FATAL]] / _LOGIT_SCALE + 1, 3 * alone.likeness - 2]
        )
    logits = reading.outputs[:, columns] / _LOGIT_SCALE + 1
    of_line = (
        is_anchor,
        alone is not None,
        comparison.hypothesis.language.drops_subjects,
        bool(comparison.source and comparison.source.has_trees),
        np.log(min(size, 150)) - 3,
        np.clip(np.log(size / len(reading.other)), -1, 1),
    )
    parts = [
        reading.outputs[:, columns[:1]],
        *_with_context(np.column_stack([logits, linked[:, 0], spelling[:, 0]])),
        3 * reading.likeness - 2,
        by_source,
        _of_links(
            words, comparison.source if source_links and not is_anchor else None, source_links
        ),
        words.line.prepared(_of_nodes)[words.content_nodes],
        linked[:, 1:],
        spelling[:, 1:],
        np.broadcast_to(of_line, (size, len(of_line))),
        _of_table(inspection, is_anchor),
        reading.hidden,
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def word_features(inspection: Inspection) -> Array:
    """The hypothesis's words, then the anchor's. The first column is the network's own cost."""
    return np.concatenate([_of_side(inspection, False), _of_side(inspection, True)])
