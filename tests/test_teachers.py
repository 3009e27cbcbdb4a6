"""What the analyser and the functor labeller learn from, beside the treebanks."""

import random

import pytest
import torch

import sempos
from helpers import sample, write_lines
from sempos.data.trees import Sentence, Word
from sempos.weights.models import MODELS
from tiny_teacher import tiny_pretrained
from training.analyser.batches import Keys, Pool
from training.analyser.examples import FIRST_FIELD, HEAD, RULE
from training.analyser.exported import exported_width, load_exported
from training.analyser.fit import Trainer
from training.analyser.frozen import FrozenEncoder
from training.analyser.generated import read_paradigms, with_other_words, with_rare_forms
from training.analyser.material import AMPLE, prepare
from training.analyser.network import Network
from training.analyser.teacher import Teacher, relabel
from training.common.pretrained import (
    END,
    START,
    WordEncoder,
    encode_unpadded,
    load_encoder,
    word_pieces,
)
from training.common.raw_text import raw_lines
from training.common.treebanks import Recipe, Source
from training.tecto.functors import functor_by_pdt
from training.tecto.gold import GoldNode

pytestmark = pytest.mark.slow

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
    write_set(tmp_path / "wmt/wmt19.en-cs", ["A dog."], ["Pes."], ["Psík."], ["Pes."])
    write_set(tmp_path / "modern/train/wmt24.cs-uk", ["Kočka."], ["Кіт."])
    for name in (
        "wmt/wmt24.en-cs",
        "wmt/wmt21.en-cs",
        "wmt/wmt23.zh-en",
        "modern/test/wmt24.en-cs",
    ):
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


@torch.no_grad()
def test_leaving_out_the_padding_changes_no_vector(pretrained):
    model = load_encoder(pretrained).eval()
    embedded = model.embeddings.word_embeddings(torch.arange(4, 184).view(9, 20) % 40)
    is_piece = torch.arange(20) < torch.arange(3, 21, 2)[:, None]
    expected = model(inputs_embeds=embedded, attention_mask=is_piece)[0]
    found = encode_unpadded(model, embedded, is_piece)
    assert torch.allclose(found[is_piece], expected[is_piece], atol=1e-4)


@torch.no_grad()
def test_a_frozen_vector_is_the_mean_of_the_words_pieces(pretrained):
    words = ["", "Vlak", "nepřijede", "sněží"]
    encoder = FrozenEncoder(pretrained, words)
    vectors = encoder(torch.tensor([[0, 2, 1], [0, 1, 2], [0, 3, 3]]))
    first, second = word_pieces(pretrained, words[1:3])
    pieces = torch.tensor([[START, *first, *second, END]])
    layers = load_encoder(pretrained).eval()(pieces, output_hidden_states=True).hidden_states
    expected = sum(layers)[0, 1 + len(first) : -1].mean(0)
    assert len(second) > 1 and torch.allclose(vectors[1, 2], expected, atol=0.05)
    assert not torch.allclose(vectors[0, 1], expected, atol=0.05)


@torch.no_grad()
def test_an_exported_model_is_read_back_under_other_labels(material):
    network = Network(material.labels, exported_width(MODELS / "cs"), 0).eval()
    load_exported(network, material.labels, MODELS / "cs")
    # These are the bundled model's own trees.
    own = next(iter(material.training.values()))
    pool = Pool([own], [0], Keys(material.keys, material.labels), material.labels)
    batches = [pool.batch(*group) for group in pool.in_order(1000)]
    found = torch.cat([network.predict(batch)[0][..., 0].flatten(0, 1) for batch in batches])
    wanted = torch.cat([batch.labels[..., 0].flatten(0, 1) for batch in batches])
    for column in (HEAD, RULE, FIRST_FIELD):
        assert (found == wanted)[wanted[:, column] >= 0, column].float().mean() > 0.9


def test_the_teacher_labels_all_but_the_main_treebank(material, pretrained):
    keys, parts = Keys(material.keys, material.labels), list(material.training.values())
    pool = Pool(parts, [source.style for source in material.training], keys, material.labels)
    relabel(pool, Teacher(material.labels, keys.texts, pretrained).eval())
    main, other, raw = pool.labels[:, HEAD, 0].split([len(part.keys) for part in parts])
    assert main.tolist() == parts[0].labels[:, HEAD].tolist()
    assert other.tolist() != parts[1].labels[:, HEAD].tolist()
    assert raw.min() >= 0 and not pool.styles.any()


@pytest.mark.parametrize("consult", [Trainer.consult_teacher, Trainer.consult_frozen_teacher])
def test_a_taught_network_learns_and_its_run_is_not_repeated(
    consult, material, pretrained, tmp_path, capsys
):
    teaching, trainer = Trainer(RECIPE, material), Trainer(RECIPE, material)
    consult(teaching, pretrained, 0.05, tmp_path / "teacher")
    teaching.save_labels(tmp_path / "labels")
    trainer.load_labels(tmp_path / "labels")
    network = trainer.taught(8, 1, tmp_path / "student")
    reports = [line for line in capsys.readouterr().out.splitlines() if line.startswith("student")]
    first, *_, last = (float(line.split()[-1]) for line in reports)
    assert last < 0.85 * first
    again = trainer.taught(8, 1, tmp_path / "student")
    assert torch.equal(again.table.weight, network.table.weight) and not capsys.readouterr().out


def test_gold_functors_follow_pdt_where_pcedt_differs():
    rows = [
        ("rok", "TWHEN", None, 0),
        ("1989", "ID", 0, 3),
        ("#Forn", "ACT", None, None),
        ("Apple", "FPHR", 2, 7),
        ("#Forn", "PAT", None, None),
        ("Big", "FPHR", 4, 12),
        ("Blue", "FPHR", 4, 15),
        ("#Idph", "LOC", None, None),
        ("Babička", "ID", 7, 19),
    ]
    nodes = [GoldNode(functor, at, lemma, parent=parent) for lemma, functor, parent, at in rows]
    found = [functor_by_pdt(node, nodes) for node in nodes if node.offset is not None]
    assert found == ["TWHEN", "RSTR", "ACT", "FPHR", "FPHR", "LOC"]
