"""Chooses each verb's valency frame, and gives its slots to the verb's children."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from sempos.common.arrays import Array
from sempos.tecto.constraints import allowed_functors
from sempos.tecto.draft import Draft, Node
from sempos.tecto.inventory import ACTANTS, ATOMIC_FUNCTORS, FUNCTORS
from sempos.tecto.lexicon import Frame
from sempos.tecto.model import TectoModel, weight_of

_COLUMNS = {functor: i for i, functor in enumerate(FUNCTORS)}
_ACTANT_COLUMNS = [_COLUMNS[functor] for functor in ACTANTS]
_IS_FREE = ~np.isin(FUNCTORS, [*ACTANTS, "DPHR", "CPHR"])
_FITS, _NO_SUCH_SLOT, _BREAKS_FORM = 1.0, -1.5, -0.5
"""What a frame adds to the labeller's log-probability of a functor."""
_CERTAIN, _SECOND_OBJECT = 50.0, -6.0
_COULD_BE = -5.0
"""A functor with lower log-odds is none that the word could have, whatever its form."""
_NO_FILLERS = (*ACTANTS, "DPHR", "CPHR", "VOCAT", "PAR")


def _phrase_in(frame: Frame, dependents: Sequence[Node]) -> list[Node]:
    """The children that say the fixed part of an idiom, or the noun of a light verb."""

    def spellings(node: Node) -> set[str]:
        return {node.lemma, node.form.lower()}

    for node in [unit.first_member() for unit in dependents]:
        is_pronoun = node.upos in ("PRON", "DET") and frame.phrase_functor == "CPHR"
        heads = set() if is_pronoun else spellings(node)
        for phrase in [phrase for phrase in frame.phrases if not heads.isdisjoint(phrase)]:
            near = [node, *node.aux, *node.children, *dependents]
            near += [word for child in (*node.children, *dependents) for word in child.aux]
            near += [word for child in node.children for word in child.children]
            nearby = {text for word in near for text in spellings(word)}
            prepositions = {word.lemma for word in node.aux if word.relation == "case"}
            if nearby.issuperset(phrase) and prepositions.issubset(phrase):
                return [u for u in dependents if not spellings(u.first_member()).isdisjoint(phrase)]
    return []


def cues_of(verb: Node, dependents: Sequence[Node], model: TectoModel) -> list[str]:
    """What may speak for one of a verb's frames, and against another."""
    cues = ["", f"as {verb.formeme}", *[f"with {word.lemma}" for word in verb.aux]]
    cues.append(f"under {verb.governor().lemma}")
    for node in [unit.first_member() for unit in dependents]:
        cues += node.formeme, node.functor, f"{node.formeme} {node.lemma}"
        cues.append(f"{node.functor} ~{model.clusters.get(node.lemma, 0)}")
    return cues


class _Clause:
    """What the choice of a frame reads of a verb's children."""

    def __init__(self, dependents: Sequence[Node]) -> None:
        self.nodes = [unit.first_member() for unit in dependents]
        self.functors = [node.functor for node in self.nodes]
        self.formemes = {node.formeme for node in self.nodes}
        self._actants = [functor for functor in self.functors if functor in ACTANTS]

    def fit(self, frame: Frame, has_phrase: bool) -> list[str]:
        """How their forms and likeliest functors fill the slots, whatever the verb."""
        features, offered = [f"{frame.phrase_functor} {has_phrase}"], set()
        for slot in frame.slots:
            by_functor = slot.functor in self.functors
            by_form = not self.formemes.isdisjoint(slot.formemes)
            features.append(_slot_feature(slot.functor, slot.is_obligatory, by_functor, by_form))
            offered.add(slot.functor)
        return features + [f"no {functor}" for functor in self._actants if functor not in offered]


@cache
def _slot_feature(functor: str, is_obligatory: bool, by_functor: bool, by_form: bool) -> str:
    return f"{functor} {is_obligatory} {by_functor} {by_form}"


def _best_frame(verb: Node, dependents: Sequence[Node], model: TectoModel) -> Frame | None:
    options, clause = [], _Clause(dependents)
    by_word = model.lexicon.phrases_by_word(verb.t_lemma)
    words = [word for node in clause.nodes for word in (node.lemma, node.form.lower())]
    may_have_phrase = {n for word in words for n in by_word.get(word, ())} if by_word else set()
    for number, frame in enumerate(model.lexicon.frames(verb.t_lemma)):
        has_phrase = number in may_have_phrase and bool(_phrase_in(frame, dependents))
        if frame.id is None:
            # The lexicon's own additions are idioms and verbs with a fixed preposition.
            if has_phrase or (not frame.phrases and clause.formemes & frame.slots[-1].formemes):
                return frame
            continue
        # A light verb takes more nouns than the lexicon lists, but an idiom is fixed.
        if has_phrase or frame.phrase_functor != "DPHR":
            options.append((frame, clause.fit(frame, has_phrase)))
    if len(options) < 2:
        return options[0][0] if options else None
    cues = cues_of(verb, dependents, model)
    biases = [weight_of(cues, frame.weights) for frame, _ in options]
    return model.choose("frame", verb, options, biases)


