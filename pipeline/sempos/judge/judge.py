"""The judge: checks, rules, an encoder and a head. All findings and node costs are its."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path

from msgspec import Struct

from sempos.comparison.bilingual import Bilingual
from sempos.comparison.comparisons import Comparison, Link
from sempos.judge.checks.empty import check_empty
from sempos.judge.checks.markup import check_markup
from sempos.judge.checks.messages import check_message
from sempos.judge.checks.placeholders import check_placeholders
from sempos.judge.checks.plurals import check_plurals
from sempos.judge.encoder.network import Network
from sempos.judge.encoder.readings import Encoder
from sempos.judge.encoder_suspects import least_likeness
from sempos.judge.features import FEATURES, suspect_features
from sempos.judge.head import Costs, Weigher, load_head
from sempos.judge.inspection import Inspection, Inspector
from sempos.judge.line_faults import line_suspects, weigh_line_suspects
from sempos.judge.resolve import LEAST_CONFIDENCE, resolve
from sempos.judge.rules.neighbours import Neighbours, shifted_by_letters, shifted_by_meaning
from sempos.judge.suspects import Suspect
from sempos.weights.models import Model, bundled_model, content_hash

JUDGE_VERSION = 5
"""Raise it with any change to the checks, the rules, the features or the formula of the score."""
TABLES = ("tuned-cs", "tuned-en", "spelling-cs")
"""The bundled models that the rules read."""


class Assessment(Struct, frozen=True):
    """What holds of a comparison, whatever its neighbours and the user's glossary."""

    failed_checks: list[Suspect] = []
    suspects: list[Suspect] = []
    """Each with its confidence."""
    links: list[Link] | None = None
    """None if a side is blank, or if the hypothesis is its reference."""
    source_links: list[Link] = []
    likeness: float = 1.0


def _is_its_reference(comparison: Comparison) -> bool:
    line, reference = comparison.hypothesis, comparison.reference
    if not reference or line.plain != reference.plain:
        return False
    return line.segment.codes == reference.segment.codes


def failed_checks(comparison: Comparison) -> list[Suspect]:
    """An empty line has lost its markup with all else."""
    checks = check_placeholders, check_plurals, check_markup, check_message
    return check_empty(comparison) or [failed for check in checks for failed in check(comparison)]


class Judge:
    def __init__(self, folder: Path) -> None:
        self.head = load_head(folder)
        self.inspector = Inspector(Encoder(Network(folder)), Bilingual(folder))
        self._of_rules = Weigher(self.head, self.head.rule_trees, FEATURES)
        self._of_encoder = Weigher(self.head, self.head.encoder_trees, FEATURES)
        self._weigh_lines = partial(weigh_line_suspects, folder=folder)
        self._costs = Costs(self.head.by_source), Costs(self.head.by_reference)
        self.name = " ".join([content_hash(folder), *(bundled_model(n).hash for n in TABLES)])

    def inspect(self, comparison: Comparison) -> Inspection | None:
        """None if a side is blank."""
        return comparison.prepared(self.inspector.inspect)

    def assess(self, comparison: Comparison) -> Assessment:
        return comparison.cached(self.name, Assessment, partial(self._assess, comparison))

    def _weighed(self, inspection: Inspection) -> list[Suspect]:
        if not (suspects := inspection.suspects):
            return []
        features, weighed = suspect_features(inspection), []
        has_reference = bool(inspection.comparison.reference)
        for is_by_rule, weigh in ((True, self._of_rules), (False, self._of_encoder)):
            if rows := [i for i, own in enumerate(suspects) if own.is_by_rule == is_by_rule]:
                weighed += weigh([suspects[i] for i in rows], features[rows], has_reference)
        return weighed

    def _assess(self, comparison: Comparison) -> Assessment:
        if _is_its_reference(comparison) or not comparison.anchor.plain:
            return Assessment()
        failed = failed_checks(comparison)
        if not (inspection := self.inspect(comparison)):
            return Assessment(failed)
        suspects = self._weigh_lines(comparison, line_suspects(comparison))
        suspects += self._weighed(inspection)
        return Assessment(
            failed_checks=failed,
            suspects=[suspect for suspect in suspects if suspect.confidence >= LEAST_CONFIDENCE],
            links=inspection.comparison.links,
            source_links=inspection.by_source.links if inspection.by_source else [],
            likeness=least_likeness(inspection.readings),
        )

    def costs(self, comparison: Comparison) -> Costs:
        return self._costs[bool(comparison.reference)]

    def severity(self, suspect: Suspect) -> str:
        is_major = suspect.confidence >= self.head.major and not suspect.is_minor
        return "major" if is_major else "minor"

    def errors(
        self,
        comparison: Comparison,
        neighbours: Neighbours = (),
        failed_terms: Iterable[Suspect] = (),
        min_confidence: float = LEAST_CONFIDENCE,
    ) -> list[Suspect]:
        assessment, shifted = self.assess(comparison), list[Suspect]()
        if assessment.links is not None:
            likeness = self.inspector.encoder.likeness
            shifted += shifted_by_letters(comparison, neighbours)
            shifted += shifted_by_meaning(comparison, neighbours, assessment.likeness, likeness)
        suspects = [*assessment.suspects, *self._weigh_lines(comparison, shifted)]
        return resolve([*assessment.failed_checks, *failed_terms], suspects, min_confidence)


@lru_cache(maxsize=4)
def judge_of(model: Model) -> Judge:
    """Each process loads a model once, however many batches it gets."""
    return Judge(model.folder)
