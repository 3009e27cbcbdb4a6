"""A pretrained encoder's folder, tiny and with random weights, for the teachers to start from."""

import io

import torch
from sentencepiece import SentencePieceTrainer
from transformers import XLMRobertaConfig, XLMRobertaModel

from helpers import sample

PIECES = 300
TEXTS = [
    line
    for language in ("cs", "en")
    for name in ("ref", "reworded", "careless")
    for line in sample(language, name)
]


def tiny_tokeniser(path):
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(TEXTS), model_writer=model, vocab_size=PIECES, minloglevel=2
    )
    path.write_bytes(model.getvalue())


def tiny_pretrained(folder):
    torch.manual_seed(0)
    config = XLMRobertaConfig(
        vocab_size=PIECES + 2,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=514,
    )
    XLMRobertaModel(config).save_pretrained(folder)
    tiny_tokeniser(folder / "sentencepiece.bpe.model")
    return folder
