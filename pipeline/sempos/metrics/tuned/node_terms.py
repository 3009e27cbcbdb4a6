"""The terms and the contradictions that come from aligned t-nodes."""

from __future__ import annotations

import math
from operator import lt

from sempos.metrics.base import Link
from sempos.metrics.tuned.content import Content

NODE_TERMS = (
    "missing content",
    "added content",
    "gist",
    "parents",
    "functors",
    "order",
    "missing verbs",
    "missing names",
)
CONTRADICTIONS = ("negation", "numbers", "names", "roles", "modality")
_SURE = 0.8
"""The similarity from which two nodes are taken for the same thing."""
_OBJECTS = ("PAT", "ADDR", "EFF")
_NAME_STEM = 4


def _share(part: float, whole: float) -> float:
    return min(1.0, part / whole) if whole else 1.0


def node_terms(h: Content, r: Content, links: list[Link]) -> tuple[float, ...]:
    """Each from 0 to 1, and 1 for a segment against itself."""
    to_reference = {i: j for i, j, _ in links} | {-1: -1}
    recalled = precise = parents = functors = names = 0.0
    for i, j, similarity in links:
        # People forgive a near miss more than its cosine says.
        credit = math.sqrt(similarity)
        recalled += credit * r.weights[j]
        precise += credit * h.weights[i]
        if to_reference.get(h.parents[i]) == r.parents[j]:
            parents += similarity
        if h.nodes[i].functor == r.nodes[j].functor:
            functors += similarity
        if j in r.names:
            names += similarity
    order = [j for _, j, similarity in links if similarity > 0.3]
    lengths = math.sqrt((h.gist @ h.gist) * (r.gist @ r.gist))
    return (
        _share(recalled, sum(r.weights)),
        _share(precise, sum(h.weights)),
        max(0.0, _share(float(h.gist @ r.gist), lengths))
        if lengths
        else float(h.lemmas == r.lemmas),
        _share(parents, len(h.nodes)),
        _share(functors, len(r.nodes)),
        _share(sum(map(lt, order, order[2:])), max(0, len(order) - 2)),
        _share(h.verbs, r.verbs),
        _share(names, len(r.names)),
    )


def _new_names(own: Content, other: Content) -> int:
    """Names with no word like them on the other side; inflection and spelling may vary."""
    unmatched = {own.lemmas[i] for i in own.names}.difference(other.lemmas)
    if not unmatched:
        return 0
    return len(
        {name[:_NAME_STEM] for name in unmatched} - {lemma[:_NAME_STEM] for lemma in other.lemmas}
    )


def contradictions(h: Content, r: Content, links: list[Link]) -> tuple[float, ...]:
    """How many times the hypothesis says something else than the reference, by kind."""
    sure = {i: j for i, j, similarity in links if similarity >= _SURE}
    flipped = modality = to_object = to_actor = 0
    for i, j in sure.items():
        own, wanted = h.nodes[i], r.nodes[j]
        if own.gram != wanted.gram:
            flipped += (
                own.gram.get("negation") != wanted.gram.get("negation")
                and h.lemmas[i] == r.lemmas[j]
            )
            modality += own.gram.get("deontmod") != wanted.gram.get("deontmod")
        if (
            own.functor != wanted.functor
            and sure.get(h.parents[i]) == r.parents[j]
            and r.lemmas[r.parents[j]] not in ("be", "být")
        ):
            to_object += wanted.functor == "ACT" and own.functor in _OBJECTS
            to_actor += own.functor == "ACT" and wanted.functor in _OBJECTS
    missing, added = len(r.numbers - h.numbers), len(h.numbers - r.numbers)
    return (
        # One flip with equal counts is "not" against "never"; two are a negation on the wrong word.
        max(abs(h.negations - r.negations), flipped - (h.negations == r.negations > 0)),
        min(missing, added) + abs(missing - added) / 4,
        min(_new_names(h, r), _new_names(r, h)) if h.names and r.names else 0,
        min(to_object, to_actor),
        modality / 4,
    )
