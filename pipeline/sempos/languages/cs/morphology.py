"""Czech lemmas that are real words: the dictionary corrects those that the network made up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sempos.common.plain_text import shared_start
from sempos.languages.morphology import Guess, Knowledge

_GENDERS = {**dict.fromkeys("PIVUDíéHLS", "Masc"), **dict.fromkeys("Z", "Fem"), "M": "Neut"}
_NOUN_PARADIGMS, _ADJECTIVE_PARADIGMS, _VERB_PARADIGMS = set("PIVUDíéHLSQZCMK"), set("Y"), set("JA")
_CLASSES = {"NOUN": "NOUN", "PROPN": "NOUN", "ADJ": "ADJ", "VERB": "VERB", "AUX": "VERB"}
_LONGEST_ACRONYM = 5
_VERB_PREFIXES = """do na nad o ob od po pod pro pře před při roz s se u v vy vz z za ze""".split()
_COLLOQUIAL = (
    *((r"ej(ch|m|ma)?$", r"ý\1"), (r"ýma$", "ými"), (r"íma$", "ími"), (r"ejma$", "ými")),
    *((r"ama$", "y"), (r"ama$", "ami"), (r"[eě]ma$", "i"), (r"(uj|ij|yj|[aeě]j)ou$", r"\1í")),
    *(
        (r"(uj|ij|yj)u$", r"\1i"),
        (r"([aeě]j)$", r"\1í"),
        (r"em$", "eme"),
        (r"([bcdhkstz])$", r"\1l"),
    ),
    *((r"^(ne)?vo", r"\1o"), (r"(?<=.)ej(?=.)", "ý"), (r"(?<=[lvk])ý(?=.)", "é")),
)
"""From the spoken language of Bohemia to the written one."""
_TO_WRITTEN = [(re.compile(pattern), ending) for pattern, ending in _COLLOQUIAL]
_SOFT_BEFORE_E = re.compile("[ďťň]e")


class _Reading(NamedTuple):
    lemma: str
    word_class: str
    gender: str = ""


def _by_dictionary(form: str, known: Knowledge) -> Iterator[_Reading]:
    for stem, paradigms in known.dictionary.analyses(form):
        for paradigm in paradigms:
            if paradigm == "K" and stem.endswith(("ý", "í")):
                # The dictionary files a noun in -ost under its adjective.
                yield from [_Reading(form.rpartition("ost")[0] + "ost", "NOUN", "Fem")] * (
                    form != stem
                )
            elif paradigm in _NOUN_PARADIGMS:
                yield _Reading(stem, "NOUN", _GENDERS.get(paradigm, ""))
            elif paradigm in _ADJECTIVE_PARADIGMS and stem.endswith(("ý", "í", "ův", "in")):
                yield _Reading(stem, "ADJ")
            elif paradigm in _VERB_PARADIGMS and stem.endswith(("t", "ci")):
                yield _Reading(stem, "VERB")


def _by_simple_verb(form: str, known: Knowledge) -> Iterator[_Reading]:
    """*Přijedu* goes as *jedu* does, and so a listed form serves for all its prefixes."""
    for prefix in ("", *_VERB_PREFIXES):
        if form.startswith(prefix) and len(rest := form[len(prefix) :]) > 2:
            listed = [
                known.dictionary.irregular["VERB"].get(rest, ""),
                *[known.forms.lemmas(u, rest) for u in ("VERB", "AUX")],
            ]
            for lemma in " ".join(listed).split():
                if not prefix or known.dictionary.paradigms(prefix + lemma) is not None:
                    yield _Reading(prefix + lemma, "VERB")


def _standard(form: str, known: Knowledge) -> list[_Reading]:
    found = [*_by_dictionary(form, known), *_by_simple_verb(form, known)]
    if form.startswith("ne"):
        affirmed = [*_by_dictionary(form[2:], known), *_by_simple_verb(form[2:], known)]
        found += [reading for reading in affirmed if reading.word_class != "NOUN"]
    return found


def _colloquial(form: str, known: Knowledge) -> list[_Reading]:
    written = [pattern.sub(ending, form, 1) for pattern, ending in _TO_WRITTEN]
    return [
        reading
        for spelling in written
        if spelling != form
        for reading in _standard(spelling, known)
    ]


def _best(readings: list[_Reading], guess: Guess, known: Knowledge) -> _Reading:
    def merit(reading: _Reading) -> tuple[int, ...]:
        lemma = reading.lemma.lower()
        return (
            lemma == guess.lemma.lower(),
            reading.word_class == _CLASSES.get(guess.upos),
            any(known.lemmas.has(upos, lemma) for upos in (guess.upos, reading.word_class)),
            not reading.gender or f"Gender={reading.gender}" in guess.feats,
            shared_start(lemma, guess.lemma.lower()) - len(lemma),
        )

    return max(readings, key=merit)


def _as_name(guess: Guess, known: Knowledge) -> str | None:
    """The lemma, if the capital or the dictionary shows a name."""
    lemma, is_tagged = guess.lemma, guess.upos == "PROPN"
    is_known = lemma == guess.form or known.lemmas.has("PROPN", lemma.lower())
    if lemma.endswith("ová") or guess.upos == "ADJ" or (is_tagged and is_known):
        return lemma[0].upper() + lemma[1:] if is_tagged else None
    if names := [
        reading for reading in _by_dictionary(guess.form, known) if reading.word_class == "NOUN"
    ]:
        return _best(names, guess, known).lemma
    is_unknown = guess.upos == "NOUN" and not _standard(guess.form.lower(), known)
    return (
        lemma[0].upper() + lemma[1:]
        if guess.has_own_capital and (is_tagged or is_unknown)
        else None
    )


def _as_common_word(guess: Guess, known: Knowledge) -> tuple[str, str]:
    form, lemma, upos = guess.form.lower(), guess.lemma, guess.upos
    readings = _standard(form, known)
    if not readings and known.dictionary.paradigms(form) is None:
        readings = _colloquial(form, known)
    if not readings or (upos == "PROPN" and not guess.form.islower()):
        return lemma, upos
    best = _best(readings, guess, known)
    if best.word_class == _CLASSES[upos]:
        return best.lemma, upos.replace("PROPN", "NOUN")
    # The dictionary lists many words with no paradigm, and so of no known class.
    is_plausible = (
        lemma.endswith(("t", "ci"))
        if upos == "VERB"
        else best.word_class != "VERB" or lemma != form
    )
    if guess.has_own_capital or (
        is_plausible and known.dictionary.paradigms(lemma.lower()) is not None
    ):
        return lemma, upos
    return best.lemma, best.word_class


def _inflects_to(lemma: str, guess: Guess, known: Knowledge) -> bool:
    """The usual case, at one look-up: the network made a stem of the right class."""
    paradigms = {"NOUN": _NOUN_PARADIGMS, "ADJ": _ADJECTIVE_PARADIGMS, "VERB": _VERB_PARADIGMS}
    of_lemma = paradigms.get(guess.upos, set()).intersection(
        known.dictionary.paradigms(lemma) or ""
    )
    return known.dictionary.makes(lemma, of_lemma, guess.form.lower())


def _is_acronym(guess: Guess, known: Knowledge) -> bool:
    """A short noun in capitals that no dictionary has, such as HDMI, has no ending."""
    form = guess.form
    if not form.isupper() or len(form) > _LONGEST_ACRONYM or _CLASSES[guess.upos] != "NOUN":
        return False
    return not (_standard(form.lower(), known) or any(_by_dictionary(form.title(), known)))


def _needs_capital(guess: Guess, known: Knowledge) -> bool:
    """At a sentence's start, only a word that does not exist without it."""
    if guess.has_own_capital or not guess.form.istitle():
        return guess.has_own_capital
    return not list(known.dictionary.analyses(guess.form.lower()))


