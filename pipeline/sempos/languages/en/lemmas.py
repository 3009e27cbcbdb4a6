"""English t-lemmas and semantic parts of speech."""

from __future__ import annotations

from sempos.common.caching import word_cache
from sempos.languages.dictionary import load_dictionary
from sempos.languages.en import words
from sempos.tecto.draft import Draft, by_order
from sempos.tecto.function_words import SIGN_LEMMAS

_BY_UPOS = {
    **dict.fromkeys(("NOUN", "PROPN", "X"), "n.denot"),
    **dict.fromkeys(("PRON", "DET"), "n.pron.indef"),
    **{
        "VERB": "v",
        "AUX": "v",
        "ADJ": "adj.denot",
        "ADV": "adv.denot.grad.neg",
        "NUM": "n.quant.def",
    },
}


@word_cache
def _classify(t_lemma: str, upos: str) -> tuple[str, str | None]:
    if upos != "PROPN":
        t_lemma = load_dictionary("en").spellings.get(t_lemma, t_lemma)
    lemma = t_lemma.lower()
    if lemma in SIGN_LEMMAS:
        return SIGN_LEMMAS[lemma], None
    if lemma in ("not", "n't"):
        return "#Neg", None
    if upos in ("PRON", "DET") and lemma in words.PERSONAL_PRONOUNS:
        return "#PersPron", "n.pron.def.pers"
    if lemma in "$€£§":
        return t_lemma, "n.denot"
    if lemma in words.NUMERAL_NOUNS:
        return t_lemma, "n.quant.def"
    if upos == "NUM":
        return t_lemma.replace(",", ""), "n.quant.def"
    return t_lemma, _BY_UPOS.get(upos) if any(map(str.isalnum, lemma)) else None


def assign_lemmas(draft: Draft) -> None:
    """Pronouns, numerals, phrasal verbs and the sempos of every word."""
    for node in draft.words:
        if node.is_folded:
            continue
        node.t_lemma, sempos = _classify(node.t_lemma, node.upos)
        node.sempos = None if node.is_coordinator else sempos
        if node.aux:
            for word in sorted(node.aux, key=by_order):
                if word.deprel in ("compound:prt", "fixed") and word.order > node.order:
                    node.t_lemma += "_" + word.lemma
