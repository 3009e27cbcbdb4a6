"""Czech tokens and sentences, as its UD treebanks cut them."""

from __future__ import annotations

import re

from sempos.languages.dictionary import load_dictionary
from sempos.languages.tokens import ADDRESSES, END, EVERYDAY, LETTER, TokenRules, in_case_of

_TITLES = frozenset(
    """např tzv tj tzn resp popř příp mj cca sv dr mudr judr phdr rndr paeddr mvdr ing mgr bc prof
    doc gen plk pplk mjr kpt por npor str odst písm č čl čj tel ul nám pí mr mrs st hl zn viz vč
    angl lat něm čes zák vyhl pozn obr tab kap roč ev max""".split()
)
_FINAL_ABBREVIATIONS = frozenset(
    """atd apod atp aj sb spol mil mld tis hod min stol kč zl inc corp co ltd jr ml csc ph př kr
    event""".split()
)
_PATTERNS = (
    *ADDRESSES,
    *EVERYDAY,
    rf"\d+(?:[.,]\d+)+{END}",
    rf"{LETTER}+(?:'\p{{L}}+)?",
    r"^,,(?=\w)|``|''|--+|@-@",
    r"\X",
)
_CONDITIONAL = re.compile(r"(a|kdy)(by(?:ch|s|chom|ste)?)", re.IGNORECASE)
_HOSTS_OF_A_CLITIC = frozenset(
    """kam kde kdy odkud kudy jak proč kolik co koho komu čemu ty to tohle tam že když protože
    jestli který kterou které""".split()
)
_PARTICIPLE_WITH_S = re.compile(r"\w[aeěiuy]l[ao]?s$|\w\w[dhkst]l[ao]?s$")


def _has_clitic(form: str) -> bool:
    """Whether its *-s* is *jsi*, as in *kams* and *koupils*."""
    if form[:-1] in _HOSTS_OF_A_CLITIC:
        return True
    if not _PARTICIPLE_WITH_S.search(form):
        return False
    dictionary = load_dictionary("cs")
    if dictionary.has(form) or dictionary.has(form.capitalize()):
        return False
    bases = form[:-1], form[:-1].removeprefix("ne")
    paradigms = {p for base in bases for _, own in dictionary.analyses(base) for p in own}
    return not paradigms.isdisjoint("JABO")


def _split_multiword(form: str) -> tuple[str, ...]:
    """*Abych* is *aby* and *bych*."""
    if form[-1] in "sS" and (form[1:].islower() or len(form) > 5) and _has_clitic(form.lower()):
        return in_case_of(form, (form[:-1].lower(), "jsi"))
    if not (match := _CONDITIONAL.fullmatch(form)):
        return ()
    conjunction = "aby" if len(match[1]) == 1 else "když"
    return in_case_of(form, (conjunction, match[2].lower()))


TOKENS = TokenRules(
    _PATTERNS,
    _split_multiword,
    _TITLES,
    _FINAL_ABBREVIATIONS,
    ordinals_take_period=True,
    sentences_need_capital=True,
)
