"""What Czech verb forms say: negation, tense, mood, aspect and a dropped subject."""

from __future__ import annotations

from sempos.languages.cs import aspect, words
from sempos.languages.cs.valency import is_passive
from sempos.tecto.agreement import of_verb
from sempos.tecto.draft import Draft, Node
from sempos.tecto.model import TectoModel


def _verb_words(verb: Node) -> list[Node]:
    return [verb, *verb.auxiliaries()]


def _verbs(draft: Draft) -> list[Node]:
    return [node for node in draft.words if node.sempos == "v" and not node.is_folded]


def share_reflexives(draft: Draft) -> None:
    """In *hádaly se a mračily*, one *se* serves both verbs."""
    for verb in _verbs(draft):
        if verb.is_member and "_" not in verb.t_lemma and aspect.is_reflexive(verb.lemma):
            first = verb.parent.first_member().t_lemma
            verb.t_lemma += first[-3:] if first.endswith(("_se", "_si")) else ""


def add_negation(draft: Draft) -> None:
    for verb in _verbs(draft):
        if any(word.feats.get("Polarity") == "Neg" for word in _verb_words(verb)):
            verb.gram["negation"] = "neg1"
            draft.generate("#Neg", verb, verb.order - 0.25).functor = "RHEM"


def negate_copies(draft: Draft) -> None:
    """In *všichni to vědí, jenom vy ne*, the particle is the negation of the verb left out."""
    for verb in [node for node in draft.generated if node.sempos == "v"]:
        for particle in verb.children:
            if particle.lemma in ("ne", "nikoli", "nikoliv"):
                particle.t_lemma, particle.sempos, particle.functor = "#Neg", None, "RHEM"
                particle.parallel, verb.gram["negation"] = None, "neg1"


def record_tense_and_mood(draft: Draft) -> None:
    for verb in _verbs(draft):
        parts = _verb_words(verb)
        moods = [word.feats.get("Mood") for word in parts]
        tenses = [word.feats.get("Tense") for word in parts]
        if "Cnd" in moods or "Imp" in moods:
            verb.gram.update(verbmod="cdn" if "Cnd" in moods else "imp", tense="nil")
        elif any(tenses):
            perfective = (
                tenses[0] == "Pres" and verb.upos == "VERB" and aspect.is_perfective(verb.lemma)
            )
            tense = (
                "ant" if "Past" in tenses else "post" if "Fut" in tenses or perfective else "sim"
            )
            verb.gram.update(verbmod="ind", tense=tense)
        verb.gram["aspect"] = (
            "cpl" if aspect.is_perfective(verb.t_lemma.partition("_")[0]) else "proc"
        )


def _has_subject(verb: Node) -> bool:
    node = verb
    while not node.child("nsubj", "csubj") or (node.is_coordinator and not _shares_subject(node)):
        if not node.is_member:
            return False
        node = node.parent
    return True


def _shares_subject(coordinator: Node) -> bool:
    return any(c.relation in ("nsubj", "csubj") and not c.is_member for c in coordinator.children)


def _is_impersonal(verb: Node, parts: list[Node]) -> bool:
    if any(
        word.feats.get("Person", "3") != "3" or word.feats.get("Number") == "Plur" for word in parts
    ):
        return False
    predicate = verb.child("predicate")
    agreeing = [*parts, predicate] if predicate and predicate.upos == "ADJ" else parts
    return (
        verb.t_lemma in words.IMPERSONAL_VERBS
        or any(word.feats.get("Gender") == "Neut" for word in agreeing)
        or any(word.deprel == "expl:pass" for word in verb.aux)
        or (predicate is not None and predicate.upos == "ADV")
        # With no verb before it to lend a subject, a noun nearby is one that the parser missed.
        or any(
            c.feats.get("Case") == "Nom" and c.relation not in ("predicate", "xcomp", "advcl")
            for c in verb.children
        )
    )


def _has_dropped_subject(verb: Node, model: TectoModel) -> bool:
    if "verbmod" not in verb.gram or _has_subject(verb):
        return False
    is_inserted = verb.parent.parent is not verb.parent and not verb.children
    if verb.form.lower() == "prosím" and is_inserted:
        return False  # It has become a particle.
    parts = _verb_words(verb)
    if any(word.feats.get("Person", "3") != "3" for word in parts):
        return True
    if verb.t_lemma in words.WEATHER_VERBS:
        return False
    frames = model.lexicon.frames(verb.t_lemma)
    if frames and not any("1" in slot.formemes for frame in frames for slot in frame.slots):
        return False
    predicate, shown = verb.child("predicate"), " ".join(sorted(map("".join, of_verb(verb))))
    by_rule = f"{_is_impersonal(verb, parts)}"
    cues = [
        by_rule,
        f"{by_rule} {shown}",
        f"{by_rule} {verb.t_lemma}",
        f"{by_rule} {verb.deprel} {is_passive(verb)} {verb.gram.get('deontmod')}",
        f"{by_rule} {predicate and predicate.upos} {predicate and predicate.feats.get('Case')}",
        f"{by_rule} {predicate and predicate.lemma}",
        *[f"{by_rule} has {c.relation} {c.feats.get('Case')} {bool(c.aux)}" for c in verb.children],
    ]
    return model.choose("subject", verb, [(False, []), (True, cues)])


def _subject_features(verb: Node) -> dict[str, str]:
    parts = _verb_words(verb)
    persons = [word.feats["Person"] for word in parts if "Person" in word.feats]
    plural = any(word.feats.get("Number") == "Plur" for word in parts)
    return {"person": persons[0] if persons else "3", "number": "pl" if plural else "sg"}


def add_dropped_subjects(draft: Draft) -> None:
    """Coordinated verbs that all lack the same subject share one."""
    lacking = [verb for verb in _verbs(draft) if _has_dropped_subject(verb, draft.model)]
    for verb in lacking:
        if verb.dependent("nsubj"):
            continue
        features, is_patient = _subject_features(verb), is_passive(verb)
        is_shared = verb.is_member and all(
            other in lacking
            and (_subject_features(other), is_passive(other)) == (features, is_patient)
            and of_verb(other) & of_verb(verb)
            for other in verb.parent.members()
        )
        parent = verb.parent if is_shared else verb
        subject = draft.generate("#PersPron", parent, verb.order - 0.5, "nsubj")
        subject.sempos, subject.gram = "n.pron.def.pers", features
        subject.functor = "PAT" if is_patient else "ACT"
