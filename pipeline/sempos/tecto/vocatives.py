"""Finds the person who is spoken to, whom parsers trained on news often miss."""

from __future__ import annotations

from collections.abc import Collection

from sempos.tecto.draft import Draft, Node
from sempos.tecto.heads import is_clause

_LONGEST = 4


def _addresses_someone(draft: Draft, greetings: Collection[str]) -> bool:
    return any(
        word.lemma in greetings
        or word.feats.get("Person") == "2"
        or word.feats.get("Mood") == "Imp"
        for word in draft.words
    )


def _set_off(draft: Draft, greetings: Collection[str]) -> list[list[Node]]:
    """The words before the first comma and those after the last, less a greeting."""
    words = [word for word in draft.words if word.form == "," or word.upos != "PUNCT"]
    commas = [i for i, word in enumerate(words) if word.form == ","]
    parts = (words[: commas[0]], words[commas[-1] + 1 :]) if commas else ()
    return [
        [word for word in part if word.lemma not in greetings]
        for part in parts
        if len(part) <= _LONGEST
    ]


def _may_be_called(part: list[Node], draft: Draft, honorifics: Collection[str]) -> bool:
    last = part[-1]
    if any(word.upos not in ("NOUN", "PROPN", "ADJ") for word in part) or last.feats.get(
        "Case", "Nom"
    ) not in ("Nom", "Voc", "Gen"):
        return False
    is_apposed = (
        last.parent.upos == "PROPN" and last.parent.form[0].isupper() and last.parent not in part
    )
    return not is_apposed and (
        last.upos == "PROPN" or last.lemma in honorifics or last.feats.get("Animacy") == "Anim"
    )


def mark_vocatives(draft: Draft, greetings: Collection[str], honorifics: Collection[str]) -> None:
    """A name or a person, set off by a comma, in a sentence that speaks to someone."""
    if not any(word.form == "," for word in draft.words):
        return
    for part in filter(None, _set_off(draft, greetings)):
        is_plain = any(
            word.feats.get("Case") == "Voc" or word.lemma in honorifics for word in part
        ) and all(w.upos in ("NOUN", "PROPN", "ADJ") for w in part)
        if is_plain or (
            _may_be_called(part, draft, honorifics) and _addresses_someone(draft, greetings)
        ):
            head = next(word for word in reversed(part) if word.parent not in part)
            if head.parent is not draft.root:
                head.relabel("vocative")
            head.is_addressed = True


def label_vocatives(draft: Draft) -> None:
    for word in draft.words:
        if word.is_addressed and not word.is_folded and not word.is_coordinator:
            word.functor = "VOCAT"


def lower_addresses(draft: Draft) -> None:
    """An address or an interjection that the parser put at the top belongs under the clause."""
    for top in list(draft.root.children):
        if not (top.is_addressed or top.upos == "INTJ") or top.child("cop", "nsubj"):
            continue
        verbs = (c for c in top.children if is_clause(c) and c.deprel != "acl:relcl")
        if clause := next((verb for verb in verbs if not verb.child("mark")), None):
            clause.take_place_of(top)
            for child in [c for c in top.children if c.order > clause.order > top.order]:
                child.move_to(clause)
            top.move_to(clause)
            top.relabel("vocative" if top.is_addressed else "discourse")
