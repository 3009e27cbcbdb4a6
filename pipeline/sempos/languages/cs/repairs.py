"""Mends the Czech trees where agreement, or the valency lexicon, shows that the parser erred."""

from __future__ import annotations

from itertools import takewhile

from sempos.tecto import agreement
from sempos.tecto.draft import Draft, Node, parse_features
from sempos.tecto.heads import is_clause


def demote_disagreeing_subjects(draft: Draft) -> None:
    """In *zákon nezměnila*, the verb's gender shows that the law is its object."""
    for noun in draft.labelled("nsubj"):
        verb = noun.parent
        possible = agreement.of_word(noun)
        # Only these look alike in the nominative and the accusative.
        is_ambiguous = noun.upos == "NOUN" and possible.isdisjoint({("anim", "sg"), ("anim", "pl")})
        is_ambiguous &= not (possible == {("fem", "sg")} and noun.form.endswith(("a", "e", "ě")))
        is_counted = noun.feats.get("Case") != "Nom" or noun.child("conj", "nummod") is not None
        if verb.upos != "VERB" or not is_ambiguous or is_counted or verb.child("obj", "expl"):
            continue
        takes_object = "4" in draft.model.lexicon.functors_by_formeme(verb.lemma)
        persons = {word.feats.get("Person", "3") for word in (verb, *verb.auxiliaries())}
        if takes_object and (persons != {"3"} or possible.isdisjoint(agreement.of_verb(verb))):
            noun.relabel("obj")
            noun.tag = noun.tag.replace("Case=Nom", "Case=Acc")
            noun.feats = parse_features(noun.tag)


def settle_reflexives(draft: Draft) -> None:
    """Whether *se* or *si* is a part of the verb, as in *smát se*, or not, as in *kouří se*."""
    lexicon = draft.model.lexicon
    for word in [word for word in draft.words if word.lemma == "se" and len(word.form) == 2]:
        verb = word.parent
        if word.is_folded or verb.upos not in ("VERB", "AUX") or word.aux:
            continue
        particle, subject = word.form.lower(), verb.child("nsubj")
        listed = f"{particle} {f'{verb.lemma}_{particle}' in lexicon} {verb.lemma in lexicon}"
        persons = "".join(sorted({w.feats.get("Person", "") for w in (verb, *verb.auxiliaries())}))
        cues = [
            listed,
            f"{listed} {word.deprel}",
            f"{particle} {verb.lemma}",
            f"{listed} {persons} {verb.feats.get('VerbForm')}",
            f"{listed} {subject and subject.feats.get('Animacy', subject.upos)}",
        ]
        if draft.model.choose("reflexive", word, [(False, []), (True, cues)]):
            word.relabel("expl:pv")
        elif word.relation == "expl":
            is_passive = particle == "se" and persons in ("", "3")
            word.relabel("expl:pass" if is_passive else "obj" if particle == "se" else "obl")
        if word.relation == "expl":
            word.fold_into(verb)


def raise_addressees(draft: Draft) -> None:
    """In *zakázala dětem běhat*, the dative belongs to the verb whose frame calls for one."""
    for infinitive in draft.labelled("xcomp"):
        verb = infinitive.parent
        datives = [
            noun
            for noun in (*verb.children, *infinitive.children)
            if noun.feats.get("Case") == "Dat" and noun.lemma != "se" and not noun.aux
        ]
        if len(datives) != 1 or not verb.order < datives[0].order < infinitive.order:
            continue
        offered = draft.model.lexicon.functors_by_formeme
        if "ADDR" in offered(verb.lemma).get("3", "") and "3" not in offered(infinitive.lemma):
            datives[0].move_to(verb)


def _opens_its_own_clause(verb: Node) -> bool:
    """Whether a conjunction or a relative word makes it a dependent clause."""
    for child in verb.children:
        words = child, *child.children
        if child.relation in ("mark", "cc") or any(
            "Rel" in w.feats.get("PronType", "") for w in words
        ):
            return True
    return False


def find_lost_subjects(draft: Draft) -> None:
    """The parser may take a long subject for the top, and its verb for a dependent."""
    for noun in draft.root.children[:1]:
        if noun.upos != "NOUN" or noun.feats.get("Case") != "Nom" or noun.child("cop", "nsubj"):
            return
        for verb in draft.words[int(noun.order) :]:
            is_finite = verb.feats.get("Person") == "3" or verb.feats.get("Tense") == "Past"
            if verb.upos != "VERB" or not is_finite or verb.child("nsubj", "csubj"):
                continue
            is_main = not any(map(_opens_its_own_clause, takewhile(is_clause, verb.path_up())))
            if is_main and agreement.of_word(noun) & agreement.of_word(verb):
                verb.take_place_of(noun)
                noun.move_to(verb)
                noun.relabel("nsubj")
                return
