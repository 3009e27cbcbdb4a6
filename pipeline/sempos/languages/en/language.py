"""English, as one record."""

from sempos.languages.en import meanings, morphology, steps, tokens, words
from sempos.languages.record import Language

LANGUAGE = Language(
    code="en",
    name="English",
    tokens=tokens.TOKENS,
    grammar=steps.GRAMMAR,
    default_models={"udpipe": "english-ewt", "spacy": "en_core_web_sm"},
    number_words=words.NUMBER_WORDS,
    meanings=meanings.MEANINGS,
    revise_lemma=morphology.revise,
)
