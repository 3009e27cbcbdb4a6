"""English forms as EngVallex's counts have them, and the participants that English leaves out."""

from __future__ import annotations

from sempos.tecto.coreference import subject_of
from sempos.tecto.draft import Draft, Node
from sempos.tecto.restoring import empty_slots, restore

_OF_NOUNS = {"nsubj": "subj", "csubj": "subj", "iobj": "obj1", "predicate": "obj", "xcomp": "obj2"}


def is_passive(verb: Node) -> bool:
    """Also a participle with no auxiliary, as in *the book sold there*."""
    if verb.feats.get("Voice") == "Pass" or any(word.deprel == "aux:pass" for word in verb.aux):
        return True
    is_past_participle = verb.feats.get("VerbForm") == "Part" and verb.feats.get("Tense") == "Past"
    return is_past_participle and not verb.auxiliaries() and not verb.dependent("nsubj")


def _of_verb(node: Node, markers: str) -> str:
    if node.relation == "amod":
        return "v:attr"
    if "verbmod" in node.gram:
        is_relative = node.deprel == "acl:relcl" and not markers
        return "v:rc" if is_relative else f"v:{markers}+fin" if markers else "v:fin"
    form = "ger" if node.form.lower().endswith("ing") else "inf"
    if node.feats.get("VerbForm") == "Part" and form == "inf" and not markers:
        return "v:attr" if node.relation == "acl" else "v:fin"
    return f"v:{markers}+{form}" if markers else f"v:{form}"


def _of_noun(node: Node, governor: Node) -> str:
    if node.deprel == "nmod:poss":
        return "n:poss"
    if governor.sempos != "v":
        is_under_adverb = (governor.sempos or "").startswith("adv")
        return "n:" if is_under_adverb else "n:attr"
    if node.deprel == "nsubj:pass":
        return "n:obj1" if governor.child("obj") else "n:obj"
    if node.relation == "obj":
        return "n:obj2" if governor.child("iobj") or is_passive(governor) else "n:obj"
    return f"n:{_OF_NOUNS.get(node.relation, 'adv')}"


def formeme(node: Node) -> str:
    """As "n:obj" or "v:to+inf". Under a passive, it is the form that the active would have."""
    markers = "_".join(node.markers()) if node.aux or node.is_member else ""
    if node.sempos == "v":
        return _of_verb(node, markers)
    if node.deprel == "obl:agent":
        return "n:subj"
    if markers and node.deprel != "nmod:poss":
        return f"n:{markers}+X"
    if node.upos == "ADJ":
        return "adj:compl" if node.relation in ("predicate", "xcomp", "advcl") else "adj:attr"
    if node.upos == "ADV":
        return "adv"
    if node.upos == "NUM" and node.relation in ("nummod", "compound"):
        return "adj:attr"
    return _of_noun(node, node.governor()) if node.sempos or node.upos == "SYM" else "x"


def _unsaid_subject(verb: Node) -> str:
    if "verbmod" in verb.gram or verb.is_generated:
        return "#PersPron"
    is_participle = verb.feats.get("VerbForm") in ("Part", "Ger") and not verb.markers()
    if verb.relation == "xcomp" or is_participle:
        return "#Cor"
    # Whoever does the main clause is the likely subject of a purpose, but grammar allows another.
    return "#PersPron" if verb.relation == "advcl" and verb.markers() == ["to"] else "#Gen"


def restore_participants(draft: Draft) -> None:
    """The subject of a verb that has none, and `#Gen` for each other obligatory slot."""
    for verb in [node for node in draft.nodes() if node.sempos == "v"]:
        empty = [slot.functor for slot in empty_slots(verb) if slot.is_obligatory]
        if not verb.dependent("nsubj", "csubj") and not verb.function_words("expl"):
            functors = ("PAT", "ADDR") if is_passive(verb) else ("ACT",)
            if functor := next(
                (functor for functor in functors if not verb.playing(functor)), None
            ):
                node = restore(draft, verb, _unsaid_subject(verb), functor)
                if node.t_lemma == "#PersPron" and "verbmod" not in verb.gram:
                    node.antecedent = subject_of(verb.governor())
                elif node.t_lemma == "#PersPron" and verb.is_member:
                    node.antecedent = verb.parent.first_member().child("nsubj")
        for functor in empty:
            if verb.playing(functor):
                continue
            # A relative clause with no pronoun, as in "the book I read", lacks its own noun.
            is_gap = verb.deprel == "acl:relcl" and functor == "PAT"
            node = restore(draft, verb, "#Cor" if is_gap else "#Gen", functor)
            node.antecedent = verb.governor() if is_gap else None
