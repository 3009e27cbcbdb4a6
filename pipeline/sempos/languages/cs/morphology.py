"""A Czech word's lemma, class and polarity, chosen together among the dictionary's readings."""

from __future__ import annotations

import re

from sempos.common.plain_text import shared_start
from sempos.languages.cs.readings import (
    PARADIGMS,
    Reading,
    by_paradigm,
    colloquial_readings,
    standard_readings,
)
from sempos.languages.cs.words import ABBREVIATIONS
from sempos.languages.morphology import Guess, Knowledge, Revised

_CLASSES = {"NOUN": "NOUN", "PROPN": "NOUN", "ADJ": "ADJ", "VERB": "VERB", "AUX": "VERB"}
_LONGEST_ACRONYM = 5
_SOFT_BEFORE_E = re.compile("[ďťň]e")
_DERIVED = re.compile("Poss|VerbForm|Degree=[CS]|Variant")
"""The dictionary derives such adjectives from other words, or does not inflect them."""
_ENDING_OF_A_NAME = re.compile("(?:[auěů]|em|ovi|ové|ou|ům|[eáí]ch|ami|[eiyé]ho|[eiy]m|ky|[czř]e)$")
"""A foreign name ends as it likes, but these endings are Czech ones."""
_ENDING_OF_A_VERB = re.compile("(?:[tl]|l[aoiy]|ci|[uie]|[áíe][mš]?|[mt]e|[aeěu]j|ň)$")


def _best(readings: list[Reading], guess: Guess, known: Knowledge) -> Reading:
    def fitness(reading: Reading) -> tuple[int, ...]:
        lemma = reading.lemma.lower()
        return (
            lemma == guess.lemma.lower(),
            reading.word_class == _CLASSES.get(guess.upos),
            any(known.lemmas.has(upos, lemma) for upos in (guess.upos, reading.word_class)),
            not reading.is_negated,
            not reading.gender or f"Gender={reading.gender}" in guess.feats,
            shared_start(lemma, guess.lemma.lower()) - len(lemma),
        )

    return max(readings, key=fitness)


def _names(form: str, known: Knowledge) -> list[Reading]:
    return [reading for reading in by_paradigm(form, known) if reading.word_class == "NOUN"]


def _as_name(guess: Guess, known: Knowledge) -> str | None:
    """The lemma, if the capital or the dictionary shows a name."""
    lemma, is_tagged = guess.lemma, guess.upos == "PROPN"
    is_known = lemma == guess.form or known.lemmas.has("PROPN", lemma.lower())
    if lemma.endswith("ová") or guess.upos == "ADJ" or (is_tagged and is_known):
        return lemma[0].upper() + lemma[1:] if is_tagged else None
    if names := _names(guess.form, known):
        return _best(names, guess, known).lemma
    is_unknown = not standard_readings(guess.form.lower(), known)
    if guess.has_own_capital and is_unknown and _CLASSES[guess.upos] == "VERB":
        return guess.form
    if guess.has_own_capital and (is_tagged or is_unknown):
        return lemma[0].upper() + lemma[1:]
    return None


def _as_common_word(guess: Guess, known: Knowledge) -> tuple[str, str]:
    form, lemma, upos = guess.form.lower(), guess.lemma, guess.upos
    # The dictionary lists irregular forms one by one, with no lemma.
    is_listed_alone = known.dictionary.paradigms(form) == ""
    readings = standard_readings(form, known)
    if not readings and not is_listed_alone:
        readings = colloquial_readings(form, known)
    if not readings or (upos == "PROPN" and not guess.form.islower()):
        return lemma, upos
    best, is_usual = _best(readings, guess, known), known.lemmas.has(upos, lemma)
    if is_usual and (is_listed_alone or (lemma == form and known.dictionary.has(form))):
        return lemma, upos
    # The paradigms lack genitives with no ending, so *bank* reads only as another noun.
    if is_usual and lemma[:-1] == form and "Case=Gen" in guess.feats and "Plur" in guess.feats:
        return lemma, upos
    if best.word_class == _CLASSES[upos]:
        return best.lemma, upos.replace("PROPN", "NOUN")
    is_uninflected = known.dictionary.paradigms(lemma.lower()) == "" and best.word_class != "VERB"
    if guess.has_own_capital or is_uninflected:
        return lemma, upos
    return best.lemma, best.word_class


def _inflects_to(lemma: str, guess: Guess, known: Knowledge) -> bool:
    """The usual case, at one look-up: the network made a stem of the right class."""
    paradigms = PARADIGMS.get(guess.upos, set()).intersection(
        known.dictionary.paradigms(lemma) or ""
    )
    return known.dictionary.makes(lemma, paradigms, guess.form.lower())


def _is_acronym(guess: Guess, known: Knowledge) -> bool:
    """A short noun in capitals that no dictionary has, such as HDMI, has no ending."""
    form = guess.form
    if not form.isupper() or len(form) > _LONGEST_ACRONYM or _CLASSES[guess.upos] != "NOUN":
        return False
    return len(form) < 3 or not (
        standard_readings(form.lower(), known) or _names(form.title(), known)
    )


