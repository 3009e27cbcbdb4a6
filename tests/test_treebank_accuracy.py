"""The accuracy targets, where the treebanks are at hand."""

import json
import subprocess
import sys

import pytest

import sempos
from helpers import ROOT, SHARED
from sempos.studies.agreement import TECTO_MEASURES, agreement

pytestmark = pytest.mark.slow

TARGETS = {
    "cs/pdt-sample": {
        "nodes": 98,
        "items": 90,
        "t_lemma": 95,
        "sempos": 95,
        "parent": 83,
        "functor": 82,
    },
    "cs/pcedt-test": {"parent": 85, "functor": 87},
    "en/pcedt-sample": {"nodes": 95, "parent": 80, "functor": 83},
}


def test_the_analyser_meets_its_targets(data):
    result = subprocess.run(
        [sys.executable, ROOT / "scripts/analyser_accuracy.py", data],
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr


def predict(data, name, analyser="builtin"):
    gold = list(sempos.read_segments(data / f"tecto/{name}.jsonl", "jsonl"))
    return gold, sempos.annotate([segment.text for segment in gold], name[:2], analyser=analyser)


@pytest.mark.parametrize("name", TARGETS)
def test_the_t_layer_meets_its_targets_by_an_independent_scorer(data, tmp_path, name):
    gold, predicted = predict(data, name)
    sempos.write_segments(predicted, tmp_path / "out", "jsonl")
    command = [
        sys.executable,
        SHARED / "tools/tecto_eval.py",
        data / f"tecto/{name}.jsonl",
        tmp_path / "out",
    ]
    theirs, ours = (
        json.loads(subprocess.run(command, capture_output=True, check=True).stdout),
        agreement(gold, predicted),
    )
    assert all(theirs[measure] >= least for measure, least in TARGETS[name].items()), theirs
    assert all(
        ours.percent(measure) == pytest.approx(theirs[measure], abs=0.3)
        for measure in TECTO_MEASURES
    )


def test_spacys_converted_trees_are_as_good_as_the_builtin_ones(data, tiny_models):
    builtin, spacy = (
        agreement(*predict(data, "en/pcedt-sample", name)).percent("parent")
        for name in ("builtin", tiny_models.spec("spacy", "en"))
    )
    assert spacy >= builtin - 3
