"""Citations of laws, such as *§ 5 odst. 2 písm. a) zákona č. 89/2012 Sb.*, which parsers garble."""

from __future__ import annotations

from sempos.languages.cs.words import PARTS_OF_LAWS
from sempos.tecto.draft import Draft, Node

_LAWS = frozenset("zákon vyhláška nařízení směrnice zákoník ústava smlouva".split())


def _hang(word: Node, head: Node, relation: str) -> None:
    if head.is_within(word):
        head.take_place_of(word)
    word.move_to(head)
    word.relabel(relation)


def _is_label(word: Node, following: Node | None) -> bool:
    """A number, a Roman numeral, or a letter before a bracket."""
    if word.form[0].isdigit() or not word.form.strip("IVX"):
        return True
    return len(word.form) == 1 and word.form.isalpha() and bool(following and following.form == ")")


def _hang_label(label: Node, part: Node) -> None:
    """Whatever the parser took it for, it governs nothing but further labels."""
    _hang(label, part, "nummod")
    if not label.form[0].isdigit():
        label.upos, label.lemma, label.t_lemma = "NOUN", label.form.lower(), label.form
    for child in [c for c in label.children if c.relation not in ("conj", "punct", "compound")]:
        child.move_to(part)


def hang_citations(draft: Draft) -> None:
    """Each label hangs on its part, each part on the one before, and the law on the first."""
    if PARTS_OF_LAWS.isdisjoint([word.lemma for word in draft.words]):
        return
    words = [word for word in draft.words if word.form != "."]
    parts: list[Node] = []
    end = 0
    for i, word in enumerate(words):
        if i < end or (parts and word.form == ")"):
            continue
        label, following, *_ = [*words[i + 1 : i + 3], None, None]
        if word.lemma in PARTS_OF_LAWS and label and _is_label(label, following):
            if parts:
                _hang(word, parts[-1], "nmod")
            elif word.lemma == "číslo" and i and words[i - 1].upos == "NOUN":
                _hang(word, words[i - 1], "nmod")
            _hang_label(label, word)
            parts, end = [*parts, word], i + 2
        elif parts and word.lemma in _LAWS and word.feats.get("Case") == "Gen":
            _hang(word, parts[0], "nmod")
            parts = []
        else:
            parts = []
