"""Annotates a stream of any length into text of an output format."""

from __future__ import annotations

import hashlib
import os
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from sempos.common.constants import VERSION
from sempos.common.plain_text import visible_text
from sempos.corpus.documents import CorpusReader, find_documents
from sempos.data.packing import pack
from sempos.data.settings import Settings
from sempos.errors import SemposError, lacks_words
from sempos.formats.corpora.corefud import HEADER
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions, placed_segments
from sempos.formats.corpora.registry import FORMATS, output_format_of
from sempos.formats.corpora.stored import MAX_RECORD_CHARACTERS
from sempos.formats.inputs import InputFiles
from sempos.formats.lines import plain_lines
from sempos.runner.annotator import Annotator
from sempos.runner.batches import batched, progress_bar
from sempos.runner.examples import Runner
from sempos.runner.output import ResumableOutput, check_writable, left_by_a_run
from sempos.runner.workers import Workers
from sempos.weights.models import content_hash

_THEIR_ENTITY = re.compile(r'[\t|"]Entity=\((?!sempos)')


class _Cuts:
    """CoNLL-U counts blank lines on a sentence beside them, so they stay in that one's batch."""

    def __init__(self) -> None:
        self._has_text = False

    def __call__(self, entry: PlacedSegment) -> bool:
        had_text = self._has_text
        has_text = bool(entry.segment.sentences or visible_text(entry.segment.text))
        self._has_text = has_text or (had_text and entry.line > 1)
        return had_text and has_text


@dataclass(frozen=True)
class Annotation:
    """What is to be done with each batch. It travels to the workers."""

    annotator: Annotator
    format: str
    options: WriterOptions

    def __call__(self, entries: list[PlacedSegment]) -> tuple[int, str]:
        for entry, segment in zip(
            entries, self.annotator([e.segment for e in entries]), strict=True
        ):
            if not all(sentence.words for sentence in segment.sentences):
                raise lacks_words("'annotate'", entry.document)
            entry.segment = segment
        return len(entries), FORMATS[self.format].write(entries, self.options)

    def _batches(self, entries: Iterable[PlacedSegment]) -> Iterator[list[PlacedSegment]]:
        if most := FORMATS[self.format].most_segments:
            if len(whole := list(islice(entries, most + 1))) > most:
                raise SemposError(
                    f"one {self.format} file holds at most {most} segments. Use --to html, or "
                    "give fewer."
                )
            return iter([whole])
        may_start = _Cuts() if self.format == "conllu" else lambda _: True
        return batched(entries, lambda entry: len(entry.segment.text), may_start)

    def _texts(
        self, batches: Iterable[list[PlacedSegment]], workers: Workers, progress: bool
    ) -> Iterator[str]:
        with progress_bar(progress, None) as count_done:
            for lines, text in workers.map(self, batches):
                count_done(lines)
                yield text

    def pieces(
        self, entries: Iterable[PlacedSegment], workers: Workers, progress: bool
    ) -> Iterator[str]:
        yield FORMATS[self.format].header
        yield from self._texts(self._batches(entries), workers, progress)
        yield FORMATS[self.format].footer

    def write(
        self,
        entries: Iterable[PlacedSegment],
        output: ResumableOutput,
        workers: Workers,
        progress: bool,
    ) -> None:
        """Goes on from the batches that `output` has, if the input still begins as it did."""
        digest, digests = hashlib.blake2b(digest_size=16), deque[str]()

        def noted(batch: list[PlacedSegment]) -> list[PlacedSegment]:
            for entry in batch:
                segment = entry.segment
                place = segment.text, segment.id, entry.document, entry.closes_document
                digest.update(repr(place).encode() + pack(segment.sentences))
            digests.append(digest.hexdigest())
            return batch

        with output:
            batches = map(noted, self._batches(entries))
            for _ in islice(batches, output.batches_done):
                digests.popleft()
            if output.batches_done and digest.hexdigest() != output.input_digest:
                raise _changed(output.path)
            header = "" if output.batches_done else FORMATS[self.format].header
            for text in self._texts(batches, workers, progress):
                output.add(header + text, digests.popleft())
                header = ""
            output.finish(FORMATS[self.format].footer)


def _has_own_entities(paths: Sequence[str], inputs: InputFiles) -> bool:
    """Even the last document may have them. A pipe cannot be read ahead, and so may."""
    if inputs.input_format not in ("conllu", "jsonl"):
        return False
    if not all(map(os.path.isfile, paths)):
        return True
    texts = (plain_lines(path, inputs.encoding_of(path), MAX_RECORD_CHARACTERS) for path in paths)
    lines = (line for text in texts for line in text if "Entity" in line)
    return any(
        _THEIR_ENTITY.search(line) or ("global.Entity" in line and line != HEADER) for line in lines
    )


def _changed(path: Path) -> SemposError:
    return SemposError(
        f"cannot resume {path}: the input changed in the part that was already written. "
        "Run without --resume to start again."
    )


def annotate_files(
    names: Sequence[str],
    target: Path | None,
    settings: Settings,
    inputs: InputFiles,
    *,
    unit: str = "line",
    is_tokenised: bool = False,
    to: str | None = None,
    resume: bool = False,
) -> None:
    """Annotates files and folders into `target`, or with none onto standard output."""
    language, is_raw = settings.require_language("annotate"), inputs.input_format == "text"
    if not is_raw and (is_tokenised or unit != "line"):
        raise SemposError(
            "--unit and --tokenised are for raw text. Leave them out, or drop --input."
        )
    documents = find_documents(names, left_by_a_run(target) if target else ())
    paths = [document.path for document in documents]
    if resume and not (target and all(map(os.path.isfile, paths))):
        raise SemposError("--resume needs files: give the input by name, and the output with -o.")
    has_folder = any(map(os.path.isdir, names))
    reader = CorpusReader(documents, inputs, unit, is_tokenised, has_folder)
    runner = Runner.of(settings)
    annotator, workers = replace(runner.annotator, is_tokenised=is_tokenised), runner.workers
    if is_raw:
        annotator, workers = annotator.for_text(workers)
    written = output_format_of(target or "", to).name
    annotation = Annotation(annotator, written, WriterOptions(language, settings.classes))
    entries = placed_segments(reader, documents[0].name, _has_own_entities(paths, inputs))
    if target is None:
        sys.stdout.writelines(annotation.pieces(entries, workers, settings.progress))
        return
    check_writable(target, paths)
    if target.exists() and not target.is_file():
        with target.open("w", encoding="utf-8", newline="\n") as device:
            device.writelines(annotation.pieces(entries, workers, settings.progress))
        return
    # Of many files, one may be mended; the part that was written is checked as it is read again.
    is_one_file = reader.is_one_plain_file and os.path.isfile(paths[0])
    job = {
        "input": content_hash(Path(paths[0])) if is_one_file else "documents",
        "analyser": f"{VERSION}|{annotator.expected_origin or annotator.trees_origin()}",
        "options": f"{written}|{settings.classes}|{inputs.input_format}|{unit}",
    }
    annotation.write(entries, ResumableOutput(target, job, resume), workers, settings.progress)
