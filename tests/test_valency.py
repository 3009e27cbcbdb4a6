"""Frames, restored nodes and coreference, from raw text. The wanted values are model-labelled."""

import re

import pytest
import udapi

import sempos
from helpers import ROOT, assert_valid, write_lines


def described(text, language):
    """Each node as `*t-lemma FUNCTOR parent >antecedent`; a star marks a generated one."""
    [segment] = sempos.annotate([text], language)
    assert_valid(segment)
    every = [node for sentence in segment.sentences for node in sentence.nodes]
    return [
        "*" * node.is_generated
        + f"{node.t_lemma} {node.functor}"
        + ("" if node.parent is None else f" {sentence.nodes[node.parent].t_lemma}")
        + ("" if node.antecedent is None else f" >{every[node.antecedent].t_lemma}")
        for sentence in segment.sentences
        for node in sentence.nodes
    ]


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("cs", "Karel si objednal pivo a Eva víno.", "*objednat PRED a; Eva ACT objednat"),
        ("cs", "Tady se nekouří.", "kouřit PRED; *#Gen ACT kouřit"),
        ("cs", "Stýská se mi po domově.", "#PersPron ACT stýskat_se; domov PAT stýskat_se"),
        ("cs", "Přišli všichni.", "kdo ACT přijít"),
        ("cs", "Jeli jsme vlakem.", "vlak MEANS jet"),
        ("cs", "Je vyšší než jeho bratr.", "*být CPR vysoký"),
        ("cs", "Vláda to slíbila, ale zákon nezměnila.", "vláda ACT ale; zákon PAT změnit"),
        ("cs", "Děda natáhl bačkory.", "bačkora DPHR natáhnout"),
        ("cs", "Nakonec hodil flintu do žita.", "flinta DPHR hodit; žito DPHR hodit"),
        ("cs", "Petr slíbil Evě přijít.", "*#Cor ACT přijít >Petr"),
        ("cs", "Petr nařídil Evě přijít.", "*#Cor ACT přijít >Eva"),
        ("cs", "Učitelka zakázala dětem běhat po chodbě.", "*#Cor ACT běhat >dítě"),
        ("cs", "Znám ženu, která tu bydlí.", "který ACT bydlet >žena"),
        ("cs", "Lenka přišla pozdě, protože zaspala.", "*#PersPron ACT zaspat >Lenka"),
        ("cs", "Luděk prodal své auto.", "#PersPron APP auto >Luděk"),
        ("cs", "Stál u parkomatu.", "parkomat LOC stát"),
        ("cs", "Šel tam s Luďkem.", "Luděk ACMP jít"),
        ("en", "The old man kicked the bucket.", "bucket DPHR kick"),
        ("en", "We took it into account.", "account DPHR take"),
        ("en", "She was given a medal.", "#PersPron ADDR give; medal PAT give; *#Gen ACT give"),
        ("en", "She looked after the children.", "child PAT look"),
        ("en", "He lent me a book.", "lend PRED"),
        ("en", "The dog lay on the floor.", "lie PRED"),
        ("en", "They live in Hastings.", "Hastings LOC live"),
        ("en", "Peter promised Eve to come.", "*#Cor ACT come >Peter"),
        ("en", "Peter told Eve to come.", "*#Cor ACT come >Eve"),
        ("en", "John ordered beer and Mary wine.", "*order PRED and; wine PAT order"),
        ("en", "Tom lost his keys and cannot find them.", "#PersPron PAT find >key"),
    ],
)
def test_a_tree_has_the_nodes_of_the_pdt_manual(language, text, wanted):
    assert set(wanted.split("; ")) <= set(described(text, language))


def test_a_name_that_was_her_cannot_be_he():
    assert "#PersPron ACT answer >Jane" not in described(
        "Jane called her father. He did not answer.", "en"
    )


def test_grammatemes_have_aspect_and_a_dropped_subjects_gender():
    [segment] = sempos.annotate(["Včera napsala dopis."], "cs")
    gram = {node.t_lemma: node.gram for node in segment.sentences[0].nodes}
    assert (gram["napsat"]["aspect"], gram["#PersPron"]["gender"]) == ("cpl", "fem")


def test_a_guessed_participant_is_not_counted():
    assert sempos.sentence_score("Kouří se.", ["Kouří se."], "cs", "functor") == 100
    [segment] = sempos.annotate(["Tady se nekouří."], "cs")
    assert {n.sempos for n in segment.sentences[0].nodes if n.t_lemma == "#Gen"} == {None}


