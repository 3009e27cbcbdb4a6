"""The package as users get it, and rules that hold across the code."""

import ast
import hashlib
import os
import re
import subprocess
import sys

import pytest

import sempos
from helpers import ROOT, SAMPLES, sample
from sempos.common import constants
from sempos.formats.corpora.registry import FORMATS, READERS
from sempos.metrics.tuned.metric import TUNED_VERSION
from sempos.tecto.build import RULES_VERSION

SOURCE = ROOT / "pipeline" / "sempos"
LAYERS = [
    {"errors", "common"},
    {"data", "weights"},
    {"tecto"},
    {"languages"},
    {"analysers", "formats", "comparison"},
    {"judge"},
    {"metrics"},
    {"runner"},
    {"evaluation", "corpus"},
    {"studies"},
    {"api", "report"},
    {"cli"},
    {"__init__", "__main__"},
]


def test_imports_run_one_way():
    level = {room: i for i, rooms in enumerate(LAYERS) for room in rooms}
    for path in SOURCE.rglob("*.py"):
        room = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "sempos":
                for other in node.module.split(".")[1:2] or [alias.name for alias in node.names]:
                    assert other == room or level[other] < level[room], f"{path} imports {other}"
                    assert (room, other) != ("metrics", "analysers")


def test_scripts_use_neither_the_command_line_nor_private_names():
    for path in (ROOT / "scripts").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("sempos"):
                assert not node.module.startswith("sempos.cli"), path
                assert not any(alias.name.startswith("_") for alias in node.names), path


def test_the_command_line_names_every_format():
    assert (tuple(READERS), tuple(FORMATS)) == (constants.READ_FORMATS, constants.WRITTEN_FORMATS)


def test_help_loads_nothing_heavy():
    subprocess.run(
        [sys.executable, "-c", "import sys, sempos.cli; sys.exit('numpy' in sys.modules)"],
        check=True,
    )


def test_a_change_that_moves_a_score_changes_the_signature():
    """If this fails and no model changed, raise RULES_VERSION or TUNED_VERSION; then update it."""
    scores = [
        round(score.score, 3)
        for language in ("cs", "en")
        for score in sempos.Scorer(
            [sample(language)], language, ["sempos-par", "functor", "sempos-tuned"], classes="fine"
        ).compare({name: sample(language, name) for name in ("reworded", "careless")})
    ]
    assert (RULES_VERSION, TUNED_VERSION, hashlib.sha256(str(scores).encode()).hexdigest()[:8]) == (
        8,
        4,
        "539b120b",
    )


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/recipes.md"])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    (tmp_path / "samples").symlink_to(SAMPLES)
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )
    assert examples
    exec("\n".join(examples), {})


@pytest.mark.slow
def test_a_wheel_scores_outside_the_checkout_with_no_extras(tmp_path):
    def call(*command, **options):
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, **options)

    call(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, check=True)
    call(sys.executable, "-m", "venv", "venv", check=True)
    call("venv/bin/pip", "install", *tmp_path.glob("sempos-*.whl"), check=True)
    assert call("venv/bin/python", "-c", "import torch").returncode == 1
    assert next(tmp_path.glob("sempos-*.whl")).name.endswith("py3-none-any.whl")
    for language in ("cs", "en"):
        files = (
            SAMPLES / language / "reworded.txt",
            "-r",
            SAMPLES / language / "ref.txt",
            "-l",
            language,
            "--no-cache",
        )
        expected = sempos.score(sample(language, "reworded"), [sample(language)], language)
        printed = call("venv/bin/sempos", "score", *files).stdout
        assert f"{expected.score:.2f}" in printed and expected.signature in printed
    assert next(tmp_path.glob("sempos-*.whl")).stat().st_size < 100e6
    deep = sempos.score(sample("en", "reworded"), [sample("en")], "en", "sempos-deep")
    assert (
        f"{deep.score:.2f}" in call("venv/bin/sempos", "score", *files, "-m", "sempos-deep").stdout
    )
    assert call("venv/bin/sempos", "report", *files, "-o", os.devnull).returncode == 0
    refusal = call("venv/bin/sempos", "score", *files, "-a", "udpipe")
    assert refusal.returncode == 2
    assert re.search(r"venv/bin/python\S* -m pip install 'ufal[.-]udpipe", refusal.stderr)
