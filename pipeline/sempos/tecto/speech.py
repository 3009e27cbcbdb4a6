"""Direct speech hangs on the verb that reports it, though the parser often has it the other way."""

from __future__ import annotations

from sempos.tecto.draft import Draft, Node

_QUOTES = ('"', "''")
_ENDS_OF_SPEECH = (",", "!", "?", "...", ".")


def _reporting_clause(draft: Draft) -> list[Node]:
    """The words after a closing quote, up to the next quote: *"Jdu," řekl Petr.*"""
    words = draft.words
    for i in range(2, len(words) - 1):
        closes = words[i].form in _QUOTES and words[i - 1].form in _ENDS_OF_SPEECH
        closes |= words[i].form == "," and words[i - 1].form in _QUOTES
        if closes and words[i + 1].form.islower() and words[i + 1].upos in ("VERB", "AUX"):
            ends = (k for k in range(i + 1, len(words)) if words[k].form in _QUOTES)
            return words[i + 1 : next(ends, len(words))]
    return []


def raise_reporting_verbs(draft: Draft) -> None:
    if not (clause := _reporting_clause(draft)) or len(draft.root.children) > 1:
        return
    verb, [top] = clause[0], draft.root.children
    if verb.upos != "VERB" or top in clause:
        return
    verb.take_place_of(top)
    top.move_to(verb)
    top.relabel("ccomp")
    for word in clause[1:]:
        if word.parent not in clause and not verb.is_within(word):
            word.move_to(verb)
    # What follows the clause goes on with the speech.
    for word in [child for child in verb.children if child.order > clause[-1].order]:
        if word is not top and word.upos != "PUNCT":
            word.move_to(top)
            word.relabel("conj")
