"""Writes a `Dictionary` from Hunspell's files, or from WordNet's lists of irregular forms."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from sempos.languages.dictionary import stem_key
from sempos.languages.dictionary_tables import Ending, Tables
from sempos.weights.loading import save_table

_INFLECTING = "PIVUDíéHLSQZCMKYJA"
"""The Czech paradigms whose stem is a lemma."""
_CZECH_VERBS = """být: seš jseš sme ste bejt bysme bysem budem su;
    lhát: lži lžu lžeš lže lžeme lžete lžou; chtít: chcu chcou chcem chtěj;
    jít: jdem pojď pojďte pojďme jdi jděte běž běžte; jet: jeď jeďte jeďme jedem;
    mít: maj měj mějte;
    moci: můžu můžou můžem moh; vzít: vem vemte vemu vemeš veme vezmi vezměte; vědět: věz vězte;
    jíst: jez jezte; stát: stůj stůjte; říci: řekni řekněte; hnát: ženu ženeš žene žeň žeňte;
    kašlat: kašlu kašleš kašle kašleme kašlete kašlou kašli; spát: spi spěte; psát: piš pište"""
"""Irregular and colloquial forms that the dictionary lists with no lemma."""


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


def from_wordnet(wordnet: Path, folder: Path) -> None:
    irregular = {}
    for upos, name in (("NOUN", "noun"), ("VERB", "verb")):
        rows = (line.split() for line in (wordnet / f"{name}.exc").read_text().splitlines())
        irregular[upos] = {form: lemma for form, lemma, *_ in rows if (form + lemma).isalpha()}
    _write({"": ""}, Tables([], {}, irregular), folder)
