"""Labels English text with functors, for the labeller to learn from.

English has no public t-trees. So four sources vote on each node: the counts of functors in the
English PCEDT, PropBank's arguments, STREUSLE's supersenses, and our rules.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np

from sempos.tecto.draft import Node
from sempos.tecto.inventory import COORDINATING_FUNCTORS, FUNCTORS
from training.tecto.choices import Oracle
from training.tecto.english_rules import functor_by_rule
from training.tecto.gold import GoldSentence, json_lines

_BY_RULE_ALONE = ("root", "cc", "vocative", "discourse", "parataxis", "list")
"""A formeme tells nothing of these."""
_UNSEEN_BY_COUNTS = ("NE", "DESCR", "TFRWH", "TTILL")
"""The counts know nothing of capitals, of commas, or of which number is a year."""
_RULES_DEFAULTS = ("RSTR", "REG", "MANN", "COMPL", "APP", "PAT")
_RULE, _DEFAULT_RULE, _PEOPLE = 6.0, 2.0, 30.0
"""How many times likelier each voice makes its functors."""
_PRIOR = 2.0
_OF_MODIFIERS = {
    "TMP": "TWHEN THL THO TPAR TSIN TTILL TFHL TFRWH TOWH",
    **{"LOC": "LOC", "DIR": "DIR1 DIR2 DIR3", "MNR": "MANN MEANS CRIT CPR ACMP EXT", "CAU": "CAUS"},
    **{"PRP": "AIM INTT CAUS", "EXT": "EXT DIFF", "COM": "ACMP", "GOL": "BEN DIR3 ADDR"},
    **{"DIS": "PREC ATT RHEM VOCAT PARTL", "PRD": "COMPL"},
}
_OF_SUPERSENSES = {
    **{"Locus": "LOC", "Time": "TWHEN TPAR", "Purpose": "AIM INTT", "Possessor": "APP"},
    **{"Goal": "DIR3", "Source": "DIR1 ORIG", "Path": "DIR2", "Direction": "DIR3 DIR1"},
    **{"Topic": "PAT REG", "Theme": "PAT", "Stimulus": "PAT CAUS", "Recipient": "ADDR"},
    **{"Agent": "ACT", "Explanation": "CAUS", "Manner": "MANN", "Beneficiary": "BEN"},
    **{"Duration": "THL TFHL", "StartTime": "TSIN TFRWH", "EndTime": "TTILL", "Frequency": "THO"},
    **{"Instrument": "MEANS", "Means": "MEANS", "Ancillary": "ACMP", "ComparisonRef": "CPR"},
    **{"QuantityItem": "MAT", "Whole": "APP DIR1", "Gestalt": "APP", "SocialRel": "APP ACMP"},
}
_COLUMNS = {functor: i for i, functor in enumerate(FUNCTORS)}


def _vector(counts: Mapping[str, float]) -> np.ndarray:
    vector = np.zeros(len(FUNCTORS))
    for functor in counts.keys() & _COLUMNS.keys():
        vector[_COLUMNS[functor]] = counts[functor]
    return vector


def _smoothed(counts: Mapping[str, float], prior: np.ndarray) -> np.ndarray:
    vector = _vector(counts) + _PRIOR * prior
    return vector / vector.sum()


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


class Voices:
    def __init__(self, data: Path) -> None:
        self._counts = counts = defaultdict(Counter)
        valency, roles = data / "deep/valency", data / "deep/roles"
        for head, sempos, formeme, functor, n in _rows(valency / "en-functors-by-head.tsv"):
            for key in (
                (formeme,),
                (formeme, "under", sempos[0]),
                (formeme, sempos[0], head.lower()),
            ):
                counts[key][functor] += int(n)
        for lemma, formeme, functor, n in _rows(valency / "en-functors-by-word.tsv"):
            counts[formeme, lemma.lower()][functor] += int(n)
        self._of_arguments = defaultdict(Counter)
        for frame in json_lines(valency / "engvallex-observed.jsonl"):
            for slot in frame["slots"]:
                for argument, n in slot.get("propbank", {}).items():
                    self._of_arguments[frame["lemma"], argument][slot["functor"]] += n
        self._predicates = {
            r["id"]: r["predicates"] for r in json_lines(roles / "propbank-train.jsonl")
        }
        self._units = {r["id"]: r["units"] for r in json_lines(roles / "streusle-train.jsonl")}

    def _by_counts(self, node: Node, head: Node) -> np.ndarray:
        counts, formeme, kind = self._counts, node.formeme, (head.sempos or "-")[0]
        overall = _smoothed(counts.get((formeme,), {}), np.full(len(FUNCTORS), 1 / len(FUNCTORS)))
        under_class = _smoothed(counts.get((formeme, "under", kind), {}), overall)
        under_head = _smoothed(counts.get((formeme, kind, head.t_lemma.lower()), {}), under_class)
        of_word = _smoothed(counts.get((formeme, node.t_lemma.lower()), {}), overall)
        return under_head * of_word / overall

    def _by_people(
        self, gold_sentence: GoldSentence, offset_of: Callable[[Node], int | None], node: Node
    ) -> Iterator[np.ndarray]:
        """Each is the share that people's label gives each functor."""
        numbers = {gold.offset: number for number, gold in enumerate(gold_sentence.nodes, 1)}
        word, head = numbers.get(offset_of(node)), node.governor()
        for predicate in self._predicates.get(gold_sentence.id, ()):
            roles = (arg["role"] for arg in predicate["args"] if arg["head"] == word)
            for role in roles if predicate["word"] == numbers.get(offset_of(head)) else ():
                listed = dict.fromkeys(_OF_MODIFIERS.get(role[5:], "").split(), 1)
                vector = _vector(listed or self._of_arguments.get((head.t_lemma.lower(), role), {}))
                yield vector / max(1, vector.max())
        markers = {numbers.get(offset_of(marker)) for marker in node.aux}
        for unit in self._units.get(gold_sentence.id, ()):
            if unit["supersenses"] and markers.intersection(unit["words"]):
                listed = _OF_SUPERSENSES.get(unit["supersenses"][0][2:], "")
                yield _vector(dict.fromkeys(listed.split(), 1))

    def functor(self, oracle: Oracle, node: Node) -> str:
        by_rule, aligned = functor_by_rule(node), oracle.aligned(node)
        is_by_rule = node.is_coordinator or node.relation in _BY_RULE_ALONE or node.lex is None
        if is_by_rule or by_rule in _UNSEEN_BY_COUNTS or (node.formeme,) not in self._counts:
            return by_rule
        odds = self._by_counts(node, node.governor())
        odds[_COLUMNS[by_rule]] *= _DEFAULT_RULE if by_rule in _RULES_DEFAULTS else _RULE
        for shares in self._by_people(aligned.sentence, aligned.offset, node):
            odds *= 1 + _PEOPLE * shares
        ruled_out = [*COORDINATING_FUNCTORS, "PRED", "DENOM", "DESCR", "FPHR"]
        ruled_out += [] if node.form[0].isupper() else ["NE"]
        if node.deprel == "nsubj" and node.governor().sempos == "v":
            odds[_COLUMNS["ACT"]] *= _RULE  # The counts take a passive's subject for a subject.
        odds[[_COLUMNS[functor] for functor in ruled_out]] = 0
        return FUNCTORS[odds.argmax()]
