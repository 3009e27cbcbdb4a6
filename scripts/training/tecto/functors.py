"""Trains the Czech functor labeller on our own t-trees, aligned with human-labelled ones."""

from __future__ import annotations

import json
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto
from torch import nn
from torch.nn import functional

from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.languages.cs.functor_features import node_features
from sempos.languages.cs.steps import GRAMMAR
from sempos.tecto.build import shape_draft
from sempos.tecto.inventory import COORDINATING_FUNCTORS, FUNCTORS
from sempos.weights.loading import FeatureIndex
from training.common.onnx_graph import Graph

FEATURES, WIDTH, HIDDEN = 70_000, 64, 192
EPOCHS, BATCH = 6, 512


def _functor(node: dict, nodes: list[dict]) -> str:
    """PCEDT's functor, or PDT's where the two differ in a tree like ours."""
    parent = nodes[node["parent"]] if node["parent"] is not None else {"t_lemma": ""}
    if node["functor"] == "ID" and parent["t_lemma"] == "rok":
        return "RSTR"
    # We generate no node above a title, nor above one foreign word, so the word takes its role.
    is_title = node["functor"] == "ID" and parent["t_lemma"] == "#Idph"
    is_lone_word = parent["t_lemma"] == "#Forn" and all(
        other is node or other["parent"] != node["parent"] or other["functor"] != "FPHR"
        for other in nodes
    )
    takes_role = is_title or (is_lone_word and node["functor"] == "FPHR")
    return parent["functor"] if takes_role else node["functor"]


def gold_functors(record: dict) -> dict[int, str]:
    """Functors by the offset of their token, counted without spaces."""
    offsets = [0, *accumulate(len(token["form"].replace(" ", "")) for token in record["tokens"])]
    return {
        offsets[node["lex"]]: functor
        for node in record["nodes"]
        if node["lex"] is not None and not node["is_generated"]
        if (functor := _functor(node, record["nodes"])) in FUNCTORS
    }


def read_examples(path: Path) -> tuple[np.ndarray, np.ndarray]:
    """Feature hashes and functor numbers. The trees are parsed, so they have our usual errors."""
    with path.open(encoding="utf-8") as lines:
        records = [(record["text"], gold_functors(record)) for record in map(json.loads, lines)]
    analyser = load_analyser("builtin", "cs")
    features, labels = [], []
    for start in range(0, len(records), 1000):
        batch = records[start : start + 1000]
        drafts, wanted = [], {}
        for (_, gold), segment in zip(
            batch, parse_lines(analyser, [text for text, _ in batch]), strict=True
        ):
            offset = 0
            for sentence in segment.sentences:
                drafts.append(shape_draft(sentence, GRAMMAR))
                for form, first, _ in sentence.tokens():
                    wanted[drafts[-1].words[first]] = gold.get(offset)
                    offset += len(form)
        nodes, hashes = node_features(drafts)
        kept = [
            i
            for i, node in enumerate(nodes)
            if wanted.get(node) and node.is_coordinator == (wanted[node] in COORDINATING_FUNCTORS)
        ]
        features.append(hashes[kept])
        labels += [FUNCTORS.index(wanted[nodes[i]]) for i in kept]
        for draft in drafts:
            draft.finish()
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
