"""Prunes the pretrained vocabulary, and stores its embeddings in four bits a number."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import regex
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from sempos.judge.encoder.pieces import LEVELS

PIECES = 110_000
_COMMON_SCRIPTS = regex.compile(r"[\p{Latin}\p{Han}\p{Hiragana}\p{Katakana}\p{Common}]+")
_SPECIAL_ROWS = [3, 0, 2]
"""Where the pretrained table has the unknown piece, the start and the end. The rest are one off."""


def write_vocabulary(model: Path, table: np.ndarray, texts: Iterable[str], folder: Path) -> None:
    """Keep single characters and the pieces of `texts`, then the commonest of the main scripts."""
    whole = ModelProto.FromString(model.read_bytes())
    used = set().union(*SentencePieceProcessor(model_file=str(model)).encode(list(texts)))

    def priority(i: int) -> tuple[bool, bool, float]:
        piece = whole.pieces[i]
        is_needed = i < len(_SPECIAL_ROWS) or i in used or len(piece.piece) == 1
        return is_needed, bool(_COMMON_SCRIPTS.fullmatch(piece.piece)), piece.score

    kept = sorted(sorted(range(len(whole.pieces)), key=priority, reverse=True)[:PIECES])
    pruned = ModelProto(trainer_spec=whole.trainer_spec, normalizer_spec=whole.normalizer_spec)
    pruned.pieces.extend(whole.pieces[i] for i in kept)
    rows = table[[_SPECIAL_ROWS[i] if i < len(_SPECIAL_ROWS) else i + 1 for i in kept]]
    rows = rows - table.mean(0)
    scales = rows.std(1).astype(np.float16)
    codes = np.digitize(rows / scales[:, None], (LEVELS[1:] + LEVELS[:-1]) / 2).astype(np.uint8)
    np.save(folder / "embeddings.npy", codes[:, 0::2] << 4 | codes[:, 1::2])
    np.save(folder / "scales.npy", scales)
    (folder / "pieces.model").write_bytes(pruned.SerializeToString())
