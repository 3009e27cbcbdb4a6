"""Builds the lemmatiser's lexicon from treebanks and word lists."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from sempos.analysers.builtin.edit_rules import EditRule, edit_rule
from sempos.data.trees import Sentence
from training.common.treebanks import UNKNOWN, Recipe, from_unimorph

_WORDNET_UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
_OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")
PlacedSegment = tuple[str, str, str]
"""A form, its lemma and its UPOS."""
Entries = dict[tuple[str, str], Counter[str]]


def _word_list(path: Path) -> Iterator[PlacedSegment]:
    """From any of the three layouts in `lexicon/`."""
    for line in path.read_text(encoding="utf-8").splitlines():
        columns = line.split("\t")
        if "wordnet" in path.name:
            upos = _WORDNET_UPOS[columns[0][-1]]
            for word in columns[1:]:
                yield word, word, "PROPN" if upos == "NOUN" and word.istitle() else upos
        elif len(columns) == 3:
            form, lemma, tag = columns
            upos = "PROPN" if lemma.istitle() and tag[0] == "N" else from_unimorph(tag, lemma)[0]
            # UD makes adjectives of the passive participles that this list files under verbs.
            yield lemma if "PASS" in tag else form, lemma, upos
        else:
            lemma, form = columns
            yield form, lemma, UNKNOWN


def without_misfiled(entries: Sequence[PlacedSegment]) -> list[PlacedSegment]:
    """Some words in the lists have another's paradigm pasted in: *dennímu* under *měsíční*."""
    regular = {
        (form, upos) for form, lemma, upos in entries if form != lemma and form[:4] == lemma[:4]
    }
    return [
        (form, lemma, upos)
        for form, lemma, upos in entries
        if (form, upos) not in regular or lemma[:1] in (form[:1], form[2:3])
    ]


def _guess_upos(lemma: str) -> list[str]:
    if lemma[0].isupper():
        return ["PROPN"]
    return {"ý": ["ADJ"], "í": ["ADJ", "NOUN"], "t": ["VERB", "NOUN"]}.get(lemma[-1], ["NOUN"])


def _by_upos(entries: Entries) -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = defaultdict(dict)
    for (upos, form), lemmas in sorted(entries.items()):
        floor = lemmas.total() / 20
        table[upos][form] = " ".join(lemma for lemma, n in lemmas.most_common() if n and n >= floor)
    return table


def build_lexicon(
    recipe: Recipe, corpora: Sequence[Sequence[Sentence]], rules: list[EditRule], data: Path
) -> dict[str, object]:
    """The fields of a `Lexicon`, in a fixed order."""
    trusted: Entries = defaultdict(Counter)
    listed: Entries = defaultdict(Counter)
    numbers = {rule: i for i, rule in enumerate(rules)}
    endings: dict[str, Counter[int]] = defaultdict(Counter)
    for source, sentences in zip(recipe.sources, corpora, strict=True):
        settled = {key for key, lemmas in trusted.items() if source.defers and lemmas.total() > 4}
        for word in (word for sentence in sentences for word in sentence.words):
            if word.lemma != UNKNOWN and word.upos != UNKNOWN and " " not in word.lemma:
                if source.style == 0:
                    key = word.upos, word.form.lower()
                    trusted[key][word.lemma] += key not in settled
                # Automatic lemmas of names are often wild, such as "incisit" for "Inc".
                elif word.form.isalpha() and (word.form.islower() or word.form == word.lemma):
                    listed[word.upos, word.form.lower()][word.lemma.lower()] += 1
    for entries in (trusted, listed):
        for (_, form), lemmas in entries.items():
            for lemma in lemmas:
                if (rule := edit_rule(form, lemma.lower())) in numbers:
                    endings[form[len(form) - rule.cut :]][numbers[rule]] += 1
    known: dict[str, set[str]] = defaultdict(set)
    for path in recipe.word_lists:
        for form, lemma, upos in without_misfiled(list(_word_list(data / path))):
            for tag in _guess_upos(lemma) if upos == UNKNOWN else [upos]:
                if form.isalpha() and lemma.isalpha():
                    known[tag].add(lemma.lower())
                    # Regular forms are found from their lemma; only the others need an entry.
                    form = form.lower()
                    rule = edit_rule(form, lemma.lower())
                    if numbers.get(rule) not in endings.get(form[len(form) - rule.cut :], ()):
                        listed[tag, form][lemma.lower()] += 1
    for entries in (trusted, listed):
        for (upos, _), lemmas in entries.items():
            known[upos].update(lemma.lower() for lemma in lemmas)
    return {
        "trusted": _by_upos(trusted),
        "listed": _by_upos({key: lemmas for key, lemmas in listed.items() if key not in trusted}),
        "lemmas": {upos: sorted(known[upos]) for upos in _OPEN_CLASSES},
        "rules": rules,
        "rules_by_ending": {ending: sorted(found) for ending, found in sorted(endings.items())},
    }


def _rows(path: Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").lower().replace(" ", "_").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))


def _open_wordnet(path: Path) -> Iterator[tuple[str, list[str]]]:
    """A row has a synset, the kind of the row, and one member."""
    return ((synset, members) for synset, _, *members in _rows(path))


def _synset_table(path: Path) -> Iterator[tuple[str, list[str]]]:
    """A row has a synset and all its members."""
    return ((synset, members) for synset, *members in _rows(path))


_SYNSET_FILES = {
    "cs": (_open_wordnet, "cs-wordnet-wikt.tab"),
    "en": (_synset_table, "en-wordnet-synsets.tsv"),
}


def read_synsets(data: Path, language: str) -> list[list[str]]:
    (read, name), synsets = _SYNSET_FILES[language], defaultdict(set)
    for synset, members in read(data / "lexicon" / name):
        synsets[synset].update(members)
    return [sorted(members) for _, members in sorted(synsets.items())]
