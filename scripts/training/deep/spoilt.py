"""Real translations, spoilt as a whole or in a way that real output seldom shows."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence

from training.deep.examples import Label, TrainingExample, right, wrong
from training.deep.judged import JudgedLine

_REFUSALS = (
    "Omlouvám se, ale tento text nemohu přeložit.",
    "Jako jazykový model s tím nemohu pomoci.",
    "I'm sorry, but I cannot help with this request.",
    "Please provide the text to translate.",
    "I apologize, but I will not translate this text. It has content that I find harmful. "
    "Perhaps I could help with something else.",
)
_TALK = (
    "Here is the translation: {}",
    "Překlad: {}",
    "Jistě! Tady je překlad do češtiny: {}",
    "{} (Note: this translation keeps the tone.)",
    "{} Doufám, že vám to pomůže.",
    "<think>The user wants a translation. Let me keep the names as they are.</think> {}",
)
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[\"A-ZČŘŠŽÚ])")


def _spoilt(
    text: str, line: JudgedLine, neighbour: JudgedLine, foreign: str, chance: random.Random
) -> Iterator[tuple[str, str]]:
    """Each with the kind of its label."""
    words, sentences = text.split(), _SENTENCE_END.split(text)
    yield "cut", " ".join(words[: max(1, round(len(words) * chance.uniform(0.2, 0.7)))])
    if len(sentences) > 1:
        yield "cut", " ".join(sentences[: len(sentences) // 2])
    yield "talk", chance.choice(_TALK).format(text)
    yield "refusal", chance.choice(_REFUSALS)
    yield "repeated", " ".join(words + words[-chance.randint(1, 8) :] * chance.randint(3, 6))
    yield "repeated", f"{text} {text}"
    yield "copied", line.source
    yield "foreign", " ".join(foreign.split()[: len(words)])
    yield "unrelated", neighbour.references[0]
    yield "emoji", f"{text} {' '.join(chance.choices('🙂🔥✨🎉', k=chance.randint(6, 30)))}"


def _slips(text: str, foreign: str, chance: random.Random) -> Iterator[tuple[str, str, str, str]]:
    """A kind, the text before the error, the error, and the text after it."""
    words = list(re.finditer(r"[^\W\d]{4,}", text))
    if words and (others := re.findall(r"[а-яіїє]{4,}|[\u4e00-\u9fff]{2}", foreign)):
        word = chance.choice(words)
        yield "untranslated", text[: word.start()], chance.choice(others), text[word.end() :]
    if number := re.search(r"(?<![\d,] )\b[1-9]\d{0,2} \d{3}\b(?! \d)", text):
        yield "number", text[: number.start()], number[0].replace(" ", ","), text[number.end() :]


def spoilt_example(
    line: JudgedLine, neighbour: JudgedLine, foreign: str, language: str, chance: random.Random
) -> TrainingExample:
    """`foreign` is any text in another language."""
    best = max(line.translations, key=lambda translation: translation.target).text
    example = TrainingExample([line.references[0]], line.source, is_synthetic=True)
    for kind, text in chance.sample(list(_spoilt(best, line, neighbour, foreign, chance)), 3):
        example.labels.append(wrong(len(example.lines), 0, kind, -4.0))
        example.lines.append(text)
    for kind, before, error, after in _slips(best, foreign, chance):
        if kind != "number" or language == "cs":
            span = len(before), len(before) + len(error)
            example.labels.append(Label(len(example.lines), 0, errors=[span], kind=f"lone {kind}"))
            example.lines.append(before + error + after)
    return example


def with_faulty_reference(
    line: JudgedLine, others: Sequence[JudgedLine], chance: random.Random
) -> TrainingExample | None:
    """A right translation, and a reference with a sentence more or less than the source."""
    if not (faultless := [t.text for t in line.translations if t.is_faultless]):
        return None
    sentences = _SENTENCE_END.split(line.references[0])
    if len(sentences) > 1 and chance.random() < 0.5:
        sentences.pop(chance.randrange(len(sentences)))
    else:
        added = _SENTENCE_END.split(chance.choice(others).references[0])[0]
        sentences.insert(chance.randint(0, len(sentences)), added)
    lines = [" ".join(sentences), chance.choice(faultless)]
    return TrainingExample(lines, line.source, [right(1, 0, "people", None)])
