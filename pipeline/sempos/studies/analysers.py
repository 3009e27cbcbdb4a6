"""Analysers side by side: cost, agreement, and effect on scores."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from sempos.corpus.segments import annotate_segments
from sempos.data.settings import Settings
from sempos.data.trees import Segment
from sempos.errors import SemposError, SemposWarning
from sempos.evaluation.counting import Counts
from sempos.evaluation.evaluator import Evaluator
from sempos.formats.corpora.registry import stored_segments
from sempos.formats.inputs import InputFiles
from sempos.formats.texts.choosing import one_of
from sempos.formats.texts.suspicions import TextInspector
from sempos.runner.examples import Runner
from sempos.studies.accuracy import accuracy
from sempos.studies.agreement import agreement, disputed_words
from sempos.studies.correlation import ScoredSet
from sempos.studies.depth import DEPTH_MEASURES
from sempos.studies.judged_sets import count_set
from sempos.studies.judgments import JudgedSet, read_set
from sempos.studies.profiling import Profile, profile
from sempos.studies.sections import Row, Sections
from sempos.studies.standing import summary, verdict
from sempos.studies.stored_analyses import in_lines, stored_path

_COMPARED = ("lemma", "items", "functor", "parent")
_COMMONEST = 5
_MOST_DISPUTED = 3


def costs(profiles: Mapping[str, Profile]) -> list[Row]:
    return [
        {
            "analyser": name,
            "load_seconds": profile.load_seconds,
            "words_per_second": round(profile.words_per_second),
            "peak_megabytes": profile.peak_megabytes and round(profile.peak_megabytes),
        }
        for name, profile in profiles.items()
    ]


def agreements(analyses: Mapping[str, Sequence[Segment]]) -> Sections:
    sections: Sections = {"agreement": [], "disagreements": [], "sentences": [], "side_by_side": []}
    for first, second in combinations(analyses, 2):
        pair: Row = {"first": first, "second": second}
        found = agreement(analyses[first], analyses[second])
        sections["agreement"].append(
            pair | {measure: found.percent(measure) for measure in (*_COMPARED, *DEPTH_MEASURES)}
        )
        sections["disagreements"] += [
            pair
            | {"measure": measure, "on": what, "first_says": a, "second_says": b, "count": count}
            for measure in _COMPARED
            for (what, a, b), count in found.differences[measure].most_common(_COMMONEST)
        ]
        disputed = list(map(disputed_words, analyses[first], analyses[second]))
        ranked = sorted(
            (i for i, words in enumerate(disputed) if words), key=lambda i: -len(disputed[i])
        )
        for i in ranked[:_MOST_DISPUTED]:
            place = pair | {"line": i + 1}
            sections["sentences"].append(
                place | {"words": len(disputed[i]), "text": analyses[first][i].text}
            )
            sections["side_by_side"] += [
                place | {"word": word, "first_says": a, "second_says": b}
                for word, a, b in disputed[i]
            ]
    return sections


def effect_on_scores(judged: JudgedSet, by_analyser: Mapping[str, Counts]) -> Sections:
    sections: Sections = {"scores": [], "correlation": []}
    first_ranks: dict[str, list[int]] = {}
    for name, counts in by_analyser.items():
        scored = ScoredSet.of(judged, counts, resamples=1, seed=0)
        for formula, row in zip(counts.formulas, scored.correlations(), strict=False):
            which: Row = {"analyser": name, "metric": formula.name}
            merits = scored.metrics[formula.name].systems
            ranks = (1 + (merits > merits[:, None]).sum(1)).tolist()
            for system, merit, rank in zip(judged.systems, merits.tolist(), ranks, strict=True):
                sections["scores"].append(
                    which
                    | {
                        "system": system,
                        "score": -merit if formula.is_error_rate else merit,
                        "rank": rank,
                    }
                )
            changed = ranks != first_ranks.setdefault(formula.name, ranks)
            sections["correlation"].append(
                which
                | {
                    "ranking_changed": changed,
                    "spearman": row.spearman,
                    "pearson": row.pearson,
                    "segment_tau": row.segment_tau,
                }
            )
    return sections


class Study(NamedTuple):
    sections: Sections
    analyses: dict[str, list[Segment]]


class AnalyserStudy:
    """Some analysers are run here, and others are known only by the CoNLL-U that they wrote."""

    def __init__(self, names: Sequence[str], settings: Settings, inputs: InputFiles) -> None:
        self._names, self._inputs = names, inputs
        self._language, self._runner = settings.require_language("a study"), Runner.of(settings)
        self._stored = {name: path for name in names if (path := stored_path(name))}
        self._live = {n: replace(settings, analyser=n) for n in names if n not in self._stored}
        for live in self._live.values():
            Runner.of(live).annotator.text_origin()  # A missing model is reported at once.

    def _stored_analyses(self, texts: Sequence[Sequence[str]]) -> list[dict[str, list[Segment]]]:
        """For each text, the stored analyses that are of it. Each must be of at least one."""
        analyses: list[dict[str, list[Segment]]] = [{} for _ in texts]
        for name, path in self._stored.items():
            segments = list(stored_segments(path, "conllu", self._inputs.encoding_of(path)))
            problems = []
            for of_text, lines in zip(analyses, texts, strict=True):
                try:
                    of_text[name] = self._runner.annotator(in_lines(segments, lines, path))
                except SemposError as problem:
                    problems.append(problem)
            if len(problems) == len(texts):
                raise SemposError(
                    f"{problems[0]} Give that parser's analysis of FILE, or of the gold text."
                )
            for missed in problems:
                warnings.warn(f"{missed} It is left out there.", SemposWarning, stacklevel=1)
        return analyses

    def _in_order(self, analyses: Mapping[str, list[Segment]]) -> dict[str, list[Segment]]:
        return {name: analyses[name] for name in self._names if name in analyses}

    def run(
        self,
        file: str | None,
        gold: str | None,
        folder: Path | None,
        metrics: Sequence[str],
        resamples: int,
        seed: int,
    ) -> Study:
        encoding_of, live = self._inputs.encoding_of, self._live
        treebank = list(stored_segments(gold, None, encoding_of(gold))) if gold else []
        lines = gold_lines = [segment.text for segment in treebank]
        if file is not None and file != gold:
            text = one_of(self._inputs.raw_texts(file, "system"))
            lines = [own.text for own in TextInspector(self._language)(text.segments, file)]
        if not any(line.strip() for line in lines):
            blank = f"{file}: every line is blank. Give a file with text."
            raise SemposError(blank if file else "give FILE, or --gold.")
        judged = read_set(folder, encoding_of=encoding_of) if folder else None
        stored = self._stored_analyses(
            [lines] if gold_lines in ([], lines) else [lines, gold_lines]
        )
        profiles = {name: profile(name, self._language, lines) for name in live}
        analyses = {name: measured.segments for name, measured in profiles.items()}
        of_text = self._in_order(analyses | stored[0])
        sections = {"cost": costs(profiles), **agreements(of_text)}
        if treebank and gold_lines != lines:
            analyses = {n: list(annotate_segments(map(Segment, gold_lines), live[n])) for n in live}
        if treebank and (predictions := self._in_order(analyses | stored[-1])):
            has_nodes = any(sentence.nodes for own in treebank for sentence in own.sentences)
            # SemPOS's items can be read off gold UD trees too.
            truth = treebank if has_nodes else self._runner.annotator(treebank)
            sections |= accuracy(treebank, predictions, resamples, seed)
            for row, segments in zip(sections["accuracy"], predictions.values(), strict=True):
                row.setdefault("items", agreement(truth, segments).percent("items"))
        if judged:
            counts = {name: count_set(Evaluator(live[name]), judged, metrics) for name in live}
            sections |= effect_on_scores(judged, counts)
        if not any(sections.values()):
            raise SemposError(
                "there is nothing to compare. Give two different analysers, or --gold."
            )
        sections["summary"] = summary(self._names, self._language, sections)
        sections["verdict"] = verdict(sections, treebank)
        return Study(sections, of_text)
