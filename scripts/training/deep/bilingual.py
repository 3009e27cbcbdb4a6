"""Learns which Czech and English lemmas translate each other, by aligning parallel text.

FreeDict only tips the alignment: no pair is kept that the text or PCEDT does not show.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.common.arrays import numbered, ranges, starts_of
from sempos.common.plain_text import plain_line
from sempos.comparison.bilingual import Table
from sempos.comparison.vocabulary import WORD
from sempos.data.trees import Word
from sempos.languages.en.meanings import MEANINGS as ENGLISH
from training.deep.corpus import Corpus
from training.deep.editing import Line
from training.deep.judged import rows
from training.deep.pool import test_sources
from training.deep.short_strings import Pair, read_pairs

_NEGATED = "¬"
_LONGEST, _ROUNDS = 35, 4
_LISTED, _OFF_THE_DIAGONAL, _NO_PARTNER = 4.0, 2.0, 0.003
_LEAST_IF_LISTED, _LEAST, _WEAKEST = 0.3, 1.6, 2
_LEAST_PHRASES, _PHRASE_SHARE, _BEYOND_ITS_WORDS = 3, 30, 1.8
_OUTPUTS_OF_A_LINE = 2


class Lemmatised(NamedTuple):
    source: str
    english: list[str]
    czech: list[str]


def _key(word: Word) -> str:
    is_negated = "Polarity=Neg" in word.feats and word.form[:2].lower() == "ne" != word.lemma
    return (_NEGATED if is_negated else "") + word.lemma.lower()


def _lemmas(texts: Sequence[str], language: str, pool: Sequence[Line]) -> list[list[str]]:
    """Parsing all would take long, so a form gets its commonest lemma, or the one it has alone."""
    lines = [WORD.findall(text.lower().replace("n't", " not")) for text in texts]
    seen = Counter((word.form.lower(), _key(word)) for line in pool for word in line.words)
    lemmas = {form: lemma for (form, lemma), _ in reversed(seen.most_common())}
    new = sorted({form for line in lines for form in line} - lemmas.keys())
    analyser = load_analyser("builtin", language)
    for start in range(0, len(new), 2000):
        for segment in parse_lines(analyser, new[start : start + 2000]):
            if segment.sentences and (lemma := _key(segment.sentences[0].words[0])):
                lemmas[segment.text] = lemma
    return [[lemmas.get(form, form).replace(" ", "_") for form in line] for line in lines]


def _parallel_text(data: Path, corpus: Corpus) -> Iterator[Pair]:
    for path in sorted(data.glob("clean/parallel/*.tsv")):
        yield from ((plain_line(row["en"]), plain_line(row["cs"])) for row in rows(path))
    yield from (*corpus.short_strings, *read_pairs(data, held_out=True))
    for name, lines in (*corpus.judged.items(), *corpus.labelled.items()):
        for line in lines if name.endswith(("en-cs", "cs-en")) else ():
            faultless = [t.text for t in line.translations if t.is_faultless and t.kinds == []]
            for text in (*line.references, *faultless[:_OUTPUTS_OF_A_LINE]):
                yield (line.source, text) if name.endswith("cs") else (text, line.source)


def lemmatised_pairs(data: Path, corpus: Corpus) -> list[Lemmatised]:
    spared = test_sources(data)
    pairs = [
        (english, czech)
        for english, czech in dict.fromkeys(_parallel_text(data, corpus))
        if english not in spared and english.count(" ") < _LONGEST
    ]
    english, czech = (
        _lemmas([pair[i] for pair in pairs], code, corpus.pools.get(code, [()])[0])
        for i, code in enumerate(("en", "cs"))
    )
    negating = ENGLISH.negating_words | {"not", "cannot", "nor"}
    for line, other in zip(czech, english, strict=True):
        # Where English has a word for the negation, no other word carries it.
        if not negating.isdisjoint(other):
            line[:] = [lemma.removeprefix(_NEGATED) for lemma in line]
    sources = (source for source, _ in pairs)
    return [own for own in map(Lemmatised, sources, english, czech) if own.english and own.czech]


def _aligned(
    lines: Sequence[Lemmatised], listed: set[tuple[str, str]]
) -> tuple[Counter[tuple[str, str]], Counter[tuple[str, str]]]:
    """IBM's model 1 in both directions: how often each Czech lemma is linked in both to an English
    one, and to a word of each English bigram."""
    czech, english = [line.czech for line in lines], [line.english for line in lines]
    czech_names, english_names, bigram_names = {}, {}, {}
    czech_words = numbered((word for line in czech for word in line), czech_names)
    english_words = numbered((word for line in english for word in line), english_names)
    sizes, english_sizes = (np.array(list(map(len, side))) for side in (czech, english))
    owners, places = ranges(np.zeros_like(sizes), sizes)
    first, second = ranges(starts_of(english_sizes)[owners], english_sizes[owners])
    english_places = (second - starts_of(english_sizes)[owners][first]) / english_sizes[owners][
        first
    ]
    offsets = np.abs((places / sizes[owners])[first] - english_places).astype(np.float32)
    keys = czech_words[first] * len(english_names) + english_words[second]
    keys, pairs = np.unique(keys, return_inverse=True)
    czech_of, english_of = np.divmod(keys, len(english_names))
    czech_texts, english_texts = list(czech_names), list(english_names)
    texts = [(czech_texts[i], english_texts[j]) for i, j in zip(czech_of, english_of, strict=True)]
    is_listed = np.array([(cs.removeprefix(_NEGATED), en) in listed for cs, en in texts])
    prior = np.where(is_listed, _LISTED, 1).astype(np.float32)[pairs]
    prior *= np.exp(-_OFF_THE_DIAGONAL * offsets)
    both = np.ones(len(pairs), np.float32)
    for tokens, given in ((first, english_of), (second, czech_of)):
        chances = np.ones(len(keys), np.float32)
        for _ in range(_ROUNDS):
            shares = chances[pairs] * prior
            shares /= (np.bincount(tokens, shares) + _NO_PARTNER)[tokens]
            counts = np.bincount(pairs, shares)
            chances = (counts / (np.bincount(given, counts)[given] + 1)).astype(np.float32)
        both *= shares
    both = np.sqrt(both)
    counts = np.bincount(pairs, both)
    kept = np.flatnonzero(counts >= np.where(is_listed, _LEAST_IF_LISTED, _LEAST))
    of_words = Counter({texts[i]: float(counts[i]) for i in kept})

    bigrams = [" ".join(pair) for line in english for pair in pairwise([*line, ""])]
    starting, bigram_texts = numbered(bigrams, bigram_names), list(bigram_names)
    is_common = np.bincount(starting) >= _LEAST_PHRASES
    links, of_bigrams = np.flatnonzero(both > 0.1), Counter[tuple[str, str]]()
    # A line's last bigram is open, and so is no phrase for the next line's first word.
    for bigram in (starting[second[links]], starting[second[links] - 1]):
        common = is_common[bigram]
        columns = czech_words[first[links]][common], bigram[common], both[links][common]
        for i, j, share in zip(*(column.tolist() for column in columns), strict=True):
            of_bigrams[czech_texts[i].removeprefix(_NEGATED), bigram_texts[j]] += share
    return of_words, of_bigrams


def _entry(occurrences: float, translations: dict[str, tuple[int, int]]) -> str:
    fields = (f"{other} {share} {strength}" for other, (share, strength) in translations.items())
    return " ".join([str(round(occurrences)), *fields])


def _phrases(
    lines: Sequence[Lemmatised],
    links: Counter[tuple[str, str]],
    of_words: dict[str, dict[str, tuple[int, int]]],
) -> dict[str, str]:
    """Those whose translation is not the usual one of either word, as with *sign in*."""
    seen = Counter(" ".join(pair) for line in lines for pair in pairwise(line.english))
    shares = defaultdict(dict)
    for (cs, phrase), count in sorted(links.items()):
        if seen[phrase] and (share := min(100, round(100 * count / seen[phrase]))) >= 2 * _WEAKEST:
            shares[phrase][cs] = share, share

    def is_its_own(phrase: str, cs: str, share: int) -> bool:
        usual = max(of_words.get(word, {}).get(cs, (0, 0))[0] for word in phrase.split())
        return share >= max(_PHRASE_SHARE, _BEYOND_ITS_WORDS * usual) and usual > 0

    return {
        phrase: _entry(seen[phrase], own)
        for phrase, own in sorted(shares.items())
        if any(is_its_own(phrase, cs, share) for cs, (share, _) in own.items())
    }


def learn_bilingual(data: Path, pairs: Sequence[Lemmatised], spared: Collection[str] = ()) -> Table:
    """`spared` are English lines to leave out."""
    if not (lines := [line for line in pairs if line.source not in spared]):
        return Table({"cs": {}, "en": {}}, {})
    listed = {
        (row["cs"].lower().removesuffix(" se").removesuffix(" si"), row["en"].lower())
        for row in rows(data / "deep/dictionary/freedict.tsv")
    }
    linked, of_bigrams = _aligned(lines, listed)
    negating, counts = defaultdict(list), Counter[tuple[str, str]]()
    for (cs, en), count in linked.items():
        counts[lemma := cs.removeprefix(_NEGATED), en] += count
        if lemma != cs and count > max(1, 2 * linked[lemma, en]):
            negating[en].append(lemma)
    seen = {
        "cs": Counter(word.removeprefix(_NEGATED) for line in lines for word in line.czech),
        "en": Counter(word for line in lines for word in line.english),
    }
    for row in rows(data / "deep/dictionary/pcedt-lemmas.tsv"):
        cs, en = row["cs"].partition("_")[0].lower(), row["en"].lower()
        if cs.isalpha() and en.isalpha():
            for counter, key in ((counts, (cs, en)), (seen["cs"], cs), (seen["en"], en)):
                counter[key] += int(row["count"])
    totals = {"cs": Counter[str](), "en": Counter[str]()}
    for (cs, en), count in counts.items():
        totals["cs"][cs] += count
        totals["en"][en] += count
    translations = {"cs": defaultdict(dict), "en": defaultdict(dict)}
    for (cs, en), count in sorted(counts.items()):
        strength = round(100 * count / (min(totals["cs"][cs], totals["en"][en]) + 1))
        if strength >= _WEAKEST or (cs, en) in listed:
            for code, lemma, other in (("cs", cs, en), ("en", en, cs)):
                share = round(100 * count / seen[code][lemma])
                translations[code][lemma][other] = share, max(_WEAKEST, strength)
    entries = {
        code: {lemma: _entry(seen[code][lemma], own) for lemma, own in sorted(by_lemma.items())}
        for code, by_lemma in translations.items()
    }
    entries["en"] |= _phrases(lines, of_bigrams, translations["en"])
    return Table(entries, {en: sorted(lemmas) for en, lemmas in sorted(negating.items())})
