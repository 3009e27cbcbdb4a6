"""The English steps, in order."""

from functools import partial

from sempos.languages.en import functors, lemmas, structure, valency, verbs, words
from sempos.tecto import coordination, function_words, gapping, grammatemes, heads, vocatives
from sempos.tecto.coreference import Pronouns
from sempos.tecto.functors import NEVER_PARTICLES
from sempos.tecto.grammar import Grammar

_STEPS = (
    partial(vocatives.mark_vocatives, greetings=words.GREETINGS, honorifics=words.HONORIFICS),
    function_words.drop_punctuation,
    function_words.fold_function_words,
    structure.fold_articles,
    structure.fold_particles,
    structure.fold_degree_words,
    structure.fold_semi_modals,
    gapping.restore_gapped_verbs,
    partial(heads.raise_copulas, than="than", negation="not"),
    heads.raise_last_names,
    structure.join_parallel_clauses,
    coordination.build_coordinations,
    lemmas.assign_lemmas,
    verbs.record_negation,
    verbs.record_tense_and_modality,
    gapping.inherit_from_originals,
)
_FUNCTOR_STEPS = (
    functors.correct_functors,
    vocatives.label_vocatives,
)
_FINAL_STEPS = (valency.restore_participants, grammatemes.record_inflection)
_PRONOUNS = Pronouns(
    relative=frozenset("who whom whose which that where when".split()),
    of_clauses=frozenset(),
    copula="be",
    reflexive=frozenset(
        "myself yourself himself herself itself ourselves yourselves themselves oneself".split()
    ),
    subject_control=frozenset("promise threaten vow swear offer guarantee strike".split()),
)
GRAMMAR = Grammar(
    _STEPS, valency.formeme, NEVER_PARTICLES, _FUNCTOR_STEPS, _FINAL_STEPS, _PRONOUNS, "tecto-en"
)