LINES = [
    "Petr slíbil Evě přijít. Potom mu zavolala.",
    "Karel si objednal pivo a Eva víno.",
    "Dal sestře knihu, která ho bavila.",
]


@pytest.fixture
def corpus(cli, tmp_path):
    text = write_lines(tmp_path / "in.txt", LINES)
    cli("annotate", text, "-l", "cs", "-o", path := tmp_path / "corpus.conllu")
    return path


@pytest.mark.parametrize("name", ["copy.conllu", "copy.jsonl"])
def test_frames_and_links_are_stored(tmp_path, name):
    segments = sempos.annotate(LINES, "cs")
    sempos.write_segments(segments, tmp_path / name)
    assert list(sempos.read_segments(tmp_path / name)) == segments


def test_udapi_reads_the_coreference(corpus):
    entities = [
        [mention.head.lemma for mention in entity.mentions]
        for entity in udapi.Document(str(corpus)).coref_entities
    ]
    assert any(lemmas[0] == "Petr" and "#Cor" in lemmas for lemmas in entities)
    assert ["kniha", "který"] in entities


def test_query_follows_links_and_counts_valency(cli, corpus):
    def hits(*options):
        return cli("query", corpus, *options, "--format", "json").json

    [hit] = hits("--node", "t_lemma=#Cor", "--antecedent", "t_lemma=Petr")
    assert hit["parent_t_lemma"] == "přijít"
    verbs = {hit["t_lemma"] for hit in hits("--node", "sempos=v", "--no-child", "functor=ADDR")}
    assert "přijít" in verbs and "slíbit" not in verbs
    [promise] = hits("--node", "t_lemma=slíbit")
    counted = hits("--node", f"val_frame={promise['val_frame']}", "--count", "child_functors")
    assert counted == [{"child_functors": "ACT PAT ADDR", "count": 1}]


@pytest.mark.parametrize("kind", ["svg", "html"])
def test_a_drawing_has_restored_nodes_and_keeps_text_as_text(cli, tmp_path, kind):
    text = write_lines(tmp_path / "in.txt", [LINES[0], "Píše <script>alert(1)</script> & spí."])
    drawn = cli("annotate", text, "-l", "cs", "--to", kind).out
    assert "#Cor" in drawn and "&lt;script&gt;" in drawn and "<script>" not in drawn
    assert not re.search(r"(?:src|href)=.http", drawn)


def test_compare_analysers_measures_the_depth_that_the_gold_file_has(cli, tmp_path):
    segments = sempos.annotate(LINES, "cs")
    [cor] = [node for node in segments[0].sentences[0].nodes if node.t_lemma == "#Cor"]
    cor.antecedent = [node.t_lemma for node in segments[0].sentences[0].nodes].index("přijít")
    sempos.write_segments(segments, gold := tmp_path / "gold.jsonl")
    found = cli(
        "compare-analysers", "-l", "cs", "-a", "builtin", "--gold", gold, "--format", "json"
    )
    [row] = found.json["accuracy"]
    assert (row["restored"], row["copies"], row["frame"]) == (100, 100, 100)
    links = sum(
        n.antecedent is not None for own in segments for s in own.sentences for n in s.nodes
    )
    assert links > 2 and 100 * (links - 2) / links <= row["coreference"] < 100


@pytest.mark.parametrize("name", ["format-2.conllu", "format-2.jsonl"])
def test_a_corpus_of_version_2_opens_whole(name):
    segments = list(sempos.read_segments(ROOT / "tests/data" / name))
    assert [(s.document, s.text) for s in segments] == [
        ("a.txt", "Petr slíbil, že přijde. Nepřišel."),
        ("a.txt", ""),
        ("a.txt", "Kočka spí a pes štěká."),
        ("b.txt", "Prší."),
    ]
    nodes = segments[0].sentences[1].nodes
    assert [node.t_lemma for node in nodes] == ["#PersPron", "#Neg", "přijít"]
    assert "rules:4-" in segments[0].origin


@pytest.mark.parametrize("name", ["format-3.conllu", "format-3.jsonl"])
def test_a_corpus_of_version_3_opens_whole(name):
    first, *_ = segments = list(sempos.read_segments(ROOT / "tests/data" / name))
    assert [s.text for s in segments] == ["Petr slíbil přijít. Nepřišel.", "", "Kočka spí."]
    nodes = [node for sentence in first.sentences for node in sentence.nodes]
    [controlled] = [node for node in nodes if node.t_lemma == "#Cor"]
    assert nodes[controlled.antecedent].t_lemma == "Petr" and nodes[2].val_frame
    assert {node.confidence for node in nodes} == {None} and "rules:7-" in first.origin
