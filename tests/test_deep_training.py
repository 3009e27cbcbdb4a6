"""Tiny networks go the whole way of `scripts/train_deep.py`."""

import random

import numpy as np
import pytest
import torch

import sempos
from sempos.judge.encoder import network as run_network
from tiny_deep import tiny_corpus, tiny_vocabulary
from tiny_teacher import tiny_pretrained
from train_deep import export_and_fit
from training.common.raw_text import TEST_ONLY
from training.deep.corpus import SETS
from training.deep.examples import Label, TrainingExample
from training.deep.export import load_exported
from training.deep.fine_tune import fine_tune, read, taught_examples, train_teacher
from training.deep.losses import costs, total_loss
from training.deep.network import Network, Shape
from training.deep.student import Student
from training.deep.teacher import Teacher

pytestmark = pytest.mark.slow

SHAPE = Shape(width=16, attention_heads=2, layers=2, middle=1)


@pytest.fixture(scope="module")
def corpus():
    return tiny_corpus()


@pytest.fixture
def vocabulary(tmp_path):
    torch.manual_seed(0)
    return tiny_vocabulary(tmp_path, SHAPE.width)


@torch.no_grad()
def answers(reader, vocabulary, examples):
    return [(reader.eval()(own.inputs), own.targets) for own in read(reader, vocabulary, examples)]


def loss(network, vocabulary, examples):
    return sum(
        float(total_loss(*own))
        for own in answers(Student(network, vocabulary), vocabulary, examples)
    )


def test_no_set_to_train_on_is_a_test_set():
    assert all(name.startswith(("wmt/", "modern/train/")) for name in SETS)
    assert not {f"wmt/{name}" for name in TEST_ONLY} & SETS.keys()


def test_a_tiny_network_is_trained_exported_and_used(corpus, vocabulary, tmp_path):
    network, chance = Network(SHAPE), random.Random(0)
    examples = [corpus.synthesiser("cs", False).example(chance) for _ in range(10)]
    untrained = loss(network, vocabulary, examples)
    fine_tune(network, corpus, [], tmp_path, 80_000)
    fine_tune(resumed := Network(SHAPE), corpus, [], tmp_path, 80_000)
    trained = loss(network, vocabulary, examples)
    assert loss(resumed, vocabulary, examples) == pytest.approx(trained)
    assert trained < 0.95 * untrained

    bundled = sempos.score(["Pes spí."], [["Pes bdí."]], "cs", "sempos-deep")

    export_and_fit(network, corpus, tmp_path, tmp_path, tmp_path / "model", 12)
    own = sempos.score(["Pes spí."], [["Pes bdí."]], "cs", "sempos-deep", model=tmp_path / "model")
    assert 0 < own.score < 100 and own.signature != bundled.signature

    pair, run = examples[0].lines[:2], run_network.Network(tmp_path / "model")
    [(expected, _)] = answers(
        Student(network, vocabulary), vocabulary, [TrainingExample(pair, None, [Label(0, 1)])]
    )
    found = run.read(run.match(*map(run.encode, pair)).as_other)[0]
    assert np.abs(found - expected[: len(found)].numpy()).max() < 0.1
    resumed.matcher.vectors.weight.data.zero_()
    load_exported(resumed, tmp_path / "model")
    assert loss(resumed, vocabulary, examples) == pytest.approx(trained, rel=0.02)


@pytest.mark.parametrize("kind", ["student", "teacher"])
def test_an_examples_costs_do_not_depend_on_its_batch(kind, vocabulary, tmp_path):
    reader = Student(Network(SHAPE), vocabulary)
    if kind == "teacher":
        reader = Teacher(tiny_pretrained(tmp_path / "pretrained"), tmp_path)
    short = TrainingExample(["Pes spí.", "Pes bdí.", "Spí."], "A dog.", [Label(1, 0), Label(2, 0)])
    long = TrainingExample(
        ["Vlak dnes nepřijede, protože sněží.", "Vlak přijede."], None, [Label(1, 0)]
    )
    [together] = answers(reader, vocabulary, [short, long])
    apart = [costs(*answers(reader, vocabulary, [own])[0]) for own in (short, long)]
    assert torch.allclose(costs(*together), torch.cat(apart), atol=0.01)


def test_a_network_learns_what_its_teacher_says_of_lines_not_held_out(corpus, vocabulary, tmp_path):
    teacher = train_teacher(tiny_pretrained(tmp_path / "pretrained"), corpus, tmp_path, 50_000)
    # Far from what the small network says at first.
    teacher.head[-1].bias.data += 3
    taught = taught_examples(teacher, corpus, tmp_path)
    examples = [example for example, _ in taught]
    [lines] = corpus.judged.values()
    assert {own.source for own in examples} == {own.source for own in lines if not own.is_held_out}
    network = Network(SHAPE)
    untrained = loss(network, vocabulary, examples)
    fine_tune(network, corpus, taught, tmp_path, 160_000)
    assert loss(network, vocabulary, examples) < untrained
