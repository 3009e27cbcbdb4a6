"""A model is a folder of weights, with a manifest that says what they are."""

from __future__ import annotations

import hashlib
import os
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import msgspec

import sempos_models
from sempos.errors import SemposError

MODELS = Path(sempos_models.__file__).parent
MANIFEST = "manifest.json"


class Manifest(msgspec.Struct, kw_only=True):
    kind: str
    languages: list[str]
    licence: str
    commercial_use: bool
    training_data: list[str]
    fitted_on: dict[str, str] = {}
    """The hashes of the models, and the versions of the rules, that made its training input."""
    files: dict[str, str] = {}
    """The SHA-256 of each."""


def files_below(path: Path) -> list[Path]:
    """In one order on every platform: Windows would sort paths without regard to case."""
    found = sorted(path.rglob("*"), key=lambda file: file.parts) if path.is_dir() else [path]
    return [
        f for f in found if f.name != MANIFEST and f.parent.name != "__pycache__" and f.is_file()
    ]


@lru_cache(maxsize=1024)
def _digest(file: Path, *version: int) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def file_digest(file: Path) -> bytes:
    status = file.stat()
    return _digest(file.absolute(), status.st_ino, status.st_ctime_ns, status.st_size)


def content_hash(*paths: Path) -> str:
    """A short hash of files, or of all files below folders, that ignores where they are."""
    digests = [file_digest(file) for path in paths for file in files_below(path)]
    return hashlib.sha256(b"".join(digests)).hexdigest()[:8]


def read_manifest(folder: Path) -> Manifest | None:
    if not (path := folder / MANIFEST).is_file():
        return None
    try:
        return msgspec.json.decode(path.read_bytes(), type=Manifest)
    except msgspec.DecodeError as error:
        raise SemposError(f"{path} is no manifest ({error}). Mend it, or remove it.") from error


@dataclass(frozen=True)
class Model:
    """It only names the weights, so it can travel to a worker on another machine."""

    name: str
    """That of a bundled model, or else an absolute path."""
    hash: str

    @property
    def folder(self) -> Path:
        return MODELS / self.name

    def require_same_here(self) -> None:
        if (found := content_hash(self.folder)) != self.hash:
            has = f"has the hash {found}" if self.folder.is_dir() else "does not exist"
            raise SemposError(
                f"on a worker, the model {self.folder} {has}, but the run began with {self.hash}. "
                "Install the same sempos and models everywhere."
            )


@cache
def bundled_model(name: str) -> Model:
    return Model(name, content_hash(MODELS / name))


def deep_folder(folder: str | Path | None) -> Path:
    """That folder, else the one that SEMPOS_DEEP_MODEL names, else the bundled one."""
    if not (folder := folder or os.environ.get("SEMPOS_DEEP_MODEL")):
        return MODELS / "deep"
    if not (Path(folder) / "matcher.onnx").is_file():
        raise SemposError(
            f"{folder} holds no encoder of sempos-deep. Name a folder that its training wrote, "
            "or leave it out for the bundled model."
        )
    return Path(os.path.abspath(folder))


def deep_model(folder: str | Path | None) -> Model:
    path = deep_folder(folder)
    return (
        bundled_model("deep") if path == MODELS / "deep" else Model(str(path), content_hash(path))
    )
