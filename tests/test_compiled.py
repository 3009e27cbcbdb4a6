"""The compiled modules give what their Python gives, and an install can do without them."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from helpers import ROOT, SAMPLES
from sempos.common.compiled import compiled_folder

PLAIN = {"SEMPOS_PLAIN_PYTHON": "1"}
WHICH_DRAFT = "import sempos.tecto.draft as draft; print(type(draft.finish).__name__)"


def python(*arguments, **variables):
    inherited = {name: value for name, value in os.environ.items() if name not in PLAIN}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=inherited | variables, capture_output=True, check=True
    ).stdout


@pytest.fixture
def compiled():
    if not os.path.isdir(compiled_folder()) and not os.environ.get("CI"):
        pytest.skip("nothing is compiled from this source: run scripts/compile.py")
    assert python("-c", WHICH_DRAFT).strip() == b"builtin_function_or_method"
    assert python("-c", WHICH_DRAFT, **PLAIN).strip() == b"function"


@pytest.mark.parametrize("language", ["cs", "en"])
def test_both_write_the_same_trees(compiled, language):
    files = sorted((SAMPLES / language).glob("*.txt"))
    command = "-m", "sempos", "annotate", *files, "-l", language, "--no-cache", "--to", "jsonl"
    assert python(*command) == python(*command, **PLAIN) != b""


def test_an_edit_is_never_hidden_by_an_older_build(compiled, tmp_path):
    shutil.copytree(ROOT / "pipeline/sempos", tmp_path / "sempos")
    assert python("-c", WHICH_DRAFT, PYTHONPATH=str(tmp_path)).startswith(b"builtin")
    with (tmp_path / "sempos/tecto/heads.py").open("a") as file:
        file.write("\n")
    assert python("-c", WHICH_DRAFT, PYTHONPATH=str(tmp_path)).strip() == b"function"


@pytest.mark.slow
def test_a_compiler_that_fails_leaves_a_wheel_of_plain_python(tmp_path):
    source, unwanted = tmp_path / "source", shutil.ignore_patterns("_compiled", "*.npy", "*.onnx")
    for name in ("pipeline", "models", "scripts"):
        shutil.copytree(ROOT / name, source / name, ignore=unwanted)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source, CC="false")
    [wheel] = tmp_path.glob("sempos-*-py3-none-any.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "sempos/tecto/draft.py" in names and not any("_compiled" in name for name in names)


def test_an_editors_lock_file_does_not_count_as_source(compiled, tmp_path):
    shutil.copytree(ROOT / "pipeline/sempos", tmp_path / "sempos")
    (tmp_path / "sempos/tecto/.#draft.py").symlink_to("nowhere")
    assert python("-c", WHICH_DRAFT, PYTHONPATH=str(tmp_path)).startswith(b"builtin")


def test_a_chain_of_conjuncts_deeper_than_pythons_stack_gets_a_tree(tmp_path):
    rows = [
        f"{i}\tpes\tpes\tNOUN\t_\t_\t{i - 1}\t{'conj' if i > 1 else 'root'}\t_\t_"
        for i in range(1, 1100)
    ]
    (path := tmp_path / "chain.conllu").write_text("\n".join([*rows, "", ""]))
    written = python("-m", "sempos", "annotate", path, "--input", "conllu", "-l", "cs", **PLAIN)
    assert written.count(b"TLemma=pes") == len(rows)
