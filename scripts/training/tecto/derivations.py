"""Learns, from word pairs, the ending rules that lead from a Czech word to its base."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

from sempos.common.plain_text import shared_start
from sempos.languages.cs.derivations import EndingRules

Pairs = dict[str, Counter[str]]


def _learn(pairs: Pairs) -> EndingRules:
    """Each ending's commonest edit, kept only where a shorter ending gives another."""
    edits: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for word, bases in sorted(pairs.items()):
        base = bases.most_common(1)[0][0]
        stem = shared_start(word, base)
        marked = "^" + word
        for start in range(min(stem + 2, len(marked))):
            edits[marked[start:]][len(word) - stem, base[stem:]] += 1
    rules: EndingRules = {}
    for ending in sorted(edits, key=len):
        edit = edits[ending].most_common(1)[0][0]
        shorter = (rules[ending[i:]] for i in range(1, len(ending)) if ending[i:] in rules)
        if edit != next(shorter, (0, "")):
            rules[ending] = edit
    return rules


def _participle_lemma(form: str) -> str:
    """UD's lemma of a short passive participle: *dána* has *daný*."""
    return re.sub("án$", "an", form.lower().rstrip("aoiy")) + "ý"


def learn_derivations(data: Path) -> dict[str, EndingRules]:
    kinds: dict[str, Pairs] = {
        kind: defaultdict(Counter) for kind in ("possessive", "adverb", "participle")
    }
    for line in (
        (data / "lexicon/cs-derivations-pdt.tsv").read_text(encoding="utf-8").lower().splitlines()
    ):
        word, part_of_speech, base = line.split("\t")
        if not base.isalpha():
            continue  # The number of a numeral has overwritten part of its base.
        if part_of_speech == "d":
            kinds["adverb"][word][base] += 1
        elif part_of_speech == "a" and word.endswith(("ův", "in")):
            kinds["possessive"][word][base] += 1
        elif (
            part_of_speech in "an"
            and word.endswith(("ný", "tý", "ní", "tí"))
            and base.endswith(("t", "ci"))
        ):
            kinds["participle"][_participle_lemma(word[:-1])][base] += 1
    for line in (data / "lexicon/cs-unimorph.tsv").read_text(encoding="utf-8").splitlines():
        form, lemma, tag = line.split("\t")
        if "PASS" in tag and form.isalpha():
            kinds["participle"][_participle_lemma(form)][lemma] += 1
    with (data / "tecto/cs/pcedt-train.jsonl").open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            for node in record["nodes"]:
                if node["lex"] is None or not node["sempos"] or not node["t_lemma"].isalpha():
                    continue
                token, base = record["tokens"][node["lex"]], node["t_lemma"].lower()
                if token["tag"].startswith("Vs") and token["tag"][10] == "A":
                    kinds["participle"][_participle_lemma(token["form"])][token["lemma"]] += 1
                elif token["tag"].startswith("D"):
                    lemma = token["lemma"].lower()
                    derived = node["sempos"] == "adj.denot" and base[:2] == lemma[:2]
                    kinds["adverb"][lemma][base if derived else lemma] += 1
    return {kind: _learn(pairs) for kind, pairs in kinds.items()}
