"""Rebuild the dictionaries of the built-in analysers; see docs/training.md."""

from __future__ import annotations

import argparse
from pathlib import Path

from sempos.common.constants import LANGUAGES
from sempos.languages.dictionary import dictionary_folder
from training.analyser.dictionary import from_hunspell, from_wordnet
from training.common.manifests import write_manifest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("--hunspell", type=Path, default=Path("/usr/share/hunspell/cs_CZ.dic"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    args = parser.parse_args()

    folder = dictionary_folder(args.language)
    if args.language == "cs":
        from_hunspell(args.hunspell, folder)
    else:
        from_wordnet(args.wordnet, folder)
    write_manifest(folder.name, folder)


if __name__ == "__main__":
    main()