def _revised(guess: Guess, known: Knowledge) -> tuple[str, str]:
    form, lemma, upos = guess.form.lower(), guess.lemma, guess.upos
    if "Abbr=Yes" in guess.feats and guess.form.isupper() and len(form) > 1 and lemma.islower():
        return guess.form, upos  # The treebanks spell out units, but SR is no steradian.
    is_settled = bool(known.forms.lemmas(upos, form)) or "Abbr=Yes" in guess.feats
    if upos not in _CLASSES and not is_settled and len(form) > 2 and _needs_capital(guess, known):
        # A name in an unusual place, as in gapping, may be taken for any part of speech.
        names = [r for r in _by_dictionary(guess.form, known) if r.word_class == "NOUN"]
        return (
            (_best(names, guess, known).lemma, "PROPN")
            if names and guess.form.istitle()
            else (lemma, upos)
        )
    if upos not in _CLASSES or len(form) < 3 or is_settled:
        return lemma, upos
    if _is_acronym(guess, known):
        return guess.form, upos
    is_usual = upos != "PROPN" and known.lemmas.has(upos, lemma)
    may_be_name = guess.form.istitle() and (
        guess.has_own_capital
        or upos == "PROPN"
        or (upos == "NOUN" and not is_usual and not _standard(form, known))
    )
    if (
        may_be_name
        and not (is_usual and _standard(form, known))
        and (name := _as_name(guess, known))
    ):
        return name, "PROPN"
    # The dictionary derives these from other words, or does not inflect them.
    if is_usual or (upos == "ADJ" and re.search("Poss|VerbForm|Degree=[CS]|Variant", guess.feats)):
        return lemma, upos
    if _inflects_to(lemma, guess, known):
        return lemma, upos
    return _as_common_word(guess, known)


def revise(guess: Guess, known: Knowledge) -> tuple[str, str]:
    lemma, upos = _revised(guess, known)
    if lemma != guess.form:
        # An ending that drops a vowel hides the spelling of a soft consonant: Luďkem, Luděk.
        lemma = _SOFT_BEFORE_E.sub(lambda soft: "dtn"["ďťň".index(soft[0][0])] + "ě", lemma)
        # The nouns like "téma" are few and known, so a new word in "-matu" ends in "-mat".
        if lemma.endswith("ma") and guess.form.lower().startswith(lemma.lower() + "t"):
            is_known = known.dictionary.paradigms(lemma) is not None or known.lemmas.has(
                upos, lemma
            )
            lemma += "" if is_known else "t"
    return lemma, upos
