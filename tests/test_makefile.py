"""The Makefile trains a tiny version of every model, from the first lines of the real data."""

import json
import os
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from helpers import ROOT, SAMPLES, run
from tiny_teacher import tiny_pretrained

pytestmark = pytest.mark.slow

SETS = (
    "wmt/wmt09.en-cs",
    "wmt/wmt09.cs-en",
    "modern/train/wmt24.en-cs",
    "labelled/train/wmt22.en-cs",
)
LINES = 60
HUNSPELL = Path("/usr/share/hunspell/cs_CZ.dic")


def first_rows(path, count):
    with path.open(encoding="utf-8", newline="") as file:
        return list(islice(file, count))


def judgments(path):
    header, *rows = first_rows(path, None)
    if "line" not in (columns := header.split()):
        return [header, *rows]
    return [header, *(row for row in rows if int(row.split("\t")[columns.index("line")]) <= LINES)]


def start_of(path):
    if path.suffix == ".conllu":
        return [block + "\n\n" for block in "".join(first_rows(path, 3000)).split("\n\n")[:-1][:40]]
    if path.name.startswith(("human.", "metrics.", "model.")):
        return judgments(path)
    if path.parent.name == "parallel":
        return first_rows(path, 101)
    if path.suffix == ".txt" or path.name.startswith("pcedt-"):
        return first_rows(path, LINES)
    return first_rows(path, 1500)


@pytest.fixture
def tiny_data(data, tmp_path):
    for part in ("ud", "lexicon", "tecto", "deep", "clean/parallel", *SETS):
        for path in (data / part).rglob("*.*"):
            copy = tmp_path / "data" / path.relative_to(data)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text("".join(start_of(path)), encoding="utf-8", newline="")
    return tmp_path / "data"


def test_all_models_are_trained_in_order_and_only_once(tiny_data, tmp_path):
    stems = tmp_path / "cs_CZ.dic"
    stems.write_text("".join(first_rows(HUNSPELL, None)[::100]), encoding="utf-8")
    shutil.copy(HUNSPELL.with_suffix(".aff"), tmp_path)
    command = [
        *(
            "make",
            "-f",
            ROOT / "scripts/training/Makefile",
            f"DATA={tiny_data}",
            f"HUNSPELL={stems}",
        ),
        *(f"PYTHON={sys.executable}", f"ENCODER={tiny_pretrained(tmp_path / 'encoder')}"),
        *("ANALYSER_OPTIONS=--epochs 2", "DEEP_OPTIONS=--pieces 20000 --head-lines 12"),
    ]

    def make(*options):
        done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout

    make()
    assert "Nothing to be done" in make()

    with_new = os.environ | {"PYTHONPATH": str(tmp_path / "build")}
    new, bundled = (
        json.loads(run("models", "--format", "json", env=env).stdout) for env in (with_new, None)
    )
    assert [row["model"] for row in new] == [row["model"] for row in bundled]
    same = {a["model"] for a, b in zip(new, bundled, strict=True) if a["hash"] == b["hash"]}
    assert same <= {"dictionary-cs", "dictionary-en"}
    files = SAMPLES / "cs/careless.txt", "-r", SAMPLES / "cs/ref.txt"
    scored = run("score", *files, "-l", "cs", "-m", "sempos-deep", "-b", env=with_new)
    assert 0 < float(scored.stdout) < 100

    (tiny_data / "deep/valency/pdt-vallex.jsonl").touch()
    planned = make("--dry-run")
    assert all(name in planned for name in ("train_tecto", "fit_tuned", "train_deep"))
    assert "train_analyser" not in planned
