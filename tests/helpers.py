"""Paths, samples and shorthand that many tests use."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sempos import Segment, Sentence, Word

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "samples"
SHARED = ROOT.parent / "shared"
NINE = [
    kind + context for kind in ("sempos", "functor", "void") for context in ("", "-par", "-sons")
]
COMMAND = [sys.executable, "-m", "sempos"]


def sample(language, name="ref"):
    return (SAMPLES / language / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(line + "\n" for line in lines).encode())
    return path


def many_lines(count, language="cs"):
    lines = sample(language)
    return [f"{lines[i % len(lines)]} {i}" for i in range(count)]


def run(*arguments, **options):
    """The command line in a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, timeout=300, **options
    )


def require(present, what):
    """What a developer may lack, CI must have."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is absent")


def ud(rows):
    """A segment from rows of `form lemma UPOS head deprel [features]`, split by semicolons."""
    words = []
    for row in rows.split("; "):
        form, lemma, upos, head, deprel, *feats = row.split()
        words.append(Word(form, lemma, upos, "|".join(feats) or "_", int(head), deprel))
    return Segment(" ".join(word.form for word in words), [Sentence(words)])


def assert_valid(segment):
    """Both layers are trees, and every word but punctuation belongs to a t-node."""
    import networkx

    for sentence in segment.sentences:
        words, nodes = sentence.words, sentence.nodes
        assert [w.deprel for w in words if w.head == 0] == ["root"]
        assert sum(w.deprel == "root" for w in words) == 1
        assert all(w.form and w.lemma and w.upos and w.feats for w in words)
        assert networkx.is_arborescence(
            networkx.DiGraph([(w.head, i) for i, w in enumerate(words, 1)])
        )
        edges = [(-1 if n.parent is None else n.parent, i) for i, n in enumerate(nodes)]
        assert not nodes or networkx.is_arborescence(networkx.DiGraph(edges))
        assert all(n.t_lemma and n.functor for n in nodes)
        originals = [(None if n.is_generated else n.lex, *n.aux) for n in nodes]
        used = [i for places in originals for i in places if i is not None]
        assert len(used) == len(set(used))
        for verb in (i for i, n in enumerate(nodes) if n.sempos == "v"):
            roles = [n.functor for n in nodes if n.parent == verb and n.functor in ("ACT", "PAT")]
            assert len(roles) == len(set(roles))
        assert set(used) >= {i for i, w in enumerate(words) if w.upos != "PUNCT"}
