"""Synthetic pairs: right and wrong translations, each both close to the reference and free."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from training.deep.editing import Edit, Inflector, Line
from training.deep.edits import EDITORS, ERRORS
from training.deep.examples import Label, Span, TrainingExample, right, wrong

_UNPAIRED_SHARE, _CORRUPTION_SHARE, _SLIP_SHARE = 0.6, 0.2, 0.25
_KINDS_OF_SLIPS = {
    "swapped_numbers": "number",
    "agreement": "grammar",
    "predicate_agreement": "grammar",
}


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


class Synthesiser:
    def __init__(
        self,
        language: str,
        pool: Sequence[Line],
        inflector: Inflector,
        antonyms: dict[str, list[str]],
    ) -> None:
        self._editor, self._pool = EDITORS[language](inflector, pool, antonyms), pool
        self._paired = [line for line in pool if line.paraphrases]
        self._running = list({line.source: line for line in pool if line.source}.values())
        """One translation of each source, in the order of their documents."""
        self._places = {line.source: i for i, line in enumerate(self._running)}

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

    def _corruption(self, line: Line) -> tuple[str, str]:
        """What any real output should beat, after its kind."""
        chance, text = self._editor.chance, line.render({})[0]
        words, place = text.split(), self._places.get(line.source)
        neighbour = chance.choice(self._pool) if place is None else self._running[place - 1]
        other, shuffled = neighbour.render({})[0], " ".join(chance.sample(words, len(words)))
        cut = " ".join(words[: max(1, round(len(words) * chance.uniform(0.1, 0.65)))])
        corruptions = [("unrelated", other)] * 3 + [("shuffled", shuffled), ("cut", cut)] * 2
        corruptions += [("padded", f"{text} {other}"), ("padded", f"{text} {text}")]
        return chance.choice(
            [*corruptions, ("copied", line.source) if line.source else corruptions[0]]
        )

    def slips(self, kind: str, chance: random.Random) -> Iterator[TrainingExample]:
        """Errors that rules find, each in a line that allows it, for the head to weigh."""
        self._editor.chance = chance
        for line in chance.sample(self._pool, len(self._pool)):
            if edits := list(getattr(self._editor, kind)(line)):
                edit = chance.choice(edits)
                text, spans = _changed(line, edit, self._reworded(line, edit, chance.randrange(2)))
                named = _KINDS_OF_SLIPS.get(kind, kind)
                label = Label(1, 0, errors=spans, major=[], kind=named)
                if named in ERRORS:
                    label = wrong(1, 0, named, None, fatal=spans)
                texts = [chance.choice([line, *line.paraphrases]).render({})[0], text]
                yield TrainingExample(texts, line.source, [label], is_synthetic=True)

    def paragraph(self, chance: random.Random, most: int = 4) -> TrainingExample:
        """A few sentences: reworded, with one error, and shuffled, padded or cut."""
        self._editor.chance, start = chance, chance.randrange(len(self._running))
        places = range(start - chance.randint(2, most), start + 1)
        *lines, extra = (self._running[i % len(self._running)] for i in places)
        versions = [chance.choice(line.paraphrases or [line]) for line in lines]
        references = [line.render({})[0] for line in lines]
        reworded = [line.render(self._reworded(line, {}, 2))[0] for line in versions]
        texts = [" ".join(references), " ".join(reworded)]
        example = TrainingExample(texts, " ".join(line.source for line in lines), is_synthetic=True)
        example.labels.append(right(1, 0, "free"))

        def spoil(parts: list[str], kind: str, target: float, **spans: list[Span]) -> None:
            example.labels.append(
                Label(len(texts), 0, target=target, is_fatal=True, kind=kind, **spans)
            )
            texts.append(" ".join(parts))

        def within(parts: list[str], i: int, spans: list[Span] | None = None) -> list[Span]:
            offset = sum(len(part) + 1 for part in parts[:i])
            whole = [(0, len(parts[i]))]
            return [(offset + a, offset + b) for a, b in (whole if spans is None else spans)]

        i = chance.randrange(len(lines))
        kind, error = self._any_error(versions[i])
        text, spans = _changed(versions[i], error, {})
        spoil(
            [*reworded[:i], text, *reworded[i + 1 :]], kind, -1.2, fatal=within(reworded, i, spans)
        )
        if (corruption := chance.choice(["shuffled", "padded", "cut"])) == "shuffled":
            words = texts[0].split()
            spoil(
                chance.sample(words, len(words)),
                corruption,
                -4.0,
                errors=[(0, len(texts[0]))],
                major=[(0, len(texts[0]))],
            )
        elif corruption == "padded":
            padded = [*reworded, extra.render({})[0]]
            spoil(padded, corruption, -3.0, fatal=within(padded, len(reworded)), anchor_fatal=[])
        else:
            spoil(
                reworded[:i] + reworded[i + 1 :],
                corruption,
                -3.0,
                fatal=[],
                anchor_fatal=within(references, i),
            )
        return example

    def example(self, chance: random.Random) -> TrainingExample:
        self._editor.chance = chance
        kind = chance.choice([*ERRORS, "roles", "negation", "wrong-word", "antonym"])
        line, error = self._line_with(kind)
        other = chance.choice(line.paraphrases) if line.paraphrases else None
        example = TrainingExample([], line.source, is_synthetic=True)
        labels = example.labels

        def add(text: str) -> int:
            if text not in example.lines:
                example.lines.append(text)
            return example.lines.index(text)

        def spoil(line: Line, kind: str, error: Edit, own: int, free: int | None) -> None:
            text, spans = _changed(line, error, self._reworded(line, error, chance.randrange(2)))
            if text in example.lines or not text:
                return
            spoilt = add(text)
            is_added = kind in ("addition", "chatter")
            lost = [] if is_added else line.render({}, error)[1]
            labels.append(wrong(spoilt, own, kind, fatal=spans, lost=lost))
            if free is not None:
                lost = [] if is_added else None
                labels.append(wrong(spoilt, free, kind, fatal=spans, lost=lost))
                # With the error in the reference, how natural a line sounds tells nothing.
                if kind not in ("chatter", "untranslated") and chance.random() < 0.5:
                    turned = wrong(free, spoilt, kind, None, fatal=lost, lost=spans)
                    labels.append(replace(turned, may_use_source=False))

        own = add(line.render({})[0])
        close = add(line.render(self._reworded(line, {}, 3))[0])
        labels.append(right(close, own, "close"))
        free = add(other.render({})[0]) if other else None
        spoil(line, kind, error, own, free)
        if other:
            labels += right(free, own, "free"), right(close, free, "free")
            same_kind = self._editor.errors(kind, other) if chance.random() < 0.4 else []
            second = (kind, chance.choice(same_kind)) if same_kind else self._any_error(other)
            spoil(other, *second, free, own)
        else:
            spoil(line, *self._any_error(line), own, None)
        if chance.random() < _SLIP_SHARE and (slips := list(self._editor.grammar(line))):
            text, spans = _changed(line, chance.choice(slips), {})
            if text not in example.lines:
                labels.append(
                    Label(add(text), own, target=-0.8, errors=spans, major=[], kind="grammar")
                )
        kind, corruption = self._corruption(line)
        if chance.random() < _CORRUPTION_SHARE and corruption not in example.lines:
            labels.append(wrong(add(corruption), own, kind, -4.0))
        return example
