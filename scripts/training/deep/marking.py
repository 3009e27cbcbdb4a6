"""Fits the head's units that say which words people would mark.

Units that also learn costs and made-up errors do this worse than the encoder alone, so these are
fitted apart, on real spans only.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.deep.lessons import covered
from training.deep.samples import Sample

_UNITS, _EPOCHS, _WORDS_A_STEP = 16, 6, 2048
_SHARES = {"cs": 1.0, "en": 0.3}
"""English has far more marked words, and would drown Czech."""


def fit_marking(samples: Sequence[Sample]) -> tuple[nn.Linear, nn.Linear]:
    """Two layers that correct the network's own log-odds, the second column of the features."""
    judged = [sample for sample in samples if sample.verdict.errors is not None]
    features = torch.from_numpy(np.concatenate([sample.features[0] for sample in judged]))
    marks = [covered(sample.readings[0].words.spans, sample.verdict.errors) for sample in judged]
    targets = torch.tensor([mark for own in marks for mark in own], dtype=torch.float32)
    shares = torch.tensor([_SHARES[s.case.language] for s in judged for _ in s.features[0]])
    # The reader's hidden units come last. Held-out lines do better without them.
    is_used = torch.arange(features.shape[1] - 3).flip(0) >= judged[0].readings[0].hidden.shape[1]

    first, second = nn.Linear(len(is_used), _UNITS), nn.Linear(_UNITS, 1)
    nn.init.zeros_(second.weight)
    optimiser = torch.optim.AdamW([*first.parameters(), *second.parameters()], weight_decay=0.3)
    steps = [
        own for _ in range(_EPOCHS) for own in torch.randperm(len(targets)).split(_WORDS_A_STEP)
    ]
    for step, words in enumerate(steps):
        optimiser.param_groups[0]["lr"] = 5e-3 * (1 - step / len(steps))
        hidden = functional.relu(first(features[words, 3:] * is_used))
        logits = features[words, 1] + second(hidden)[:, 0]
        functional.binary_cross_entropy_with_logits(
            logits, targets[words], shares[words]
        ).backward()
        optimiser.step()
        optimiser.zero_grad()
    first.weight.data *= is_used
    return first, second
