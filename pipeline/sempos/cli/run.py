"""The shared options of a command, as the objects that they describe."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sempos.constants import DEFAULT_ANALYSER, DEFAULT_CLASSES, DEFAULT_OVERLAP
from sempos.errors import SemposError, SemposWarning
from sempos.evaluation.judgments import JudgedSet
from sempos.evaluation.results import Counts
from sempos.evaluation.scorer import Scorer
from sempos.formats.files import read_segments
from sempos.formats.lines import display_name, read_lines
from sempos.runner.annotator import Annotator, Item
from sempos.runner.packing import PackedSegments
from sempos.runner.workers import relax_garbage_collector


@dataclass
class Run:
    language: str | None = None
    analyser: str = DEFAULT_ANALYSER
    overlap: str = DEFAULT_OVERLAP
    classes: str = DEFAULT_CLASSES
    input_format: str = "text"
    encodings: Sequence[str] = ()
    jobs: int | None = None
    scheduler: str | None = None
    no_cache: bool = False
    quiet: bool = False
    _has_read_stdin: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        relax_garbage_collector()
        for file, _, _ in (option.rpartition("=") for option in self.encodings):
            if file not in ("", "-") and not os.path.exists(file):
                raise SemposError(f"--encoding names {file}, which does not exist. Check the path.")
        if self.quiet:
            warnings.simplefilter("ignore", SemposWarning)

    @property
    def annotator(self) -> Annotator:
        return Annotator(self.language, self.analyser, not self.no_cache)

    def encoding_of(self, path: str | Path) -> str:
        given = [option.rpartition("=") for option in self.encodings]
        own = [
            name
            for file, _, name in given
            if file and os.path.abspath(file) == os.path.abspath(path)
        ]
        return ["utf-8", *(name for file, _, name in given if not file), *own][-1]

    def _claim(self, path: str) -> None:
        if path == "-" and self._has_read_stdin:
            raise SemposError("standard input (-) can stand for only one file. Name the others.")
        self._has_read_stdin |= path == "-"

    def lines(self, path: str) -> Iterator[str]:
        self._claim(path)
        return read_lines(path, self.encoding_of(path))

    def stream(self, path: str) -> Iterable[Item]:
        if self.input_format == "text":
            return self.lines(path)
        self._claim(path)
        return read_segments(path, self.input_format, self.encoding_of(path))

    def read(self, path: str) -> Sequence[Item]:
        items = self.stream(path)
        if self.input_format == "text":
            return list(items)
        return PackedSegments(item for item in items if not isinstance(item, str))

    def require_trees(self, command: str) -> None:
        if self.input_format == "factored":
            raise SemposError(
                f"'{command}' needs the words and trees that factored input lacks. "
                "Give text, CoNLL-U or JSON Lines."
            )

    def count_set(self, judged: JudgedSet, metrics: Sequence[str]) -> Counts:
        systems = [
            (f"system {name} of {judged.name}", lines) for name, lines in judged.systems.items()
        ]
        return self.scorer(dict(judged.references), metrics).prepare(systems).count()

    def systems(self, paths: Sequence[str]) -> list[tuple[str, Sequence[Item]]]:
        return [(path, self.read(path)) for path in paths]

    def scorer(
        self, references: Sequence[str] | dict[str, Sequence[Item]], metrics: Sequence[str]
    ) -> Scorer:
        if not isinstance(references, dict):
            references = {display_name(path): self.read(path) for path in dict.fromkeys(references)}
        return Scorer(
            references,
            self.language,
            metrics,
            overlap=self.overlap,
            classes=self.classes,
            analyser=self.analyser,
            cache=not self.no_cache,
            jobs=self.jobs,
            scheduler=self.scheduler,
            progress=not self.quiet,
        )
