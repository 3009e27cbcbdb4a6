"""Pretrained encoders: MiniLM for what ships, and XLM-R for the teachers, which only train."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn

from training.common.loop import DEVICE, half_precision

START, PADDING, END, _UNKNOWN = range(4)
MOST_PIECES = 512
_MOST_WORD_PIECES = 6
_ROUNDING, _ROWS = 16, 128


MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def model_folder(name: str) -> Path:
    """`name` is a folder, or a model on Hugging Face."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import hf_hub_download

    files = ["config.json", "model.safetensors", "sentencepiece.bpe.model"]
    # File by file, as a mirror may not list a model's folder.
    paths = [hf_hub_download(name, file) for file in files]
    return Path(paths[0]).parent


def load_encoder(folder: Path) -> nn.Module:
    from transformers import AutoModel

    # Random masks take a fifth of a CPU's time, and its short runs do not overfit.
    dropout = 0.1 if DEVICE.type == "cuda" else 0.0
    model = AutoModel.from_pretrained(
        folder, add_pooling_layer=False, hidden_dropout_prob=dropout, dtype=torch.float32
    )
    # Trained on little text, the pieces that were seen would drift away from the others.
    model.embeddings.word_embeddings.requires_grad_(False)
    return model


def load_tokeniser(folder: Path) -> SentencePieceProcessor:
    return SentencePieceProcessor(model_file=str(folder / "sentencepiece.bpe.model"))


def row_of(piece: int) -> int:
    """The encoder's table is one row off the tokeniser's."""
    return piece + 1 if piece else _UNKNOWN


def word_pieces(folder: Path, words: Sequence[str]) -> list[list[int]]:
    """At least one piece for each word. A long word keeps its start and its ending."""
    tokeniser = load_tokeniser(folder)
    space, cut = tokeniser.piece_to_id("▁"), []
    for own in tokeniser.encode(list(words)):
        pieces = [row_of(piece) for piece in own if piece != space] or [_UNKNOWN]
        if len(pieces) > _MOST_WORD_PIECES:
            pieces = pieces[: _MOST_WORD_PIECES - 2] + pieces[-2:]
        cut.append(pieces)
    return cut


@torch.autocast("cpu", enabled=False)
def _attend(queries: Tensor, keys: Tensor, values: Tensor, is_piece: Tensor) -> Tensor:
    """On short lines, PyTorch's own attention learns many times slower on a CPU."""
    scores = queries.float() @ keys.float().mT * queries.shape[-1] ** -0.5
    return scores.masked_fill(~is_piece[:, None, None], -1e4).softmax(-1) @ values.float()


def encode_unpadded(model: nn.Module, embedded: Tensor, is_piece: Tensor) -> Tensor:
    """What `model` gives. Only attention sees the padding, which may be a third of a batch."""
    heads, count = model.config.num_attention_heads, int(is_piece.sum())
    # A little padding stays, so that few sizes need kernels.
    places = (~is_piece).flatten().argsort(stable=True)[: count + -count % _ROWS]

    def padded(rows: Tensor) -> Tensor:
        table = rows.new_zeros(is_piece.numel(), rows.shape[1]).index_copy_(0, places, rows)
        return table.unflatten(0, is_piece.shape)

    values = model.embeddings(inputs_embeds=embedded).flatten(0, 1).index_select(0, places)
    for layer in model.encoder.layer:
        own = layer.attention.self
        parts = [padded(linear(values)) for linear in (own.query, own.key, own.value)]
        parts = [part.unflatten(-1, (heads, -1)).transpose(1, 2) for part in parts]
        mixed = _attend(*parts, is_piece).to(parts[0].dtype)
        mixed = mixed.transpose(1, 2).reshape(is_piece.numel(), -1).index_select(0, places)
        values = layer.attention.output(mixed, values.to(mixed.dtype))
        values = layer.output(layer.intermediate(values), values)
    return padded(values)


class WordEncoder(nn.Module):
    """Gives each word of a list the mean of its first and last piece. Word 0 is the start."""

    def __init__(self, folder: Path, words: Sequence[str], layers: int | None = None) -> None:
        super().__init__()
        self.model = load_encoder(folder)
        self.model.encoder.layer = self.model.encoder.layer[:layers]
        self.width = self.model.config.hidden_size
        table = np.full((len(words), _MOST_WORD_PIECES), PADDING)
        for row, pieces in zip(table, [[START], *word_pieces(folder, words[1:])], strict=True):
            row[: len(pieces)] = pieces
        self.register_buffer("pieces", torch.from_numpy(table), persistent=False)

    def forward(self, words: Tensor, added: Tensor | None = None) -> Tensor:
        """`words` is by line and place, and -1 after a line's end. `added` is for each word."""
        pieces = self.pieces[words].masked_fill(words[..., None] < 0, PADDING)
        is_piece = (pieces != PADDING).flatten(1)
        places = is_piece.cumsum(1) - 1
        ends = places[:, -1:] + 1
        # Sizes are rounded up, as each new one costs a search for its kernels.
        size = min(MOST_PIECES, int(ends.max()) // _ROUNDING * _ROUNDING + _ROUNDING)
        # What is padding, or does not fit, goes to a spare column.
        columns = places.masked_fill(~is_piece, size).clamp(max=size)
        packed = words.new_full((len(words), size + 1), PADDING)
        packed.scatter_(1, columns, pieces.flatten(1)).scatter_(1, ends.clamp(max=size), END)
        packed = packed[:, :size]
        embedded = self.model.embeddings.word_embeddings(packed)
        if added is not None:
            owners = torch.arange(pieces[0].numel(), device=words.device) // _MOST_WORD_PIECES
            owners = words.new_zeros(len(words), size + 1).scatter_(
                1, columns, owners.expand_as(columns)
            )
            embedded = embedded + added.take_along_dim(owners[:, :size, None], 1)
        with half_precision():
            vectors = encode_unpadded(self.model, embedded, packed != PADDING)
        places = places.clamp(max=size - 1).view(pieces.shape)
        lines = torch.arange(len(words), device=words.device)[:, None]
        return (vectors[lines, places[..., 0]].float() + vectors[lines, places[..., -1]]) / 2
