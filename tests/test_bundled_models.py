"""The models that ship fit together, and still tell right translations from wrong ones."""

import json
import shutil

import pytest

import golden
import sempos
from helpers import sample
from sempos.judge.head import HEAD_FILE, read_head
from sempos.weights.loading import save_table
from sempos.weights.models import MODELS, file_digest, files_below, read_manifest
from training.common.manifests import fitted_on

FOLDERS = sorted(path for path in MODELS.iterdir() if path.is_dir() and path.name[0] != "_")


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_model_was_fitted_on_what_ships_with_it(folder):
    """If this fails, refit the model: docs/training.md says how."""
    manifest = read_manifest(folder)
    assert manifest.files == {file.name: file_digest(file).hex() for file in files_below(folder)}
    assert manifest.fitted_on == fitted_on(folder.name)


def test_the_catalogue_says_which_models_rule_out_commercial_use(cli):
    rows = cli("models", "--format", "json").json
    assert [row["model"] for row in rows] == [folder.name for folder in FOLDERS]
    free = {row["model"] for row in rows if row["commercial_use"]}
    assert free == {"dictionary-cs", "dictionary-en", "spelling-cs"}


@pytest.mark.parametrize("case", golden.CASES)
def test_scores_and_findings_are_those_recorded_for_the_signature(case):
    """After a change that should move them, run tests/golden.py."""
    recorded = json.loads(golden.RECORDED.read_bytes())[case]
    assert golden.results(case) == golden.with_tolerance(recorded)


def test_one_process_scores_with_two_models(tmp_path):
    other = shutil.copytree(MODELS / "deep", tmp_path / "other")
    head = read_head(other)
    head.by_reference.terms["wording"] *= 3
    save_table(other / HEAD_FILE, head)
    lines = sample("cs", "reworded"), [sample("cs")], "cs", "sempos-deep"
    first, second, again = (sempos.score(*lines, model=model) for model in (None, other, None))
    assert second.score < first.score == again.score
    assert second.signature != first.signature == again.signature


@pytest.mark.parametrize("language", ["cs", "en"])
def test_sempos_deep_prefers_rewordings_to_careless_copies(language):
    scorer = sempos.Scorer([sample(language)], language, ["sempos-deep"])
    right, wrong = (scorer.score(sample(language, name)) for name in ("reworded", "careless"))
    wins = sum(a > b for a, b in zip(right.segments, wrong.segments, strict=True))
    assert right.score > wrong.score + 5 and wins >= 0.7 * len(right.segments)


WRONG_LINES = {"cs": {2, 3, 4, 10, 12}, "en": {2, 3, 4, 10, 12}}
"""Those with a changed number, negation, role or name."""


@pytest.mark.parametrize("language", ["cs", "en"])
def test_check_flags_careless_lines_and_spares_reworded_ones(language):
    def flagged(name):
        findings = sempos.check(sample(language, name), [sample(language)], language)
        return {finding.line for finding in findings if finding.severity == "major"}

    assert flagged("careless") >= WRONG_LINES[language] and flagged("reworded") == set()
