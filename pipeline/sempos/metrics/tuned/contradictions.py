"""How many times a hypothesis says something else than its reference, by kind."""

from __future__ import annotations

from itertools import compress
from typing import NamedTuple

import numpy as np

from sempos.common.arrays import Array, numbered
from sempos.comparison.alignment import Links
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.content import QUANTITIES, TOP
from sempos.comparison.line import Line

CONTRADICTIONS = ("negation", "numbers", "names", "roles", "modality")
_SURE = 0.8
"""The similarity from which two nodes are taken for the same thing."""
_OBJECTS = ("PAT", "ADDR", "EFF")
_NAME_STEM = 4
_SLIGHT = 1 / 4
"""What a changed modality counts, or a number that was only added or dropped."""


class _Facts(NamedTuple):
    negations: int
    numbers: set[str]
    name_stems: set[str]
    stems: set[str]


def _facts(line: Line) -> _Facts:
    content = line.content
    t_lemmas = [node.t_lemma for sentence in line.segment.sentences for node in sentence.nodes]
    negative_words = line.language.negative_words.intersection(content.lemmas)
    is_number = [node.sempos in QUANTITIES for node in content.nodes]
    # Inflection and spelling vary, so a name is known by its start.
    stems = [lemma[:_NAME_STEM] for lemma in content.lemmas]
    return _Facts(
        t_lemmas.count("#Neg") + len(negative_words),
        set(compress(content.lemmas, is_number)),
        set(compress(stems, content.is_name)),
        set(stems),
    )


def _changed_numbers(said: _Facts, wanted: _Facts) -> float:
    missing, added = len(wanted.numbers - said.numbers), len(said.numbers - wanted.numbers)
    return min(missing, added) + _SLIGHT * abs(missing - added)


def _changed_names(said: _Facts, wanted: _Facts) -> int:
    return min(len(said.name_stems - wanted.stems), len(wanted.name_stems - said.stems))


def _differ(comparisons: Comparisons, links: Links, grammateme: str) -> Array:
    values = numbered(node.gram.get(grammateme) for node in comparisons.nodes.all)
    said = values[comparisons.translations.nodes[links.translation]]
    return np.asarray(said != values[comparisons.anchors.nodes[links.anchor]])


def _changed_negations(comparisons: Comparisons, links: Links, facts: list[_Facts]) -> Array:
    h, r = comparisons.translations, comparisons.anchors
    same_lemma = h.lemmas[links.translation] == r.lemmas[links.anchor]
    flipped = h.total(same_lemma & _differ(comparisons, links, "negation"), links.translation)
    negations = np.array([line.negations for line in facts])
    said, wanted = negations[h.lines], negations[r.lines]
    # One flip with equal counts is "not" against "never"; two are a negation on the wrong word.
    forgiven = (said == wanted) & (wanted > 0)
    return np.asarray(np.maximum(np.abs(said - wanted), flipped - forgiven))


def _swapped_roles(comparisons: Comparisons, links: Links) -> Array:
    """An actor became an object of the same verb, and an object its actor."""
    nodes, h, r = comparisons.nodes, comparisons.translations, comparisons.anchors
    partners = np.full(len(h.nodes) + 1, TOP)
    partners[links.translation] = links.anchor
    verbs = r.parents[links.anchor]
    copula = nodes.table.rows.get(comparisons.lines[0].language.grammar.copula, TOP)
    same_verb = (verbs != TOP) & (partners[h.parents[links.translation]] == verbs)
    # Any pronoun is linked to any other, so its link tells nothing.
    is_pronoun = r.lemmas[links.anchor] == nodes.table.rows.get("#perspron", TOP)
    said, wanted, _ = links.select(same_verb & (r.lemmas[verbs] != copula) & ~is_pronoun)
    is_actor = np.array([node.functor == "ACT" for node in nodes.all], dtype=bool)
    is_object = np.array([node.functor in _OBJECTS for node in nodes.all], dtype=bool)
    to_object = h.total(is_object[h.nodes[said]] & is_actor[r.nodes[wanted]], said)
    to_actor = h.total(is_actor[h.nodes[said]] & is_object[r.nodes[wanted]], said)
    return np.asarray(np.minimum(to_object, to_actor))


def contradictions(comparisons: Comparisons) -> dict[str, Array]:
    facts = list(map(_facts, comparisons.lines))
    lines = comparisons.translation_lines.tolist(), comparisons.anchor_lines.tolist()
    pairs = [(facts[said], facts[wanted]) for said, wanted in zip(*lines, strict=True)]
    sure = comparisons.links.select(comparisons.links.similarity >= _SURE)
    modality = _differ(comparisons, sure, "deontmod")
    return {
        "negation": _changed_negations(comparisons, sure, facts),
        "numbers": np.array([_changed_numbers(*pair) for pair in pairs]),
        "names": np.array([_changed_names(*pair) for pair in pairs]),
        "roles": _swapped_roles(comparisons, sure),
        "modality": _SLIGHT * comparisons.translations.total(modality, sure.translation),
    }
