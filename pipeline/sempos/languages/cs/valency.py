"""Czech forms as PDT-Vallex lists them, and the participants that Czech leaves unsaid."""

from __future__ import annotations

from sempos.tecto.draft import Draft, Node
from sempos.tecto.inventory import ACTANTS
from sempos.tecto.lexicon import Slot
from sempos.tecto.restoring import empty_slots, restore

_CASES = {"Nom": "1", "Gen": "2", "Dat": "3", "Acc": "4", "Voc": "5", "Loc": "6", "Ins": "7"}
_BY_RELATION = {"nsubj": "1", "obj": "4"}
_RESTORED = ("#Gen", "#PersPron", "#Cor")
_OF_VERBAL_NOUNS = [Slot(functor, False, frozenset()) for functor in ("ACT", "PAT", "ADDR")]


def formeme(node: Node) -> str:
    """As "4", "na+4" or "↓že". Under a passive, it is the form that the active would have."""
    markers = "_".join(node.markers()) if node.aux or node.is_member else ""
    if node.sempos == "v":
        is_infinitive = "verbmod" not in node.gram
        return f"↓{markers.rpartition('_')[2]}" if markers else ".f" if is_infinitive else "↓c"
    case = _CASES.get(node.feats.get("Case", ""), "")
    if markers:
        return f"{markers}+{case}"
    if node.deprel == "nsubj:pass" or (node.relation == "nsubj" and is_passive(node.governor())):
        return "4"
    if node.deprel == "obl:agent":
        return "1"
    if node.upos == "ADJ":
        return f".a{case}"
    # A numeral puts what it counts into the genitive.
    is_counted = case in ("", "2") and (not case or node.child("nummod", "det") is not None)
    return _BY_RELATION.get(node.relation, case or ".d") if is_counted else case


def is_passive(verb: Node) -> bool:
    return verb.feats.get("Voice") == "Pass" or any(w.deprel == "expl:pass" for w in verb.aux)


def _form_of(node: Node) -> str:
    if node.sempos != "v":
        return "noun"
    if node.is_generated:
        return "copy"
    finite = "finite" if "verbmod" in node.gram else "infinitive"
    return f"{finite} {node.feats.get('Voice') == 'Pass'} {is_passive(node)}"


def _cues(node: Node, slot: Slot) -> list[str]:
    governor, what = node.governor(), f"{slot.functor} {_form_of(node)}"
    subject = governor.dependent("nsubj")
    filled = " ".join(sorted({n.first_member().functor for n in node.dependents()} & set(ACTANTS)))
    return [
        f"{what} {slot.is_obligatory}",
        f"{what} {filled}",
        f"{what} {node.t_lemma}",
        f"{what} {node.functor} {governor.sempos}",
        f"{what} {node.formeme} {governor.functor}",
        f"{what} {node.functor} {governor.t_lemma}",
        f"{what} {node.feats.get('Number')} {node.feats.get('Gender')} {node.is_member}",
        f"{what} {node.formeme} {subject and subject.feats.get('Animacy', subject.upos)}",
        f"{slot.functor} {node.frame.id if node.frame else node.t_lemma}",
    ]


def restore_participants(draft: Draft) -> None:
    """`#Gen` for anyone, `#Cor` under control and `#PersPron` for one known from the context."""
    for node in draft.nodes():
        if node.sempos == "v":
            slots = empty_slots(node)
        elif node.sempos == "n.denot.neg" and node.lemma.endswith("í") and not node.is_generated:
            slots = [slot for slot in _OF_VERBAL_NOUNS if not node.playing(slot.functor)]
        else:
            continue
        for slot in slots:
            cues = _cues(node, slot)
            # The sentence has no say in whether an obligatory slot is there, only in who fills it.
            is_due = slot.is_obligatory and node.frame is not None
            options = [
                ((slot.functor, name), [f"{name} {cue}" for cue in cues]) for name in _RESTORED
            ]
            options += [] if is_due else [((slot.functor, ""), [])]
            if t_lemma := draft.model.choose("restore", node, options)[1]:
                restore(draft, node, t_lemma, slot.functor)
