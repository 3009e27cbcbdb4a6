"""The Czech steps, in order."""

from sempos.tecto import coordination, function_words, grammatemes, heads
from sempos.tecto.cs import functors, lemmas, structure, verbs

STEPS = (
    function_words.drop_punctuation,
    structure.join_digit_groups,
    function_words.fold_function_words,
    structure.fold_reflexives,
    structure.fold_modals,
    structure.fold_correlatives,
    heads.raise_copulas,
    heads.raise_last_names,
    structure.raise_large_numerals,
    coordination.build_coordinations,
    lemmas.assign_lemmas,
    verbs.add_negation,
    verbs.record_tense_and_mood,
    verbs.add_dropped_subjects,
)
label_functors = functors.label_functors
FINAL_STEPS = (
    functors.split_attributes,
    functors.strip_particles,
    functors.group_foreign_phrases,
    grammatemes.record_inflection,
)
