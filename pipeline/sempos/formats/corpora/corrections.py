"""Words that were corrected by hand in a stored corpus get a new t-layer when it is read."""

from __future__ import annotations

from dataclasses import replace
from zlib import crc32

from sempos.common.constants import LANGUAGES
from sempos.data.origin import Origin
from sempos.data.trees import Segment
from sempos.languages import load_language
from sempos.tecto.build import add_t_layer, rules_signature


def _checksum(rows: list[str]) -> str:
    return f"{crc32(' '.join(rows).encode(errors='replace')):08x}"


def _of_words(segment: Segment) -> str:
    words = (word for sentence in segment.sentences for word in sentence.words)
    return _checksum([f"{w.lemma} {w.upos} {w.feats} {w.head} {w.deprel}" for w in words])


def _of_nodes(segment: Segment) -> str:
    nodes = (node for sentence in segment.sentences for node in sentence.nodes)
    return _checksum(
        [f"{n.t_lemma} {n.sempos} {n.functor} {n.parent} {n.antecedent}" for n in nodes]
    )


def checksums(segment: Segment) -> str:
    return f"{_of_words(segment)}-{_of_nodes(segment)}"


def follow_corrected_words(segment: Segment, stored: str) -> None:
    """Where the t-layer was corrected too, it stays as the corrector left it."""
    of_words, _, of_nodes = stored.partition("-")
    if not stored or of_words == _of_words(segment) or of_nodes != _of_nodes(segment):
        return
    if (origin := Origin.parse(segment.origin)).lang in LANGUAGES:
        grammar = load_language(origin.lang).grammar
        add_t_layer([segment], grammar)
        segment.origin = str(replace(origin, rules=rules_signature(grammar)))
