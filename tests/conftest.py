import json
import os
import subprocess
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from helpers import SHARED, require, sample, write_lines
from sempos.cli import main

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _private_folders(tmp_path_factory):
    for name in ("SEMPOS_CACHE_DIR", "SEMPOS_MODEL_DIR", "STANZA_RESOURCES_DIR"):
        os.environ[name] = str(tmp_path_factory.mktemp(name))


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refuses(self, *fragments):
        """One message, which has all the fragments, and status 2."""
        assert self.status == 2, self.out
        assert self.err.startswith("sempos: error: ") and self.err.count("\n") == 1, self.err
        for fragment in fragments:
            assert str(fragment) in self.err


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return Result(stop.value.code, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    require((SHARED / "data").is_dir(), "the folder of treebanks and WMT sets")
    folder = tmp_path_factory.mktemp("data")
    subprocess.run([SHARED / "data" / "unpack", folder], check=True, capture_output=True)
    return folder


@pytest.fixture
def make_set(tmp_path):
    """A judged set whose made-up judgments rank the reference, `reworded`, `careless`, `cut`."""

    def make(name="toy1.en-cs"):
        folder, reference = tmp_path / name, sample("cs")
        systems = {
            "same": reference,
            "reworded": sample("cs", "reworded"),
            "careless": sample("cs", "careless"),
            "cut": [line.split()[0] for line in reference],
        }
        write_lines(folder / "ref.A.txt", reference)
        for system, lines in systems.items():
            write_lines(folder / "systems" / f"{system}.txt", lines)
        write_lines(
            folder / "human.sys.tsv",
            ["system\tscore", "same\t4", "reworded\t3", "careless\t2", "cut\t1"],
        )
        pairs = [f"{line}\tsame\tcut" for line in range(1, 11)] * 30
        pairs += ["1\tcut\tsame"] * 60 + ["2\tsame\tsame"] * 40
        write_lines(folder / "human.pairs.tsv", ["line\tbetter\tworse", *pairs])
        return folder

    return make


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory):
    from tiny_models import TinyModels

    return TinyModels(tmp_path_factory.mktemp("models"))


@pytest.fixture(
    params=["builtin:cs", "builtin:en", "spacy:en", "spacy:cs", "stanza:cs", "udpipe:cs"]
)
def any_analyser(request, tiny_models):
    """Every analyser on a real model, as (the value of -a, language)."""
    name, language = request.param.split(":")
    return tiny_models.spec(name, language), language


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tiny models take minutes to train, so their tests are slow and share one process."""
    for item in items:
        analyser = getattr(item, "callspec", None) and item.callspec.params.get("any_analyser")
        if "tiny_models" in item.fixturenames and not (analyser or "").startswith("builtin"):
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.xdist_group("tiny models"))
        elif item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
