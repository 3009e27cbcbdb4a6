"""The training loop, with a checkpoint after every epoch."""

from __future__ import annotations

import random
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch

from sempos.trees import Sentence
from training.corpus import Recipe
from training.examples import (
    FIRST_FIELD,
    HEAD,
    IGNORED,
    RELATION,
    RULE,
    Encoder,
    Example,
    Labels,
    augment,
    equal_length_batches,
)
from training.network import Network

BATCH_WORDS = 800
STEP_WORDS = 1400
"""A step joins batches of several sentence lengths."""
DENSE_RATE, TABLE_RATE = 4e-3, 6e-3
MAX_WORDS = 90


@torch.no_grad()
def _accuracy(network: Network, encoder: Encoder, examples: Sequence[Example]) -> str:
    network.eval()
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for batch in equal_length_batches(examples, BATCH_WORDS):
        rows, styles, gold = encoder.batch(batch)
        arcs, relations, rules, fields = network(rows, styles)
        heads = arcs.argmax(-1) == gold[..., HEAD]
        upos = fields.split(network.field_sizes, -1)[1]
        for name, column, hits in (
            ("UPOS", FIRST_FIELD + 1, upos.argmax(-1) == gold[..., FIRST_FIELD + 1]),
            ("rule", RULE, rules.argmax(-1) == gold[..., RULE]),
            ("LAS", HEAD, heads & (relations.argmax(-1) == gold[..., RELATION])),
        ):
            right[name] += int(hits.sum())
            total[name] += int((gold[..., column] != IGNORED).sum())
    return " ".join(f"{name} {100 * right[name] / n:.1f}" for name, n in total.items() if n)


def _epoch_steps(
    recipe: Recipe, corpora: Sequence[Sequence[Example]], epoch: int
) -> list[list[list[Example]]]:
    chance = random.Random(epoch)
    examples = []
    for source, corpus in zip(recipe.sources, corpora, strict=True):
        share = source.late_share if epoch >= 0.8 * recipe.epochs else source.share
        examples += [*corpus] * int(share) + chance.sample(corpus, int(share % 1 * len(corpus)))
    chance.shuffle(examples)
    batches = list(equal_length_batches([augment(e, chance) for e in examples], BATCH_WORDS))
    chance.shuffle(batches)
    steps: list[list[list[Example]]] = []
    words = STEP_WORDS
    for batch in batches:
        if words >= STEP_WORDS:
            steps.append([])
            words = 0
        steps[-1].append(batch)
        words += len(batch) * (len(batch[0].keys) + 1)
    return steps


def fit(
    recipe: Recipe,
    corpora: Sequence[tuple[list[Sentence], list[Sentence]]],
    labels: Labels,
    checkpoint: Path,
) -> Network:
    """Train on each source's first list, report on its second; go on from `checkpoint`."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    encoder, network = Encoder(labels), Network(labels, recipe.hidden, recipe.dropout)
    dense = [weight for weight in network.parameters() if weight is not network.table.weight]
    optimisers = {
        DENSE_RATE: torch.optim.AdamW(dense, betas=(0.9, 0.95), weight_decay=0.03, fused=True),
        TABLE_RATE: torch.optim.SparseAdam([network.table.weight], betas=(0.8, 0.99), eps=1e-6),
    }
    parts = [network, *optimisers.values()]
    done = 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    if done >= recipe.epochs:
        return network.eval()
    train = [
        [encoder.example(s, source.style) for s in sentences if len(s.words) <= MAX_WORDS]
        for source, (sentences, _) in zip(recipe.sources, corpora, strict=True)
    ]
    for epoch in range(done, recipe.epochs):
        started, steps = time.monotonic(), _epoch_steps(recipe, train, epoch)
        network.train()
        for number, step in enumerate(steps):
            progress = (epoch + (number + 0.5) / len(steps)) / recipe.epochs
            for batch in step:
                (network.loss(*encoder.batch(batch)) / STEP_WORDS).backward()
            torch.nn.utils.clip_grad_norm_(dense, 2.0)
            for rate, optimiser in optimisers.items():
                optimiser.param_groups[0]["lr"] = rate * min(progress / 0.01, 1 - progress)
                optimiser.step()
                optimiser.zero_grad()
        torch.save((epoch + 1, [part.state_dict() for part in parts]), f"{checkpoint}.part")
        Path(f"{checkpoint}.part").replace(checkpoint)
        print(f"epoch {epoch + 1}/{recipe.epochs}: {time.monotonic() - started:.0f} s", flush=True)
        for source, (_, held_out) in zip(recipe.sources, corpora, strict=True):
            if held_out:
                examples = [encoder.example(sentence, 0) for sentence in held_out]
                print(f"  {source.path}: {_accuracy(network, encoder, examples)}", flush=True)
    return network.eval()
