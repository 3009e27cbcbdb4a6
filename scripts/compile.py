"""Compiles the analyser's and the t-layer's Python with mypyc. Installing runs this too."""

from __future__ import annotations

import io
import os
import runpy
import shutil
import sys
import tempfile
import time
from contextlib import chdir, redirect_stdout, suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "pipeline" / "sempos"
_MODULES = """
    analysers/parsing
    analysers/builtin/decoding analysers/builtin/edit_rules analysers/builtin/features
    analysers/builtin/finishing analysers/builtin/lemmatiser analysers/builtin/sentences
    analysers/builtin/tags analysers/builtin/tokeniser analysers/builtin/parser
    languages/dictionary languages/word_tables languages/*/morphology
    languages/*/functors languages/*/lemmas languages/*/structure languages/*/valency
    languages/*/verbs languages/cs/copies languages/cs/nouns languages/cs/repairs
    tecto/agreement tecto/build tecto/coordination tecto/coreference tecto/draft tecto/frames
    tecto/function_words tecto/functor_features tecto/functors tecto/gapping tecto/grammatemes
    tecto/heads tecto/restoring tecto/vocatives
"""
"""None may define a `msgspec.Struct` or use `cached_property`: mypyc would lose their meaning."""
_KEPT_SECONDS = 7 * 24 * 3600
_MYPY_OPTIONS = [
    "--config-file=",
    "--no-site-packages",
    "--ignore-missing-imports",
    "--follow-imports=silent",
]
"""Other packages stay untyped, so the result does not depend on what is installed."""


def sources() -> list[Path]:
    return sorted(path for name in _MODULES.split() for path in PACKAGE.glob(f"{name}.py"))


def target() -> Path:
    return Path(runpy.run_path(str(PACKAGE / "common" / "compiled.py"))["compiled_folder"]())


def is_current() -> bool:
    return target().is_dir()


def _build() -> None:
    from mypyc.build import mypycify
    from setuptools import setup

    os.environ["MYPYPATH"] = os.pathsep.join(str(ROOT / name) for name in ("pipeline", "models"))
    arguments = [*_MYPY_OPTIONS, *map(str, sources())]
    with redirect_stdout(said := io.StringIO()), suppress(SystemExit):
        modules = mypycify(arguments, opt_level="1", debug_level="0", group_name="sempos")
    # A warning, such as that a generator is made a list, could mean another result.
    if said.getvalue():
        sys.exit(said.getvalue())
    options = ["--build-lib", "built", "--parallel", str(os.cpu_count() or 1)]
    setup(name="sempos", ext_modules=modules, script_args=["--quiet", "build_ext", *options])


def _remove_old_builds(parent: Path) -> None:
    """A recent one may still serve a running process."""
    for folder in parent.glob("*"):
        if time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def main() -> None:
    if (folder := target()).is_dir():
        return
    with tempfile.TemporaryDirectory() as scratch:
        with chdir(scratch):
            _build()
        built = Path(scratch, "built")
        _remove_old_builds(folder.parent)
        # Under its final name, the folder is whole.
        (partial := folder.with_suffix(f".{os.getpid()}")).mkdir(parents=True)
        for path in built.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            shutil.copy(path, partial / ".".join(path.relative_to(built).parts))
        partial.rename(folder)


if __name__ == "__main__":
    main()
