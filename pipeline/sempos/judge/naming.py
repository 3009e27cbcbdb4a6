"""Gives a kind to a difference that the encoder found and no rule did."""

from __future__ import annotations

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.values import values_of
from sempos.comparison.vocabulary import LineWord, Vocabulary
from sempos.data.offsets import Span
from sempos.judge.suspects import Suspect, difference, overlaps, quoted

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")


def _words(line: Line, span: Span | None) -> list[LineWord]:
    return line.prepared(Vocabulary).within(span)


def _kind_of_word(line: Line, line_word: LineWord) -> str | None:
    meanings, word = line.language.meanings, line_word.word
    if (
        line_word.lemma in meanings.negating_words
        or line_word.lemma == "not"
        or "Polarity=Neg" in word.feats
    ):
        return "negation"
    for value in line.prepared(values_of):
        if overlaps(value.span, line_word.span):
            is_unit = value.unit and word.upos != "NUM"
            return "date" if value.is_date else "unit" if is_unit else "number"
    if line_word.lemma in meanings.modal_words:
        return "modality"
    if line_word.form in meanings.pronouns and word.upos != "AUX":
        return "pronoun"
    if line_word.lemma in meanings.quantifying_words:
        return "quantifier"
    return {"PROPN": "name", "AUX": "tense"}.get(word.upos)


def _shared_kind(comparison: Comparison, said: list[LineWord], wanted: list[LineWord]) -> str:
    lines = comparison.translation, comparison.anchor
    vocabularies = [line.prepared(Vocabulary) for line in lines]
    new = (
        [w for w in said if w.lemma not in vocabularies[1].lemmas],
        [w for w in wanted if w.lemma not in vocabularies[0].lemmas],
    )
    kinds, wanted_kinds = (
        {_kind_of_word(line, word) for word in changed or words}
        for line, changed, words in zip(lines, new, (said, wanted), strict=True)
    )
    if ("negation" in kinds) != ("negation" in wanted_kinds):
        return "negation"
    have_capitals = all(side and side[0].word.form[0].isupper() for side in new)
    if have_capitals and "name" in kinds | wanted_kinds:
        return "name"
    if not any(word.word.upos in _CONTENT for side in new for word in side):
        nouns = [word for word in said if word.word.upos in ("NOUN", "PROPN")]
        if nouns and {word.lemma for word in said} != {word.lemma for word in wanted}:
            return "roles"
        if any(word.word.upos == "VERB" for word in said):
            return "tense"
    have_verbs = all(any(word.word.upos == "VERB" for word in side) for side in (said, wanted))
    if have_verbs and ("tense" in kinds) != ("tense" in wanted_kinds) and len(said + wanted) < 4:
        return "tense"
    if shared := sorted(kind for kind in kinds & wanted_kinds if kind and kind != "negation"):
        return shared[0]
    return "wrong-word"


def _is_talk(line: Line, span: Span) -> bool:
    """An added opening that leads up to a colon."""
    return (
        not line.text[: span[0]].strip()
        and ":" in line.text[span[1] - 1 : span[1] + 1]
        and " " in line.text[span[1] :].strip()
    )


def name_difference(comparison: Comparison, said: Span | None, wanted: Span | None) -> Suspect:
    lines = comparison.translation, comparison.anchor
    words = _words(lines[0], said), _words(lines[1], wanted)
    if said and wanted and [w.form for w in words[0]] == [w.form for w in words[1]]:
        return Suspect(
            "roles", said, wanted, f"{quoted(lines[0], said)} has another role in the reference"
        )
    if said and not wanted and _is_talk(lines[0], said):
        return Suspect(
            "chatter", said, None, f"{quoted(lines[0], said)} is no part of the translation"
        )
    if said and wanted:
        return difference(_shared_kind(comparison, *words), comparison, said, wanted)
    side = 0 if said else 1
    kind = _kind_of_word(lines[side], words[side][0]) if len(words[side]) == 1 else None
    if kind not in ("negation", "modality", "tense", "quantifier"):
        is_longer = len(lines[side].content.nodes) > len(lines[1 - side].content.nodes)
        kind = "omission" if wanted else "addition" if is_longer else "wrong-word"
    return difference(kind, comparison, said, wanted)


def name_slip(comparison: Comparison, span: Span) -> Suspect:
    """A stretch that people would be likely to mark, though the meaning may hold."""
    line, reference = comparison.translation, comparison.anchor.prepared(Vocabulary)
    words = [word for word in _words(line, span) if word.word.upos in _CONTENT]
    if words and all(word.lemma in reference.lemmas for word in words):
        return Suspect(
            "grammar", span, None, f"{quoted(line, span)} may be in the wrong form or place"
        )
    return Suspect(
        "wrong-word", span, None, f"{quoted(line, span)} may be the wrong choice of words"
    )
