"""What the analyser and the functor labeller learn from, beside the treebanks."""

import random

import pytest
import torch

import sempos
from helpers import sample, write_lines
from sempos.trees import Sentence, Word
from tiny_teacher import tiny_pretrained
from training.batches import Keys, Pool
from training.corpus import Recipe, Source
from training.examples import HEAD
from training.fit import Trainer
from training.functor_teacher import FunctorTeacher
from training.generated import read_paradigms, with_other_words, with_rare_forms
from training.material import AMPLE, prepare
from training.pretrained import WordEncoder
from training.raw_text import raw_lines
from training.teacher import Teacher, relabel

RECIPE = Recipe([Source("main"), Source("other", style=1)], 40, 16, 5000, 0.1)


@pytest.fixture(scope="module")
def pretrained(tmp_path_factory):
    return tiny_pretrained(tmp_path_factory.mktemp("pretrained"))


def write_set(folder, source, reference, *outputs):
    (folder / "systems").mkdir(parents=True)
    write_lines(folder / "source.txt", source)
    write_lines(folder / "ref.A.txt", reference)
    for number, lines in enumerate(outputs):
        write_lines(folder / "systems" / f"{number}.txt", lines)


@pytest.fixture(scope="module")
def material(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    write_set(data / "wmt/wmt21.en-cs", sample("en"), sample("cs", "reworded"))
    gold = [s for segment in sempos.annotate(sample("cs"), "cs") for s in segment.sentences]
    return prepare(data, "cs", RECIPE, [(gold[3:], gold[:3]), (gold[3:6], [])], AMPLE)


def test_raw_text_has_nothing_from_a_test_set(tmp_path):
    write_set(tmp_path / "wmt/wmt21.en-cs", ["A dog."], ["Pes."], ["Psík."], ["Pes."])
    write_set(tmp_path / "modern/train/wmt24.cs-uk", ["Kočka."], ["Кіт."])
    for name in ("wmt/wmt24.en-cs", "wmt/wmt23.zh-en", "modern/test/wmt24.en-cs"):
        write_set(tmp_path / name, ["Secret."], ["Tajemství."], ["Záhada."])
    assert sorted(raw_lines(tmp_path, "cs", 5)) == ["Kočka.", "Pes.", "Psík."]
    assert raw_lines(tmp_path, "en", 5) == ["A dog."]


def test_generated_forms_come_with_their_lemmas_and_features(tmp_path):
    rows = ["lži\tlhát\tV;IMP;SG;2", "lžeš\tlhát\tV;IND;SG;2;PST", "lhal jsi\tlhát\tV;IND;SG;2;PST"]
    paradigms = read_paradigms(write_lines(tmp_path / "forms.tsv", rows))
    assert paradigms["Ind", "2", "Sing"] == [("lžeš", "lhát")]
    order = "Mood=Imp|Number=Sing|Person=2|Polarity=Pos"
    sentence = Sentence(
        [
            Word("Kup", "koupit", "VERB", order, 0, "root", True),
            Word("nový", "nový", "ADJ", "Case=Acc", 1, "obj", True),
        ]
    )
    made = list(with_rare_forms([sentence] * 5, paradigms, random.Random(0)))
    verbs = {(s.words[0].form, s.words[0].lemma, "Neg" in s.words[0].feats) for s in made}
    assert verbs == {("Lži", "lhát", False), ("Nelži", "lhát", True)}
    assert {(s.words[1].form, s.words[1].lemma) for s in made} == {
        ("nový", "nový"),
        ("novej", "nový"),
    }


def test_a_word_gives_way_only_to_one_of_its_tag():
    def sentence(*nouns):
        return Sentence([Word(form, "_", "NOUN", feats, 0, "dep", True) for form, feats in nouns])

    donor = sentence(("pes", "Case=Nom"), ("psem", "Case=Ins"), ("psa", "Case=Gen"))
    made = with_other_words([sentence(("Vlakem", "Case=Ins"))] * 30, [donor], random.Random(0))
    assert {words[0].form for words in made} == {"Vlakem", "Psem"}


@torch.no_grad()
def test_a_words_vector_does_not_depend_on_the_padding(pretrained):
    encoder = WordEncoder(pretrained, ["", "Vlak", "nepřijede", ",", "sněží"]).eval()
    alone = encoder(torch.tensor([[0, 2, 4]]))[0]
    padded = encoder(torch.tensor([[0, 1, 2, 3, 4], [0, 2, 4, -1, -1]]))[1, :3]
    assert torch.allclose(alone, padded, atol=0.05)
    assert not torch.allclose(alone[1], alone[2], atol=0.5)


def test_the_teacher_labels_all_but_the_main_treebank(material, pretrained):
    keys, parts = Keys(material.keys, material.labels), list(material.training.values())
    pool = Pool(parts, [source.style for source in material.training], keys, material.labels)
    relabel(pool, Teacher(material.labels, keys.texts, pretrained).eval())
    main, other, raw = pool.labels[:, HEAD, 0].split([len(part.keys) for part in parts])
    assert main.tolist() == parts[0].labels[:, HEAD].tolist()
    assert other.tolist() != parts[1].labels[:, HEAD].tolist()
    assert raw.min() >= 0 and not pool.styles.any()


def test_a_taught_network_learns_and_its_run_is_not_repeated(
    material, pretrained, tmp_path, capsys
):
    trainer = Trainer(RECIPE, material)
    trainer.consult_teacher(pretrained, 0.1, tmp_path / "teacher")
    network = trainer.taught(8, 1, tmp_path / "student")
    reports = [line for line in capsys.readouterr().out.splitlines() if line.startswith("student")]
    first, *_, last = (float(line.split()[-1]) for line in reports)
    assert last < 0.85 * first
    again = trainer.taught(8, 1, tmp_path / "student")
    assert torch.equal(again.table.weight, network.table.weight) and not capsys.readouterr().out


def test_the_functor_teacher_labels_tokens_by_their_offsets(pretrained, tmp_path, monkeypatch):
    monkeypatch.setattr("training.functor_teacher._EPOCHS", 150)
    gold = [("Pes honí kočku.", {0: "ACT", 3: "PRED", 7: "PAT"})]
    teacher = FunctorTeacher(pretrained, ["Pes honí kočku.", "I don't."])
    teacher.fit(gold, gold, 1, tmp_path / "teacher")
    (_, czech), (_, english) = teacher.label(["Pes honí kočku.", "I don't."])
    assert czech.items() >= gold[0][1].items() and list(english) == [0, 1, 3, 6]
