"""The English steps, in order."""

from sempos.tecto import coordination, function_words, grammatemes, heads
from sempos.tecto.en import functors, lemmas, structure, verbs

STEPS = (
    function_words.drop_punctuation,
    function_words.fold_function_words,
    structure.fold_articles,
    structure.fold_particles,
    structure.fold_degree_words,
    structure.fold_semi_modals,
    heads.raise_copulas,
    heads.raise_last_names,
    structure.join_parallel_clauses,
    coordination.build_coordinations,
    lemmas.assign_lemmas,
    verbs.record_negation,
    verbs.record_tense_and_modality,
)
label_functors = functors.label_functors
FINAL_STEPS = (grammatemes.record_inflection,)
