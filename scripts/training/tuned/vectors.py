"""One static vector, a rarity weight and the synonyms of each lemma, for `sempos-tuned`."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from sempos.data.trees import Sentence
from sempos.weights.loading import save_table
from training.analyser.lexicon import read_synsets

LEMMAS, DIMENSIONS = 42_000, 128


def _listed_lemmas(data: Path, language: str) -> set[str]:
    lemmas = {member for synset in read_synsets(data, language) for member in synset}
    if language == "cs":
        for name, column in (
            ("unimorph", 1),
            ("lemma-form", 0),
            ("unimorph-derivations", 1),
            ("derivations-pdt", 2),
        ):
            lines = (
                (data / "lexicon" / f"cs-{name}.tsv")
                .read_text(encoding="utf-8")
                .lower()
                .splitlines()
            )
            lemmas.update(line.split("\t")[column] for line in lines)
    return {lemma for lemma in lemmas if lemma.isalpha()}


@torch.inference_mode()
def _encode(texts: Sequence[str], encoder: str) -> np.ndarray:
    tokenise, model = (
        AutoTokenizer.from_pretrained(encoder),
        AutoModel.from_pretrained(encoder).eval(),
    )
    pieces = tokenise(list(texts))["input_ids"]
    by_length = defaultdict(list)
    for i, ids in enumerate(pieces):
        by_length[len(ids)].append(i)
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    for group in by_length.values():
        for start in range(0, len(group), 256):
            batch = group[start : start + 256]
            vectors[batch] = model(torch.tensor([pieces[i] for i in batch])).last_hidden_state.mean(
                1
            )
    return vectors


def _compress(vectors: np.ndarray) -> np.ndarray:
    centred = vectors - vectors.mean(0)
    variances, axes = (
        part[..., ::-1][..., :DIMENSIONS] for part in np.linalg.eigh(centred.T @ centred)
    )
    # Damping the main axes keeps them from making all rare words look alike.
    reduced = centred @ axes / variances**0.25
    reduced /= np.linalg.norm(reduced, axis=1, keepdims=True)
    return np.round(reduced * 255).clip(-127, 127).astype(np.int8)


def build_vectors(
    data: Path, language: str, sentences: Sequence[Sentence], encoder: str, folder: Path
) -> None:
    """The vocabulary comes from treebanks and word lists, never from sets that judge the metric."""
    cased = Counter(w.lemma for s in sentences for w in s.words if w.lemma.isalpha())
    counts: Counter[str] = Counter()
    spelling = {}
    for lemma, count in cased.most_common():
        counts[lemma.lower()] += count
        spelling.setdefault(lemma.lower(), lemma)
    listed = _listed_lemmas(data, language)
    tokenise = AutoTokenizer.from_pretrained(encoder)
    candidates = sorted(listed | counts.keys())
    # Among words that the treebanks lack, those of few subwords are the commoner.
    sizes = dict(zip(candidates, map(len, tokenise(candidates)["input_ids"]), strict=True))
    candidates.sort(key=lambda lemma: (-min(counts[lemma] + (lemma in listed), 3), sizes[lemma]))
    lemmas = sorted(candidates[:LEMMAS])
    np.save(
        folder / "vectors.npy",
        _compress(_encode([spelling.get(lemma, lemma) for lemma in lemmas], encoder)),
    )

    total, known = counts.total(), set(lemmas)
    rarity = [round(10 * math.log(total / (counts[lemma] + 1))) for lemma in lemmas]
    synonyms = defaultdict(set)
    for synset in read_synsets(data, language):
        members = [member for member in synset if member.partition("_")[0] in known]
        for member in members:
            synonyms[member].update(other for other in members if other != member)
    table = {
        lemma: " ".join(sorted(others)) for lemma, others in sorted(synonyms.items()) if others
    }
    save_table(folder / "lemmas.json.gz", {"lemmas": lemmas, "rarity": rarity, "synonyms": table})
