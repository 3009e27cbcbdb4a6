"""What the head is fitted on: lines with people's marks, right lines, and planted errors."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import islice, permutations
from pathlib import Path
from zlib import crc32

from sempos.common.plain_text import plain_line
from sempos.common.protected import protected_spans
from sempos.data.examples import Text
from sempos.data.trees import Segment
from sempos.evaluation.sources import told_language
from training.deep.corpus import Corpus
from training.deep.examples import Label, TrainingExample, by_source
from training.deep.judged import judged_example, rows
from training.deep.pool import PARALLEL, parallel_pairs
from training.deep.written import written_examples

NATURAL_PAIRS = Path(__file__).with_name("natural_pairs.tsv")
TRANSLATIONS = ("close_good", "free_good", "close_bad", "free_bad")
FOLDS = 3
MARKED_CZECH = "wmt24.en-cs"
_JUDGED = {
    f"modern/train/{MARKED_CZECH}": 15,
    "modern/train/wmt22.zh-en": 8,
    "modern/train/wmt21.zh-en": 13,
    **{f"modern/train/bio21.{source}-en": 4 for source in ("de", "es", "fr", "ru", "zh")},
    "wmt/wmt10.en-cs": 3,
    "wmt/wmt20.en-cs": 8,
    "wmt/wmt13.cs-en": 3,
}
"""The sets, and how many translations of a line are taken."""
_WHOLE = (f"modern/train/{MARKED_CZECH}", "wmt/wmt20.en-cs")
"""Too small to spare. Of the others, only the documents that the encoder never saw are taken."""
_SECOND_REFERENCES = ("wmt/wmt20.en-cs", "modern/train/wmt21.zh-en", "modern/train/wmt22.zh-en")
_BESIDE_A_SYSTEM = ("wmt/wmt19.en-cs", "wmt/wmt13.cs-en")
"""With one reference, that is the translation, and the output most like it stands for a second."""
_CATALOGUES = ("weblate", "django", "wagtail", "gnome-admin-guide")
_SLIPS = {
    "cs": ("register", "grammar", "grammar", "spelling", "swapped_numbers"),
    "en": ("swapped_numbers",),
}
_RARE = {
    "cs": {
        "agreement": 1.5,
        "predicate_agreement": 1,
        "spelling": 1,
        "roles": 0.7,
        "number": 0.5,
        "name": 0.5,
    },
    "en": {"roles": 0.5, "number": 0.3, "name": 0.3},
}
_REFUSALS = {
    "cs": (
        "Omlouvám se, ale tento text nemohu přeložit.",
        "Jako jazykový model s tím nemohu pomoci.",
    ),
    "en": (
        "I'm sorry, but I cannot help with this request.",
        "Please provide the text to translate.",
    ),
}


@dataclass
class Case:
    """A example, and where it is from."""

    set: str
    language: str
    source_language: str
    example: TrainingExample
    scores: dict[str, float] = field(default_factory=dict)
    """People's, by translation."""
    is_new_to_the_encoder: bool = True

    @property
    def fold(self) -> int:
        return crc32((self.example.source or self.example.lines[0]).encode()) % FOLDS


def _other(language: str) -> str:
    return "en" if language == "cs" else "cs"


def _languages(name: str) -> tuple[str, str]:
    return name[-2:], name[-5:-3]


def _right(hypothesis: int, anchor: int, has_reference: bool = True) -> Label:
    return Label(hypothesis, anchor, None, False, None, None, [], [], has_reference, "people")


def _both_ways(example: TrainingExample, chance: random.Random) -> TrainingExample:
    """Against the reference, mostly with the source beside it; and against the source alone."""
    labels = example.labels
    if chance.random() < 0.3:
        labels = [replace(label, may_use_source=False) for label in labels]
    alone = by_source(example)
    return replace(example, labels=labels + (alone if example.is_synthetic else alone[1:]))


