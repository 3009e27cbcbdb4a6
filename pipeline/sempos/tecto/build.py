"""Runs a language's steps over sentences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from sempos.bundled import MODELS, content_hash
from sempos.tecto.draft import Draft
from sempos.trees import Sentence

RULES_VERSION = 1
"""Raise it with any change to cleaning, tokenising, decoding or the steps that can move a score."""
_BATCH_SENTENCES = 64

Step = Callable[[Draft], None]


class Grammar(Protocol):
    """What each `tecto/<language>/steps.py` provides."""

    STEPS: Sequence[Step]
    FINAL_STEPS: Sequence[Step]

    def label_functors(self, drafts: Sequence[Draft]) -> None: ...


@cache
def _grammar(language: str) -> Grammar:
    return cast(Grammar, import_module(f"sempos.tecto.{language}.steps"))


@cache
def rules_signature(language: str) -> str:
    weights = MODELS / f"tecto-{language}"
    return f"{RULES_VERSION}-{content_hash(weights)}" if weights.is_dir() else str(RULES_VERSION)


def shape_draft(sentence: Sentence, language: str) -> Draft:
    """The t-tree before it has functors."""
    draft = Draft(sentence)
    for step in _grammar(language).STEPS:
        step(draft)
    return draft


def add_t_layer(sentences: Sequence[Sentence], language: str) -> None:
    grammar = _grammar(language)
    for start in range(0, len(sentences), _BATCH_SENTENCES):
        batch = sentences[start : start + _BATCH_SENTENCES]
        drafts = [shape_draft(sentence, language) for sentence in batch]
        grammar.label_functors(drafts)
        for sentence, draft in zip(batch, drafts, strict=True):
            for step in grammar.FINAL_STEPS:
                step(draft)
            sentence.nodes = draft.finish()
