"""What a file brings with it, found before any analysis."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from sempos.formats.text import TextInspector
from sempos.runner.annotator import Annotator, Item


@dataclass
class Stream:
    """A reference or a system's output."""

    name: str
    lines: Sequence[Item]
    has_text: bool = False
    origins: set[str] = field(default_factory=set)
    sempos: set[str] = field(default_factory=set)
    functors: set[str] = field(default_factory=set)


class Surveyor:
    def __init__(self, annotator: Annotator, needs_trees: bool) -> None:
        self._annotator, self._needs_trees = annotator, needs_trees
        self._inspect = TextInspector(annotator.language if needs_trees else None)

    def __call__(self, name: str, lines: Sequence[Item]) -> Stream:
        stream, texts = Stream(name, lines), []
        for item in lines:
            if isinstance(item, str):
                texts.append(item)
            elif item.origin or self._needs_trees:
                stream.origins.add(self._annotator.origin_of(item))
                content = [node for s in item.sentences for node in s.nodes if node.sempos]
                stream.sempos.update(node.sempos or "" for node in content)
                stream.functors.update(node.functor for node in content)
        stream.has_text = bool(list(self._inspect(texts, name)))
        if texts and self._needs_trees:
            stream.origins.add(self._annotator.origin_of(""))
        return stream