def _judged(corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    for name, size in ((name, size) for name, size in _JUDGED.items() if name in corpus.judged):
        for line in [*corpus.lines(name, True), *corpus.lines(name, False) * (name in _WHOLE)][
            :lines
        ]:
            scores = {translation.text: translation.score for translation in line.translations}
            example = _both_ways(judged_example(line, chance, size), chance)
            is_new = line.is_held_out or not name.endswith(MARKED_CZECH)
            yield Case(Path(name).name, *_languages(name), example, scores, is_new)


def _by_people(corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    for name in (
        name for name in (*_SECOND_REFERENCES, *_BESIDE_A_SYSTEM) if name in corpus.judged
    ):
        for line in [line for line in corpus.judged[name] if line.is_held_out or name in _WHOLE][
            :lines
        ]:
            texts = list(dict.fromkeys(line.references))
            pairs = list(permutations(range(len(texts)), 2))
            if (
                name in _BESIDE_A_SYSTEM
                and texts
                and (outputs := sorted(set(line.outputs) - set(texts)))
            ):
                words = set(texts[0].split())
                texts, pairs = (
                    [texts[0], max(outputs, key=lambda text: len(words & set(text.split())))],
                    [(0, 1)],
                )
            labels = [
                replace(_right(*pair), may_use_source=chance.random() < 0.75) for pair in pairs
            ]
            labels += [
                _right(i, len(texts), False) for i in {hypothesis for hypothesis, _ in pairs}
            ]
            yield from [
                Case("people", *_languages(name), TrainingExample(texts, line.source, labels))
            ] * bool(pairs)


def _with_markup_errors(source: str, text: str, chance: random.Random) -> TrainingExample:
    example = TrainingExample([text], source, [_right(0, 1, False)])
    if (pieces := protected_spans(text)) and chance.random() < 0.3:
        piece = chance.choice(pieces)
        changed = chance.choice(["", piece.text[:-1] + "x" + piece.text[-1]])
        example.lines.append(text[: piece.start] + changed + text[piece.end :] or "x")
        example.labels = [_right(0, 2, False), Label(1, 2, may_use_source=False, kind="markup")]
    return example


def _by_source_alone(data: Path, lines: int, chance: random.Random) -> Iterator[Case]:
    for name in _CATALOGUES:
        for row in rows(data / f"clean/catalogues/{name}.tsv")[: 10 * lines]:
            if all(texts := [plain_line(row["source"]), plain_line(row["target"])]):
                yield Case("catalogues", "cs", "en", _with_markup_errors(*texts, chance))
    pairs = [
        pair for name in PARALLEL for pair, is_held_out in parallel_pairs(data, name) if is_held_out
    ]
    for number, pair in enumerate(chance.sample(pairs, min(len(pairs), 12 * lines))):
        language = "cs" if number % 4 else "en"
        example = TrainingExample([pair[language]], pair[_other(language)], [_right(0, 1, False)])
        yield Case("parallel", language, _other(language), example)


def _corrected(data: Path, lines: int) -> Iterator[Case]:
    """People's own errors of spelling and grammar."""
    for row in rows(data / "clean/grammar/geccc-dev.tsv")[::5][: 2 * lines]:
        wrong, right = plain_line(row["wrong"]), plain_line(row["right"])
        blocks = SequenceMatcher(None, wrong, right, autojunk=False).get_opcodes()
        spans = [(max(0, start - 1), end + 1) for how, start, end, *_ in blocks if how != "equal"]
        yield Case(
            "corrected",
            "cs",
            "",
            TrainingExample([right, wrong], None, [Label(1, 0, errors=spans)]),
        )


def _natural() -> Iterator[Case]:
    for row in rows(NATURAL_PAIRS):
        example = TrainingExample(
            [plain_line(row[name]) for name in ("reference", *TRANSLATIONS)], row["source"]
        )
        for i, name in enumerate(TRANSLATIONS, 1):
            example.labels.append(Label(i, 0, is_fatal=name.endswith("bad"), kind=row["kind"]))
        bare = [replace(label, may_use_source=False) for label in example.labels]
        example.labels += [*bare, *by_source(example)[1:]]
        yield Case("natural", row["lang"], _other(row["lang"]), example)


def _planted(corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    for language, example in islice(written_examples(held_out=True), lines):
        yield Case("written", language, _other(language), _both_ways(example, chance))
    for language in corpus.pools:
        synthesiser = corpus.synthesiser(language, True)
        examples = [synthesiser.example(chance) for _ in range(2 * lines)]
        for example in examples[::40]:
            example.labels.append(Label(len(example.lines), 0, -4.0, True, kind="refusal"))
            example.lines.append(chance.choice(_REFUSALS[language]))
        examples = [
            _both_ways(example, chance)
            for example in (*examples, *(synthesiser.paragraph(chance) for _ in range(lines // 3)))
        ]
        for kind in _SLIPS.get(language, ()):
            slips = islice(synthesiser.slips(kind, chance), lines // 2)
            examples += [
                example if kind == "register" else _both_ways(example, chance) for example in slips
            ]
        yield from (_planted_case(example, language) for example in examples)


def _planted_case(example: TrainingExample, language: str) -> Case:
    # The pool's sources are in many languages.
    told = example.source and told_language(Text("", [Segment(example.source)]), language)
    return Case("planted", language, told or "", example)


def _rare(corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    """Errors of which the usual examples have too few, and single errors in long paragraphs."""
    for language in corpus.pools:
        synthesiser, examples = corpus.synthesiser(language, True), []
        for kind, share in _RARE.get(language, {}).items():
            examples += islice(synthesiser.slips(kind, chance), round(share * lines))
        for _ in range(lines // 2):
            example = synthesiser.paragraph(chance, 7)
            examples.append(replace(example, lines=example.lines[:3], labels=example.labels[:2]))
        yield from (_planted_case(_both_ways(example, chance), language) for example in examples)


def choose_cases(data: Path, corpus: Corpus, lines: int) -> list[Case]:
    """`lines` is the most from one judged set; the other kinds are taken in proportion."""
    chance = random.Random(0)
    return [
        *_judged(corpus, lines, chance),
        *_by_people(corpus, lines, chance),
        *_by_source_alone(data, lines, chance),
        *_corrected(data, lines),
        *_natural(),
        *_planted(corpus, lines, chance),
        *_rare(corpus, lines, chance),
    ]
