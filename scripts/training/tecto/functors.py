"""Trains a functor labeller on our own t-trees."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto
from torch import nn
from torch.nn import functional

from sempos.tecto.draft import Node
from sempos.tecto.functor_features import node_features
from sempos.tecto.grammar import Grammar
from sempos.tecto.inventory import COORDINATING_FUNCTORS, FUNCTORS
from sempos.weights.loading import FeatureIndex
from training.common.onnx_graph import Graph
from training.tecto.choices import Oracle
from training.tecto.gold import GoldNode, GoldSentence

FEATURES, WIDTH, HIDDEN = 100_000, 64, 192
EPOCHS, BATCH = 9, 512


def czech_functor(oracle: Oracle, node: Node) -> str | None:
    gold = oracle.gold(node)
    return gold and functor_by_pdt(gold, oracle.aligned(node).sentence.nodes)


def functor_by_pdt(gold: GoldNode, nodes: Sequence[GoldNode]) -> str:
    """The gold functor, in one convention: PDT's, but with RSTR for the attributes of nouns."""
    parent = GoldNode("", None) if gold.parent is None else nodes[gold.parent]
    if gold.functor in ("APP", "MAT", "AUTH") or (gold.functor, parent.t_lemma) == ("ID", "rok"):
        return "RSTR"
    # We generate no node above a title, nor above one foreign word, so the word takes its role.
    is_title = (gold.functor, parent.t_lemma) == ("ID", "#Idph")
    foreign = [n for n in nodes if (n.parent, n.functor) == (gold.parent, "FPHR")]
    is_lone_word = parent.t_lemma == "#Forn" and foreign == [gold]
    return parent.functor if is_title or is_lone_word else gold.functor


def read_examples(
    gold_sentences: Sequence[GoldSentence],
    grammar: Grammar,
    folder: Path,
    label: Callable[[Oracle, Node], str | None],
) -> tuple[np.ndarray, np.ndarray]:
    """Feature hashes and functor numbers."""
    oracle, features, labels = Oracle(folder, {}), [], []
    for segments in oracle.shaped(gold_sentences, grammar):
        nodes, hashes = node_features([draft for drafts in segments for draft in drafts])
        wanted = [label(oracle, node) for node in nodes]
        kept = [
            i
            for i, (node, functor) in enumerate(zip(nodes, wanted, strict=True))
            if functor in FUNCTORS and node.is_coordinator == (functor in COORDINATING_FUNCTORS)
        ]
        features.append(hashes[kept])
        labels += [FUNCTORS.index(wanted[i]) for i in kept]
    return np.concatenate(features), np.array(labels)


class Labeller(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.table = nn.Embedding(features, WIDTH, padding_idx=0, sparse=True)
        self.table.weight.data.mul_(0.03)
        self.hidden = nn.Linear(WIDTH, HIDDEN)
        self.output = nn.Linear(HIDDEN, len(FUNCTORS))

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        if self.training:
            rows = rows * (torch.rand(rows.shape) > 0.3)
        used, places = rows.unique(return_inverse=True)
        sums = functional.embedding_bag(places, self.table(used), mode="sum")
        normal = functional.layer_norm(sums, [WIDTH]).clamp(-4, 4)
        hidden = functional.relu6(self.hidden(functional.dropout(normal, 0.1, self.training)))
        return self.output(functional.dropout(hidden, 0.2, self.training))


def train(features: np.ndarray, labels: np.ndarray) -> tuple[Labeller, np.ndarray]:
    torch.manual_seed(0)
    values, counts = np.unique(features, return_counts=True)
    known = np.union1d(values[np.argsort(-counts, kind="stable")[:FEATURES]], np.uint32([0]))
    rows, targets = torch.from_numpy(FeatureIndex(known).rows(features)), torch.from_numpy(labels)
    model = Labeller(len(known))
    optimisers = [
        torch.optim.AdamW([*model.hidden.parameters(), *model.output.parameters()]),
        torch.optim.SparseAdam([model.table.weight]),
    ]
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(rows)).split(BATCH)]
    for step, batch in enumerate(batches):
        functional.cross_entropy(
            model(rows[batch]), targets[batch], label_smoothing=0.02
        ).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = 4e-3 * (1 - step / len(batches))
            optimiser.step()
            optimiser.zero_grad()
    return model.eval(), known


def export(model: Labeller, known: np.ndarray, folder: Path) -> None:
    weights = {name: value.numpy() for name, value in model.state_dict().items()}
    table = weights["table.weight"]
    step = float(np.abs(table).max()) / 127
    np.save(folder / "embeddings.npy", np.round(table / step).astype(np.int8))
    np.save(folder / "hashes.npy", known)
    graph = Graph()
    sums = graph.add("Cast", "sums", to=TensorProto.FLOAT)
    normal = graph.add("LayerNormalization", sums, np.ones(WIDTH), epsilon=1e-5 / step**2)
    hidden = graph.linear(
        graph.quantise(normal, -4, 4), weights["hidden.weight"].T, weights["hidden.bias"]
    )
    scores = graph.linear(
        graph.quantise(hidden, 0, 6), weights["output.weight"].T, weights["output.bias"]
    )
    graph.save(folder / "functors.onnx", ["sums"], TensorProto.INT16, [scores])
