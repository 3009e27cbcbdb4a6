"""The Czech steps, in order."""

from functools import partial

from sempos.languages.cs import (
    citations,
    copies,
    functors,
    lemmas,
    nouns,
    repairs,
    structure,
    valency,
    verbs,
    words,
)
from sempos.tecto import (
    coordination,
    function_words,
    gapping,
    grammatemes,
    heads,
    speech,
    vocatives,
)
from sempos.tecto.coreference import Pronouns
from sempos.tecto.functors import NEVER_PARTICLES
from sempos.tecto.grammar import Grammar

_STEPS = (
    partial(vocatives.mark_vocatives, greetings=words.GREETINGS, honorifics=words.HONORIFICS),
    vocatives.lower_addresses,
    speech.raise_reporting_verbs,
    citations.hang_citations,
    repairs.find_lost_subjects,
    function_words.drop_punctuation,
    structure.join_digit_groups,
    function_words.fold_function_words,
    repairs.demote_disagreeing_subjects,
    repairs.raise_addressees,
    repairs.settle_reflexives,
    structure.fold_reflexives,
    structure.fold_modals,
    structure.fold_correlatives,
    gapping.restore_gapped_verbs,
    partial(heads.raise_copulas, than="než"),
    partial(heads.raise_last_names, surname_endings=("ová",)),
    structure.raise_large_numerals,
    coordination.build_coordinations,
    lemmas.assign_lemmas,
    lemmas.choose_classes,
    verbs.share_reflexives,
    verbs.add_negation,
    verbs.record_tense_and_mood,
    gapping.inherit_from_originals,
    verbs.negate_copies,
    verbs.add_dropped_subjects,
    copies.restore_compared_verbs,
    copies.restore_partitive_nouns,
)
_FUNCTOR_STEPS = (
    functors.label_headings,
    nouns.split_attributes,
    functors.group_foreign_phrases,
    vocatives.label_vocatives,
)
_FINAL_STEPS = (valency.restore_participants, grammatemes.record_inflection)
_PRONOUNS = Pronouns(
    relative=frozenset("který jenž jehož jejíž jejichž jaký kdo co což kde kdy kam odkud".split()),
    of_clauses=frozenset(["což"]),
    is_relative_ranked=True,
    copula="být",
    reflexive=frozenset(["se", "svůj"]),
    subject_control=frozenset(
        """slíbit slibovat přislíbit hrozit pohrozit vyhrožovat přísahat odpřisáhnout zavázat
        nabídnout nabízet odmítnout odmítat""".split()
    ),
)
GRAMMAR = Grammar(
    _STEPS,
    valency.formeme,
    (*NEVER_PARTICLES, "ADJ", "DET", "PRON"),
    _FUNCTOR_STEPS,
    _FINAL_STEPS,
    _PRONOUNS,
    "tecto-cs",
)
