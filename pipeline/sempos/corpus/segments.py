"""Segments in memory: annotating them, writing them to a file, and making a graph of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from sempos.common.constants import CLASS_SETS, DEFAULT_CLASSES
from sempos.data.effective import effective_parents
from sempos.data.offsets import place_words
from sempos.data.packing import pack, unpack
from sempos.data.settings import Settings
from sempos.data.trees import Segment, Sentence
from sempos.errors import SemposError, half_character, require_known
from sempos.formats.corpora.placing import WriterOptions, declares_entities, placed_segments
from sempos.formats.corpora.registry import output_format_of
from sempos.runner.batches import batched
from sempos.runner.examples import Runner
from sempos.runner.output import write_whole

if TYPE_CHECKING:
    import networkx


def write_segments(
    segments: Iterable[Segment],
    path: str | Path,
    format: str | None = None,
    *,
    language: str | None = None,
    classes: str = DEFAULT_CLASSES,
) -> None:
    """Write any format of `annotate`; `treex` needs a `language`."""
    require_known("class set", classes, CLASS_SETS)
    written, segments = output_format_of(path, format or None), list(segments)
    if not all(isinstance(segment, Segment) for segment in segments):
        raise SemposError("only segments can be written. Pass what sempos.annotate returns.")
    comments = (c for segment in segments for s in segment.sentences for c in s.comments)
    placed = list(placed_segments(segments, Path(path).name, declares_entities(comments)))
    try:
        text = written.write(placed, WriterOptions(language, classes))
    except UnicodeEncodeError as error:
        raise half_character(error) from error
    write_whole(path, written.header + text + written.footer)


def to_networkx(tree: Segment | Sentence, *, effective: bool = False) -> networkx.DiGraph[int]:
    """The t-nodes, numbered as in JSON Lines, with an edge from each parent to its child.

    With `effective`, edges lead from effective parents: coordinations are looked through, and
    their conjunctions are left without edges.
    """
    import networkx

    graph: networkx.DiGraph[int] = networkx.DiGraph()
    for number, sentence in enumerate(tree.sentences if isinstance(tree, Segment) else [tree]):
        nodes, offset = sentence.nodes, len(graph)
        for i, node in enumerate(nodes, offset):
            attributes = structs.asdict(node)
            del attributes["parent"]
            form = None if node.lex is None else sentence.words[node.lex].form
            graph.add_node(i, **attributes, form=form, sentence=number)
        parents = [[] if node.parent is None else [node.parent] for node in nodes]
        if effective:
            conjunctions = {node.parent for node in nodes if node.is_member}
            parents = [
                [] if i in conjunctions else above
                for i, above in enumerate(effective_parents(nodes))
            ]
        graph.add_edges_from(
            (offset + p, offset + i) for i, above in enumerate(parents) for p in above
        )
    graph._repr_svg_ = tree._repr_svg_  # type: ignore[attr-defined]
    return graph


def _unshared(segments: list[Segment]) -> Iterator[Segment]:
    """Equal lines share their sentences, which a caller who edits them would not expect."""
    last = {id(segment.sentences): i for i, segment in enumerate(segments)}
    for i, segment in enumerate(segments):
        is_last = last[id(segment.sentences)] == i
        sentences = segment.sentences if is_last else unpack(pack(segment.sentences))
        yield structs.replace(segment, sentences=sentences, codes=None, is_absent=False)


def annotate_segments(segments: Iterable[Segment], settings: Settings) -> Iterator[Segment]:
    runner = Runner.of(settings)
    annotator, workers = runner.annotator, runner.workers
    if settings.scheduler or settings.jobs is None:
        annotator, workers = annotator.for_text(workers)
    batches = workers.map(annotator, batched(segments, lambda segment: len(segment.text)))
    return (place_words(segment) for batch in batches for segment in _unshared(batch))
