"""The judge: a model's encoder and head, and the rules. All findings and node costs are its."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path

from sempos.common.arrays import Array
from sempos.comparison.bilingual import Bilingual
from sempos.comparison.comparisons import Comparison, Link
from sempos.judge.encoder.network import Network
from sempos.judge.encoder.readings import Encoder
from sempos.judge.evidence import FALSE_ALARMS, alarms_key, evidence_of
from sempos.judge.features import word_features
from sempos.judge.forest import Forest
from sempos.judge.head import Costs, read_head
from sempos.judge.inspection import Inspection, Inspector
from sempos.judge.peaks import UNRELATED
from sempos.judge.rules import neighbours as misalignment
from sempos.judge.rules.base import Rule
from sempos.judge.rules.neighbours import Neighbours
from sempos.judge.rules.registry import WORD_RULES, line_suspects
from sempos.judge.suspects import Suspect
from sempos.judge.weighing import SURE_AT_FIRST, distinct, worth_telling
from sempos.weights.models import Model, bundled_model, content_hash

JUDGE_VERSION = 4
"""Raise it with any change to the features, the rules or the formula of `sempos-deep`."""

_MAY_BE_SHIFTED = 0.05
TABLES = ("tuned-cs", "tuned-en", "spelling-cs")
"""The bundled models that the rules read."""


@dataclass(frozen=True)
class Assessment:
    suspects: list[Suspect]
    """Each with its confidence, and its place in the source where that is known."""
    links: list[Link] | None = None
    """None if a side is blank, or if the translation is its reference."""
    source_links: list[Link] = field(default_factory=list)
    may_be_unrelated: bool = False


def _is_its_reference(comparison: Comparison) -> bool:
    line, reference = comparison.translation, comparison.reference
    if not reference or line.plain != reference.plain:
        return False
    return line.segment.codes == reference.segment.codes


class Judge:
    def __init__(self, folder: Path, rules: Sequence[Rule] = WORD_RULES) -> None:
        self.head = read_head(folder)
        self.inspector = Inspector(Encoder(Network(folder)), Bilingual(folder), rules)
        self._forest = Forest(self.head.trees)
        self._costs = Costs(self.head.by_source), Costs(self.head.by_reference)
        hashes = content_hash(folder), *(bundled_model(name).hash for name in TABLES)
        self.name = " ".join([*hashes, *(rule.find.__name__ for rule in rules)])

    def inspect(self, comparison: Comparison) -> Inspection | None:
        """None if a side is blank, or if the translation is its reference."""
        if _is_its_reference(comparison):
            return None
        return comparison.once(
            f"inspection {self.name}", partial(self.inspector.inspect, comparison)
        )

    def assess(self, comparison: Comparison) -> Assessment:
        return comparison.kept(self.name, Assessment, partial(self._assess, comparison))

    def weighed(self, suspect: Suspect, chance: float = 0.0) -> Suspect:
        if suspect.is_sure:
            chance = self.head.sure_rules.get(suspect.rule, SURE_AT_FIRST)
        return replace(suspect, confidence=chance, strength=float(suspect.strength))

    def _assess(self, comparison: Comparison) -> Assessment:
        if not (inspection := self.inspect(comparison)):
            is_judged = comparison.anchor.plain and not _is_its_reference(comparison)
            return Assessment(
                list(map(self.weighed, line_suspects(comparison))) if is_judged else []
            )
        rows = evidence_of(inspection)
        for row, suspect in zip(rows, inspection.suspects, strict=True):
            row[FALSE_ALARMS] = self.head.false_alarms.get(
                alarms_key(suspect, bool(comparison.reference)), 0.0
            )
        chances = self._forest(rows)
        found = list(map(self.weighed, inspection.suspects, chances))
        may_be_unrelated = any(
            s.rule == UNRELATED and s.confidence >= _MAY_BE_SHIFTED for s in found
        )
        placed = [
            replace(s, source_span=s.source_span or inspection.in_source(s))
            for s in distinct(found)
        ]
        by_source = inspection.by_source if comparison.reference else inspection.comparison
        source_links = by_source.links if by_source else []
        return Assessment(placed, inspection.comparison.links, source_links, may_be_unrelated)

    def costs(self, comparison: Comparison) -> Costs:
        return self._costs[bool(comparison.reference)]

    def word_costs(self, inspection: Inspection) -> Array:
        return self.costs(inspection.comparison)(word_features(inspection))

    def severity(self, suspect: Suspect) -> str:
        return "major" if suspect.confidence >= self.head.major else "minor"

    def _shifted(self, comparison: Comparison, neighbours: Neighbours) -> list[Suspect]:
        if comparison.reference:
            return misalignment.by_letters(comparison, neighbours)
        return misalignment.by_meaning(comparison, neighbours, self.inspector.encoder)

    def errors(
        self, comparison: Comparison, neighbours: Neighbours = (), least: float | None = None
    ) -> list[Suspect]:
        """The suspects that are worth telling. A fault of the whole line hides all others."""
        assessment, least = self.assess(comparison), self.head.minor if least is None else least
        shifted = self._shifted(comparison, neighbours) if assessment.may_be_unrelated else []
        found = list(map(self.weighed, shifted)) or assessment.suspects
        return worth_telling(found, least, self.head.major)


@lru_cache(maxsize=4)
def judge_of(model: Model) -> Judge:
    """Each process loads a model once, however many batches it gets."""
    return Judge(model.folder)
