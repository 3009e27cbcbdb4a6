"""Systems and references that are known to match, ready to be counted or looked into."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sempos.evaluation.results import Counts
from sempos.evaluation.survey import Stream
from sempos.metrics.base import Formula
from sempos.metrics.length import LengthRatio
from sempos.runner.annotator import Annotator
from sempos.runner.counting import analyse_rows, count_all
from sempos.runner.workers import Workers
from sempos.trees import Segment


@dataclass(frozen=True)
class Trial:
    references: Sequence[Stream]
    systems: Sequence[Stream]
    formulas: Sequence[Formula]
    annotator: Annotator
    workers: Workers
    progress: bool

    @property
    def lines(self) -> range:
        return range(len(self.references[0].lines))

    def count(self) -> Counts:
        metrics = [LengthRatio(), *(part for formula in self.formulas for part in formula.parts)]
        systems, references = ([s.lines for s in side] for side in (self.systems, self.references))
        arrays = count_all(
            metrics, systems, references, self.annotator, self.workers, self.progress
        )
        shared = {origin for stream in self.references for origin in stream.origins}
        origins = [sorted(shared | stream.origins) for stream in self.systems]
        return Counts(
            [s.name for s in self.systems], self.formulas, arrays, origins, len(references)
        )

    def analysed(self, lines: Sequence[int]) -> Iterator[tuple[list[Segment], list[Segment]]]:
        """For each of `lines`, the references' segments and the systems'."""
        streams, references = (
            [s.lines for s in (*self.references, *self.systems)],
            len(self.references),
        )
        for row in analyse_rows(streams, lines, self.annotator, self.workers, self.progress):
            yield row[:references], row[references:]
