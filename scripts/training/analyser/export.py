"""Writes a trained network as the files that the built-in analyser loads."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from onnx import TensorProto
from torch import nn

from sempos.analysers.builtin.parser import RULES_FILE
from sempos.analysers.builtin.tables import Inventory
from sempos.data.trees import Sentence
from sempos.tecto.draft import parse_features
from sempos.weights.loading import save_table
from training.analyser.examples import Labels, tag_fields
from training.analyser.network import (
    ARC,
    EMBEDDING,
    EMBEDDING_LIMIT,
    PINNED_UNITS,
    REACH,
    RELATION_SIZE,
    TAG,
    Network,
)
from training.common.onnx_graph import Graph, quantise_columns

_SATURATED = 30.0


def _array(tensor: nn.Parameter) -> np.ndarray:
    return tensor.detach().numpy().copy()


def _spread(weights: np.ndarray) -> np.ndarray:
    """Rows for a BiLSTM's output, with rows of zeros for each direction's pinned units."""
    return np.vstack([np.pad(half, ((0, PINNED_UNITS), (0, 0))) for half in np.split(weights, 2)])


def _gates(weights: np.ndarray) -> np.ndarray:
    """PyTorch's gate rows as ONNX's gate columns, with room for the pinned units."""
    into, forget, cell, out = np.split(weights.reshape(len(weights), -1), 4)
    padded = [np.pad(gate, ((0, PINNED_UNITS), (0, 0))) for gate in (into, out, forget, cell)]
    return np.vstack(padded).T


def _add_lstm(graph: Graph, source: str, lstm: nn.LSTM, first: bool) -> str:
    """Add a BiLSTM in integers.

    ONNX Runtime scales an LSTM's input and state by their range over the whole batch. Two extra
    units, saturated in opposite directions, are always the extremes, which makes that range the
    same for every batch of one length.
    """
    hidden = lstm.hidden_size + PINNED_UNITS
    inputs, states, biases = [], [], []
    for suffix in ("l0", "l0_reverse"):
        weights = _gates(_array(getattr(lstm, f"weight_ih_{suffix}")))
        inputs.append(np.pad(weights, ((0, PINNED_UNITS), (0, 0))) if first else _spread(weights))
        weights = _gates(_array(getattr(lstm, f"weight_hh_{suffix}")))
        states.append(np.pad(weights, ((0, PINNED_UNITS), (0, 0))))
        bias = _gates(
            _array(getattr(lstm, f"bias_ih_{suffix}") + getattr(lstm, f"bias_hh_{suffix}"))
        )
        bias = bias.reshape(4, hidden)
        bias[:, -PINNED_UNITS:] = _SATURATED
        bias[-1, -1] = -_SATURATED
        biases.append(np.pad(bias.ravel(), (0, 4 * hidden)))
    input_weights, input_scales = quantise_columns(np.array(inputs))
    state_weights, state_scales = quantise_columns(np.array(states))
    zeros = np.zeros((2, 4 * hidden), dtype=np.int8)
    output = graph.add(
        "DynamicQuantizeLSTM",
        *(source, input_weights, state_weights, np.array(biases), "", "", "", ""),
        *(input_scales, zeros, state_scales, zeros),
        domain="com.microsoft",
        hidden_size=hidden,
        direction="bidirectional",
    )
    return graph.add("Reshape", graph.add("Transpose", output, perm=[0, 2, 1, 3]), [0, 0, -1])


def _add_arcs(graph: Graph, network: Network, dependent: str, governor: str) -> str:
    arc = graph.linear(
        graph.quantise(dependent, 0, 6), _array(network.arc.weight).T, _array(network.arc.bias)
    )
    governor = graph.add("Transpose", graph.add("Clip", governor, 0.0, 6.0), perm=[0, 2, 1])
    scores = graph.add("MatMul", graph.slice(arc, 0, ARC), governor)
    shape = graph.add("Shape", scores)
    heads = graph.add("Range", 0, graph.add("Gather", shape, 2), 1)
    offsets = graph.add("Sub", heads, graph.add("Unsqueeze", graph.slice(heads, 1), [1]))
    clipped = graph.add("Mul", graph.add("Clip", offsets, -REACH, REACH), graph.add("Sign", heads))
    columns = graph.add("Expand", graph.add("Add", clipped, ARC + REACH), shape)
    scores = graph.add("Add", scores, graph.add("GatherElements", arc, columns, axis=2))
    return graph.add("Add", scores, graph.add("Where", graph.add("Equal", offsets, 0), -1e6, 0.0))


def _tags(sentences: Sequence[Sentence]) -> list[tuple[str, str]]:
    """The whole tags seen in training."""
    words = [word for sentence in sentences for word in sentence.words if word.head >= 0]
    examples = {(word.upos, word.feats): word for word in words}
    counts: Counter[tuple[tuple[str, str], ...]] = Counter()
    for tag, count in Counter((word.upos, word.feats) for word in words).items():
        counts[tuple(tag_fields(examples[tag]).items())] += count
    kept = [dict(fields) for fields, count in counts.most_common() if count > 2]
    return [(tag.pop("UPOS"), "|".join(map("=".join, tag.items())) or "_") for tag in kept]


def field_sums(tags: Sequence[tuple[str, str]], labels: Labels) -> np.ndarray:
    """A matrix that sums the scores of each tag's fields."""
    fields = [{"UPOS": upos, **parse_features(features)} for upos, features in tags]
    rows = [
        [name != "Casing" and own.get(name, "_") == value for own in fields]
        for name, values in labels.fields.items()
        for value in values
    ]
    return np.array(rows, dtype=np.float32)


