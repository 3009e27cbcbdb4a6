"""Picks the best of each line's candidates: by minimum Bayes risk, and by the source."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array
from sempos.comparison.batch import Batch
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import letter_grams
from sempos.data.examples import Example, Text
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.evaluation.evaluator import Evaluator
from sempos.evaluation.request import Request
from sempos.metrics.base import Formula, Needs, needs_of
from sempos.runner.batches import batched, progress_bar
from sempos.runner.examples import VECTOR_BATCH_CHARACTERS, Annotators, make_batch

MOST_CANDIDATES = 1024
_MOST_REFERENCES = {False: 128, True: 8}
"""How many candidates stand in for references, by whether the metric runs the encoder."""
_BY_SOURCE = 0.5
_LINES_TO_TELL_A_LANGUAGE = 200


class Choice(NamedTuple):
    candidates: Sequence[Segment]
    source: Segment | None


def with_sources(
    rows: Iterable[Sequence[Segment]], sources: Iterable[Segment] | None
) -> Iterator[Choice]:
    for number, (row, source) in enumerate(zip_longest(rows, sources or ()), 1):
        if row is None or (source is None and sources is not None):
            shorter = "the candidates end" if row is None else "the source ends"
            raise SemposError(
                f"{shorter} before line {number}. Give a source for each line, and no more."
            )
        yield Choice(row, source)


def _merits(formula: Formula, examples: Sequence[Example[Line]]) -> Array:
    """By translation and example; higher is better."""
    request = Request(formula.parts)
    # NIST weighs n-grams by all the references of its batch, which must be one here.
    batches = [[e] for e in examples] if Needs.WHOLE_CORPUS in request.needs else [examples]
    counted = [request(Batch(batch)).counts for batch in batches]
    counts = [np.concatenate([c[part.counts_name] for c in counted], 1) for part in formula.parts]
    return formula.segment_scores(np.concatenate(counts, -1)) * (-1 if formula.is_error_rate else 1)


def _centrality(lines: Sequence[Line], repeats: Array) -> Array:
    """How much of its letters each shares with the others."""
    grams = [letter_grams(line.plain) for line in lines]
    seen = Counter[str]()
    for of_line, count in zip(grams, repeats.tolist(), strict=True):
        seen.update(dict.fromkeys(of_line, count))
    usual = np.average([len(of_line) for of_line in grams], weights=repeats)
    return np.array(
        [sum(seen[gram] for gram in of_line) / (len(of_line) + usual) for of_line in grams]
    )


def _best(formula: Formula, example: Example[Line]) -> str:
    """A candidate is judged by the others, so that it gains nothing from agreeing with itself."""
    counts = Counter(line for line in example.translations if line.plain)
    if len(counts) < 2:
        return next(iter(counts), example.translations[0]).text
    lines = sorted(counts, key=lambda line: line.text)
    repeats, by_source = np.array([counts[line] for line in lines]), None
    if example.source and not any(part.needs_reference for part in formula.parts):
        by_source = _merits(formula, [Example(0, [], lines, example.source)])[:, 0]
    promise = _centrality(lines, repeats) if by_source is None else by_source
    chosen = np.argsort(-promise, kind="stable")[
        : _MOST_REFERENCES[Needs.VECTORS in needs_of([formula])]
    ]
    merits = _merits(formula, [Example(0, [lines[j]], lines) for j in chosen])
    weights = repeats[chosen] - (np.arange(len(lines))[:, None] == chosen)
    expected = (merits * weights).sum(1) / weights.sum(1)
    if by_source is not None:
        expected = (1 - _BY_SOURCE) * expected + _BY_SOURCE * by_source
    return lines[int(expected.argmax())].text


def _choose(formula: Formula, annotators: Annotators, choices: Sequence[Choice]) -> list[str]:
    for model in {model for part in formula.parts for model in part.models}:
        model.require_same_here()
    examples = [Example(0, [], choice.candidates, choice.source) for choice in choices]
    return [
        _best(formula, e) for e in make_batch(examples, annotators, needs_of([formula])).examples
    ]


def _size(choice: Choice) -> int:
    return sum(len(candidate.text) for candidate in choice.candidates)


def best_candidates(evaluator: Evaluator, metric: str, choices: Iterator[Choice]) -> Iterator[str]:
    """A batch at a time. Each distinct line is analysed once."""
    [formula], runner = evaluator.formulas([metric]), evaluator.runner
    first = list(islice(choices, _LINES_TO_TELL_A_LANGUAGE))
    annotator, workers, source_language = runner.annotator, runner.workers, None
    if Needs.NODES in needs_of([formula]):
        annotator, workers = annotator.for_text(workers)
    if sources := [choice.source for choice in first if choice.source]:
        if any(part.needs_reference for part in formula.parts):
            raise SemposError(
                f"'{formula.name}' cannot judge by the source. Use sempos-deep, or leave it out."
            )
        source_language = evaluator.source_language(Text("the source", sources))
    work = partial(
        _choose, formula, Annotators(annotator, runner.source_annotator(source_language))
    )

    def checked(choice: Choice) -> Choice:
        if len(choice.candidates) > MOST_CANDIDATES:
            raise SemposError(f"a line has over {MOST_CANDIDATES:,} candidates. Give fewer.")
        for part in formula.parts:
            part.adapt([Text("the candidates", choice.candidates)])
        return choice

    with progress_bar(runner.progress, None) as count_done:
        for best in workers.map(
            work, batched(map(checked, chain(first, choices)), _size, limit=VECTOR_BATCH_CHARACTERS)
        ):
            count_done(len(best))
            yield from best
