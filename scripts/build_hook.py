"""Puts the compiled modules into the wheel. If they cannot be built, it has only the Python."""

from __future__ import annotations

import os
import platform
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_SCRIPT = Path(__file__).with_name("compile.py")
_TOOLS = ["mypy>=2.5,<2.6", "setuptools>=70"]
"""What mypyc makes of the code varies with its version."""


def _may_compile() -> bool:
    if os.environ.get("SEMPOS_PLAIN_PYTHON") or platform.python_implementation() != "CPython":
        return False
    # Windows names no compiler, and setuptools looks for one itself.
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC")
    return not compiler or shutil.which(shlex.split(compiler)[0]) is not None


class CompilingHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return _TOOLS if _may_compile() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compiling = runpy.run_path(str(_SCRIPT))
        if _may_compile() and not compiling["is_current"]():
            subprocess.run([sys.executable, _SCRIPT], check=False)
        if not (_may_compile() and compiling["is_current"]()):
            self.app.display_warning("sempos is not compiled. It gives the same results, slower.")
        elif version != "editable":
            folder = compiling["target"]().relative_to(compiling["ROOT"])
            build_data["artifacts"].append(f"/{folder.as_posix()}/*")
            build_data.update(pure_python=False, infer_tag=True)
