"""The options that commands share, as the objects that they describe."""

from __future__ import annotations

import warnings
from dataclasses import fields
from typing import Any

from sempos.data.settings import Settings
from sempos.errors import SemposWarning
from sempos.formats.inputs import InputFiles
from sempos.runner.workers import relax_garbage_collector


def read_options(given: dict[str, Any]) -> tuple[Settings, InputFiles]:
    relax_garbage_collector()
    if given["quiet"]:
        warnings.simplefilter("ignore", SemposWarning)
    given = given | {"cache": not given.get("no_cache"), "progress": not given["quiet"]}

    def those_of(kind: Any) -> dict[str, Any]:
        return {field.name: given[field.name] for field in fields(kind) if field.name in given}

    return Settings(**those_of(Settings)), InputFiles(**those_of(InputFiles))
