"""The genders and numbers that a word can have. Two words agree if they share one."""

from __future__ import annotations

from functools import lru_cache
from itertools import product

from sempos.tecto.draft import Node, parse_features

Agreement = frozenset[tuple[str, str]]
"""Pairs of the grammatemes gender and number."""

_GENDERS = ("anim", "inan", "fem", "neut")
ANY: Agreement = frozenset(product(_GENDERS, ("sg", "pl")))


@lru_cache(maxsize=1 << 12)
def _of_tag(tag: str, of_owner: bool) -> Agreement:
    feats, suffix = parse_features(tag), "[psor]" * of_owner
    gender, number = feats.get(f"Gender{suffix}", ""), feats.get(f"Number{suffix}", "")
    if (gender, number) == ("Fem,Neut", "Plur,Sing"):
        return frozenset([("fem", "sg"), ("neut", "pl")])
    animacy = "" if of_owner else feats.get("Animacy", "")
    masculine = {"Anim": ["anim"], "Inan": ["inan"]}.get(animacy, ["anim", "inan"])
    named = {"Masc": masculine, "Fem": ["fem"], "Neut": ["neut"]}
    genders = [value for name in gender.split(",") for value in named.get(name, _GENDERS)]
    numbers = {"Sing": ["sg"], "Plur": ["pl"], "Ptan": ["pl"]}.get(number, ["sg", "pl"])
    return frozenset(product(genders, numbers))


def of_word(node: Node) -> Agreement:
    return _of_tag(node.tag, False)


def of_verb(verb: Node) -> Agreement:
    """What its form, its auxiliaries and its predicative adjective say of its subject."""
    words = [verb, *verb.auxiliaries()]
    words += [c for c in verb.children if c.relation == "predicate" and c.upos == "ADJ"]
    # The polite plural has a singular participle, so the first word is believed.
    shown = ANY
    for word in words:
        shown = shown & of_word(word) or shown
    return shown


def of_mention(node: Node) -> Agreement:
    """That of the entity which a node stands for."""
    if node.is_coordinator and node.functor != "APPS":
        return frozenset((gender, "pl") for gender in _GENDERS)
    node = node.first_member()
    if node.lex is None:
        return of_verb(node.governor()) if node.relation == "nsubj" else ANY
    # A Czech possessive agrees with what is owned, and tells of its owner apart.
    is_adjectival = "Poss" in node.feats and node.upos != "PRON"
    return _of_tag(node.tag, is_adjectival)


def record_gender(node: Node, possible: Agreement) -> None:
    """Only where it is settled; *přišla* alone is taken for the singular."""
    if possible == {("fem", "sg"), ("neut", "pl")}:
        possible = frozenset([("fem", "sg")])
    if len(genders := {gender for gender, _ in possible}) == 1:
        node.gram["gender"] = genders.pop()


def of_entity(node: Node) -> Agreement:
    """Once Jane has been *her*, she cannot be *he*."""
    return node.shown_by_pronouns or of_mention(node)


def narrow(node: Node | None, possible: Agreement) -> None:
    while node is not None:
        node.shown_by_pronouns = possible & of_entity(node) or node.shown_by_pronouns
        node = node.antecedent
