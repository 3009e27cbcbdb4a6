"""Serves the modules that mypyc compiled, if they were compiled from the source as it is now.

The build loads this file by its path, so it imports nothing of the package.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from zlib import crc32

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_ROOMS = ("analysers", "common", "data", "languages", "tecto", "weights")
"""The compiled modules, and those whose types they rely on."""


def compiled_folder() -> str:
    """Named after the source and the Python, so that no edit can meet a stale build."""
    paths = (
        os.path.join(folder, name)
        for room in _ROOMS
        for folder, _, names in os.walk(os.path.join(PACKAGE, room))
        for name in names
        if name.endswith(".py") and name[0] != "."
    )
    checksum = 0
    for path in sorted(paths):
        with open(path, "rb") as file:
            checksum = crc32(file.read(), checksum)
    return os.path.join(
        PACKAGE, "_compiled", f"{checksum:08x}{EXTENSION_SUFFIXES[0]}".replace(".", "-")
    )


class _Finder:
    def __init__(self, folder: str) -> None:
        suffix = EXTENSION_SUFFIXES[0]
        self._paths = {
            name.removesuffix(suffix): os.path.join(folder, name)
            for name in os.listdir(folder)
            if name.endswith(suffix)
        }

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, self._paths[name]) if name in self._paths else None


def use_compiled_modules() -> None:
    if not os.environ.get("SEMPOS_PLAIN_PYTHON") and os.path.isdir(folder := compiled_folder()):
        sys.meta_path.insert(0, _Finder(folder))
