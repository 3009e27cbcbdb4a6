"""The counts that metrics made of a test set, and the signatures of their scores."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sempos.common.arrays import Array
from sempos.common.constants import VERSION
from sempos.data.examples import TestSet, Text
from sempos.metrics.base import Formula, Metric, Needs, needs_of
from sempos.runner.annotator import Annotator


def _merge_fields(groups: Iterable[str]) -> str:
    """`key:value` fields, each key once; differing values are joined by a plus."""
    values: dict[str, set[str]] = {}
    for key, _, value in (f.partition(":") for group in groups for f in group.split("|") if f):
        values.setdefault(key, set()).add(value)
    return "|".join(f"{key}:{'+'.join(sorted(found))}" for key, found in values.items())


def _origins(text: Text, annotator: Annotator) -> set[str]:
    origins = {origin or str(annotator.trees_origin()) for origin in text.stored.origins}
    return origins | {str(annotator.text_origin())} if text.stored.has_raw_lines else origins


def unscored_lines(test_set: TestSet, metrics: Iterable[Metric]) -> list[int]:
    """As in sacreBLEU, BLEU and TER take a blank line for an empty reference."""
    counts_blank = all(metric.counts_name in ("bleu", "ter", "length") for metric in metrics)
    return test_set.unanchored(with_blank=not counts_blank)


@dataclass(frozen=True)
class Counts:
    """Every metric's counts, by system and line."""

    test_set: TestSet
    formulas: Sequence[Formula]
    arrays: Mapping[str, Array]
    annotator: Annotator
    source_annotator: Annotator | None = None

    def of(self, formula: Formula) -> Array:
        arrays = [self.arrays[metric.counts_name] for metric in formula.parts]
        return arrays[0] if len(arrays) == 1 else np.concatenate(arrays, axis=-1)

    def signature(self, formula: Formula, system: int) -> str:
        test_set, needs, fields = self.test_set, needs_of([formula]), [f"version:{VERSION}"]
        if Needs.NODES in needs:
            texts = [*test_set.references, test_set.systems[system]]
            fields += sorted(
                {origin for text in texts for origin in _origins(text, self.annotator)}
            )
        fields += [metric.settings for metric in formula.parts]
        if Needs.SOURCE in needs:
            fields.append(f"source:{'yes' if test_set.source else 'no'}")
            if test_set.source:
                fields.append(f"source-lang:{test_set.source_language}")
            if origin := self.source_annotator and self.source_annotator.text_origin():
                fields.append(f"source-trees:{origin.model}-{origin.rules}")
        if test_set.units:
            fields.append(f"unit:{test_set.units.kind}")
        fields.append(f"nrefs:{len(test_set.references)}")
        return f"{formula.name}|{_merge_fields(fields)}"
