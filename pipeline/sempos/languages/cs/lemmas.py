"""Czech t-lemmas and semantic parts of speech."""

from __future__ import annotations

from sempos.common.caching import word_cache
from sempos.languages.cs import words
from sempos.languages.cs.derivations import base_word
from sempos.tecto.draft import Draft, Node, parse_features
from sempos.tecto.function_words import SIGN_LEMMAS

_ADJECTIVAL = ("det", "amod", "nummod", "compound", "flat", "predicate")
_AS_NOUN = {
    "adj.pron.indef": "n.pron.indef",
    "adj.pron.def.demon": "n.pron.def.demon",
    "adj.quant.def": "n.quant.def",
}


AS_ADJECTIVE = {noun: adjective for adjective, noun in _AS_NOUN.items()}
_RIVALS = {**_AS_NOUN, **AS_ADJECTIVE, "n.denot.neg": "n.denot"}


def _numeral(lemma: str) -> str | None:
    if lemma in words.CARDINALS:
        return words.CARDINALS[lemma]
    if lemma.endswith("krát"):
        base = lemma.removesuffix("krát")
        return base if base and not base.startswith(("ten", "to", "on")) else None
    if lemma.startswith("po") and lemma.endswith("é"):
        return words.CARDINALS.get(lemma[2:-1] + "ý")
    return None


def _noun(t_lemma: str, lemma: str, upos: str, feats: dict[str, str]) -> tuple[str, str]:
    if lemma in words.NUMERAL_NOUNS:
        return t_lemma, "n.quant.def"
    verbal = (
        lemma.endswith(("ní", "tí"))
        and feats.get("Gender", "Neut") == "Neut"
        and not lemma.endswith(words.NOT_VERBAL_NOUNS)
    )
    quality = (
        lemma.endswith("ost")
        and feats.get("Gender", "Fem") == "Fem"
        and lemma not in words.NOT_QUALITIES
    )
    return t_lemma, "n.denot.neg" if upos == "NOUN" and (verbal or quality) else "n.denot"


@word_cache
def _classify(t_lemma: str, upos: str, tag: str) -> tuple[str, str | None]:
    """The t-lemma and sempos that a word has out of context."""
    lemma, feats = t_lemma.lower(), parse_features(tag)
    if lemma in words.SPELLINGS:
        t_lemma = lemma = words.SPELLINGS[lemma]
    if lemma in SIGN_LEMMAS:
        return SIGN_LEMMAS[lemma], None
    if upos in ("VERB", "AUX"):
        return t_lemma, "v"
    if upos in ("NOUN", "PROPN", "X"):
        return (
            _noun(t_lemma, lemma, upos, feats) if any(map(str.isalnum, lemma)) else (t_lemma, None)
        )
    if upos in ("PRON", "DET") and lemma in words.PERSONAL_PRONOUNS:
        return "#PersPron", "n.pron.def.pers"
    if upos in ("ADJ", "ADV", "NUM", "PRON", "DET"):
        if lemma in words.PRONOUNS:
            return words.PRONOUNS[lemma]
        if cardinal := _numeral(lemma):
            return cardinal, "adj.quant.def"
    if upos == "NUM":
        t_lemma = t_lemma.replace("_", "") or t_lemma
        return t_lemma, "n.quant.def" if lemma in words.NUMERAL_NOUNS else "adj.quant.def"
    if upos == "ADJ" and "Poss" in feats:
        return base_word("possessive", t_lemma), "n.denot"
    if upos == "ADJ" and feats.get("VerbForm") == "Part" and "Variant" in feats:
        verb = base_word("participle", lemma)
        return (t_lemma, "adj.denot") if verb == lemma else (verb, "v")
    if (
        upos == "ADV"
        and lemma not in words.ADVERBS
        and (base := base_word("adverb", lemma)) != lemma
    ):
        return base, "adj.denot"
    if upos in ("ADV", "PART"):
        return t_lemma, words.ADVERBS.get(lemma, "adv.denot.ngrad.nneg")
    if upos == "SYM":
        return t_lemma, "n.denot" if lemma in "$€£§°" else None
    return t_lemma, {"ADJ": "adj.denot", "DET": "adj.pron.indef", "PRON": "n.pron.indef"}.get(upos)


def _stands_for_noun(node: Node) -> bool:
    if node.upos == "NUM":
        is_label = node.order > node.parent.order and node.parent.upos in ("NOUN", "PROPN")
        return (
            (is_label and node.relation != "nummod")
            or node.relation in ("nsubj", "obj", "obl", "root")
            or (is_label and len(node.form) == 4)
        )
    if node.lemma in words.RELATIVE_PRONOUNS:
        return True
    if node.lemma == "ten" and node.relation != "det":
        return True
    return node.upos in ("PRON", "DET") and node.relation not in _ADJECTIVAL


def assign_lemmas(draft: Draft) -> None:
    """Pronoun and numeral classes, derivations and the sempos of every word."""
    for node in draft.words:
        if node.is_folded:
            continue
        node.t_lemma, sempos = _classify(node.t_lemma, node.upos, node.tag)
        if sempos in _AS_NOUN and _stands_for_noun(node):
            sempos = _AS_NOUN[sempos]
            if node.lemma in ("všechen", "všechno"):
                node.t_lemma = "kdo" if node.feats.get("Number") == "Plur" else "co"
        elif sempos == "adj.denot" and node.upos == "ADJ" and node.relation in ("nsubj", "obj"):
            sempos = "n.denot"
        node.sempos = None if node.is_coordinator else sempos
        for word in node.aux:
            if word.deprel == "expl:pv" and "_s" not in node.t_lemma[-3:] and node.lemma != "být":
                node.t_lemma += "_si" if word.feats.get("Case") == "Dat" else "_se"


def choose_classes(draft: Draft) -> None:
    """Between a numeral or pronoun as a noun and as an adjective, and whether a noun negates."""
    for node in draft.words:
        if node.is_folded or node.sempos not in _RIVALS or node.lemma in words.NUMERAL_NOUNS:
            continue
        cues = [node.lemma, node.lemma[-5:]]
        if node.sempos != "n.denot.neg":
            head, shape = node.governor(), len(node.form) if node.form.isdigit() else node.t_lemma
            place = f"{node.relation} {node.order > head.order} {bool(node.markers())}"
            cues += [place, f"{shape} {place}", f"{head.lemma} {place}", f"{head.upos} {place}"]
            cues.append(f"{node.child('nmod') is not None} {place}")
        features = [node.sempos, *[f"{node.sempos} {cue}" for cue in cues]]
        options = [(node.sempos, []), (_RIVALS[node.sempos], features)]
        node.sempos = draft.model.choose("sempos", node, options)
