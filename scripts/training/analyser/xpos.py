"""Learns which Prague or Penn tag goes with a word's UPOS and features."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from sempos.analysers.builtin.finishing import xpos_keys
from sempos.data.trees import Sentence
from training.analyser.examples import tag_fields
from training.common.treebanks import Recipe


def learn_xpos(recipe: Recipe, corpora: Sequence[Sequence[Sentence]]) -> dict[str, str]:
    """A more exact key is kept only where it gives another tag than a less exact one."""
    counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for source, sentences in zip(recipe.sources, corpora, strict=True):
        # Other styles only fill the gaps.
        weight = 1000 if source.style == 0 else 1
        for word in (word for sentence in sentences for word in sentence.words if word.xpos != "_"):
            fields = tag_fields(word)
            feats = "|".join(f"{name}={value}" for name, value in fields.items() if name != "UPOS")
            keys = xpos_keys(word.form, word.upos, feats or "_")
            for start in range(source.style != 0, len(keys)):
                counts[keys[start:]][word.xpos] += weight
    table: dict[str, str] = {}
    for key, *wider in sorted(counts, key=lambda keys: (len(keys), keys)):
        tag = counts[key, *wider].most_common(1)[0][0]
        if tag != next(filter(None, map(table.get, wider)), None):
            table[key] = tag
    return table
