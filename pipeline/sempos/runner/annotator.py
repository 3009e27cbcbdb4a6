"""From lines to segments with both layers, in whichever process it is called."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.common.constants import DEFAULT_ANALYSER
from sempos.data.origin import FOREIGN, Origin
from sempos.data.packing import pack, unpack
from sempos.data.settings import require_analysable
from sempos.data.trees import Segment, Sentence
from sempos.errors import SemposError
from sempos.languages import load_language
from sempos.runner.cache import LOCK, code_hash, open_cache
from sempos.runner.workers import Workers
from sempos.tecto.build import add_t_layer, reduce_to_content, rules_signature


@dataclass(frozen=True)
class Annotator:
    """Only names things, so that it travels to workers; each loads the model once."""

    language: str | None
    analyser: str = DEFAULT_ANALYSER
    cache: bool = False
    memory_megabytes: int = 4
    """With no disk cache, how much of the latest analyses to keep."""
    is_tokenised: bool = False
    is_content_enough: bool = False
    """If so, a raw line may get only its content nodes, with their t-lemmas and sempos."""
    expected_origin: Origin | None = None
    """That of the machine which sent the work; a cluster's workers have their own installation."""

    def _language(self) -> str:
        if self.language is None:
            raise SemposError("analysing text needs its language. Give -l cs or -l en.")
        return require_analysable(self.language)

    def for_text(self, workers: Workers) -> tuple[Annotator, Workers]:
        """This annotator and its workers, as they should be for analysing raw text."""
        analyser = load_analyser(self.analyser, self._language())
        if workers.jobs is None and getattr(analyser, "uses_all_cores", False):
            workers = replace(workers, jobs=1)
        return replace(self, expected_origin=self.text_origin()), workers

    def trees_origin(self) -> Origin:
        """That of a t-layer over the input's own UD trees."""
        language = load_language(self._language())
        return replace(FOREIGN, lang=language.code, rules=rules_signature(language.grammar))

    def text_origin(self) -> Origin:
        with LOCK:
            model = load_analyser(self.analyser, self._language()).model_hash
        name, layout = self.analyser.partition(":")[0], "tokenised" if self.is_tokenised else None
        return replace(self.trees_origin(), input=layout, analyser=name, model=model)

    def __call__(self, segments: Sequence[Segment]) -> list[Segment]:
        """Equal lines are analysed once, and share their sentences."""
        with LOCK:
            raw = dict.fromkeys(segment.text for segment in segments if segment.is_raw)
            origin, analyses = self._analyses(list(raw)) if raw else ("", {})
            return [
                structs.replace(segment, sentences=analyses[segment.text], origin=origin)
                if segment.is_raw
                else self._completed(segment)
                for segment in segments
            ]

    def _completed(self, segment: Segment) -> Segment:
        if segment.origin:
            stored = Origin.parse(segment.origin).lang
            if self.language and stored not in (None, self.language):
                raise SemposError(
                    f"the input was annotated as '{stored}', not '{self.language}'. "
                    f"Give -l {stored}."
                )
            return segment
        sentences, origin = unpack(pack(segment.sentences)), str(self.trees_origin())
        completed = structs.replace(segment, sentences=sentences, origin=origin)
        add_t_layer([completed], load_language(self._language()).grammar)
        return completed

    def _analyses(self, lines: list[str]) -> tuple[str, dict[str, list[Sentence]]]:
        language, origin = load_language(self._language()), self.text_origin()
        if self.expected_origin not in (None, origin):
            raise SemposError(
                f"a worker has {origin}, not {self.expected_origin}. "
                "Install the same sempos and model everywhere."
            )
        cache, signature = open_cache(self.cache, self.memory_megabytes), str(origin)
        whole = maker = f"{code_hash() if self.cache else ''}|{signature}"
        known = {}
        if self.is_content_enough:
            known = cache.get(maker := f"content|{whole}", lines, list[Sentence])
        known |= cache.get(whole, [line for line in lines if line not in known], list[Sentence])
        if new := [line for line in lines if line not in known]:
            analyser = load_analyser(self.analyser, language.code)
            parsed = parse_lines(analyser, new, bool(self.is_tokenised))
            (reduce_to_content if self.is_content_enough else add_t_layer)(parsed, language.grammar)
            analyses = {segment.text: segment.sentences for segment in parsed}
            cache.put(maker, analyses)
            known.update(analyses)
        return signature, known
