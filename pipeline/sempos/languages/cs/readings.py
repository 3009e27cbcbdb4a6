"""The lemmas that the Czech dictionary allows for a form."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sempos.languages.morphology import Knowledge

PARADIGMS = {"NOUN": set("PIVUDíéHLSQZCMK"), "ADJ": set("Y"), "VERB": set("JAB")}
"""By word class, as Hunspell's flags."""
_GENDERS = {**dict.fromkeys("PIVUDíéHLS", "Masc"), "Z": "Fem", "M": "Neut"}
_OF_IRREGULAR_VERBS = "BO"
"""Their stem is a present or a past form, and not the infinitive."""
_VERB_PREFIXES = "do na nad o ob od po pod pro pře před při roz s se u v vy vz z za ze".split()
_COLLOQUIAL = (
    *((r"ej(ch|m|ma)?$", r"ý\1"), (r"ýma$", "ými"), (r"íma$", "ími"), (r"ejma$", "ými")),
    *((r"ama$", "y"), (r"ama$", "ami"), (r"[eě]ma$", "i"), (r"(uj|ij|yj|[aeě]j)ou$", r"\1í")),
    *((r"(uj|ij|yj)u$", r"\1i"), (r"([aeě]j)$", r"\1í"), (r"em$", "eme")),
    *((r"([bcdhkstz])$", r"\1l"), (r"^(ne)?vo", r"\1o"), (r"(?<=.)ej(?=.)", "ý")),
    (r"(?<=[lvk])ý(?=.)", "é"),
)
"""From the spoken language of Bohemia to the written one."""
_TO_WRITTEN = [(re.compile(pattern), ending) for pattern, ending in _COLLOQUIAL]
_GRADED = re.compile(r"(?:nej)?(.{3,}?)[eě]jší(?:ho|mu|ch|mi?)?")
_HARDENED = (("čt", "ck"), ("št", "sk"), ("ř", "r"), ("č", "k"), ("ž", "h"), ("š", "ch"))


class Reading(NamedTuple):
    lemma: str
    word_class: str
    gender: str = ""
    is_negated: bool = False


def by_paradigm(form: str, known: Knowledge) -> Iterator[Reading]:
    for stem, paradigms in known.dictionary.analyses(form):
        for paradigm in paradigms:
            if paradigm == "K" and stem.endswith(("ý", "í")):
                # The dictionary files a noun in -ost under its adjective.
                if form != stem:
                    yield Reading(form.rpartition("ost")[0] + "ost", "NOUN", "Fem")
            elif paradigm in PARADIGMS["NOUN"] and not (paradigm == "I" and stem.endswith("t")):
                yield Reading(stem, "NOUN", _GENDERS.get(paradigm, ""))
            elif paradigm in PARADIGMS["ADJ"] and stem.endswith(("ý", "í", "ův", "in")):
                yield Reading(stem, "ADJ")
            elif paradigm in PARADIGMS["VERB"] and stem.endswith(("t", "ci")):
                yield Reading(stem, "VERB")
            elif paradigm in _OF_IRREGULAR_VERBS:
                for sibling in (stem, stem[:-1] + "e", stem + "a"):
                    yield from _by_simple_verb(sibling, known)


def _by_simple_verb(form: str, known: Knowledge) -> Iterator[Reading]:
    """*Přijedu* goes as *jedu* does, and so a listed form serves for all its prefixes."""
    for prefix in ("", *_VERB_PREFIXES):
        if form.startswith(prefix) and len(rest := form[len(prefix) :]) > 2:
            listed = [known.forms.lemmas(upos, rest) for upos in ("VERB", "AUX")]
            listed.insert(0, known.dictionary.irregular["VERB"].get(rest, ""))
            for lemma in " ".join(listed).split():
                is_negated = rest.startswith("ne") and not lemma.startswith("ne")
                if not prefix:
                    yield Reading(lemma, "VERB", is_negated=is_negated)
                elif not is_negated and known.dictionary.has(prefix + lemma):
                    yield Reading(prefix + lemma, "VERB")


def _by_positive_degree(form: str, known: Knowledge) -> Iterator[Reading]:
    if graded := _GRADED.fullmatch(form):
        stem = graded[1]
        stems = [stem.removesuffix(soft) + hard for soft, hard in _HARDENED if stem.endswith(soft)]
        for lemma in (own + ending for own in (stem, *stems) for ending in "ýí"):
            if "Y" in (known.dictionary.paradigms(lemma) or ""):
                yield Reading(lemma, "ADJ")


def _affirmative(form: str, known: Knowledge) -> list[Reading]:
    found = [*by_paradigm(form, known), *_by_simple_verb(form, known)]
    return [*_by_positive_degree(form, known), *found]


def standard_readings(form: str, known: Knowledge) -> list[Reading]:
    """`form` is lower-cased."""
    found = _affirmative(form, known)
    if form.startswith("ne"):
        negated = (r for r in _affirmative(form[2:], known) if r.word_class != "NOUN")
        found += [r._replace(is_negated=True) for r in negated if not r.is_negated]
    return found


def colloquial_readings(form: str, known: Knowledge) -> list[Reading]:
    written = dict.fromkeys(pattern.sub(ending, form, 1) for pattern, ending in _TO_WRITTEN)
    return [
        r for spelling in written if spelling != form for r in standard_readings(spelling, known)
    ]
