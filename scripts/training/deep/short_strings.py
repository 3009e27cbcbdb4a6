"""Strings of user interfaces, each with the translations of its neighbours as hard wrong answers.

A string's neighbours in its catalogue, and in alphabetical order from either end, are mostly its
opposites and its siblings.
"""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from sempos.common.plain_text import plain_line
from sempos.comparison.spelling import is_word
from sempos.comparison.vocabulary import WORD
from sempos.languages import load_language
from sempos.languages.en.meanings import MEANINGS as ENGLISH
from training.deep.examples import Span, TrainingExample, right, wrong
from training.deep.judged import rows

Pair = tuple[str, str]
"""A source and its translation."""
CATALOGUES = ("weblate", "django", "wagtail", "gnome-admin-guide")
_HELD_OUT_PROGRAMS = ("dolphin", "geary", "filezilla-common", "rhythmbox-data", "wordpress-l10n")
PARTICLE = re.compile(r"\w (?:in|out|on|off|up|down)\b", re.IGNORECASE)
_TURNED_PREFIXES = (("při", "od"), ("od", "při"), ("zap", "vyp"), ("vyp", "zap"))
_MOST_WORDS, _REACH, _WRONG_ANSWERS, _COPY_SHARE = 8, 2, 2, 0.25


def read_pairs(data: Path, held_out: bool) -> list[Pair]:
    """English and Czech. Whole programs are held out, as users' programs are new to the model."""
    pairs = [
        (row["en"], row["cs"])
        for row in rows(data / "raw/short-strings.tsv")
        if (row["package"] in _HELD_OUT_PROGRAMS) == held_out
    ]
    for name in CATALOGUES if held_out else ():
        table = rows(data / f"clean/catalogues/{name}.tsv")
        pairs += [(row["source"], row["target"]) for row in table]
    return [(plain_line(english), plain_line(czech)) for english, czech in pairs]


def _words(text: str) -> tuple[str, ...]:
    return tuple(WORD.findall(text.lower()))


@cache
def _opposites(word: str) -> list[str]:
    pairs = ENGLISH.opposites | {("in", "out"), ("out", "in")}
    return sorted(other for own, other in pairs if own == word)


def _new_words(text: str, other: str) -> list[Span]:
    known = _words(other)
    return [word.span() for word in WORD.finditer(text) if word[0].lower() not in known]


def _ending_as(text: str, model: str) -> str:
    """Or the closing colon would give the wrong answer away."""
    return text.rstrip(".:?! ") + model[len(model.rstrip(".:?! ")) :]


class ShortStrings:
    def __init__(self, pairs: Iterable[Pair], known: Iterable[Pair] = ()) -> None:
        """`known` are more right pairs, so that fewer synonyms pass for wrong answers."""
        self.pairs = [
            (source, text)
            for source, text in dict.fromkeys(pairs)
            if 0 < len(_words(source)) <= _MOST_WORDS and _words(text)
            if not re.search(r"[%{<\d]", source + text)
        ]
        self._translations = defaultdict(dict)
        for source, text in (*self.pairs, *known):
            self._translations[_words(source)][_words(text)] = text
        self._orders = [
            self.pairs,
            sorted(self.pairs, key=lambda pair: _words(pair[0])),
            sorted(self.pairs, key=lambda pair: _words(pair[0])[::-1]),
            sorted(self.pairs, key=lambda pair: pair[0].lower().rstrip(".:")[::-1]),
        ]
        self._places = [{pair: i for i, pair in enumerate(order)} for order in self._orders]

    def _wrong_answers(self, pair: Pair) -> list[str]:
        source, text = pair
        allowed, answers = self._translations[_words(source)], {}
        for order, places in zip(self._orders, self._places, strict=True):
            place = places[pair]
            for other, answer in order[max(0, place - _REACH) : place + _REACH + 1]:
                is_synonym = not allowed.keys().isdisjoint(self._translations[_words(other)])
                is_as_long = abs(len(_words(other)) - len(_words(source))) <= 1
                if is_as_long and not is_synonym and _new_words(answer, text):
                    answers[_words(answer)] = _ending_as(answer, text)
        return list(answers.values())

    def example(self, pair: Pair, chance: random.Random) -> TrainingExample:
        source, text = pair
        example = TrainingExample([text], source, is_synthetic=True)
        variants = [
            variant
            for words, variant in self._translations[_words(source)].items()
            if words != _words(text)
        ]
        if variants:
            example.lines.append(_ending_as(chance.choice(variants), text))
            example.labels.append(right(1, 0, "free"))
        answers = self._wrong_answers(pair)
        for answer in chance.sample(answers, min(_WRONG_ANSWERS, len(answers))):
            new, lost = _new_words(answer, text), _new_words(text, answer)
            example.labels.append(wrong(len(example.lines), 0, "wrong-word", fatal=new, lost=lost))
            example.lines.append(answer)
        is_translated = _words(source) not in self._translations[_words(source)]
        if is_translated and chance.random() < _COPY_SHARE:
            copied = _new_words(source, text)
            example.labels.append(wrong(len(example.lines), 0, "copied", -2.5, fatal=copied))
            example.lines.append(source)
        return example

    def _opposite_answers(self, source: str, text: str) -> Iterator[str]:
        """Translations of the source with a word turned round; and Czech with a prefix turned."""
        words = _words(source)
        for i, word in enumerate(words):
            for opposite in _opposites(word):
                turned = (*words[:i], opposite, *words[i + 1 :])
                yield from self._translations.get(turned, {}).values()
        if len(words) > _MOST_WORDS // 2 or not PARTICLE.search(source):
            return
        for word in re.finditer(r"\w{7,}", text):
            for prefix, other in _TURNED_PREFIXES:
                turned = other + word[0].lower().removeprefix(prefix)
                if word[0].lower().startswith(prefix) and is_word(turned, load_language("cs")):
                    turned = turned.capitalize() if word[0].istitle() else turned
                    yield text[: word.start()] + turned + text[word.end() :]

    def opposite_examples(self) -> Iterator[TrainingExample]:
        for source, text in self.pairs:
            answer = _ending_as(next(self._opposite_answers(source, text), text), text)
            if _words(answer) not in self._translations[_words(source)]:
                new, lost = _new_words(answer, text), _new_words(text, answer)
                labels = [wrong(1, 0, "antonym", fatal=new, lost=lost)]
                yield TrainingExample([text, answer], source, labels, is_synthetic=True)

    def any_example(self, chance: random.Random) -> TrainingExample:
        return self.example(chance.choice(self.pairs), chance)
