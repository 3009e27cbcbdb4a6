"""Measure English coreference on a CorefUD treebank, beside the nearest agreeing noun."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from figures import markdown, publish
from sempos import Segment, Word, annotate
from sempos.report.tables import Table
from sempos.tecto.draft import parse_features
from training.tecto.gold import GoldSentence, read_treebank, word_offsets

SENTENCES_IN_A_SEGMENT = 3


def _agrees(pronoun: Word, noun: Word) -> bool:
    numbers = (parse_features(word.feats).get("Number") for word in (pronoun, noun))
    return noun.upos in ("NOUN", "PROPN") and len(set(numbers)) == 1


def _outcomes(
    gold_sentences: Sequence[GoldSentence], segment: Segment
) -> Iterator[tuple[str, bool]]:
    """For each third-person pronoun: whether a link is due, and whether each method's is right."""
    entity_at, start = {}, 0
    for gold_sentence in gold_sentences:
        entity_at |= {
            start + n.offset: n.entity for n in gold_sentence.nodes if n.offset is not None
        }
        start += len("".join(gold_sentence.text.split()))
    words, entities, node_words = [], [], []
    for sentence, offsets in zip(segment.sentences, word_offsets(segment.sentences), strict=True):
        node_words += [None if n.lex is None else len(words) + n.lex for n in sentence.nodes]
        entities += [entity_at.get(offset) for offset in offsets]
        # Our trees head a name by its last word, and UD by its first.
        for i, word in enumerate(sentence.words, len(words)):
            entities[i] = (
                entities[len(words) + word.head - 1] if word.deprel == "flat" else entities[i]
            )
        words += sentence.words
    nodes = [node for sentence in segment.sentences for node in sentence.nodes]
    for node, i in zip(nodes, node_words, strict=True):
        if i is None or node.t_lemma != "#PersPron" or "Person=3" not in words[i].feats:
            continue
        if entities[i] and entities[i] in entities[:i]:
            yield "due", True
        nearest = next((k for k in reversed(range(i)) if _agrees(words[i], words[k])), None)
        if nearest is not None:
            yield "nearest agreeing noun", bool(entities[i]) and entities[nearest] == entities[i]
        if node.antecedent is not None:
            ours = node_words[node.antecedent]
            yield "sempos", ours is not None and bool(entities[i]) and entities[ours] == entities[i]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="such as DATA/ud/en/gum-test.conllu")
    parser.add_argument("--page", type=Path, help="write the table into this page")
    args = parser.parse_args()

    gold_sentences, size = list(read_treebank(args.treebank)), SENTENCES_IN_A_SEGMENT
    groups = [gold_sentences[start : start + size] for start in range(0, len(gold_sentences), size)]
    segments = annotate(
        [" ".join(gold_sentence.text for gold_sentence in group) for group in groups], "en"
    )
    counts = Counter(
        found for pair in zip(groups, segments, strict=True) for found in _outcomes(*pair)
    )
    due, rows = counts["due", True], []
    for method in ("sempos", "nearest agreeing noun"):
        right, made = counts[method, True], counts[method, True] + counts[method, False]
        rows.append(
            [method, due, 100 * right / made, 100 * right / due, 200 * right / (made + due)]
        )
    table = Table(["method", "links due", "precision", "recall", "F1"], rows, 1)
    publish({"coreference": markdown(table)}, args.page)


if __name__ == "__main__":
    main()
