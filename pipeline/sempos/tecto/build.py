"""Takes segments through a language's steps: shape, functors, frames, restoring, coreference."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import chain

from sempos.data.trees import Segment, Sentence, TNode
from sempos.tecto.confidence import record_confidence
from sempos.tecto.constraints import settle_tops
from sempos.tecto.coreference import link_pronouns
from sempos.tecto.draft import Draft, Node, finish
from sempos.tecto.frames import choose_frames
from sempos.tecto.function_words import count_emoji
from sempos.tecto.functors import label_functors, possible_particles, strip_particles
from sempos.tecto.grammar import Grammar
from sempos.tecto.model import TectoModel
from sempos.weights.models import MODELS, bundled_model

RULES_VERSION = 8
"""Raise it with any change to cleaning, tokenising, decoding or the steps that can move a score."""

_BATCH_SEGMENTS = 64


def rules_signature(grammar: Grammar) -> str:
    return f"{RULES_VERSION}-{bundled_model(grammar.model).hash}"


@cache
def bundled_tecto_model(name: str) -> TectoModel:
    return TectoModel(MODELS / name)


def _shaped(sentence: Sentence, grammar: Grammar, model: TectoModel) -> Draft:
    draft = Draft(sentence, model)
    for step in grammar.shaping_steps:
        step(draft)
    return draft


def shape_draft(sentence: Sentence, grammar: Grammar, model: TectoModel) -> Draft:
    """The t-tree before it has functors."""
    draft = _shaped(sentence, grammar, model)
    for node in draft.nodes():
        node.formeme = grammar.formeme(node)
    return draft


def _settle_content(draft: Draft, particles: list[Node]) -> None:
    strip_particles(particles)
    count_emoji(draft)


def complete_drafts(segments: Sequence[Sequence[Draft]], grammar: Grammar) -> None:
    drafts = [draft for segment in segments for draft in segment]
    label_functors(drafts)
    for draft in drafts:
        _settle_content(draft, possible_particles(draft, grammar.content_upos))
        for step in (*grammar.functor_steps, settle_tops, choose_frames, *grammar.final_steps):
            step(draft)
    for segment in segments:
        link_pronouns(segment, grammar.pronouns)


def add_t_layer(segments: Sequence[Segment], grammar: Grammar) -> None:
    model = bundled_tecto_model(grammar.model)
    for start in range(0, len(segments), _BATCH_SEGMENTS):
        batch = segments[start : start + _BATCH_SEGMENTS]
        drafts = [[shape_draft(s, grammar, model) for s in segment.sentences] for segment in batch]
        complete_drafts(drafts, grammar)
        for draft in chain.from_iterable(drafts):
            record_confidence(draft)
        for segment, of_segment in zip(batch, drafts, strict=True):
            for sentence, nodes in zip(segment.sentences, finish(of_segment), strict=True):
                sentence.nodes = nodes


def reduce_to_content(segments: Sequence[Segment], grammar: Grammar) -> None:
    """Leaves of each sentence only its content nodes' t-lemmas and sempos, for much less work."""
    model = bundled_tecto_model(grammar.model)
    for start in range(0, len(segments), _BATCH_SEGMENTS):
        batch = segments[start : start + _BATCH_SEGMENTS]
        sentences = [sentence for segment in batch for sentence in segment.sentences]
        drafts = [_shaped(sentence, grammar, model) for sentence in sentences]
        particles = [possible_particles(draft, grammar.content_upos) for draft in drafts]
        for node in chain.from_iterable(particles):
            node.formeme = grammar.formeme(node)
        label_functors(drafts, particles)
        for sentence, draft, nodes in zip(sentences, drafts, particles, strict=True):
            _settle_content(draft, nodes)
            sentence.words, sentence.multiwords = [], []
            sentence.nodes = [
                TNode(node.t_lemma, node.sempos, "", None, None)
                for node in draft.nodes()
                if node.sempos
            ]
            draft.release()
