"""Gapping: a verb that is said once and meant twice gets a copy."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from sempos.tecto.draft import Draft, Node, by_order

_LONGEST_GAPPED = 10
_NOMINAL = ("NOUN", "PROPN", "PRON")
_NO_REMNANT = ("cc", "case", "mark", "det", "amod", "punct", "fixed", "aux")


def _verbless_stretches(draft: Draft) -> Iterator[tuple[Node, list[Node], list[Node]]]:
    """After a clause: its verb, the separators, and the words up to the next ones."""
    verb, separators = None, list[Node]()
    for is_separator, run in groupby(draft.words, lambda w: w.upos == "CCONJ" or w.form in ",;"):
        words = list(run)
        verbs = [word for word in words if word.upos in ("VERB", "AUX")]
        if is_separator:
            separators = words
        elif verbs:
            verb = next(
                (word for word in verbs if word.upos == "VERB" and not word.is_folded), None
            )
        elif verb and len(words) <= _LONGEST_GAPPED:
            yield verb, separators, [word for word in words if not word.is_folded]


def _is_name(word: Node) -> bool:
    return word.form.istitle() and word.upos not in ("ADJ", "DET")


def _opens_with_subject(words: list[Node], subject: Node, is_analytic: bool) -> bool:
    """Whether a stretch starts as the clause did, with a person where the subject was one."""
    first = words[0]
    if first.markers() or first.upos not in _NOMINAL:
        return False
    if first.upos == "PRON":
        return first.feats.get("Case") == "Nom"
    if _is_name(first):
        return (subject.upos in ("PROPN", "PRON") and not _is_name(words[1])) or bool(
            words[1].markers()
        )
    return (
        not is_analytic
        and first.feats.get("Case") == "Nom"
        and first.feats.get("Animacy") == "Anim"
    )


def _repeat_the_objects(nouns: list[Node], verb: Node) -> bool:
    """A dative and an accusative, after a verb that has both: *dal Evě růži a Janě knihu*."""
    before = [c for c in verb.children if c.order < nouns[0].order and c.upos in _NOMINAL]
    earlier, repeated = [
        {word.feats.get("Case") for word in words if not word.markers()}
        for words in (before, nouns)
    ]
    return repeated == {"Dat", "Acc"} <= earlier


def _remnants(words: list[Node], verb: Node) -> list[Node]:
    """The phrases of a stretch that has lost its verb; none if it is a plain conjunct."""
    tops = [word for word in words if word.parent not in words and word.relation not in _NO_REMNANT]
    orphans = [word for word in words if word.relation == "orphan" and word not in tops]
    if tops and any(word.relation == "orphan" for word in words):
        return sorted(tops + orphans, key=by_order)
    # Parsers seldom see gapping, and read its two phrases as one.
    nouns = [word for word in words if word.upos in _NOMINAL or word.relation == "advmod"]
    subject, has_cases = (
        verb.child("nsubj"),
        any("Animacy" in w.feats or "Case" in w.feats for w in nouns if w.upos != "PRON"),
    )
    if len(nouns) == 2 and has_cases and _repeat_the_objects(nouns, verb):
        return nouns
    if len(nouns) != 2 or not subject or not _opens_with_subject(nouns, subject, not has_cases):
        return []
    second = nouns[1]
    is_attribute = second.feats.get("Case") == "Gen" and not second.markers()
    repeats_a_role = any(
        other.relation in ("obj", "obl")
        and other.markers() == second.markers()
        and subject.order < other.order < nouns[0].order
        for other in verb.children
    )
    is_joined = any(word.relation == "conj" for word in nouns)
    return nouns if repeats_a_role and is_joined and not is_attribute else []


def _counterpart(remnant: Node, unpaired: list[Node], is_first: bool) -> Node | None:
    """The word of the full clause that is most like a remnant."""

    def likeness(other: Node) -> tuple[bool, ...]:
        case = remnant.feats.get("Case")
        return (
            other.markers() == remnant.markers(),
            (other.upos == "ADV") == (remnant.upos == "ADV"),
            is_first and other.relation == "nsubj" and (_is_name(remnant) or case in (None, "Nom")),
            other.feats.get("Case") == case,
            other.relation != "nsubj",
        )

    best = max(unpaired, key=likeness, default=None)
    return best if best and all(likeness(best)[:2]) else None


def restore_gapped_verbs(draft: Draft) -> None:
    """*Ann had tea and Tom coffee* has the verb twice."""
    for verb, separators, words in list(_verbless_stretches(draft)):
        remnants = _remnants(words, verb) if len(words) > 1 else []
        above = list(verb.path_up())
        if len(remnants) < 2 or any(word in above for word in (*words, *separators)):
            continue
        unpaired = [
            c
            for c in verb.children
            if c.order < separators[0].order and c.relation not in _NO_REMNANT
        ]
        head = verb.parent if verb.relation == "conj" else verb
        copy = draft.copy(verb, head, remnants[0].order + 0.5, "conj")
        for remnant in remnants:
            remnant.move_to(copy)
            remnant.is_addressed = False
            if counterpart := _counterpart(remnant, unpaired, remnant is remnants[0]):
                unpaired.remove(counterpart)
            remnant.parallel = counterpart
            remnant.relabel(counterpart.deprel if counterpart else "obl")
        for word in separators:
            if word.is_folded:
                copy.marks += (word,)
            else:
                word.move_to(copy)
                word.relabel("cc")


def inherit_from_originals(draft: Draft) -> None:
    """A copy made before the t-lemmas and the verbal grammatemes gets its original's."""
    for node in draft.generated:
        if node.parallel and node.lex is not None:
            original = node.parallel
            node.t_lemma, node.sempos = original.t_lemma, original.sempos
            node.gram = {name: value for name, value in original.gram.items() if name != "negation"}
