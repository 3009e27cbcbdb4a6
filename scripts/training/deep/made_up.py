"""Made-up pairs: right and wrong translations, each both close to the reference and free."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from sempos import annotate, read_lines, read_segments
from sempos.common.plain_text import plain_line
from training.deep.editing import Edit, Inflector, Line
from training.deep.edits import EDITORS, ERRORS
from training.deep.judged import JudgedLine, read_judged, rows
from training.deep.lessons import Lesson, Span, Verdict

_PARAPHRASED = {
    "cs": ["modern/train/wmt24.en-cs", *(f"wmt/wmt{year}.en-cs" for year in (18, 19, 20))],
    "en": [
        *(f"modern/train/wmt{year}.zh-en" for year in (20, 21, 22)),
        *(f"modern/train/chat24.{source}-en" for source in ("de", "fr", "nl", "pt")),
        *(f"modern/train/bio21.{source}-en" for source in ("de", "es", "fr")),
        "wmt/wmt13.cs-en",
    ],
}
_STRONG_SYSTEMS = {
    "wmt18.en-cs": ["CUNI-Transformer.5595"],
    "wmt19.en-cs": ["CUNI-DocTransformer-T2T.6751"],
}
"""Czech has few second references, so the output that people ranked level with them stands in."""
_EVERYDAY = {"cs": "modern/train/wmt24.cs-uk", "en": "modern/train/wmt24.en-cs"}
"""Sets whose source is everyday text in the language."""
_TREEBANKS = {
    "cs": ["fictree-train", "pdtc-train-ft", "pcedt-projected-train"],
    "en": ["ewt-train", "gum-train"],
}
_LENGTHS = range(5, 31)
_UNPAIRED_SHARE = 0.2


def _versions(data: Path, language: str) -> Iterator[tuple[list[str], JudgedLine]]:
    """The right translations of each line, the reference first. DATA may lack some sets."""
    for folder in filter(Path.is_dir, map(data.joinpath, _PARAPHRASED[language])):
        strong = [
            list(map(plain_line, read_lines(folder / "systems" / f"{system}.txt")))
            for system in _STRONG_SYSTEMS.get(folder.name, [])
        ]
        for i, line in enumerate(read_judged(folder)):
            faultless = [t.text for t in line.translations if t.is_faultless]
            texts = dict.fromkeys([*line.references, *faultless, *(own[i] for own in strong)])
            yield list(filter(None, texts))[:5], line
    everyday = data / _EVERYDAY[language]
    for line in read_judged(everyday) if everyday.is_dir() else ():
        yield [line.source], JudgedLine(line.references[0], [], line.is_held_out)
    for row in rows(data / "modern/train/dfki-de-en.tsv") if language == "en" else ():
        yield (
            [plain_line(row["reference"]), plain_line(row["good"])],
            JudgedLine(row["source"], [], False),
        )


def read_pool(data: Path, language: str) -> tuple[list[Line], Inflector]:
    """Short parsed sentences with their paraphrases, and the forms of the language."""
    versions = list(_versions(data, language))
    parsed = iter(annotate([text for texts, _ in versions for text in texts], language, jobs=None))
    pool, words = [], []
    for texts, judged in versions:
        segments = [next(parsed).sentences for _ in texts]
        words += [word for sentence in segments[0] for word in sentence.words] if texts else []
        parallel = [own for own in segments if len(own) == len(segments[0])]
        for sentences in zip(*parallel, strict=True):
            size, source = len(sentences[0].words), judged.source if len(parallel[0]) == 1 else None
            lines = [
                Line(sentence, source, [], judged.is_held_out)
                for sentence in {s.text: s for s in sentences}.values()
                if len(sentence.words) in _LENGTHS and 0.65 < len(sentence.words) / size < 1.5
            ]
            for line in lines:
                line.paraphrases = [other for other in lines if other is not line]
            pool += lines[:2]
    for number, name in enumerate(_TREEBANKS[language]):
        sentences = [
            s.sentences[0] for s in read_segments(data / "ud" / language / f"{name}.conllu")
        ]
        words += [word for sentence in sentences for word in sentence.words]
        pool += [Line(s) for s in sentences if not number and len(s.words) in _LENGTHS[:14]]
    return pool, Inflector(words)


def _changed(line: Line, edit: Edit, base: Edit) -> tuple[str, list[Span]]:
    """The text with both edits, and what `edit` put in; a word that it only added to is spared."""
    text, spans = line.render(base | edit, edit)
    if len(edit) == len(spans) == 1:
        [(i, new)], [(start, end)] = edit.items(), spans
        if new.startswith(line.forms[i] + " "):
            spans = [(start + len(line.forms[i]) + 1, end)]
        elif new.endswith(" " + line.forms[i]):
            spans = [(start, end - len(line.forms[i]) - 1)]
    return text, spans


class Maker:
    def __init__(
        self,
        language: str,
        pool: Sequence[Line],
        inflector: Inflector,
        antonyms: dict[str, list[str]],
    ) -> None:
        self._editor, self._pool = EDITORS[language](inflector, pool, antonyms), pool
        self._paired = [line for line in pool if line.paraphrases]

    def _reworded(self, line: Line, spared: Edit, rules: int) -> Edit:
        chance, edit = self._editor.chance, {}
        by_rule = self._editor.rewordings(line)
        for edits in chance.sample(by_rule, min(rules, len(by_rule))):
            more = chance.choice(edits)
            if not more.keys() & (edit.keys() | spared.keys()):
                edit |= more
        return edit

    def _line_with(self, kind: str) -> tuple[Line, Edit]:
        """Shorter lines are likelier: they teach as much for fewer pieces."""
        chance = self._editor.chance
        for _ in range(200):
            is_unpaired = chance.random() < _UNPAIRED_SHARE or not self._paired
            line = chance.choice(self._pool if is_unpaired else self._paired)
            if chance.random() * len(line.words) < 12 and (
                edits := self._editor.errors(kind, line)
            ):
                return line, chance.choice(edits)
        return self._line_with("chatter")

    def _any_error(self, line: Line) -> tuple[str, Edit]:
        chance = self._editor.chance
        kinds = [kind for kind in ERRORS if kind != "chatter" or chance.random() < 0.2]
        for kind in [*chance.sample(kinds, len(kinds)), "chatter"]:
            if edits := self._editor.errors(kind, line):
                break
        return kind, chance.choice(edits)

    def _wreck(self, line: Line) -> str:
        """What any real output should beat."""
        chance, text = self._editor.chance, line.render({})[0]
        words, other = text.split(), chance.choice(self._pool).render({})[0]
        wrecks = [other, line.source or other, " ".join(chance.sample(words, len(words)))]
        return chance.choice([*wrecks, f"{text} {other}", f"{text} {text}", words[0]])

    def lesson(self, chance: random.Random) -> Lesson:
        self._editor.chance = chance
        kind = chance.choice([*ERRORS, "roles", "negation", "wrong-word", "antonym"])
        line, error = self._line_with(kind)
        other = chance.choice(line.paraphrases) if line.paraphrases else None
        lesson = Lesson([], line.source, is_made_up=True)

        def add(text: str) -> int:
            if text not in lesson.lines:
                lesson.lines.append(text)
            return lesson.lines.index(text)

        def good(hypothesis: int, reference: int, name: str) -> None:
            verdict = Verdict(hypothesis, reference, 0.0, False, None, None, [], [], True, name)
            lesson.verdicts.append(verdict)

        def spoil(line: Line, kind: str, error: Edit, own: int, free: int | None) -> None:
            text, spans = _changed(line, error, self._reworded(line, error, chance.randrange(2)))
            if text in lesson.lines or not text:
                return
            wrong = add(text)
            is_added = kind in ("addition", "chatter")
            lost = [] if is_added else line.render({}, error)[1]
            lesson.verdicts.append(
                Verdict(wrong, own, -1.5, True, None, None, spans, lost, True, kind)
            )
            if free is not None:
                lost = [] if is_added else None
                lesson.verdicts.append(
                    Verdict(wrong, free, -1.5, True, None, None, spans, lost, True, kind)
                )
                # With the error in the reference, how natural a line sounds tells nothing.
                if kind not in ("chatter", "untranslated") and chance.random() < 0.5:
                    lesson.verdicts.append(
                        Verdict(free, wrong, None, True, None, None, lost, spans, False, kind)
                    )

        own = add(line.render({})[0])
        close = add(line.render(self._reworded(line, {}, 3))[0])
        good(close, own, "close")
        free = add(other.render({})[0]) if other else None
        spoil(line, kind, error, own, free)
        if other:
            good(free, own, "free")
            good(close, free, "free")
            same_kind = self._editor.errors(kind, other) if chance.random() < 0.4 else []
            second = (kind, chance.choice(same_kind)) if same_kind else self._any_error(other)
            spoil(other, *second, free, own)
        else:
            spoil(line, *self._any_error(line), own, None)
        if chance.random() < 0.06 and (wreck := self._wreck(line)) not in lesson.lines:
            lesson.verdicts.append(Verdict(add(wreck), own, -4.0, True, kind="wreck"))
        return lesson
