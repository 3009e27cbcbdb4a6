"""What the adapters of other libraries share."""

from __future__ import annotations

import hashlib
import shlex
from importlib.util import find_spec
from pathlib import Path

from sempos.errors import SemposError, missing_extra
from sempos.weights.models import content_hash


def require_library(module: str, extra: str) -> None:
    try:
        is_installed = find_spec(module) is not None
    except ImportError:
        is_installed = False
    if not is_installed:
        raise missing_extra(extra, f"the analyser '{extra}'")


def is_path(model: str) -> bool:
    return Path(model).exists() or "/" in model or "\\" in model or model.endswith(".udpipe")


def existing_path(model: str) -> Path:
    path = Path(model).expanduser()
    if not path.exists():
        raise SemposError(f"the model {model} does not exist. Check the path.")
    return path


def missing_model(analyser: str, model: str | None, language: str) -> SemposError:
    command = shlex.join(
        ["sempos", "models", "get", f"{analyser}:{model}" if model else analyser, "-l", language]
    )
    return SemposError(f"the {analyser} model for '{language}' is not installed. Run: {command}")


def unloadable(analyser: str, location: Path, cause: object) -> SemposError:
    first_line = str(cause).strip().partition("\n")[0]
    return SemposError(
        f"{location} is not a usable {analyser} model ({first_line}). "
        "Check the path, or get it again."
    )


def model_hash(distribution: str, *paths: Path) -> str:
    """Covers the library's version too, since that can change an analysis."""
    from importlib.metadata import version

    return hashlib.sha256(f"{version(distribution)}|{content_hash(*paths)}".encode()).hexdigest()[
        :8
    ]
