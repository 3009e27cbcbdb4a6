"""Stanza."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sempos.analysers import external
from sempos.data.trees import Multiword, Sentence, Word
from sempos.errors import SemposError

_PROCESSORS = "tokenize,pos,lemma,depparse"
"""Stanza adds `mwt` by itself where a language has it."""
_FILE_NAMES = {
    "tokenize": "tokenizer",
    "mwt": "mwt_expander",
    "pos": "tagger",
    "lemma": "lemmatizer",
    "depparse": "parser",
}
_COMPANIONS = ("pretrain", "forward_charlm", "backward_charlm")


def _default_folder() -> Path:
    from stanza.resources.common import DEFAULT_MODEL_DIR

    return Path(DEFAULT_MODEL_DIR)


def _listed_files(folder: Path, language: str, package: str) -> list[Path]:
    """The files that a folder's `resources.json` names for a package; none if it lacks that."""
    from stanza.resources import common

    logging.getLogger("stanza").setLevel(logging.ERROR)
    try:
        resources = json.loads((folder / "resources.json").read_bytes())
        _, _, packages, processors = common.process_pipeline_parameters(
            language, str(folder), package, _PROCESSORS
        )
        wanted = common.maintain_processor_list(resources, language, packages, processors)
        files = common.flatten_processor_list(common.add_dependencies(resources, language, wanted))
    except (OSError, ValueError, KeyError):
        return []
    return [folder / language / kind / f"{name}.pt" for kind, name in files if name != "identity"]


def _trained_files(folder: Path, language: str) -> dict[str, Path]:
    """Model files by processor, as Stanza's training names them, or as `pos.pt` or `pos/*.pt`."""
    folder = folder / language if (folder / language).is_dir() else folder
    found = {}
    for path in sorted(folder.rglob("*.pt"), reverse=True):
        for processor, ending in _FILE_NAMES.items():
            if "checkpoint" not in path.stem and (
                path.stem.endswith((ending, processor)) or path.parent.name == processor
            ):
                found[processor] = path
    if missing := [name for name in _PROCESSORS.split(",") if name not in found]:
        raise external.unloadable("stanza", folder, f"it has no file for {', '.join(missing)}")
    return {processor: found[processor] for processor in _FILE_NAMES if processor in found}


def _companions(folder: Path, language: str) -> dict[str, Path]:
    """Word vectors and character models, by the option that names them."""
    folder = folder / language if (folder / language).is_dir() else folder
    found = {}
    for path in sorted(folder.rglob("*.pt"), reverse=True):
        for kind in _COMPANIONS:
            if kind == path.parent.name or path.stem.endswith(kind):
                found[kind] = path
    return found


class StanzaAnalyser:
    uses_all_cores = True

    def __init__(self, language: str, model: str | None = None) -> None:
        external.require_library("stanza", "stanza")
        is_folder = bool(model and external.is_path(model))
        self._language, self._package = language, "default" if is_folder else model or "default"
        self.location = external.existing_path(model) if model and is_folder else _default_folder()
        self.licence = "unknown" if is_folder else "that of its UD treebanks"
        self._files = _listed_files(self.location, language, self._package)
        self._trained: dict[str, Path] = {}
        self._companions: dict[str, Path] = {}
        if not (self._files and all(path.is_file() for path in self._files)):
            if not is_folder:
                raise external.missing_model("stanza", model, language)
            self._trained = _trained_files(self.location, language)
            self._companions = _companions(self.location, language)
            self._files = [*self._trained.values(), *self._companions.values()]

    @cached_property
    def model_hash(self) -> str:
        return external.model_hash("stanza", *sorted(self._files, key=lambda path: path.parts))

    @cached_property
    def _pipeline(self) -> Any:
        import stanza

        options: dict[str, Any] = {"package": self._package, "processors": _PROCESSORS}
        with TemporaryDirectory() as folder:
            if self._trained:
                (resources := Path(folder) / "resources.json").write_text("{}")
                options = {
                    "package": None,
                    "processors": dict.fromkeys(self._trained, "default"),
                    "allow_unknown_language": True,
                    "resources_filepath": str(resources),
                    **{f"{name}_model_path": str(path) for name, path in self._trained.items()},
                }
                for name, (kind, path) in product(
                    ("pos", "lemma", "depparse"), self._companions.items()
                ):
                    options[f"{name}_{kind}_path"] = str(path)
            try:
                # With use_gpu, Stanza takes a GPU where PyTorch finds one, else the CPU.
                return stanza.Pipeline(
                    self._language,
                    str(self.location),
                    download_method=None,
                    use_gpu=True,
                    logging_level="ERROR",
                    **options,
                )
            except Exception as error:  # A damaged file can fail anywhere inside PyTorch.
                raise external.unloadable("stanza", self.location, error) from error

    def analyse(self, lines: Sequence[str]) -> list[list[Sentence]]:
        documents = self._pipeline.bulk_process(list(lines))
        return [
            [_convert(s, line) for s in document.sentences]
            for document, line in zip(documents, lines, strict=True)
        ]

    @staticmethod
    def download(language: str, model: str | None, progress: bool) -> None:
        external.require_library("stanza", "stanza")
        import stanza

        try:
            stanza.download(
                language,
                package=model or "default",
                processors=_PROCESSORS,
                logging_level="INFO" if progress else "ERROR",
            )
        except Exception as error:  # Its HTTP clients share no narrower base class.
            raise SemposError(
                f"Stanza could not download the model ({error}). Check the network, and try again."
            ) from error


def _convert(parsed: Any, line: str) -> Sentence:
    sentence = Sentence([])
    for token in parsed.tokens:
        # An overlong token's own text is only "<UNK>".
        form, start = line[token.start_char : token.end_char], len(sentence.words)
        if len(token.words) > 1:
            sentence.multiwords.append(Multiword(start, start + len(token.words), form))
        for w in token.words:
            lemma = w.lemma if w.text != "<UNK>" else form
            text = form if len(token.words) == 1 else w.text or form
            sentence.words.append(Word(text, lemma, w.upos, w.feats, w.head, w.deprel, xpos=w.xpos))
    return sentence
