"""All that an analyser learns from, as numbers: treebanks, generated sentences and raw text."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sempos.analysers.builtin.features import sentence_keys
from sempos.analysers.builtin.sentences import expand_multiwords, split_sentences
from sempos.analysers.builtin.tokeniser import Tokeniser
from sempos.data.trees import Sentence, Word
from sempos.languages import load_language
from training.analyser.examples import Examples, Labels, Numbering, keys_of
from training.analyser.export import learn_multiwords
from training.analyser.generated import read_paradigms, with_other_words, with_rare_forms
from training.common.raw_text import raw_lines
from training.common.treebanks import Recipe, Source

MAX_WORDS = 90
_GENERATED = Source("generated", share=0.4, late_share=0.4)
_RAW = Source("raw text", share=0, late_share=0)
_WITHOUT_FULL_STOP = 0.05


@dataclass(frozen=True)
class RawText:
    """How much of it the teacher labels."""

    outputs_of_a_line: dict[str, int]
    copies_with_other_words: int


AMPLE, SPARING = RawText({"cs": 20, "en": 6}, 5), RawText({"cs": 4, "en": 0}, 1)
FOR_SHRINKING = RawText({"cs": 5, "en": 2}, 3)


@dataclass
class Material:
    labels: Labels
    keys: list[str]
    training: dict[Source, Examples]
    held_out: dict[Source, Examples]


def _raw_sentences(
    data: Path, language: str, gold: Sequence[Sentence], outputs: int
) -> Iterator[list[str]]:
    rules = load_language(language).tokens
    tokenise = Tokeniser(rules, learn_multiwords(gold))
    for line in raw_lines(data, language, outputs):
        for tokens in split_sentences(tokenise(line), line, rules):
            yield sentence_keys(*expand_multiwords(tokens)[0])


def _now_and_then_unstopped(words: list[Word], chance: random.Random) -> list[Word]:
    is_leaf = len(words) > 2 and all(word.head != len(words) for word in words)
    is_cut = words[-1].form == "." and is_leaf and chance.random() < _WITHOUT_FULL_STOP
    return words[:-1] if is_cut else words


def prepare(
    data: Path,
    language: str,
    recipe: Recipe,
    corpora: Sequence[tuple[list[Sentence], list[Sentence]]],
    raw_text: RawText | None,
) -> Material:
    """`corpora` has each source's sentences to train on, and those held out."""
    chance = random.Random(0)
    training = {source: own for source, (own, _) in zip(recipe.sources, corpora, strict=True)}
    gold = [sentence for own in training.values() for sentence in own]
    main = [sentence for source, own in training.items() if source.style == 0 for sentence in own]
    if recipe.paradigms:
        parsed = [sentence for sentence in main if sentence.words[0].head >= 0]
        paradigms = read_paradigms(data / recipe.paradigms)
        training[_GENERATED] = list(with_rare_forms(parsed, paradigms, chance))
    raw = []
    if raw_text:
        raw += _raw_sentences(data, language, gold, raw_text.outputs_of_a_line[language])
        copies = main * raw_text.copies_with_other_words
        raw += map(keys_of, with_other_words(copies, gold, chance))
        raw = [
            list(keys[:-1] if keys[-1] == "." and chance.random() < _WITHOUT_FULL_STOP else keys)
            for keys in dict.fromkeys(map(tuple, raw))
            if 1 < len(keys) <= MAX_WORDS
        ]

    labels = Labels.collect([*gold, *training.get(_GENERATED, ())], raw, recipe.features)
    numbering = Numbering(labels)
    examples = {
        source: numbering.labelled(
            [_now_and_then_unstopped(s.words, chance) for s in own if len(s.words) <= MAX_WORDS]
        )
        for source, own in training.items()
    }
    if raw:
        examples[_RAW] = numbering.raw(raw)
    held_out = {
        source: numbering.labelled([sentence.words for sentence in own])
        for source, (_, own) in zip(recipe.sources, corpora, strict=True)
        if own
    }
    return Material(labels, list(numbering.keys), examples, held_out)