def learn_multiwords(sentences: Sequence[Sentence]) -> dict[str, list[str]]:
    """Tokens of letters that are split more often than not, such as "cannot" and "ses"."""
    analyses: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for sentence in sentences:
        for form, start, end in sentence.tokens():
            if form.isalpha():
                analyses[form.lower()][
                    tuple(w.form.lower() for w in sentence.words[start:end])
                ] += 1
    best = {form: counts.most_common(1)[0] for form, counts in analyses.items()}
    # A single "horses" for "horse's" is a typing error, not a rule.
    return {
        form: list(words)
        for form, (words, count) in sorted(best.items())
        if len(words) > 1 and (words[-1] != "s" or count > 3)
    }


def export(network: Network, labels: Labels, sentences: Sequence[Sentence], folder: Path) -> None:
    table = _array(network.table.weight)
    step = float(np.quantile(np.abs(table), 0.9999)) / 127
    np.save(folder / "embeddings.npy", np.round(table / step).clip(-127, 127).astype(np.int8))
    np.save(folder / "hashes.npy", labels.hashes)

    graph = Graph()
    words = graph.add("Cast", "words", to=TensorProto.FLOAT)
    norm = _array(network.norm.weight), _array(network.norm.bias)
    words = graph.add("LayerNormalization", words, *norm, epsilon=network.norm.eps / step**2)
    words = graph.add("Clip", words, -EMBEDDING_LIMIT, EMBEDDING_LIMIT)
    layers = [words]
    for limit in (EMBEDDING_LIMIT, -EMBEDDING_LIMIT):
        layers[0] = graph.add("Pad", layers[0], [0, 0, 0, 0, 0, 1], limit)
    for i, lstm in enumerate(network.lstms):
        layers.append(_add_lstm(graph, layers[-1], lstm, first=i == 0))

    # Halving the embedding puts it in the range of the two summed layers.
    parts = graph.add("Mul", words, 2 / EMBEDDING_LIMIT), graph.add("Add", *layers[-2:])
    joined, scale, zero = graph.quantise(graph.add("Concat", *parts, axis=-1), -2, 2)
    with_root = graph.add("Transpose", joined, perm=[1, 0, 2])
    without_root = graph.slice(with_root, 1, axis=1)
    weights, bias = _array(network.shared.weight).T, _array(network.shared.bias)
    weights = np.vstack([weights[:EMBEDDING] * EMBEDDING_LIMIT / 2, _spread(weights[EMBEDDING:])])
    ends = np.cumsum([TAG, ARC, ARC, RELATION_SIZE])
    sources = without_root, without_root, with_root, without_root, with_root
    tag, dependent, governor, own, from_head = (
        graph.linear((source, scale, zero), part, part_bias)
        for source, part, part_bias in zip(
            sources, np.split(weights, ends, 1), np.split(bias, ends), strict=True
        )
    )
    tag_bytes = graph.quantise(tag, 0, 6)
    ends = np.cumsum(network.field_sizes)[:-1]
    # What all of a field's values share decides nothing, and would waste the integers' range.
    casings, *fields = (
        own - own.mean(1, keepdims=True) for own in np.hsplit(_array(network.fields.weight).T, ends)
    )
    casing_bias, field_bias = np.split(_array(network.fields.bias), ends[:1])
    outputs = [
        _add_arcs(graph, network, dependent, governor),
        graph.linear(tag_bytes, np.hstack(fields), field_bias),
        graph.linear(tag_bytes, casings, casing_bias),
        tag,
        own,
        from_head,
    ]
    graph.save(folder / "encoder.onnx", ["words"], TensorProto.INT16, outputs)

    graph = Graph()
    weights, bias = _array(network.rules.weight).T, _array(network.rules.bias)
    scores = graph.linear(graph.quantise("tags", 0, 6), weights, bias)
    graph.save(folder / RULES_FILE, ["tags"], TensorProto.FLOAT, [scores])

    graph = Graph()
    kept = [i for i, name in enumerate(labels.relations) if name != "root"]
    weights, bias = _array(network.relations.weight)[kept].T, _array(network.relations.bias)[kept]
    scores = graph.linear(graph.quantise("pairs", 0, 6), weights, bias)
    graph.save(folder / "relations.onnx", ["pairs"], TensorProto.FLOAT, [scores])
    relations = [labels.relations[i] for i in kept]
    values = {name: own for name, own in labels.fields.items() if name != "Casing"}
    inventory = Inventory(_tags(sentences), relations, learn_multiwords(sentences), values)
    save_table(folder / "inventory.json.gz", inventory)
