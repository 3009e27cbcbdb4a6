"""Signs of ill-formed text that need no reference: odd sequences, and broken agreement."""

from __future__ import annotations

from functools import cache, lru_cache

import numpy as np

from sempos.common.arrays import Array, ratio
from sempos.comparison.hashed import Units, Words
from sempos.comparison.line import Line
from sempos.data.trees import Segment
from sempos.tecto.draft import parse_features
from sempos.weights.loading import FeatureIndex
from sempos.weights.models import MODELS

_BIGRAM_PRIOR, _TRIGRAM_PRIOR = 20, 10
_WORDS_PER_SENTENCE = 20
_AGREEING = {
    "amod": ("Case", "Number", "Gender"),
    "det": ("Case", "Number", "Gender"),
    "nsubj": ("Number", "Gender"),
}


def gram_hashes(shapes: Units) -> Array:
    """Each word's unigram, bigram and trigram, of the shape (3, words)."""
    bigrams = shapes.extended(shapes)
    return np.array([shapes.values, bigrams.values, shapes.extended(bigrams).values]).astype(
        np.uint32
    )


class ShapeModel:
    """A trigram model over function words and the inflection of content words."""

    def __init__(self, language: str) -> None:
        hashes, counts = np.load(MODELS / f"tuned-{language}" / "grams.npy")
        self._index = FeatureIndex(hashes)
        # The row of unknown n-grams holds the number of words.
        self._words, self._counts = float(counts[0]), np.append(0.0, counts[1:])

    def cohesion(self, shapes: Units, segments: int) -> Array:
        """For each segment, how much likelier its words are in context than alone: a mean log."""
        unigrams, bigrams, trigrams = self._counts[self._index.rows(gram_hashes(shapes))]
        is_first = np.diff(shapes.owners, prepend=-1) != 0

        def smoothed(counts: Array, shorter_counts: Array, guess: Array, prior: int) -> Array:
            """A word's probability in its context, leaning on `guess` where that is rare."""
            sentences = self._words / _WORDS_PER_SENTENCE
            contexts = np.where(is_first, sentences, np.roll(shorter_counts, 1))
            return np.asarray((counts + prior * guess) / (contexts + prior))

        alone = (unigrams + 0.3) / self._words
        after_one = smoothed(bigrams, unigrams, alone, _BIGRAM_PRIOR)
        after_two = smoothed(trigrams, bigrams, after_one, _TRIGRAM_PRIOR)
        total = np.bincount(shapes.owners, np.log(after_two / alone), segments)
        return ratio(total, np.bincount(shapes.owners, minlength=segments))


load_shape_model = cache(ShapeModel)


def cohesion_of(line: Line) -> float:
    """About 1 for real text, and under 0 for words in a random order."""
    return float(load_shape_model(line.language.code).cohesion(Words([line.segment]).shapes, 1)[0])


@lru_cache(maxsize=1 << 15)
def _disagree(deprel: str, feats: str, head_feats: str) -> bool:
    dependent, head = parse_features(feats), parse_features(head_feats)
    return any(
        name in dependent
        and name in head
        and not set(dependent[name].split(",")) & set(head[name].split(","))
        for name in _AGREEING[deprel]
    )


def broken_agreements(segment: Segment) -> int:
    return sum(
        [
            _disagree(word.deprel, word.feats, sentence.words[word.head - 1].feats)
            for sentence in segment.sentences
            for word in sentence.words
            if word.deprel in _AGREEING
        ]
    )
