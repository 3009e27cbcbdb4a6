"""Copies of the words that Czech comparisons and partitives leave out."""

from __future__ import annotations

from itertools import islice

from sempos.languages.cs.lemmas import AS_ADJECTIVE
from sempos.tecto.draft import Draft, Node
from sempos.tecto.heads import swap_head

_OF_EQUALITY = ("stejný", "stejně", "podobný", "podobně", "takový", "tentýž", "týž")
_AMOUNTS = ("polovina", "třetina", "čtvrtina", "tuna", "desítka", "stovka", "rok", "měsíc", "týden")


def _is_standard(node: Node) -> bool:
    """Whether it is what something is compared with, and no limit such as *více než pět*."""
    markers, graded = node.function_words("mark", "case"), node.governor()
    if node.sempos == "v" or node.is_member or not node.sempos:
        return False
    if "jako" in markers:
        return graded.lemma in _OF_EQUALITY
    is_amount = node.upos in ("NUM", "SYM") or ".quant" in node.sempos or node.child("nummod")
    is_limit = graded.t_lemma in ("hodně", "málo") and (
        node.lemma in _AMOUNTS or node.lemma.endswith("násobek")
    )
    is_date = "v" in markers or "za" in markers
    return "než" in markers and (is_date or not (is_amount or is_limit))


def restore_compared_verbs(draft: Draft) -> None:
    """*Je vyšší než bratr* is *je vyšší, než je vysoký bratr*."""
    for node in [word for word in draft.words if word.aux and not word.is_folded]:
        graded = node.governor()
        verb = next((up for up in islice(graded.path_up(), 4) if up.sempos == "v"), None)
        if verb is None or not _is_standard(node):
            continue
        copy = draft.copy(verb, node.parent, node.order - 0.5, "advcl")
        copy.functor, copy.gram = "CPR", {}
        copy.aux = tuple(word for word in node.aux if word.lemma in ("než", "jako"))
        node.aux = tuple(word for word in node.aux if word not in copy.aux)
        node.move_to(copy)
        is_subject = not node.markers() and node.feats.get("Case", "Nom") == "Nom"
        node.relabel("advmod" if node.upos == "ADV" else "nsubj" if is_subject else "obl")
        if graded.relation == "predicate" and graded.upos == "ADJ":
            draft.copy(graded, copy, node.order - 0.4, "predicate").gram = {}


def restore_partitive_nouns(draft: Draft) -> None:
    """*Jeden z dělníků přišel* is *jeden dělník z dělníků přišel*."""
    for whole in [word for word in draft.words if word.aux and not word.is_folded]:
        part = whole.parent
        selects = part.upos in ("NUM", "DET") or part.feats.get("Degree") == "Sup"
        if not selects or whole.markers() != ["z"] or whole.upos != "NOUN" or whole.is_member:
            continue
        # In "Petr, jeden z dělníků", the part only describes another noun.
        describes = part.is_member or part.relation == "predicate" or "jako" in part.markers()
        if part.sempos and not describes and part.relation not in ("nummod", "det", "amod"):
            copy = draft.copy(whole, part.parent, part.order + 0.5, part.deprel)
            copy.feats, copy.tag = part.feats, part.tag
            swap_head(part, copy, "det", [])
            part.functor = "RSTR"
            part.sempos = AS_ADJECTIVE.get(part.sempos, part.sempos)
