"""A sentence or a phrase that one line has and the other lacks."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.data.offsets import Span
from sempos.judge.suspects import CONFIRMED, Suspect, close_links, covering, difference, touch

_MOST_LINKED = 0.25
"""Of a lost sentence's words, this share may find a partner by chance."""
_SHOWN_IN_LENGTH = 0.7
"""The other line is shorter by this share of the stretch, or it says it in other words."""


def _worded_nodes(line: Line) -> list[int]:
    nodes = enumerate(line.content.nodes)
    return [i for i, node in nodes if not (node.is_generated or node.t_lemma.startswith("#"))]


def _by_sentence(line: Line) -> Iterator[list[int]]:
    runs = groupby(line.prepared(_worded_nodes), lambda i: id(line.content.sentences[i]))
    return (list(nodes) for _, nodes in runs)


def _sentences(line: Line, linked: Collection[int]) -> Iterator[Span]:
    for nodes in _by_sentence(line):
        if len(nodes) > 1 and sum(i in linked for i in nodes) <= _MOST_LINKED * len(nodes):
            words = line.sentence_words(nodes[0])
            yield words[0].start or 0, words[-1].end or 0


def _phrases(line: Line, linked: Collection[int]) -> Iterator[Sequence[int]]:
    for nodes in _by_sentence(line):
        for is_linked, run in groupby(nodes, linked.__contains__):
            if not is_linked:
                yield list(run)


def _span(line: Line, nodes: Sequence[int]) -> Span:
    """With the prepositions and auxiliaries."""
    t_nodes, words = line.content.nodes, line.sentence_words(nodes[0])
    shown = [words[k] for i in nodes for k in (t_nodes[i].lex, *t_nodes[i].aux) if k is not None]
    return covering(*((word.start or 0, word.end or 0) for word in shown))


def _lacked_by(
    line: Line, linked: Collection[int], other: Line, other_linked: Collection[int]
) -> Iterator[tuple[str, Span]]:
    """Each with the second part of its rule's name."""
    surplus = len(line.text) - len(other.text)
    in_return = sum(i not in other_linked for i in other.prepared(_worded_nodes))
    has_more_sentences = len(line.segment.sentences) > len(other.segment.sentences)
    stretches = [("", span) for span in _sentences(line, linked) if has_more_sentences]
    if not stretches and (nodes := max(_phrases(line, linked), key=len, default=[])):
        light = line.language.meanings.light_words
        size = sum(line.content.lemmas[i] not in light for i in nodes)
        if size > 2 * in_return and all(line.content.nodes[i].lex is not None for i in nodes):
            stretches = [
                (":phrase" if size > 1 and not in_return else ":short", _span(line, nodes))
            ]
    for which, (start, end) in stretches:
        if surplus >= _SHOWN_IN_LENGTH * (end - start):
            surplus -= end - start
            yield which, (start, end)


def stretch_suspects(comparison: Comparison) -> Iterator[Suspect]:
    links = close_links(comparison)
    said = comparison.translation, {i for i, _, _ in links}
    wanted = comparison.anchor, {j for _, j, _ in links}
    for which, span in _lacked_by(*wanted, *said):
        yield difference(f"omission{which}", comparison, None, span)
    for which, span in _lacked_by(*said, *wanted):
        yield difference(f"addition{which}", comparison, span, None)


def is_part_of(suspect: Suspect, stretch: Suspect) -> bool:
    """A number or a negation inside a lost or added stretch is no error of its own."""
    has_both_sides = suspect.span and suspect.anchor_span
    return not (has_both_sides or suspect.is_sure or suspect.is_clearance) and touch(
        suspect, stretch
    )


def is_confirmed_in(suspect: Suspect, stretch: Suspect) -> bool:
    return suspect.rule == CONFIRMED and touch(suspect, stretch)
