"""The Czech steps, in order."""

from functools import partial

from sempos.languages.cs import functors, lemmas, nouns, structure, verbs, words
from sempos.tecto import coordination, function_words, grammatemes, heads, vocatives
from sempos.tecto.grammar import Grammar

_STEPS = (
    partial(vocatives.mark_vocatives, greetings=words.GREETINGS, honorifics=words.HONORIFICS),
    function_words.drop_punctuation,
    structure.join_digit_groups,
    function_words.fold_function_words,
    structure.fold_reflexives,
    structure.fold_modals,
    structure.fold_correlatives,
    partial(heads.raise_copulas, than="než"),
    partial(heads.raise_last_names, surname_endings=("ová",)),
    structure.raise_large_numerals,
    coordination.build_coordinations,
    lemmas.assign_lemmas,
    verbs.share_reflexives,
    verbs.add_negation,
    verbs.record_tense_and_mood,
    verbs.add_dropped_subjects,
)
_FINAL_STEPS = (
    functors.label_headings,
    nouns.split_attributes,
    functors.strip_particles,
    functors.group_foreign_phrases,
    vocatives.label_vocatives,
    function_words.count_emoji,
    grammatemes.record_inflection,
)
GRAMMAR = Grammar(_STEPS, functors.label_functors, _FINAL_STEPS, copula="být", weights="tecto-cs")
