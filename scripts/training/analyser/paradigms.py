"""Czech paradigms from Hunspell's rules, each form in a sentence that calls for it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

_NOUN_FLAGS, _VERB_FLAGS = "PVUDHLSQZCMK", "JA"
_NOUN_FRAMES = (
    ("(ami|emi|ěmi|mi)$", "Mluvil s {}."),
    ("(ech|ích|ách)$", "Mluvil o {}."),
    ("(ům|ám|ovi)$", "Přišel kvůli {}."),
    ("(em|ěm|ou)$", "Mluvil s {}."),
    ("ů$", "Zůstal bez {}."),
    ("ové$", "To jsou {}."),
    ("(y|a)$", "Zůstal bez {}."),
)
_ADJECTIVE_FRAMES = (
    ("(ého|ího)$", "Zůstal bez {} muže."),
    ("(ému|ímu)$", "Přišel kvůli {} muži."),
    ("(ých|ích)$", "Mluvil o {} věcech."),
    ("(ými|ími)$", "Mluvil s {} lidmi."),
    ("ém$", "Mluvil o {} domě."),
    ("(ým|ím)$", "Mluvil s {} mužem."),
    ("ou$", "Viděl {} ženu."),
    ("á$", "To je {} věc."),
    ("é$", "To je {} město."),
    ("ý$", "To je {} dům."),
    ("í$", "To jsou {} lidé."),
)
_VERB_FRAMES = (
    ("(t|ci)$", "Chtěl to {}."),
    ("l$", "Včera to {}."),
    ("l[ao]$", "{} to včera."),
    ("l[iy]$", "Včera jsme to {}."),
    ("[eáí]me$", "{} to sami."),
    ("[eáí]te$", "{} to sami?"),
    ("(me|te)$", "{} to hned!"),
    ("[eáí]š$", "Proč to {}?"),
    ("(u|ji|[áí]m)$", "Já to {}."),
    ("(ou|jí)$", "Oni to {}."),
    ("[eáí]$", "On to {}."),
    ("j$", "{} to hned!"),
)
_FRAMES = {"NOUN": _NOUN_FRAMES, "ADJ": _ADJECTIVE_FRAMES, "VERB": _VERB_FRAMES}


class Generated(NamedTuple):
    sentence: str
    form: str
    lemma: str
    upos: str
    is_negated: bool


class Hunspell:
    def __init__(self, stems_file: Path) -> None:
        self.flags: dict[str, str] = defaultdict(str)
        for line in stems_file.read_text(encoding="utf-8").splitlines()[1:]:
            stem, _, flags = line.strip().partition("/")
            self.flags[stem] += flags
        self._rules = defaultdict(list)
        for line in stems_file.with_suffix(".aff").read_text(encoding="utf-8").splitlines():
            kind, flag, cut, added, condition, *_ = [*line.partition("#")[0].split(), *[""] * 5]
            # An ending with a slash makes another word, such as a possessive adjective.
            if kind == "SFX" and condition and "/" not in added:
                rule = len(cut.replace("0", "")), added.replace("0", "")
                self._rules[flag].append((re.compile(f"(?:{condition})$").search, *rule))

    def forms(self, stem: str, flags: str) -> set[str]:
        """By those of the flags that the stem has."""
        rules = (rule for flag in set(flags) & set(self.flags[stem]) for rule in self._rules[flag])
        return {stem[: len(stem) - cut] + added for fits, cut, added in rules if fits(stem)}


def _in_sentence(form: str, upos: str) -> str | None:
    frame = next((frame for ending, frame in _FRAMES[upos] if re.search(ending, form)), None)
    return frame and frame.format(form.capitalize() if frame.startswith("{") else form)


def generated_forms(lemmas: Mapping[str, str], hunspell: Hunspell) -> Iterator[Generated]:
    """`lemmas` have their UPOS. A form is left out if its ending does not tell how to use it."""
    flags = {"NOUN": _NOUN_FLAGS, "ADJ": "Y", "VERB": _VERB_FLAGS}
    for lemma, upos in lemmas.items():
        may_negate = upos != "NOUN" and "N" in hunspell.flags[lemma]
        for form in sorted(hunspell.forms(lemma, flags[upos])):
            for prefix in ("", "ne") if may_negate else ("",):
                if sentence := _in_sentence(prefix + form, upos):
                    yield Generated(sentence, prefix + form, lemma, upos, bool(prefix))
