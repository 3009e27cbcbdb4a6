"""What the head is fitted on: labelled and marked lines, right lines, and planted errors."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import islice, permutations
from pathlib import Path
from statistics import fmean
from zlib import crc32

from sempos.common.plain_text import plain_line
from sempos.data.examples import Text
from sempos.data.trees import Segment
from sempos.evaluation.sources import told_language
from training.deep.corpus import Corpus, rival_lines
from training.deep.examples import Label, TrainingExample, by_source, right
from training.deep.judged import JudgedLine, judged_example, rows
from training.deep.pool import PARALLEL, parallel_pairs
from training.deep.short_strings import CATALOGUES, PARTICLE, ShortStrings, read_pairs
from training.deep.spoilt import spoilt_example, with_faulty_reference
from training.deep.written import written_examples

NATURAL_PAIRS = Path(__file__).with_name("natural_pairs.tsv")
TRANSLATIONS = ("close_good", "free_good", "close_bad", "free_bad")
FOLDS = 3
_MOST_LABELLED = 20
MARKED_CZECH, LABELLED_SET = "wmt24.en-cs", "labelled"
_JUDGED = {
    f"modern/train/{MARKED_CZECH}": 15,
    "modern/train/wmt22.zh-en": 8,
    "modern/train/wmt21.zh-en": 8,
    **{f"modern/train/bio21.{source}-en": 4 for source in ("de", "es", "fr", "ru", "zh")},
    "wmt/wmt20.en-cs": 8,
}
"""The sets, and how many translations of a line are taken."""
_SECOND_REFERENCES = ("wmt/wmt20.en-cs", "modern/train/wmt21.zh-en", "modern/train/wmt22.zh-en")
_BESIDE_A_SYSTEM = ("wmt/wmt18.en-cs", "wmt/wmt19.en-cs", "wmt/wmt13.cs-en")
"""With one reference, that is the translation, and the output most like it stands for a second."""
_FOREIGN = tuple(f"modern/train/wmt24.en-{code}" for code in ("es", "is", "ru", "uk"))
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


@dataclass
class Case:
    """A training example that the encoder has not seen, and where it is from."""

    set: str
    language: str
    source_language: str
    example: TrainingExample
    scores: dict[str, float] = field(default_factory=dict)
    """As they were given, by translation."""
    folder: str = ""
    by_good_systems: frozenset[str] = frozenset()
    """The translations by the best third of the set's systems."""
    neighbours: Sequence[tuple[int, JudgedLine]] = ()

    @property
    def name(self) -> str:
        return f"{self.set.partition('.')[0]} {self.folder}".strip()

    @property
    def fold(self) -> int:
        return crc32((self.example.source or self.example.lines[0]).encode()) % FOLDS

    @property
    def is_ranked(self) -> bool:
        return bool(self.scores) or self.set in ("natural", "written", "short")


def _other(language: str) -> str:
    return "en" if language == "cs" else "cs"


def _languages(name: str) -> tuple[str, str]:
    return name[-2:], name[-5:-3]


def _by_people_label(hypothesis: int, anchor: int, has_source: bool = False) -> Label:
    return replace(right(hypothesis, anchor, "people", None), may_use_source=has_source)


def _both_ways(example: TrainingExample, chance: random.Random) -> TrainingExample:
    """Against the reference, mostly with the source beside it; and against the source alone."""
    labels = example.labels
    if chance.random() < 0.25:
        labels = [replace(label, may_use_source=False) for label in labels]
    alone = by_source(example)
    return replace(example, labels=labels + (alone if example.is_synthetic else alone[1:]))


