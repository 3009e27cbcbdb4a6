"""Agreement, and *ty* against *vy*.

A tagger makes words agree where it can, so the form's own ending is held against its controller.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product

from sempos.data.trees import Word
from sempos.languages.proofreading import Disagreement, Proofreading
from sempos.tecto.draft import parse_features

_Cell = tuple[str, str, str]
"""A gender (animate, inanimate, feminine or neuter), a number, and a case by its number."""
_CASES = {"Nom": "1", "Gen": "2", "Dat": "3", "Acc": "4", "Voc": "1", "Loc": "6", "Ins": "7"}


def _cells(text: str) -> frozenset[_Cell]:
    """Reads groups such as "MI s 1; F p 14"."""
    groups = (product(*group.split()) for group in text.split(";"))
    return frozenset((gender, number, case) for cells in groups for gender, number, case in cells)


_OBLIQUE = {
    **{"ho": "MIN s 2; M s 4", "mu": "MIN s 3", "ch": "MIFN p 26", "mi": "MIFN p 7"},
    **{"ém": "MIN s 6", "ým": "MIN s 7; MIFN p 3", "ím": "MIN s 67; MIFN p 3"},
}
_HARD = {
    **{"ý": "M s 1; I s 14", "á": "F s 1; N p 14", "ou": "F s 47", "í": "M p 1"},
    "é": "N s 14; F s 236; M p 4; IF p 14",
}
_SOFT = {"í": "F s 123467; M s 1; IN s 14; MIFN p 14"}
_DETERMINERS = {
    **{"ten můj tvůj svůj náš váš tento jeden": "M s 1; I s 14", "ta tato jedna": "F s 1; N p 14"},
    **{"toto jedno": "N s 14", "tu tuto jednu naši vaši": "F s 4; M p 1", "ti tito": "M p 1"},
    **{"tyto": "M p 4; IF p 14", "této": "F s 236", "touto": "F s 7", "tohoto": "MIN s 2; M s 4"},
    **{"tomto": "MIN s 6", "tímto": "MIN s 7", "těchto": "MIFN p 26", "tomuto": "MIN s 3"},
}
_OF_DETERMINERS = {
    form: _cells(cells) for forms, cells in _DETERMINERS.items() for form in forms.split()
}
_OF_ENDINGS = {
    kind: {ending: _cells(cells) for ending, cells in (_OBLIQUE | endings).items()}
    for kind, endings in (("ý", _HARD), ("í", _SOFT))
}
_PARTICIPLE = re.compile(r"[lnt]([aoiy]?)$")
_OF_PARTICIPLES = {
    ending: _cells(cells)
    for ending, cells in {
        **{"": "MI s 1", "a": "F s 1; N p 1", "o": "N s 1", "i": "M p 1", "y": "IF p 1"}
    }.items()
}
_HARD_CONSONANTS = "bdfghkmnprstvxz"
_SOFT_CONSONANTS = "cčďjlňřšťž"
_SOFT_FORM = re.compile("[šč]í(?:ho|mu|ch|mi?)?$")
_COUNTING = ("nummod", "det:num", "conj", "appos", "flat", "case", "cc")
_IRREGULAR_PLURALS = ("dítě", "oko", "ucho", "rok", "den", "člověk", "kníže", "hrabě")
_FAMILIAR = frozenset("ty tě tebe tobě tebou tvůj".split())
_POLITE = frozenset("vy vás vám vámi váš".split())


def _cells_of(noun: Word) -> frozenset[_Cell]:
    """None where its tag says too little, or cannot be trusted."""
    feats = parse_features(noun.feats)
    is_plain = noun.upos == "NOUN" and noun.form[1:].islower() and len(noun.form) > 2
    if not is_plain or noun.lemma in _IRREGULAR_PLURALS or "Abbr" in feats or "Foreign" in feats:
        return frozenset()
    masculine = {"Anim": "M", "Inan": "I"}.get(feats.get("Animacy", ""), "MI")
    gender = {"Masc": masculine, "Fem": "F", "Neut": "N"}.get(feats.get("Gender", ""), "")
    if noun.form[-1] in _SOFT_CONSONANTS and gender in ("I", "F"):
        # Such nouns waver between two genders: ten esej, ta esej.
        gender = "IF"
    if noun.form.endswith(("í", "e", "ě")):
        # So many cases share these endings that only the gender is known.
        return frozenset(product(gender, "sp", "123467"))
    if gender in ("F", "N") and noun.form[-1] in _HARD_CONSONANTS and feats.get("Case") != "Gen":
        return frozenset()
    number = {"Sing": "s", "Plur": "p"}.get(feats.get("Number", ""), "")
    cells = frozenset(product(gender, number, _CASES.get(feats.get("Case", ""), "")))
    is_twofold = (gender, noun.form[-1]) in (("F", "y"), ("N", "a"))
    return cells | _cells(f"{gender} s 2; {gender} p 14") if is_twofold else cells


def _allowed_by(attribute: Word) -> frozenset[_Cell] | None:
    form = attribute.form.lower()
    if attribute.deprel == "det":
        return _OF_DETERMINERS.get(form)
    # A comparative is soft, whatever its lemma.
    endings = _OF_ENDINGS.get("í" if _SOFT_FORM.search(form) else attribute.lemma[-1:], {})
    return endings.get(form[-2:]) or endings.get(form[-1:])


def _of_attribute(words: Sequence[Word], i: int) -> Iterator[Disagreement]:
    head = words[i].head - 1
    is_adjacent = 0 < head - i < 4 and all(w.upos == "ADJ" for w in words[i + 1 : head])
    if not (
        is_adjacent and (allowed := _allowed_by(words[i])) and (cells := _cells_of(words[head]))
    ):
        return
    if cells.isdisjoint(allowed):
        genders = {gender for gender, _, _ in cells}
        fits_gender = any(gender in genders for gender, _, _ in allowed)
        yield Disagreement("case" if fits_gender else "gender", i, head)


def _may_be_accusative(noun: Word) -> bool:
    is_singular_in_a = noun.form.endswith("a") and "Gender=Neut" not in noun.feats
    return not (is_singular_in_a or "Animacy=Anim" in noun.feats)


def _of_subject(words: Sequence[Word], i: int) -> Iterator[Disagreement]:
    cells, head = _cells_of(words[i]), words[i].head - 1
    if not cells or "Case=Nom" not in words[i].feats:
        return
    if any(word.head == i + 1 and word.deprel.startswith(_COUNTING) for word in words):
        return
    # In "hvězda pořadu Jan Novák přinesl", the verb follows the name.
    if any(word.upos == "PROPN" and "Case=Gen" not in word.feats for word in words[i:head]):
        return
    below = [k for k, word in enumerate(words) if word.head == head + 1]
    helpers = [k for k in below if words[k].deprel.startswith(("aux", "cop"))]
    is_of_a_person = any(re.search("Person=[12]", words[k].feats) for k in (head, *helpers))
    if is_of_a_person or sum(words[k].deprel.startswith("nsubj") for k in below) > 1:
        return
    # With no object, what looks like the subject may be one, and the subject is dropped.
    is_settled = "Voice=Pass" in words[head].feats or any(
        words[k].deprel in ("obj", "cop", "expl:pv") for k in below
    )
    if not is_settled and _may_be_accusative(words[i]):
        return
    is_noun_below_a_copula = words[head].upos not in ("VERB", "ADJ")
    for k in () if is_noun_below_a_copula else sorted([*helpers, head]):
        feats, ending = parse_features(words[k].feats), _PARTICIPLE.search(words[k].form)
        if feats.get("VerbForm") == "Part" and ending:
            agrees = not cells.isdisjoint(_OF_PARTICIPLES[ending[1]])
        elif feats.get("Person") == "3" and not words[k].form.endswith("í"):
            agrees = any(number == feats.get("Number", "")[:1].lower() for _, number, _ in cells)
        else:
            continue
        if not agrees:
            yield Disagreement("adjacent subject" if 0 < k - i <= 2 else "subject", k, i)
            return


def disagreements(words: Sequence[Word]) -> Iterator[Disagreement]:
    for i, word in enumerate(words):
        if word.deprel in ("amod", "det"):
            yield from _of_attribute(words, i)
        elif word.deprel.startswith("nsubj"):
            yield from _of_subject(words, i)


def address(word: Word) -> str | None:
    if word.upos in ("VERB", "AUX"):
        # *Viz* is the same in both.
        if "Person=2" not in word.feats or word.form.lower() == "viz":
            return None
        return "polite" if word.form.lower().endswith("te") else "familiar"
    if word.upos not in ("PRON", "DET") or "PronType=Dem" in word.feats:
        return None
    spellings = word.form.lower(), word.lemma
    if not _POLITE.isdisjoint(spellings) or spellings[0].startswith("vaš"):
        return "polite"
    return (
        "familiar" if not _FAMILIAR.isdisjoint(spellings) or spellings[0].startswith("tv") else None
    )


PROOFREADING = Proofreading(disagreements, address, free_prefixes=("nejne", "nej", "ne"))
