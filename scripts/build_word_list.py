"""Rebuild the list of Czech words that the spelling check uses; see docs/training.md."""

from __future__ import annotations

import argparse
from pathlib import Path

from sempos.weights.models import MODELS
from training.analyser.word_list import hunspell_forms, used_forms, write_word_list
from training.common.manifests import write_manifest
from training.deep.pool import open_pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds clean/ and wmt/")
    parser.add_argument("--hunspell", type=Path, default=Path("/usr/share/hunspell/cs_CZ.dic"))
    args = parser.parse_args()

    folder = MODELS / "spelling-cs"
    folder.mkdir(exist_ok=True)
    write_word_list(hunspell_forms(args.hunspell) | used_forms(open_pairs(args.data)), folder)
    write_manifest(folder.name, folder)


if __name__ == "__main__":
    main()
