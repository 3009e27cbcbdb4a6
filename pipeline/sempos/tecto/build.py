"""Runs a language's steps over sentences."""

from __future__ import annotations

from collections.abc import Sequence

from sempos.data.trees import Sentence
from sempos.tecto.draft import Draft
from sempos.tecto.grammar import Grammar
from sempos.weights.models import bundled_model

RULES_VERSION = 4
"""Raise it with any change to cleaning, tokenising, decoding or the steps that can move a score."""
_BATCH_SENTENCES = 64


def rules_signature(grammar: Grammar) -> str:
    if grammar.weights is None:
        return str(RULES_VERSION)
    return f"{RULES_VERSION}-{bundled_model(grammar.weights).hash}"


def shape_draft(sentence: Sentence, grammar: Grammar) -> Draft:
    """The t-tree before it has functors."""
    draft = Draft(sentence)
    for step in grammar.steps:
        step(draft)
    return draft


def add_t_layer(sentences: Sequence[Sentence], grammar: Grammar) -> None:
    for start in range(0, len(sentences), _BATCH_SENTENCES):
        batch = sentences[start : start + _BATCH_SENTENCES]
        drafts = [shape_draft(sentence, grammar) for sentence in batch]
        grammar.label_functors(drafts)
        for sentence, draft in zip(batch, drafts, strict=True):
            for step in grammar.final_steps:
                step(draft)
            sentence.nodes = draft.finish()