def _of_closed_class(guess: Guess, known: Knowledge) -> tuple[str, str]:
    """A word in an unusual place, as in gapping, may be taken for any part of speech."""
    form = guess.form.lower()
    is_listed = any(known.dictionary.analyses(form))
    if guess.form.istitle() and (guess.has_own_capital or not is_listed):
        if names := _names(guess.form, known):
            return _best(names, guess, known).lemma, "PROPN"
    elif guess.upos == "ADV" and not form.endswith(("ě", "o", "y", "ji")):
        verbs = [r for r in standard_readings(form, known) if r.word_class == "VERB"]
        if verbs and not known.lemmas.has("ADV", guess.lemma):
            return _best(verbs, guess, known).lemma, "VERB"
    return guess.lemma, guess.upos


def _lemma_and_class(guess: Guess, known: Knowledge) -> tuple[str, str]:
    form, lemma, upos = guess.form.lower(), guess.lemma, guess.upos
    if "Abbr=Yes" in guess.feats and guess.form.isupper() and len(form) > 1 and lemma.islower():
        return guess.form, upos  # The treebanks spell out units, but SR is no steradian.
    if known.forms.lemmas(upos, form) or "Abbr=Yes" in guess.feats:
        return lemma, upos
    if upos not in _CLASSES:
        return _of_closed_class(guess, known) if len(form) > 2 else (lemma, upos)
    if _is_acronym(guess, known):
        return guess.form, upos
    if len(form) < 3 or (guess.form.islower() and _inflects_to(lemma, guess, known)):
        return lemma, upos
    if guess.form.istitle():
        is_usual = upos != "PROPN" and known.lemmas.has(upos, lemma)
        is_common = bool(standard_readings(form, known))
        is_unknown_noun = upos == "NOUN" and not (is_usual or is_common)
        may_be_name = guess.has_own_capital or upos == "PROPN" or is_unknown_noun
        if may_be_name and not (is_usual and is_common) and (name := _as_name(guess, known)):
            return name, "PROPN"
    is_derived = upos == "ADJ" and _DERIVED.search(guess.feats)
    if is_derived and (known.lemmas.has(upos, lemma) or lemma.endswith(("ův", "in"))):
        return lemma, upos
    return _as_common_word(guess, known)


def _is_credible(lemma: str, upos: str, guess: Guess, known: Knowledge) -> bool:
    """A lemma that nobody knows must lead to the form by a usual ending. Else the form stands."""
    form, lowered = guess.form.lower(), lemma.lower()
    if lowered == form or known.lemmas.has(upos, lowered) or known.forms.lemmas(upos, form):
        return True
    if known.dictionary.has(lemma) or known.dictionary.has(lowered):
        return True
    if upos == "ADJ":
        return lowered.endswith(("ý", "í", "ův", "in")) and not form.endswith(tuple("bcdfgklprsz"))
    if upos == "VERB":
        return lowered.endswith(("t", "ci")) and bool(_ENDING_OF_A_VERB.search(form))
    if lowered.endswith(("ost", "ová", "ní", "tí")) or "Abbr=Yes" in guess.feats:
        return True
    if "Case=Nom" in guess.feats and "Number=Sing" in guess.feats:
        return False
    if upos == "NOUN" and guess.form.islower():
        return known.dictionary.makes(lowered, PARADIGMS["NOUN"], form)
    return bool(_ENDING_OF_A_NAME.search(form)) if upos in _CLASSES else upos != "X"


def _respelt(lemma: str, form: str, upos: str, known: Knowledge) -> str:
    # An ending that drops a vowel hides the spelling of a soft consonant: Luďkem, Luděk.
    lemma = _SOFT_BEFORE_E.sub(lambda soft: "dtn"["ďťň".index(soft[0][0])] + "ě", lemma)
    # The nouns like "téma" are few and known, so a new word in "-matu" ends in "-mat".
    is_like_tema = lemma.endswith("ma") and form.startswith(lemma.lower() + "t")
    if is_like_tema and not (known.dictionary.has(lemma) or known.lemmas.has(upos, lemma)):
        return lemma + "t"
    return lemma


def _polarity(form: str, lemma: str, upos: str, feats: str) -> str:
    """A word is negated just if it has a *ne-* that its lemma lacks."""
    if upos not in ("VERB", "AUX", "ADJ") or (upos == "ADJ" and "Polarity" not in feats):
        return ""
    if upos == "ADJ" and form.startswith("nej") and re.search("[šč]í", form[-5:]):
        form = form[3:]
    has_own_ne = lemma.lower().startswith(("ne", "né"))
    is_negated = form.startswith(("nene", "nené") if has_own_ne else "ne")
    if is_negated == ("Polarity=Neg" in feats) or (lemma == "být" and form.startswith("n")):
        return ""
    return "Polarity=Neg" if is_negated else "Polarity=Pos"


def revise(guess: Guess, known: Knowledge) -> Revised:
    form = guess.form.lower()
    if form in ABBREVIATIONS and not guess.form.isupper():
        return Revised(*ABBREVIATIONS[form])
    if not guess.form.isalpha():
        # A code such as CO2 or D1 names a thing.
        is_code = guess.upos == "NUM" and form.isalnum() and form[0].isalpha()
        return Revised(guess.form, "NOUN") if is_code else Revised(guess.lemma, guess.upos)
    lemma, upos = _lemma_and_class(guess, known)
    if lemma != guess.form:
        lemma = _respelt(lemma, form, upos, known)
    if not _is_credible(lemma, upos, guess, known):
        lemma = guess.form if lemma[0].isupper() else form
    feats = guess.feats if upos == guess.upos else "Polarity"
    return Revised(lemma, upos, _polarity(form, lemma, upos, feats))
