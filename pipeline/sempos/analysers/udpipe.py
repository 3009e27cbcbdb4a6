"""UDPipe 1."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import platformdirs

from sempos.analysers import external
from sempos.data.trees import Multiword, Sentence, Word
from sempos.errors import SemposError
from sempos.languages import load_language

_PUBLISHED_AT = (
    "https://lindat.mff.cuni.cz/repository/server/api/core/bitstreams/handle/11234/1-3131"
)
_RELEASE = "-ud-2.5-191206"


def _default_model(language: str) -> str:
    return load_language(language).default_models["udpipe"]


def _official_path(language: str, model: str | None) -> Path:
    folder = os.environ.get("SEMPOS_MODEL_DIR") or platformdirs.user_data_dir("sempos")
    name = (model or _default_model(language)).removesuffix(_RELEASE)
    return Path(folder) / f"{name}{_RELEASE}.udpipe"


def _load(path: Path) -> Any:
    from ufal.udpipe import Model

    return Model.load(str(path))


class UDPipeAnalyser:
    def __init__(self, language: str, model: str | None = None) -> None:
        external.require_library("ufal.udpipe", "udpipe")
        if model and external.is_path(model):
            self.location, self.licence = external.existing_path(model), "unknown"
            return
        self.location, self.licence = _official_path(language, model), "CC BY-NC-SA 4.0"
        if not self.location.is_file():
            raise external.missing_model("udpipe", model, language)

    @cached_property
    def model_hash(self) -> str:
        return external.model_hash("ufal.udpipe", self.location)

    @cached_property
    def _model(self) -> Any:
        if (model := _load(self.location)) is None:
            raise external.unloadable("udpipe", self.location, "UDPipe cannot read it")
        return model

    def analyse(self, lines: Sequence[str]) -> list[list[Sentence]]:
        from ufal import udpipe

        model, error = self._model, udpipe.ProcessingError()
        if (tokenizer := model.newTokenizer(model.DEFAULT)) is None:
            raise external.unloadable("udpipe", self.location, "it has no tokenizer")
        results: list[list[Sentence]] = []
        for line in lines:
            tokenizer.setText(line)
            results.append([])
            while tokenizer.nextSentence(parsed := udpipe.Sentence(), error):
                if not (
                    model.tag(parsed, model.DEFAULT, error)
                    and model.parse(parsed, model.DEFAULT, error)
                ):
                    raise external.unloadable("udpipe", self.location, error.message)
                words = [
                    Word(w.form, w.lemma, w.upostag, w.feats, w.head, w.deprel, xpos=w.xpostag)
                    for w in list(parsed.words)[1:]
                ]
                multiwords = [
                    Multiword(t.idFirst - 1, t.idLast, t.form) for t in parsed.multiwordTokens
                ]
                results[-1].append(Sentence(words, multiwords))
        return results

    @staticmethod
    def installed_models(language: str) -> list[str]:
        pattern = f"{_default_model(language).partition('-')[0]}-*{_RELEASE}.udpipe"
        return [path.stem for path in sorted(_official_path(language, None).parent.glob(pattern))]

    @staticmethod
    def download(language: str, model: str | None, progress: bool) -> None:
        import shutil
        from http.client import HTTPException
        from tempfile import TemporaryDirectory
        from urllib.request import urlopen

        from tqdm import tqdm

        external.require_library("ufal.udpipe", "udpipe")
        target = _official_path(language, model)
        url = f"{os.environ.get('SEMPOS_UDPIPE_URL', _PUBLISHED_AT).rstrip('/')}/{target.name}"
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder) / "download"
            try:
                with urlopen(url, timeout=60) as response, partial.open("wb") as file:
                    size = int(response.headers.get("Content-Length") or 0)
                    with tqdm.wrapattr(
                        response, "read", size or None, disable=None if progress else True
                    ) as source:
                        shutil.copyfileobj(source, file)
                if partial.stat().st_size < size or _load(partial) is None:
                    raise ValueError("what arrived is not a whole UDPipe model")
            except (OSError, HTTPException, ValueError) as error:
                raise SemposError(
                    f"cannot download {url} ({error}). Try again, or fetch it yourself and "
                    "use -a udpipe:PATH."
                ) from error
            partial.replace(target)
