"""Steps that turn edges round where Prague takes another head than UD."""

from __future__ import annotations

from sempos.tecto.draft import Draft, Node, by_order

_OF_THE_CLAUSE = frozenset(
    "nsubj csubj advcl cc parataxis vocative discourse dislocated expl iobj orphan".split()
)
_ATTRIBUTES = ("amod", "nmod", "det", "compound")


def is_clause(node: Node) -> bool:
    return node.upos in ("VERB", "AUX") or node.child("cop", "nsubj") is not None


def _belongs_to_copula(
    child: Node, predicate: Node, copula: Node, than: str, negation: str | None
) -> bool:
    beyond_copula = (child.order < copula.order) == (copula.order < predicate.order)
    if child.relation == "conj":
        return is_clause(child) or "aux" in [word.relation for word in child.aux]
    if child.relation == "advcl" and than in child.function_words("mark"):
        return False
    if child.relation in _OF_THE_CLAUSE or beyond_copula:
        return True
    is_adjective = predicate.upos in ("ADJ", "ADV")
    if child.relation == "advmod":
        next_to_it = abs(child.order - predicate.order) == 1
        if child.lemma == negation:
            return True
        return child.deprel != "advmod:emph" and not (is_adjective and next_to_it)
    if child.relation == "obl" and is_adjective:
        return child.deprel == "obl" and child.order < predicate.order
    return child.relation == "obl"


def raise_copulas(draft: Draft, than: str, negation: str | None = None) -> None:
    """The copula governs its subject, its predicate and its negation, but not a comparison."""
    for copula in draft.labelled("cop"):
        predicate = copula.parent
        clausal = [
            child
            for child in predicate.children
            if child is not copula and _belongs_to_copula(child, predicate, copula, than, negation)
        ]
        copula.take_place_of(predicate)
        predicate.move_to(copula)
        predicate.relabel("predicate")
        predicate.is_member = False
        for child in clausal:
            child.move_to(copula)
        kept: list[Node] = []
        for word in predicate.aux:
            before = word.order < min(copula.order, predicate.order)
            if word.relation in ("aux", "expl") or (before and word.relation == "mark"):
                copula.aux += (word,)
            else:
                kept.append(word)
        predicate.aux = tuple(kept)
        copula.marks, predicate.marks = predicate.marks, ()
        copula.gram, predicate.gram = predicate.gram, {}


def swap_head(head: Node, dependent: Node, deprel: str, stays: list[Node]) -> None:
    """`dependent` takes over `head`'s role, function words and all its dependents but `stays`."""
    dependent.take_place_of(head)
    for child in [child for child in head.children if child not in stays]:
        child.move_to(dependent)
    head.move_to(dependent)
    head.relabel(deprel)
    dependent.aux, head.aux = head.aux + dependent.aux, ()
    dependent.marks, head.marks = head.marks + dependent.marks, ()


def _is_title(noun: Node, name: Node, surname_endings: tuple[str, ...]) -> bool:
    """Whether a common noun before a name says who it is, as *prezident* does, not what."""
    is_person = name.feats.get("NameType") in ("Giv", "Sur") or name.lemma.endswith(surname_endings)
    return is_person or noun.feats.get("Animacy") == "Anim" or "Gender" not in noun.feats


def raise_last_names(draft: Draft, surname_endings: tuple[str, ...] = ()) -> None:
    """A name hangs on its last word, and so does a person's title."""
    for head in dict.fromkeys([node.parent for node in draft.labelled("flat")]):
        parts = [child for child in head.children if child.relation == "flat"]
        last = max(parts, key=by_order, default=head)
        if last.order <= head.order or last.upos not in ("PROPN", "X", "NOUN"):
            continue
        if head.upos in ("PROPN", "X"):
            swap_head(head, last, "flat", [])
        elif head.upos == "NOUN" and _is_title(head, last, surname_endings):
            kept = [c for c in head.children if c.order < last.order and c.relation in _ATTRIBUTES]
            swap_head(head, last, "flat", kept)
