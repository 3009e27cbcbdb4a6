"""Train a UDPipe 1 model on CoNLL-U files, for comparisons with no official model at hand."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from ufal import udpipe


def train(treebanks: Sequence[Path], tokenizer: str, tagger: str, parser: str) -> bytes:
    """The last three arguments are UDPipe's own options for each part."""
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    for path in treebanks:
        reader = udpipe.InputFormat.newConlluInputFormat()
        reader.setText(path.read_text(encoding="utf-8"))
        while reader.nextSentence(sentence := udpipe.Sentence(), error):
            sentences.append(sentence)
    model = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), tokenizer, tagger, parser, error
    )
    if error.occurred():
        raise SystemExit(error.message)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("treebanks", type=Path, nargs="+")
    parser.add_argument("--tokenizer", default="epochs=8")
    parser.add_argument("--tagger", default="iterations=5;use_xpostag=0;provide_xpostag=0")
    parser.add_argument("--parser", default="iterations=4;embedding_xpostag=0")
    args = parser.parse_args()
    args.model.write_bytes(train(args.treebanks, args.tokenizer, args.tagger, args.parser))


if __name__ == "__main__":
    main()
