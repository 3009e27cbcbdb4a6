"""Listing, fetching and adding analysers. Downloads come from a server on loopback."""

import hashlib
import json
import os
import re
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import sempos
from helpers import ROOT, SAMPLES, run
from sempos.analysers.guard import Guarded

REF = SAMPLES / "cs/ref.txt"
SCORE = "score", REF, "-r", REF, "-l", "cs"


@pytest.fixture
def server(tmp_path):
    (folder := tmp_path / "served").mkdir()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_list_shows_place_hash_and_licence(cli):
    rows = {
        (row["analyser"], row["language"]): row
        for row in cli("models", "list", "--format", "json").json
    }
    builtin = rows["builtin", "cs"]
    assert builtin["licence"] == "CC BY-NC-SA 4.0" and os.path.isdir(builtin["location"])
    assert f"model:{builtin['hash']}" in cli(*SCORE).out
    assert not rows["udpipe", "cs"]["installed"]


@pytest.mark.parametrize(
    ("analyser", "message"),
    [
        ("udpipe", "Run: sempos models get udpipe -l cs"),
        ("stanza", "Run: sempos models get stanza -l cs"),
        ("stanza:pdt", "Run: sempos models get stanza:pdt -l cs"),
        ("spacy", "no official Czech model"),
        ("spacy:cs_none", "Run: sempos models get spacy:cs_none -l cs"),
        ("udpipe:./nowhere", "does not exist"),
        (f"udpipe:{REF}", "not a usable udpipe model"),
        (f"stanza:{SAMPLES}", "not a usable stanza model"),
        (f"spacy:{SAMPLES}", "not a usable spacy model"),
        (f"builtin:{SAMPLES}", "holds no built-in model"),
    ],
)
def test_a_missing_model_names_the_remedy(cli, analyser, message):
    cli(*SCORE, "-a", analyser).refuses(message)


def test_udpipe_is_fetched_whole_or_not_at_all(server, tiny_models, tmp_path):
    folder, url = server
    environment = os.environ | {
        "SEMPOS_UDPIPE_URL": url,
        "SEMPOS_MODEL_DIR": str(tmp_path / "models"),
    }
    get = partial(run, "models", "get", "udpipe", "-l", "cs", env=environment)
    served, model = folder / "czech-pdt-ud-2.5-191206.udpipe", tiny_models.udpipe.read_bytes()
    assert b"404" in get().stderr
    served.write_bytes(model[:-500])
    assert get().returncode == 2 and os.listdir(tmp_path / "models") == []
    served.write_bytes(model)
    assert get().returncode == 0 and run(*SCORE, "-a", "udpipe", env=environment).returncode == 0


def test_stanza_is_fetched_by_its_own_downloader(server, tiny_models, tmp_path):
    from stanza.resources.common import DEFAULT_RESOURCES_VERSION

    folder, url = server
    files = {
        "tokenize": "tokenizer",
        "mwt": "mwt_expander",
        "pos": "tagger",
        "lemma": "lemmatizer",
        "depparse": "parser",
    }
    czech = {
        "packages": {"default": dict.fromkeys(files, "tiny")},
        "default_processors": dict.fromkeys(files, "tiny"),
    }
    for processor, name in files.items():
        (folder / processor).mkdir()
        path = shutil.copy(
            tiny_models.stanza / f"cs_tiny_{name}.pt", folder / processor / "tiny.pt"
        )
        czech[processor] = {"tiny": {"md5": hashlib.md5(path.read_bytes()).hexdigest()}}
    (folder / f"resources_{DEFAULT_RESOURCES_VERSION}.json").write_text(
        json.dumps({"url": url + "/{filename}", "cs": czech})
    )
    environment = os.environ | {
        "STANZA_RESOURCES_URL": url,
        "STANZA_RESOURCES_DIR": str(tmp_path / "stanza"),
    }
    fetched = run("models", "get", "stanza", "-l", "cs", env=environment)
    assert fetched.returncode == 0, fetched.stderr
    shutil.rmtree(folder)
    assert b"100.00" in run(*SCORE, "-a", "stanza", env=environment).stdout


@pytest.mark.slow
def test_spacy_is_fetched_by_its_own_downloader(cli, server, tiny_models, tmp_path, monkeypatch):
    import spacy

    folder, url = server
    (folder / "cs_tiny-0.0.0").mkdir()
    with zipfile.ZipFile(folder / "cs_tiny-0.0.0/cs_tiny-0.0.0-py3-none-any.whl", "w") as wheel:
        for path in tiny_models.spacy.rglob("*"):
            wheel.write(path, f"cs_tiny/{path.relative_to(tiny_models.spacy)}")
        wheel.writestr("cs_tiny/__init__.py", "")
        wheel.writestr(
            "cs_tiny-0.0.0.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: cs_tiny\nVersion: 0.0.0\n",
        )
        wheel.writestr(
            "cs_tiny-0.0.0.dist-info/WHEEL",
            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        )
        wheel.writestr("cs_tiny-0.0.0.dist-info/RECORD", "")
    versions = {spacy.util.get_minor_version(spacy.__version__): {"cs_tiny": ["0.0.0"]}}
    (folder / "compatibility.json").write_text(json.dumps({"spacy": versions}))
    monkeypatch.setattr(spacy.about, "__download_url__", url)
    monkeypatch.setattr(spacy.about, "__compatibility__", f"{url}/compatibility.json")
    for name, value in (
        ("PIP_TARGET", tmp_path / "site"),
        ("PIP_NO_INDEX", 1),
        ("PIP_DISABLE_PIP_VERSION_CHECK", 1),
    ):
        monkeypatch.setenv(name, str(value))
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert str(tmp_path / "site/cs_tiny") in cli("models", "get", "spacy:cs_tiny", "-l", "cs").out
    assert cli("models", "get", "spacy:cs_absent", "-l", "cs").status == 2


def test_the_plug_in_from_the_docs_works(tmp_path):
    page = (ROOT / "docs/analysers.md").read_text(encoding="utf-8")
    [code], [declaration] = (
        re.findall(r"```python\n(.*?)```", page, re.DOTALL),
        re.findall(r"```toml\n(.*?)```", page, re.DOTALL),
    )
    (tmp_path / "flat_analyser.py").write_text(code)
    (info := tmp_path / "flat-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: flat\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[sempos.analysers]\n" + declaration.splitlines()[-1].replace('"', "")
    )
    result = run(
        "score",
        SAMPLES / "cs/careless.txt",
        *SCORE[2:],
        "-a",
        "flat",
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )
    assert b"|analyser:flat|model:1|" in result.stdout, result.stderr


class Careless:
    model_hash = "0"

    def analyse(self, lines):
        words = [
            sempos.Word(form, None, None, None, head, "root")
            for form, head in (("a", 2), ("b", 1), ("c", 9))
        ]
        return [[sempos.Sentence(words)]]


def test_a_careless_analyser_is_mended_or_refused():
    [[sentence]] = Guarded("x", Careless()).analyse(["ab c"])
    assert [(w.lemma, w.head, w.deprel) for w in sentence.words] == [
        ("a", 0, "root"),
        ("b", 1, "dep"),
        ("c", 1, "dep"),
    ]
    assert sentence.text == "ab c"
    with pytest.raises(sempos.SemposError, match="dropped the text 'd'"):
        Guarded("x", Careless()).analyse(["a b c d"])
    with pytest.raises(sempos.SemposError, match="1 results for 2 lines"):
        Guarded("x", Careless()).analyse(["a b c"] * 2)