def _good_systems(lines: Sequence[JudgedLine]) -> list[str]:
    targets = defaultdict(list)
    for translation in (t for line in lines for t in line.translations):
        if not translation.system.startswith("ref."):
            targets[translation.system].append(translation.target)
    ranked = sorted(targets, key=lambda system: fmean(targets[system]), reverse=True)
    return ranked[: max(1, len(ranked) // 3)]


def _neighbours(lines: Sequence[JudgedLine], i: int) -> list[tuple[int, JudgedLine]]:
    """Without their translations, which would only weigh the case down."""
    near = [(k, lines[i + k]) for k in (-1, 1, -2, 2) if 0 <= i + k < len(lines)]
    return [(k, JudgedLine(n.source, n.references, True)) for k, n in near if n.references]


def _of_set(
    kind: str, name: str, lines: Sequence[JudgedLine], size: int, chance: random.Random
) -> Iterator[Case]:
    good = _good_systems(lines)
    for i, line in enumerate(lines):
        if rival_lines([line], held_out=True):
            yield Case(
                kind,
                *_languages(name),
                _both_ways(judged_example(line, chance, size), chance),
                scores={t.text: t.score for t in line.translations},
                folder=Path(name).name[:5] if kind == LABELLED_SET else "",
                by_good_systems=frozenset(t.text for t in line.translations if t.system in good),
                neighbours=_neighbours(lines, i),
            )


def _judged(corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    for name, own in corpus.labelled.items():
        yield from _of_set(LABELLED_SET, name, own, _MOST_LABELLED, chance)
    for name, size in _JUDGED.items():
        own = corpus.judged.get(name, [])
        yield from islice(_of_set(Path(name).name, name, own, size, chance), lines // 2)


def _by_people(corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    for name in (*_SECOND_REFERENCES, *_BESIDE_A_SYSTEM):
        for line in [line for line in corpus.judged.get(name, []) if line.is_held_out][:lines]:
            texts = list(dict.fromkeys(line.references))
            pairs = list(permutations(range(len(texts)), 2))
            outputs = sorted(set(line.outputs) - set(texts))
            if name in _BESIDE_A_SYSTEM and texts and outputs:
                words = set(texts[0].split())
                nearest = max(outputs, key=lambda text: len(words & set(text.split())))
                texts, pairs = [texts[0], nearest], [(0, 1)]
            labels = [_by_people_label(*pair, chance.random() < 0.75) for pair in pairs]
            labels += [_by_people_label(i, len(texts)) for i in {own for own, _ in pairs}]
            if pairs:
                yield Case("people", *_languages(name), TrainingExample(texts, line.source, labels))


def _by_source_alone(data: Path, lines: int, chance: random.Random) -> Iterator[Case]:
    for name in CATALOGUES:
        for row in rows(data / f"clean/catalogues/{name}.tsv")[: 10 * lines]:
            source, text = plain_line(row["source"]), plain_line(row["target"])
            if source and text:
                example = TrainingExample([text], source, [_by_people_label(0, 1)])
                yield Case("catalogues", "cs", "en", example)
    pairs = [pair for name in PARALLEL for pair, held_out in parallel_pairs(data, name) if held_out]
    for number, pair in enumerate(chance.sample(pairs, min(len(pairs), 8 * lines))):
        language = "cs" if number % 4 else "en"
        source = pair[_other(language)]
        example = TrainingExample([pair[language]], source, [_by_people_label(0, 1)])
        yield Case("parallel", language, _other(language), example)


def _misspelt(example: TrainingExample, chance: random.Random) -> None:
    """Adds its first line with two letters of a word changed round."""
    if words := list(re.finditer(r"[^\W\d]{6,}", text := example.lines[0])):
        word = chance.choice(words)
        i = chance.randrange(word.start() + 2, word.end() - 2)
        if text[i] != text[i + 1]:
            label = Label(len(example.lines), 0, target=-1.0, errors=[word.span()], kind="spelling")
            example.labels.append(label)
            example.lines.append(text[:i] + text[i + 1] + text[i] + text[i + 2 :])


def _short(data: Path, corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    sides = read_pairs(data, held_out=True), corpus.short_strings
    turned = ([(czech, english) for english, czech in pairs] for pairs in sides)
    for language, strings, share in (
        ("cs", ShortStrings(*sides), 5),
        ("en", ShortStrings(*turned), 2),
    ):
        for pair in chance.sample(strings.pairs, min(len(strings.pairs), share * lines)):
            example = strings.example(pair, chance)
            if language == "cs" and chance.random() < 0.1:
                _misspelt(example, chance)
            has_variant = any(label.is_fatal is False for label in example.labels)
            labels = [*(example.labels if has_variant else []), *by_source(example)]
            yield Case("short", language, _other(language), replace(example, labels=labels))


def _opposite_strings(corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    """The held-out programs have too few."""
    examples = list(ShortStrings(corpus.short_strings).opposite_examples())
    chance.shuffle(examples)
    # A verb's particle is the hardest: *sign in* and *sign out* share their translations' words.
    examples.sort(key=lambda example: not PARTICLE.search(example.source))
    for example in examples[: 2 * lines]:
        yield Case(
            "short", "cs", "en", replace(example, labels=by_source(example)), folder="opposites"
        )


def _spoilt(corpus: Corpus, lines: int, chance: random.Random) -> Iterator[Case]:
    foreign = [line.references[0] for name in _FOREIGN for line in corpus.judged.get(name, [])]
    sets = [*corpus.labelled.items(), *((n, corpus.judged.get(n, [])) for n in _JUDGED)]
    for name, every in sets:
        held_out = [i for i, line in enumerate(every) if rival_lines([line], held_out=True)]
        for i in chance.sample(held_out, min(len(held_out), lines // 8)):
            if not (neighbours := _neighbours(every, i)):
                continue
            other = chance.choice(foreign or [every[i].source])
            example = spoilt_example(every[i], neighbours[0][1], other, name[-2:], chance)
            example = _both_ways(example, chance)
            example.labels = [label for label in example.labels if label.hypothesis]
            yield Case("spoilt", *_languages(name), example, neighbours=neighbours)
        for i in chance.sample(held_out, min(len(held_out), lines // 8)):
            if example := with_faulty_reference(every[i], [every[k] for k in held_out], chance):
                yield Case("people", *_languages(name), example, folder="faulty reference")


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
        *_short(data, corpus, lines, chance),
        *_spoilt(corpus, lines, chance),
        *_corrected(data, lines),
        *_natural(),
        *_planted(corpus, lines, chance),
        *_rare(corpus, lines, chance),
        *_opposite_strings(corpus, lines, chance),
    ]
