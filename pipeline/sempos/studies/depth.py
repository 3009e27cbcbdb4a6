"""How far two annotations agree on what the words do not show: restored nodes and coreference."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import networkx

from sempos.data.trees import Segment, TNode

DEPTH_MEASURES = ("restored", "copies", "frame", "coreference")
_RESTORED = ("#PersPron", "#Gen", "#Cor")
_ATTRIBUTES = ("APP", "MAT", "AUTH")
"""Counted as RSTR, since the Czech PCEDT does not tell them from it."""

_Identity = tuple[str, str, int | None]
"""What makes a node the same in two trees: its word, or else its role under its parent's word."""


def compared_functor(node: TNode) -> str:
    return "RSTR" if node.functor in _ATTRIBUTES else node.functor


def _measure_of(node: TNode) -> str | None:
    if node.lex is not None:
        return "copies" if node.is_generated else None
    return "restored" if node.t_lemma in _RESTORED else None


def _nodes(segment: Segment) -> list[TNode]:
    return [node for sentence in segment.sentences for node in sentence.nodes]


def measures_shown(segments: Iterable[Segment]) -> list[str]:
    """Those that the annotation has any example of."""
    shown = set()
    for node in (node for segment in segments for node in _nodes(segment)):
        shown |= {_measure_of(node), node.val_frame and "frame"}
        if node.antecedent is not None:
            shown.add("coreference")
    return [measure for measure in DEPTH_MEASURES if measure in shown]


def _identities(segment: Segment, to_first: Mapping[int, int] | None) -> list[_Identity]:
    identities: list[_Identity] = []
    offset = 0
    for sentence in segment.sentences:
        for node in sentence.nodes:
            holder = node
            while holder.parent is not None and (
                holder.lex is None or (holder.is_generated and holder is not node)
            ):
                holder = sentence.nodes[holder.parent]
            is_placed = holder.lex is not None and (holder is node or not holder.is_generated)
            word = offset + (holder.lex or 0) if is_placed else None
            if word is not None and to_first is not None:
                word = to_first.get(word, -1)
            if node.lex is None:
                identities.append((node.t_lemma, compared_functor(node), word))
            else:
                identities.append(("copy" if node.is_generated else "word", "", word))
        offset += len(sentence.words)
    return identities


def depth_counts(
    first: Segment, second: Segment, to_first: Mapping[int, int]
) -> Iterator[tuple[str, int, int, int]]:
    """Each measure, with the matches and the items of both sides. `to_first` pairs their words."""
    sides = [
        list(zip(_identities(segment, words), _nodes(segment), strict=True))
        for segment, words in ((first, None), (second, to_first))
    ]
    for measure in ("restored", "copies"):
        wanted, found = (
            Counter(identity for identity, node in side if _measure_of(node) == measure)
            for side in sides
        )
        yield measure, (wanted & found).total(), wanted.total(), found.total()

    of_second = dict(sides[1])
    frames = [
        node.val_frame == of_second[identity].val_frame
        for identity, node in sides[0]
        if node.sempos == "v" and node.val_frame and not node.is_generated and identity in of_second
    ]
    yield "frame", sum(frames), len(frames), len(frames)

    wanted_links, found_links = (
        {(name, side[node.antecedent][0]) for name, node in side if node.antecedent is not None}
        for side in sides
    )
    # Any mention of the right entity is a right antecedent.
    entities = networkx.Graph(wanted_links)
    anaphors = {anaphor for anaphor, _ in wanted_links}
    right = {
        anaphor
        for anaphor, antecedent in found_links
        if anaphor in anaphors
        and antecedent in networkx.node_connected_component(entities, anaphor) - {anaphor}
    }
    yield "coreference", len(right), len(wanted_links), len(found_links)
