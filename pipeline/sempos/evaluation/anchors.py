"""Gathers references, a source and systems into a test set, checking each as it comes."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from msgspec import structs

from sempos.common.plain_text import visible_text
from sempos.data.examples import TestSet, Text
from sempos.data.settings import require_analysable
from sempos.data.trees import Segment
from sempos.errors import SemposError, SemposWarning
from sempos.evaluation.arguments import Lines, References, checked_references, checked_text
from sempos.evaluation.joining import joined, require_same_order
from sempos.formats.lines import display_name
from sempos.formats.texts.layouts import SAMPLE_LINES
from sempos.formats.texts.suspicions import TextInspector, wrong_language_of
from sempos.languages import load_language
from sempos.languages.detection import is_plainly_in

_WORDS_TO_TELL = 30

Systems = Mapping[str, Lines] | Iterable[tuple[str, Lines] | Text]


def _named(systems: Systems) -> list[Text]:
    texts = []
    for system in systems.items() if isinstance(systems, Mapping) else systems:
        if isinstance(system, Text):
            texts.append(system)
        elif isinstance(system, tuple) and len(system) == 2:
            texts.append(checked_text(system[1], system[0]))
        else:
            raise SemposError("systems must map names to lists of lines, as {'baseline': lines}.")
    if not texts:
        raise SemposError("no system was given. Pass at least one.")
    return texts


def _has_text(segment: Segment) -> bool:
    return bool(segment.sentences or visible_text(segment.text))


def _without_drafts(reference: Text) -> Text:
    """A unit that its file marks as unfinished is no reference."""
    if not any(reference.absent):
        return reference
    segments = [structs.replace(s, text="") if s.is_absent else s for s in reference.segments]
    return replace(reference, segments=segments)


def _with_drafts(system: Text, source: Text | None) -> Text:
    """A draft is a translation to judge, unless a tool has only copied the source into it."""
    if not any(system.absent):
        return system
    copies = source.lines if source else [""] * len(system)
    segments = [
        structs.replace(segment, is_absent=False) if segment.text not in ("", copy) else segment
        for segment, copy in zip(system.segments, copies, strict=True)
    ]
    return replace(system, segments=segments)


class Anchors:
    """What translations are held against: references, a source, or both."""

    def __init__(
        self,
        references: References | None,
        sources: Lines | None,
        language: str | None,
        *,
        may_lack_references: bool = False,
    ) -> None:
        """With no `language`, nothing will be analysed."""
        self._inspect = TextInspector(language and require_analysable(language))
        self.references: list[Text] = []
        for text in () if references is None else checked_references(references):
            self._require_language(text := _without_drafts(text), language)
            self.references.append(joined(self._inspected(text), self.references))
        has_text = (_has_text(segment) for text in self.references for segment in text.segments)
        if self.references and not any(has_text) and not may_lack_references:
            names = ", ".join(text.name for text in self.references)
            raise SemposError(f"{names}: every line is blank. Give a reference with text.")
        self.source: Text | None = None
        self.source_language: str | None = None
        if sources is not None:
            source = checked_text(sources, "the source", may_lack_lines=True)

            self.source = joined(source, self.references)
            if (
                not self.references
                and not any(map(_has_text, source.segments))
                and not may_lack_references
            ):
                raise SemposError(f"{source.name}: every line is blank. Give a source with text.")

    @staticmethod
    def _require_language(reference: Text, language: str | None) -> None:
        """A system may well answer in another language, but a reference says which is meant."""
        sample = " ".join(line[:1000] for line in reference.lines[:SAMPLE_LINES])
        if (
            not (language and reference.stored.has_raw_lines)
            or len(sample.split()) < _WORDS_TO_TELL
        ):
            return
        if not is_plainly_in(sample, load_language(language)) and (
            problem := wrong_language_of(sample, language)
        ):
            raise SemposError(f"{display_name(reference.name)}: {problem}")

    def _inspected(self, text: Text) -> Text:
        if text.stored.has_raw_lines:
            for _ in self._inspect(text.segments, text.name):
                pass
        return text

    @property
    def texts(self) -> list[Text]:
        return [*self.references, *filter(None, [self.source])]

    def warn_of_blank_references(self) -> None:
        for row in zip(*(text.segments for text in self.references), strict=True):
            if len({bool(segment.text.strip()) for segment in row if not segment.is_absent}) > 1:
                warnings.warn(
                    "some lines are blank in only some references. As in sacreBLEU, BLEU and TER "
                    "take them for empty references, not absent ones.",
                    SemposWarning,
                    stacklevel=4,
                )
                return

    def test_set(self, systems: Systems, lines: list[int] | None = None) -> TestSet:
        """With `lines`, the systems have only those."""
        references, source = self.references, self.source
        if lines is not None:
            references, source = (
                [text.select(lines) for text in references],
                source and source.select(lines),
            )
        known = [*references, *filter(None, [source])]
        texts: list[Text] = []
        for text in map(self._inspected, _named(systems)):
            if lines is not None and len(text) != len(lines):
                raise SemposError(
                    f"lines names {len(lines)}, but there are {len(text)} {text.name}. "
                    "Pass a translation for each of those lines, and no other."
                )
            # Texts with no ids keep their order, so no system may reorder another.
            texts.append(_with_drafts(joined(text, known), source))
        for first, second in () if any(text.ids for text in known) else pairwise(texts):
            require_same_order(second, first)
        return TestSet(references, texts, source, self.source_language)
