"""Czech functors that the labeller's training data does not teach."""

from __future__ import annotations

from sempos.tecto.draft import Draft


def label_headings(draft: Draft) -> None:
    """A bare noun is a heading. With no case to go by, the labeller takes it for a dateline."""
    tops = list(draft.root.children)
    for node in tops:
        tops += [child for child in node.children if child.is_member]
        if node.upos in ("NOUN", "PROPN") and not node.aux and "Case" not in node.feats:
            node.functor = "DENOM"


def group_foreign_phrases(draft: Draft) -> None:
    """The words of a foreign name hang side by side on a generated `#Forn`."""
    for node in draft.nodes():
        if (
            node.functor == "FPHR"
            and node.parent.functor != "FPHR"
            and node.parent.t_lemma != "#Forn"
        ):
            parts = [node]
            for part in parts:
                parts += [child for child in part.children if child.functor == "FPHR"]
            if len(parts) == 1:
                continue
            phrase = draft.generate("#Forn", node.parent, min(part.order for part in parts) - 0.1)
            phrase.functor = _phrase_functor(node.relation, node.governor().upos)
            phrase.is_member = node.is_member
            for part in parts:
                for child in [child for child in part.children if child.functor != "FPHR"]:
                    child.move_to(phrase)
                part.move_to(phrase)
                part.is_member = False


def _phrase_functor(relation: str, governor_upos: str) -> str:
    by_relation = {"nsubj": "ACT", "obj": "PAT", "predicate": "PAT", "obl": "LOC", "root": "DENOM"}
    return by_relation.get(relation, "ID" if governor_upos == "NOUN" else "RSTR")
