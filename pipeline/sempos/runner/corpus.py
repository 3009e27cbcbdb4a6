"""Annotates a stream of any length into text of an output format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from sempos.formats.files import Renderer
from sempos.plain_text import visible_text
from sempos.runner.annotator import Annotator, Item, text_of
from sempos.runner.batches import batched, progress_bar
from sempos.runner.workers import Workers


def _has_sentences(item: Item) -> bool:
    return bool(visible_text(item) if isinstance(item, str) else item.sentences)


def _numbered_batches(
    items: Iterable[Item], renderer: Renderer
) -> Iterator[tuple[int, list[Item]]]:
    # CoNLL-U counts blank lines on a sentence beside them, so they stay in that sentence's batch.
    may_start = _has_sentences if renderer.format == "conllu" else lambda _: True
    line = 1
    for batch in batched(items, lambda item: len(text_of(item)), may_start):
        yield line, batch
        line += len(batch)


def _render(
    annotator: Annotator, renderer: Renderer, task: tuple[int, list[Item]]
) -> tuple[int, str]:
    first_line, items = task
    return len(items), renderer.batch(annotator(items), first_line)


def render_corpus(
    items: Iterable[Item],
    annotator: Annotator,
    renderer: Renderer,
    workers: Workers,
    progress: bool = False,
    skip: int = 0,
) -> Iterator[str]:
    """The output in pieces, which are the same on every run; the first `skip` are left out."""
    if not skip:
        yield renderer.header
    batches = _numbered_batches(items, renderer)
    skipped = sum(1 for _ in islice(batches, max(0, skip - 1)))
    with progress_bar(progress, None) as bar:
        for lines, text in workers.map(partial(_render, annotator, renderer), batches):
            bar.update(lines)
            yield text
    if skipped >= skip - 1:
        yield renderer.footer
