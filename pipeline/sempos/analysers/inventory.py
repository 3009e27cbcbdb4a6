"""Which analysers and models this machine has, and fetching the official ones."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sempos.analysers.external import is_path
from sempos.analysers.registry import analyser_factory, known_analysers, load_analyser
from sempos.common.constants import LANGUAGES
from sempos.errors import SemposError


@dataclass(frozen=True)
class ModelStatus:
    analyser: str
    language: str
    installed: bool
    location: str | None = None
    hash: str | None = None
    licence: str | None = None
    remedy: str | None = None


def model_status(spec: str, language: str) -> ModelStatus:
    try:
        analyser = load_analyser(spec, language)
        location, licence = getattr(analyser, "location", None), getattr(analyser, "licence", None)
        return ModelStatus(
            spec, language, True, location and str(location), analyser.model_hash, licence
        )
    except SemposError as error:
        return ModelStatus(spec, language, False, remedy=str(error))


def list_models() -> Iterator[ModelStatus]:
    """Each analyser's default model for each language, and the others that are installed."""
    for name in known_analysers():
        for language in LANGUAGES:
            yield (default := model_status(name, language))
            try:
                others: list[str] = getattr(
                    analyser_factory(name), "installed_models", lambda _: []
                )(language)
            except SemposError:
                others = []
            found = (model_status(f"{name}:{model}", language) for model in others)
            yield from (
                status
                for status in found
                if status.installed and status.location != default.location
            )


def get_model(spec: str, language: str, progress: bool) -> ModelStatus:
    name, _, model = spec.partition(":")
    download = getattr(analyser_factory(name), "download", None)
    if not (status := model_status(spec, language)).installed:
        if download and not (model and is_path(model)):
            download(language, model or None, progress)
            status = model_status(spec, language)
        if not status.installed:
            raise SemposError(status.remedy)
    return status
