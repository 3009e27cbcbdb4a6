"""Steps that hide the words which are no t-nodes."""

from __future__ import annotations

from sempos.common.plain_text import EMOJI, TAG
from sempos.tecto.draft import Draft, Node

_CONTENT_UPOS = frozenset(("NOUN", "PROPN", "NUM"))
_CONTENT_SIGNS = frozenset("%$€£§")
SIGN_LEMMAS = {
    **{",": "#Comma", ":": "#Colon", ";": "#Semicolon", "-": "#Dash", "--": "#Dash"},
    **{"(": "#Bracket", "[": "#Bracket", "/": "#Slash", "&": "#Amp", "%": "#Percnt", "*": "#Ast"},
}


def drop_punctuation(draft: Draft) -> None:
    for node in draft.words:
        if node.form[:1] > "\u2000" and EMOJI.match(node.form):
            node.upos = "SYM"
            node.relabel("discourse" if node.relation != "root" else "root")
        elif (node.upos == "PUNCT" and node.form not in _CONTENT_SIGNS) or (
            node.form[:1] == "<" and TAG.fullmatch(node.form)
        ):
            node.remove(node.parent)
            node.parent.marks += (node,)


def fold_function_words(draft: Draft) -> None:
    """Prepositions, subordinators and auxiliaries, with the rest of their fixed phrases."""
    for node in draft.labelled("fixed", "goeswith"):
        node.fold_into(node.parent)
    for node in draft.labelled("case", "mark", "aux"):
        # A noun in such a role is a parsing error, unless it is part of a fixed phrase.
        if node.upos not in _CONTENT_UPOS or node.aux or node.relation == "case":
            node.fold_into(node.parent)
    for node in draft.words:
        stray = node.upos in ("ADP", "SCONJ") and not node.is_folded and not node.children
        if (
            stray
            and node.parent is not draft.root
            and node.relation not in ("cc", "compound", "advmod")
        ):
            node.fold_into(node.parent)


def count_emoji(draft: Draft) -> None:
    """An emoji says something, so it counts as a noun."""
    for node in draft.words:
        if node.upos == "SYM" and EMOJI.match(node.form):
            node.t_lemma, node.sempos = node.form.replace("\ufe0f", ""), "n.denot"


def fold_governor(governor: Node, content: Node) -> None:
    """Let `content` stand for its parent, such as a modal verb, which becomes its function word."""
    content.take_place_of(governor)
    governor.relabel("aux")
    governor.fold_into(content)
