"""Czech, as one record."""

from sempos.languages.cs import meanings, morphology, proofreading, steps, tokens, words
from sempos.languages.record import Language

LANGUAGE = Language(
    code="cs",
    name="Czech",
    tokens=tokens.TOKENS,
    grammar=steps.GRAMMAR,
    default_models={"udpipe": "czech-pdt"},
    number_words=words.NUMBER_WORDS,
    meanings=meanings.MEANINGS,
    revise_lemma=morphology.revise,
    proofreading=proofreading.PROOFREADING,
    drops_subjects=True,
    has_cases=True,
    has_accents=True,
)
