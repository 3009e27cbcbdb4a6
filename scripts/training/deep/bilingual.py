"""Learns which Czech and English lemmas translate each other, by aligning parallel text.

FreeDict only tips the alignment: no pair is kept that the text or PCEDT does not show.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.common.arrays import numbered, ranges, starts_of
from sempos.comparison.bilingual import Table
from sempos.comparison.vocabulary import WORD
from sempos.data.trees import Word
from sempos.languages.en.meanings import MEANINGS as ENGLISH
from training.deep.editing import Line
from training.deep.judged import rows
from training.deep.pool import open_pairs

_NEGATED = "¬"
_LONGEST, _ROUNDS = 35, 4
_LISTED, _OFF_THE_DIAGONAL, _NO_PARTNER = 4.0, 2.0, 0.003
_LEAST_IF_LISTED, _LEAST, _WEAKEST = 0.3, 2.5, 2


def _key(word: Word) -> str:
    return (
        _NEGATED * ("Polarity=Neg" in word.feats and word.form[:2].lower() == "ne" != word.lemma)
        + word.lemma.lower()
    )


def _lemmatised(texts: Sequence[str], language: str, pool: Sequence[Line]) -> list[list[str]]:
    """Parsing all would take long, so a form gets its commonest lemma, or the one it has alone."""
    lines = [WORD.findall(text.lower().replace("n't", " not")) for text in texts]
    seen = Counter((word.form.lower(), _key(word)) for line in pool for word in line.words)
    lemmas = {form: lemma for (form, lemma), _ in reversed(seen.most_common())}
    counts, analyser = (
        Counter(form for line in lines for form in line),
        load_analyser("builtin", language),
    )
    new = [form for form, count in counts.items() if count > 1 and form not in lemmas]
    for start in range(0, len(new), 2000):
        for segment in parse_lines(analyser, new[start : start + 2000]):
            lemmas[segment.text] = _key(segment.sentences[0].words[0]) if segment.sentences else ""
    return [[lemmas.get(form, form) for form in line] for line in lines]


def _aligned(
    czech: list[list[str]], english: list[list[str]], listed: set[tuple[str, str]]
) -> Counter[tuple[str, str]]:
    """IBM's model 1 in both directions: how often each pair is linked in both."""
    names: tuple[dict[str, int], dict[str, int]] = {}, {}
    words = [
        numbered((w for line in side for w in line), known)
        for side, known in zip((czech, english), names, strict=True)
    ]
    sizes = [np.array(list(map(len, side))) for side in (czech, english)]
    lines, places = ranges(np.zeros_like(sizes[0]), sizes[0])
    first, second = ranges(starts_of(sizes[1])[lines], sizes[1][lines])
    offsets = (places / sizes[0][lines])[first] - (
        second - starts_of(sizes[1])[lines][first]
    ) / sizes[1][lines][first]
    keys, pairs = np.unique(words[0][first] * len(names[1]) + words[1][second], return_inverse=True)
    sides = np.divmod(keys, len(names[1]))
    texts = list(
        zip(
            *(
                np.array(list(known), dtype=object)[side]
                for known, side in zip(names, sides, strict=True)
            ),
            strict=True,
        )
    )
    is_listed = np.array([(cs.removeprefix(_NEGATED), en) in listed for cs, en in texts])
    prior = (
        np.where(is_listed, _LISTED, 1)[pairs] * np.exp(-_OFF_THE_DIAGONAL * np.abs(offsets))
    ).astype(np.float32)
    both = np.ones(len(pairs), np.float32)
    for tokens, given in ((first, sides[1]), (second, sides[0])):
        chances = np.ones(len(keys), np.float32)
        for _ in range(_ROUNDS):
            shares = chances[pairs] * prior
            shares /= (np.bincount(tokens, shares) + _NO_PARTNER)[tokens]
            counts = np.bincount(pairs, shares)
            chances = (counts / (np.bincount(given, counts)[given] + 1)).astype(np.float32)
        both *= shares
    counts = np.bincount(pairs, np.sqrt(both))
    kept = np.flatnonzero(counts >= np.where(is_listed, _LEAST_IF_LISTED, _LEAST))
    return Counter({texts[i]: float(counts[i]) for i in kept})


def learn_bilingual(data: Path, pools: dict[str, Sequence[Line]]) -> Table:
    pairs = [pair for pair in open_pairs(data) if pair[0].count(" ") < _LONGEST]
    listed = {
        (row["cs"].lower().removesuffix(" se").removesuffix(" si"), row["en"].lower())
        for row in rows(data / "deep/dictionary/freedict.tsv")
    }
    english, czech = (
        _lemmatised([pair[i] for pair in pairs], code, pools.get(code, ()))
        for i, code in enumerate(("en", "cs"))
    )
    for line, other in zip(czech, english, strict=True):
        # Where English has a word for the negation, no other word carries it.
        if not ENGLISH.negating_words.union(["not", "cannot", "nor"]).isdisjoint(other):
            line[:] = [lemma.removeprefix(_NEGATED) for lemma in line]
    linked = _aligned(czech, english, listed) if pairs else Counter()
    negating, counts = defaultdict(list), Counter[tuple[str, str]]()
    for (cs, en), count in linked.items():
        counts[lemma := cs.removeprefix(_NEGATED), en] += count
        if lemma != cs and count > max(1, 2 * linked[lemma, en]):
            negating[en].append(lemma)
    for row in rows(data / "deep/dictionary/pcedt-lemmas.tsv"):
        if (cs := row["cs"].partition("_")[0].lower()).isalpha() and row["en"].isalpha():
            counts[cs, row["en"].lower()] += int(row["count"])
    totals, strengths = Counter[tuple[int, str]](), defaultdict(dict)
    for (cs, en), count in counts.items():
        totals.update({(0, cs): count, (1, en): count})
    for (cs, en), count in sorted(counts.items()):
        strength = round(100 * count / (min(totals[0, cs], totals[1, en]) + 1))
        if strength >= _WEAKEST or (cs, en) in listed:
            strengths[cs][en] = max(_WEAKEST, strength)
    return Table(dict(strengths), {en: sorted(lemmas) for en, lemmas in sorted(negating.items())})
