"""A sentence or a phrase that one line has and the other lacks."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from sempos.common.plain_text import EMOJI
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.passages import Part
from sempos.comparison.vocabulary import WORD, forms_of
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.messages import anchor_name, difference, quoted
from sempos.judge.suspects import Suspect, close_links, covering

_LINKED = 0.35
_MOST_LINKED = 0.4
"""Of a lost sentence's words, this share may find a partner by chance."""
_SHOWN_IN_LENGTH = 0.4
"""The other part is shorter by this share of the stretch, or it says it in other words."""
_SLACK = 8
"""In characters: two languages, or two wordings, differ in length anyway."""
_MANY_EMOJI = 5

_Stretch = tuple[Detail, Span, float]
"""Its length, its place and its strength."""


def _worded(part: Part) -> list[int]:
    line, spans = part.line, part.line.node_spans if part.nodes else []
    return [i for i in part.nodes if spans[i] and not line.is_protected(spans[i])]


def _size(part: Part) -> int:
    return part.span[1] - part.span[0]


def _span(line: Line, nodes: Sequence[int]) -> Span:
    """With the prepositions and auxiliaries."""
    t_nodes, words = line.content.nodes, line.sentence_words(nodes[0])
    shown = [words[k] for i in nodes for k in (t_nodes[i].lex, *t_nodes[i].aux) if k is not None]
    return covering(*((word.start or 0, word.end or 0) for word in shown))


def _runs(part: Part, linked: Collection[int]) -> Iterator[_Stretch]:
    """Whole sentences with hardly a link, and in the others each run of words with none."""
    content = part.line.content
    for _, of_sentence in groupby(_worded(part), lambda i: id(content.sentences[i])):
        nodes = list(of_sentence)
        share = sum(i in linked for i in nodes) / len(nodes)
        if share <= _MOST_LINKED and len(content.starts) > 2:
            words = part.line.sentence_words(nodes[0])
            yield Detail.PLAIN, (words[0].start or 0, words[-1].end or 0), len(nodes) * (1 - share)
            continue
        for run in (
            list(run) for is_linked, run in groupby(nodes, linked.__contains__) if not is_linked
        ):
            light = part.line.language.meanings.light_words
            size = sum(content.lemmas[i] not in light and not content.is_pronoun(i) for i in run)
            if size:
                yield Detail.PHRASE if size > 1 else Detail.SHORT, _span(part.line, run), size


def _lacked_by(
    part: Part, linked: Collection[int], other: Part, other_linked: Collection[int], surplus: int
) -> Iterator[_Stretch]:
    """`surplus` is how much longer the part is than the other."""
    if surplus < -_SLACK:
        return
    content = other.line.content
    in_return = sum(i not in other_linked and not content.is_pronoun(i) for i in _worded(other))
    for detail, (start, end), size in sorted(_runs(part, linked), key=lambda run: -run[2]):
        if size > in_return and surplus >= _SHOWN_IN_LENGTH * (end - start) - _SLACK:
            surplus -= end - start
            yield detail, (start, end), size - in_return


def _is_copied(comparison: Comparison, span: Span) -> bool:
    """Words of the source are no addition, though they may be untranslated."""
    words = WORD.findall(comparison.hypothesis.text[slice(*span)].lower())
    source = comparison.source
    return bool(words and source and source.prepared(forms_of).issuperset(words))


def stretch_suspects(comparison: Comparison) -> Iterator[Suspect]:
    links = close_links(comparison, _LINKED)
    linked = {i for i, _, _ in links}, {j for _, j, _ in links}
    length = max(len(comparison.hypothesis.text), len(comparison.anchor.text))
    surpluses = [_size(p.hypothesis) - _size(p.anchor) for p in comparison.passages]
    for number, passage in enumerate(comparison.passages):
        # A sentence that was joined to its neighbour shows in the length of that.
        both = surpluses[number], sum(surpluses[max(0, number - 1) : number + 2])
        hypothesis, anchor = (passage.hypothesis, linked[0]), (passage.anchor, linked[1])
        for kind, stretches in (
            (Kind.OMISSION, _lacked_by(*anchor, *hypothesis, -max(both))),
            (Kind.ADDITION, _lacked_by(*hypothesis, *anchor, min(both))),
        ):
            for detail, span, strength in stretches:
                if kind is Kind.ADDITION and _is_copied(comparison, span):
                    continue
                spans = (span, None) if kind is Kind.ADDITION else (None, span)
                extent = 0.0 if detail is Detail.SHORT else (span[1] - span[0]) / length
                yield difference(
                    comparison, kind, *spans, detail=detail, strength=strength, extent=extent
                )


def emoji_suspects(comparison: Comparison) -> Iterator[Suspect]:
    """Emoji are no words, and would else cost next to nothing."""
    line = comparison.hypothesis
    if len(emoji := [sign.span() for sign in EMOJI.finditer(line.plain)]) < _MANY_EMOJI:
        return
    known = max(len(EMOJI.findall(anchor.plain)) for anchor in comparison.anchors)
    if (added := len(emoji) - known) >= _MANY_EMOJI:
        span = line.given_span(covering(*emoji[known:]))
        yield Suspect(
            kind=Kind.ADDITION,
            detail=Detail.EMOJI,
            message=f"{quoted(line, span)} has {added} emoji more than {anchor_name(comparison)}",
            span=span,
            extent=added / (added + len(line.plain.split())),
        )
