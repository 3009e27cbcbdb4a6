"""A table for each line of a comparison, with a row for each word. Each column rises with doubt."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.judge import translations
from sempos.judge.encoder.network import ANCHOR_COST, ANCHOR_FATAL, COST, ERROR, FATAL, MAJOR
from sempos.judge.encoder.readings import Reading, Words
from sempos.judge.inspection import Inspection
from sempos.judge.translations import GAP, PHRASE_GAP, Gaps

_BY_SOURCE = ("fatal by source", "error by source", "major by source", "unlike source")
_OF_PARTNER = ("partner's gap", "partner's phrase gap", "partner's gap beyond reference")
TABLE_COLUMNS = (*translations.COLUMNS, *_OF_PARTNER)
HYPOTHESIS_COLUMNS = ("fatal", "error", "major", "cost", "unlike", *_BY_SOURCE, *TABLE_COLUMNS)
REFERENCE_COLUMNS = ("lost", "cost", "unlike", *_BY_SOURCE, "gap")
SOURCE_COLUMNS = ("lost", "cost", "unlike", *translations.COLUMNS, "gap beyond reference")


class Signals(NamedTuple):
    """NaN stands for what is not known, such as all about a source that was not given."""

    words: Words
    table: Array


def _unknown(words: Words, columns: int) -> Array:
    return np.full((len(words), columns), np.nan, np.float32)


def _by_source(words: Words, reading: Reading | None) -> Array:
    if not reading:
        return _unknown(words, len(_BY_SOURCE))
    return np.column_stack([reading.outputs[:, [FATAL, ERROR, MAJOR]], -reading.likeness.mean(1)])


def _source_gaps(gaps: Gaps) -> Array:
    """By the source's nodes: its gaps, and by how much the reference does better."""
    beyond = np.full(len(gaps.source), np.nan, np.float32)
    if gaps.source_in_reference is not None:
        beyond = gaps.source[:, GAP] - gaps.source_in_reference[:, GAP]
    return np.column_stack([gaps.source, beyond])


def table_signals(inspection: Inspection) -> Array:
    """`TABLE_COLUMNS`, for the words of the hypothesis."""
    words = inspection.readings.hypothesis.words
    if not (inspection.gaps and inspection.by_source):
        return _unknown(words, len(TABLE_COLUMNS))
    partners = np.full(len(inspection.gaps.hypothesis), -1)
    for i, j, _ in inspection.by_source.links:
        partners[i] = j
    of_partners = _source_gaps(inspection.gaps)[partners][:, [GAP, PHRASE_GAP, -1]]
    return np.asarray(np.hstack([inspection.gaps.hypothesis, of_partners])[words.content_nodes])


def hypothesis_signals(inspection: Inspection) -> Signals:
    reading, logits = inspection.readings.hypothesis, inspection.error_logits[0]
    by_source = reading.by_source if inspection.comparison.reference else reading
    own = logits.fatal, logits.error, reading.outputs[:, [MAJOR, COST]], -reading.likeness.mean(1)
    columns = [*own, _by_source(reading.words, by_source), table_signals(inspection)]
    return Signals(reading.words, np.column_stack(columns))


def reference_signals(inspection: Inspection) -> Signals | None:
    if not inspection.comparison.reference:
        return None
    reading, gap = inspection.readings.anchor, _unknown(inspection.readings.anchor.words, 1)
    if inspection.gaps and inspection.gaps.reference is not None:
        gap = inspection.gaps.reference[reading.words.content_nodes, GAP]
    lost = inspection.error_logits[1].fatal
    own = lost, reading.outputs[:, ANCHOR_COST], -reading.likeness.mean(1)
    columns = [*own, _by_source(reading.words, reading.by_source), gap]
    return Signals(reading.words, np.column_stack(columns))


def source_signals(inspection: Inspection) -> Signals | None:
    if not (reading := inspection.readings.source):
        return None
    gaps = _unknown(reading.words, len(translations.COLUMNS) + 1)
    if inspection.gaps:
        gaps = _source_gaps(inspection.gaps)[reading.words.content_nodes]
    own = reading.outputs[:, [ANCHOR_FATAL, ANCHOR_COST]], -reading.likeness.mean(1)
    return Signals(reading.words, np.column_stack([*own, gaps]))
