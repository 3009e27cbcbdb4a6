"""spaCy."""

from __future__ import annotations

import contextlib
import importlib
import json
import sys
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sempos.analysers import external
from sempos.analysers.clearnlp import is_clearnlp, to_universal
from sempos.data.trees import Sentence, Word
from sempos.errors import SemposError
from sempos.languages import load_language


def _model_name(code: str, model: str | None) -> str:
    language = load_language(code)
    if name := model or language.default_models.get("spacy"):
        return name
    raise SemposError(
        f"spaCy has no official {language.name} model. Give the folder of one that you have: "
        "-a spacy:PATH."
    )


class SpacyAnalyser:
    def __init__(self, language: str, model: str | None = None) -> None:
        external.require_library("spacy", "spacy")
        self._name: str | Path = _model_name(language, model)
        if model and external.is_path(model):
            self._name = self.location = external.existing_path(model)
        elif (
            str(self._name).isidentifier() and (spec := find_spec(str(self._name))) and spec.origin
        ):
            self.location = Path(spec.origin).parent
        else:
            raise external.missing_model("spacy", model, language)
        try:
            meta = json.loads((self.location / "meta.json").read_bytes())
        except (OSError, ValueError) as error:
            raise external.unloadable(
                "spacy", self.location, "it has no readable meta.json"
            ) from error
        if meta.get("lang") not in (language, "xx"):
            raise SemposError(
                f"{self._name} is a model for '{meta.get('lang')}', not for '{language}'. "
                "Name another, or change -l."
            )
        self.licence = meta.get("license") or "unknown"

    @cached_property
    def model_hash(self) -> str:
        return external.model_hash("spacy", self.location)

    @cached_property
    def _pipeline(self) -> Any:
        import spacy

        is_unpacked_package = (
            isinstance(self._name, Path) and not (self._name / "config.cfg").exists()
        )
        source = (
            next(self.location.glob("*/config.cfg"), self.location / "_").parent
            if is_unpacked_package
            else self._name
        )
        try:
            pipeline = spacy.load(source, exclude=["ner"])
        except (OSError, ValueError) as error:
            raise external.unloadable("spacy", self.location, error) from error
        if "parser" not in pipeline.pipe_names:
            raise external.unloadable("spacy", self.location, "it has no parser")
        return pipeline

    def analyse(self, lines: Sequence[str]) -> list[list[Sentence]]:
        needs_conversion = is_clearnlp(self._pipeline.get_pipe("parser").labels)
        results = []
        for document in self._pipeline.pipe(lines, batch_size=128):
            sentences = [_convert(span) for span in document.sents]
            results.append([to_universal(s) for s in sentences] if needs_conversion else sentences)
        return results

    @staticmethod
    def installed_models(language: str) -> list[str]:
        from importlib.metadata import entry_points

        return sorted(
            p.name for p in entry_points(group="spacy_models") if p.name.startswith(f"{language}_")
        )

    @staticmethod
    def download(language: str, model: str | None, progress: bool) -> None:
        external.require_library("spacy", "spacy")
        from spacy.cli.download import download

        name = _model_name(language, model)
        try:
            with contextlib.redirect_stdout(sys.stderr):
                download(name)
        except (OSError, SystemExit) as error:
            raise SemposError(
                f"spaCy could not download {name} ({error}). Check the name and the network."
            ) from error
        importlib.invalidate_caches()


def _convert(span: Any) -> Sentence:
    words = []
    for token in span:
        head = 0 if token.head == token else token.head.i - span.start + 1
        upos = "X" if token.pos_ == "SPACE" else token.pos_
        feats = "|".join(sorted(str(token.morph).split("|"), key=str.lower))
        words.append(
            Word(
                token.text,
                token.lemma_,
                upos,
                feats,
                head,
                token.dep_.lower(),
                bool(token.whitespace_),
                token.tag_,
            )
        )
    return Sentence(words)
