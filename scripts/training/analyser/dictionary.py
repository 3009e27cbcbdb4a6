"""Writes a `Dictionary` from Hunspell's files, or from WordNet's lists of irregular forms."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations
from pathlib import Path

import numpy as np

from sempos.languages.dictionary import stem_key
from sempos.languages.dictionary_tables import Ending, Tables
from sempos.weights.loading import save_table

_INFLECTING = "PIVUDíéHLSQZCMKYJABO"
"""The Czech paradigms of inflection."""
_CZECH_VERBS = """být: seš jseš sme ste bejt bysme bysem budem su;
    lhát: lži lžu lžeš lže lžeme lžete lžou; chtít: chcu chcou chcem chtěj;
    jít: jdem pojď pojďte pojďme jdi jděte běž běžte; jet: jeď jeďte jeďme jedem;
    mít: maj měj mějte;
    moci: můžu můžou můžem moh; vzít: vem vemte vemu vemeš veme vezmi vezměte; vědět: věz vězte;
    jíst: jez jezte; stát: stůj stůjte; říci: řekni řekněte; hnát: ženu ženeš žene žeň žeňte;
    kašlat: kašlu kašleš kašle kašleme kašlete kašlou kašli; spát: spi spěte; psát: piš pište"""
"""Irregular and colloquial forms that the dictionary lists with no lemma."""
_ENGLISH_DEGREES = dict.fromkeys(("farther", "farthest", "furthest"), "far")
_TO_AMERICAN = (
    *((r"(?<=..)([iy])s(?=e$|e[dr]$|ing|ation|able)", r"\1z"), ("(?<=..)our", "or")),
    *((r"(?<=[bgtv])re$", "er"), ("(?<=..)ence$", "ense"), ("(?<=..)ogue$", "og")),
    *((r"(?<=.[aeiou])ll(?=[eio].)", "l"), (r"(?<=.[io])l(?=$|ment|ful)", "ll")),
    *(
        ("[ao]e(?=..)", "e"),
        ("mme$", "m"),
        ("inium$", "inum"),
        ("^tyre", "tire"),
        ("^grey", "gray"),
    ),
    *(("^plough", "plow"), ("(?<=m)ould", "old"), ("^scep", "skep"), ("^cosy", "cozy")),
    *(("^pyj", "paj"), ("^mous(?=tache)", "mus"), ("^kerb", "curb"), ("^cheque", "check")),
    *(("^aero(?=plane)", "air"), ("sulph", "sulf"), ("(?<=dg)ement", "ment"), ("ageing", "aging")),
    *(("^jewellery", "jewelry"), ("^practise", "practice"), ("^manoeuv(?:re|er)", "maneuver")),
)
_USUAL_IN_BOTH = re.compile("ogue$|^(?:aegis|aesthet|amoeb|archae|paean|phoenix|subpoena)")
"""Americans mostly spell these as the British do."""
_OTHER_WORDS = frozenset("pal til control daemon camellia eagre fillet prise".split())
"""They are spelt so everywhere."""


def _write(stems: Mapping[str, str], tables: Tables, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    tables.classes = sorted(set(stems.values()))
    numbers = {name: i for i, name in enumerate(tables.classes)}
    rows = sorted((stem_key(stem), numbers[paradigms]) for stem, paradigms in stems.items())
    np.save(folder / "stems.npy", np.array([key for key, _ in rows], dtype=np.uint64))
    np.save(folder / "classes.npy", np.array([number for _, number in rows], dtype=np.uint16))
    save_table(folder / "tables.json.gz", tables)


def from_hunspell(stems_file: Path, folder: Path) -> None:
    stems: dict[str, set[str]] = defaultdict(set)
    for line in stems_file.read_text(encoding="utf-8").splitlines()[1:]:
        stem, _, flags = line.strip().partition("/")
        stems[stem].update(flag for flag in flags if flag in _INFLECTING)
    endings = defaultdict(set)
    for line in stems_file.with_suffix(".aff").read_text(encoding="utf-8").splitlines():
        kind, paradigm, cut, ending, *_ = [*line.split(), "", "", "", ""]
        # An ending with a slash makes another word, such as a possessive adjective.
        if kind == "SFX" and paradigm in _INFLECTING and cut != "Y" and "/" not in ending:
            endings[ending.replace("0", "")].add((paradigm, cut.replace("0", "")))
    groups = [group.replace(":", " ").split() for group in _CZECH_VERBS.split(";")]
    tables = Tables(
        [],
        {
            ending: [Ending(*rule) for rule in sorted(rules)]
            for ending, rules in sorted(endings.items())
        },
        {"VERB": {form: lemma for lemma, *forms in groups for form in forms}},
    )
    _write({stem: "".join(sorted(flags)) for stem, flags in stems.items()}, tables, folder)


def _american_spellings(wordnet: Path) -> dict[str, str]:
    """Two words of one synset that differ only as British and American spelling do."""
    spellings = {}
    for name in ("noun", "verb", "adj", "adv"):
        for line in (wordnet / f"data.{name}").read_text().splitlines():
            if line.startswith(" "):
                continue
            fields = line.split()
            words = [word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
            for british, american in permutations(filter(str.islower, words), 2):
                respelt = (re.sub(pattern, new, british) for pattern, new in _TO_AMERICAN)
                if american not in respelt or not british.isalpha() or british in _OTHER_WORDS:
                    continue
                if _USUAL_IN_BOTH.search(british):
                    spellings[american] = british
                else:
                    spellings[british] = american
    return {word: spellings.get(usual, usual) for word, usual in sorted(spellings.items())}


def from_wordnet(wordnet: Path, folder: Path) -> None:
    irregular = {"ADJ": dict(_ENGLISH_DEGREES)}
    for upos, name in (("NOUN", "noun"), ("VERB", "verb"), ("ADJ", "adj")):
        rows = (line.split() for line in (wordnet / f"{name}.exc").read_text().splitlines())
        forms = {form: lemma for form, lemma, *_ in rows if (form + lemma).isalpha()}
        irregular[upos] = forms | irregular.get(upos, {})
    _write({"": ""}, Tables([], {}, irregular, _american_spellings(wordnet)), folder)
