"""What `sempos models` says of each model that ships."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sempos.weights.models import MODELS, content_hash, files_below, read_manifest


@dataclass(frozen=True)
class Described:
    model: str
    kind: str
    languages: list[str]
    megabytes: float
    hash: str
    licence: str
    commercial_use: bool
    training_data: list[str]


def describe_bundled() -> Iterator[Described]:
    for folder in sorted(MODELS.iterdir()):
        if manifest := read_manifest(folder):
            size = sum(file.stat().st_size for file in files_below(folder))
            yield Described(
                folder.name,
                manifest.kind,
                manifest.languages,
                round(size / 1e6, 2),
                content_hash(folder),
                manifest.licence,
                manifest.commercial_use,
                manifest.training_data,
            )
