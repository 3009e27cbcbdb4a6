"""Grammatemes: the meanings that inflection and function words carried, in PDT's terms."""

from __future__ import annotations

from functools import lru_cache

from sempos.data.trees import coarse_class
from sempos.tecto.agreement import of_word, record_gender
from sempos.tecto.draft import Draft, Node, parse_features

_FROM_FEATURES = {
    "number": ("Number", {"Sing": "sg", "Plur": "pl", "Dual": "pl", "Ptan": "pl"}),
    "degcmp": ("Degree", {"Cmp": "comp", "Sup": "sup"}),
    "negation": ("Polarity", {"Neg": "neg1"}),
    "person": ("Person", {"1": "1", "2": "2", "3": "3"}),
    "tense": ("Tense", {"Past": "ant", "Pres": "sim", "Fut": "post"}),
}
_BY_CLASS = {
    "n": ("number", "person", "negation"),
    "adj": ("degcmp", "negation"),
    "adv": ("degcmp", "negation"),
    "v": ("tense",),
}


@lru_cache(maxsize=1 << 13)
def _inflectional(sempos: str, tag: str) -> dict[str, str]:
    feats = parse_features(tag)
    if "Poss" in feats and (
        "Gender[psor]" in feats or "Number[psor]" in feats or "Reflex" in feats
    ):
        # A Czech possessive agrees with what is owned, but stands for the owner.
        feats = {**feats, "Number": feats.get("Number[psor]", "")}
    found = {}
    for name in _BY_CLASS[coarse_class(sempos)]:
        feature, values = _FROM_FEATURES[name]
        if feats.get(feature) in values:
            found[name] = values[feats[feature]]
    return found


def finite_word(verb: Node) -> Node | None:
    """The verb itself or the auxiliary that agrees with the subject."""
    for word in verb.auxiliaries():
        if word.feats.get("VerbForm") == "Fin":
            return word
    return verb if verb.feats.get("VerbForm") == "Fin" else None


def record_inflection(draft: Draft) -> None:
    """Number, gender, degree, person, simple tense and negation, unless a step has set them."""
    for node in draft.nodes():
        if node.sempos:
            node.gram = _inflectional(node.sempos, node.tag) | node.gram
            if node.sempos[0] == "n" and "Gender" in node.feats and "Poss" not in node.feats:
                record_gender(node, of_word(node))
