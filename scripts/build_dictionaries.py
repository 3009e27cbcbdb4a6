"""Rebuild the dictionaries of the built-in analysers; see docs/training.md."""

from __future__ import annotations

import argparse
from pathlib import Path

from sempos.analysers.builtin.finishing import dictionary_folder
from sempos.common.constants import LANGUAGES
from training.analyser.dictionary import from_hunspell, from_wordnet
from training.common.manifests import write_manifest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="not needed")
    parser.add_argument("--hunspell", type=Path, default=Path("/usr/share/hunspell/cs_CZ.dic"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    args = parser.parse_args()

    from_hunspell(args.hunspell, dictionary_folder("cs"))
    from_wordnet(args.wordnet, dictionary_folder("en"))
    for code in LANGUAGES:
        write_manifest(f"dictionary-{code}", dictionary_folder(code))


if __name__ == "__main__":
    main()
