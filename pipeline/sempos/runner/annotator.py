"""From lines to segments with both layers, in whichever process it is called."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.constants import DEFAULT_ANALYSER, LANGUAGES
from sempos.errors import SemposError, require_known
from sempos.formats.stored import FOREIGN_ORIGIN, stored_language
from sempos.runner.cache import open_cache
from sempos.runner.packing import pack, unpack
from sempos.runner.workers import Workers
from sempos.tecto.build import add_t_layer, rules_signature
from sempos.trees import Segment

Item = str | Segment
"""A raw line, or a segment with UD trees and perhaps its t-layer."""

# Analysers and the cache hold state, and a Dask worker calls from several threads.
_LOCK = threading.RLock()


def text_of(item: Item) -> str:
    return item if isinstance(item, str) else item.text


@dataclass(frozen=True)
class Annotator:
    """Only names things, so that it travels to workers; each loads the model once."""

    language: str | None
    analyser: str = DEFAULT_ANALYSER
    cache: bool = False
    memory_megabytes: int = 4
    """With no disk cache, how much of the latest analyses to keep."""
    expected_origin: str = ""
    """That of the machine which sent the work; a cluster's workers have their own installation."""

    def __post_init__(self) -> None:
        if self.language is not None:
            require_known("language", self.language, LANGUAGES)

    def _language(self) -> str:
        if self.language is None:
            raise SemposError("analysing text needs its language. Give -l cs or -l en.")
        return self.language

    def for_text(self, workers: Workers) -> tuple[Annotator, Workers]:
        """This annotator and its workers, as they should be for analysing raw text."""
        analyser = load_analyser(self.analyser, self._language())
        if workers.jobs is None and getattr(analyser, "uses_all_cores", False):
            workers = replace(workers, jobs=1)
        return replace(self, expected_origin=self.origin_of("")), workers

    def origin_of(self, item: Item) -> str:
        """The signature fields of what annotates, or has annotated, an item."""
        if not isinstance(item, str) and item.origin:
            return item.origin
        language, source = self._language(), FOREIGN_ORIGIN
        if isinstance(item, str):
            with _LOCK:
                model = load_analyser(self.analyser, language).model_hash
            source = f"analyser:{self.analyser.partition(':')[0]}|model:{model}"
        return f"lang:{language}|{source}|rules:{rules_signature(language)}"

    def __call__(self, items: Sequence[Item]) -> list[Segment]:
        """Equal lines are analysed once, and share one segment."""
        with _LOCK:
            lines = self._from_lines(list(dict.fromkeys(i for i in items if isinstance(i, str))))
            return [
                lines[item] if isinstance(item, str) else self._completed(item) for item in items
            ]

    def _completed(self, segment: Segment) -> Segment:
        if segment.origin:
            stored = stored_language(segment.origin)
            if self.language and stored not in (None, self.language):
                raise SemposError(
                    f"the input was annotated as '{stored}', not '{self.language}'. "
                    f"Give -l {stored}."
                )
            return segment
        sentences = unpack(pack(segment.sentences))
        add_t_layer(sentences, self._language())
        return Segment(segment.text, sentences, self.origin_of(segment))

    def _from_lines(self, lines: list[str]) -> dict[str, Segment]:
        if not lines:
            return {}
        language, origin, cache = (
            self._language(),
            self.origin_of(""),
            open_cache(self.cache, self.memory_megabytes),
        )
        if self.expected_origin not in ("", origin):
            raise SemposError(
                f"a worker has {origin}, not {self.expected_origin}. "
                "Install the same sempos and model everywhere."
            )
        known = cache.get(origin, lines)
        if new := [line for line in lines if line not in known]:
            parsed = parse_lines(load_analyser(self.analyser, language), new)
            add_t_layer([sentence for s in parsed for sentence in s.sentences], language)
            analyses = {segment.text: segment.sentences for segment in parsed}
            cache.put(origin, analyses)
            known.update(analyses)
        return {line: Segment(line, known[line], origin) for line in lines}
