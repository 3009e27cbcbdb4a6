"""XLM-R, the encoder that every teacher starts from. Teachers only train; none of them ships."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn

from training.loop import half_precision

START, PADDING, END, _UNKNOWN = range(4)
MOST_PIECES = 512
_MOST_WORD_PIECES = 6


def model_folder(name: str) -> Path:
    """`name` is a folder, or a model on Hugging Face."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download

    files = ["config.json", "model.safetensors", "sentencepiece.bpe.model"]
    return Path(snapshot_download(name, allow_patterns=files))


def load_encoder(folder: Path) -> nn.Module:
    from transformers import AutoModel

    model = AutoModel.from_pretrained(
        folder, add_pooling_layer=False, attention_probs_dropout_prob=0.0, dtype=torch.float32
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


class WordEncoder(nn.Module):
    """Gives each word of a list the vector of its first piece. Word 0 stands for the start."""

    def __init__(self, folder: Path, words: Sequence[str]) -> None:
        super().__init__()
        self.model = load_encoder(folder)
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
        # Sizes are rounded up, as each new one costs a GPU a search for its kernels.
        size = min(MOST_PIECES, int(ends.max()) // 16 * 16 + 16)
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
            vectors = self.model(inputs_embeds=embedded, attention_mask=packed != PADDING)[0]
        firsts = places[:, ::_MOST_WORD_PIECES].clamp(max=size - 1)
        return vectors.float().take_along_dim(firsts[..., None], 1)