def _slot_scores(unit: Node, frame: Frame | None, is_settled: bool) -> Array:
    node = unit.first_member()
    rows = [member.scores for member in unit.members() if member.scores is not None]
    scores = sum(rows[1:], rows[0].copy()) if rows else np.where(_IS_FREE, -_CERTAIN, -_CERTAIN / 2)
    scores[~allowed_functors(node)] = -np.inf
    is_given = is_settled or not rows or rows[0][_COLUMNS[node.functor]] < 0
    if is_given and scores[_COLUMNS[node.functor]] > -np.inf:
        # A rule gave this functor, or an earlier verb that shares the child.
        scores[_COLUMNS[node.functor]] = _CERTAIN
    elif frame:
        slots = {slot.functor: slot for slot in frame.slots}
        for functor in {*ACTANTS, "DPHR", "CPHR"} - slots.keys():
            scores[_COLUMNS[functor]] += _NO_SUCH_SLOT
        for functor, slot in slots.items():
            fits = node.formeme in slot.formemes
            gain = _FITS if frame.id else _CERTAIN / 2
            scores[_COLUMNS[functor]] += gain if fits else _BREAKS_FORM * bool(slot.formemes)
    if node.relation == "obj":
        # Where a second object takes its PAT, the odds of the rest are mostly noise.
        scores[_COLUMNS["ADDR"]] = max(scores[_COLUMNS["ADDR"]], _SECOND_OBJECT)
    if node.upos in ("PRON", "DET") and not is_settled:
        scores[[_COLUMNS["DPHR"], _COLUMNS["CPHR"]]] = -_CERTAIN
    return np.asarray(scores)


def _assignment(rows: Sequence[Array]) -> list[int]:
    """The best functor of each row, such that no actant is given twice."""
    best = [int(row.argmax()) for row in rows]
    actants = [column for column in best if column in _ACTANT_COLUMNS]
    if len(set(actants)) == len(actants):
        return best
    by_taken: dict[frozenset[int], tuple[float, list[int]]] = {frozenset(): (0.0, [])}
    for row in rows:
        free = int(np.where(_IS_FREE, row, -np.inf).argmax())
        grown: dict[frozenset[int], tuple[float, list[int]]] = {}
        for taken, (total, columns) in by_taken.items():
            for column in [free, *[c for c in _ACTANT_COLUMNS if c not in taken]]:
                key = taken if column == free else taken | {column}
                summed = total + float(row[column])
                if key not in grown or summed > grown[key][0]:
                    grown[key] = summed, [*columns, column]
        by_taken = grown
    return max(by_taken.values())[1]


def _give(unit: Node, functor: str) -> None:
    if unit.first_member().functor != functor or functor in ACTANTS:
        for member in unit.members():
            member.functor = functor


def _settle_dropped_subject(verb: Node, frame: Frame, settled: set[Node]) -> None:
    """The nominative of *líbit se* is its PAT, whether it is said or not."""
    subject = verb.dependent("nsubj")
    if subject and subject.lex is None and subject.functor == "ACT" and subject not in settled:
        functors = [slot.functor for slot in frame.slots if "1" in slot.formemes]
        if functors and "ACT" not in functors:
            subject.functor = functors[0]


def _fill_empty_slots(frame: Frame, dependents: Sequence[Node], settled: set[Node]) -> None:
    """An obligatory actant is not left to be restored while a word in its form could be it."""
    for slot in frame.slots:
        if not slot.is_obligatory or slot.functor not in ACTANTS:
            continue
        nodes = {unit: unit.first_member() for unit in dependents}
        if any(node.functor == slot.functor for node in nodes.values()):
            continue
        for unit, node in nodes.items():
            is_free = unit not in settled and node.functor not in _NO_FILLERS
            could_be = node.scores is not None and node.scores[_COLUMNS[slot.functor]] > _COULD_BE
            if is_free and could_be and node.formeme in slot.formemes:
                _give(unit, slot.functor)
                break


def _fill_slots(verb: Node, dependents: list[Node], settled: set[Node]) -> None:
    frame = verb.frame
    if frame and frame.phrases:
        for unit in set(_phrase_in(frame, dependents)) - settled:
            _give(unit, frame.phrase_functor)
            settled.add(unit)
    if frame:
        _settle_dropped_subject(verb, frame, settled)
    rows = [_slot_scores(unit, frame, unit in settled) for unit in dependents]
    for unit, column in zip(dependents, _assignment(rows), strict=True):
        _give(unit, FUNCTORS[column])
    if frame:
        _fill_empty_slots(frame, dependents, settled)
    settled.update(dependents)


def participants(verb: Node) -> list[Node]:
    """Its dependents, less the particles."""
    return [node for node in verb.dependents() if node.functor not in ATOMIC_FUNCTORS]


def choose_frames(draft: Draft) -> None:
    """Copies come last among the nodes, and so find their originals settled."""
    settled: set[Node] = set()
    for verb in draft.nodes():
        if verb.sempos != "v":
            continue
        dependents = participants(verb)
        for unit in dependents:
            if unit.parallel and not unit.is_generated:
                _give(unit, unit.parallel.first_member().functor)
                settled.add(unit)
        if verb.is_generated and verb.parallel:
            verb.frame = verb.parallel.frame
        else:
            verb.frame = _best_frame(verb, dependents, draft.model)
        _fill_slots(verb, dependents, settled)
