"""Trees that cannot be impossible, words that the dictionary has, and the nodes' confidence."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sempos
from helpers import sample, write_lines
from sempos.tecto.constraints import violations

pytestmark = pytest.mark.filterwarnings("ignore::sempos.SemposWarning")


def nodes_of(text, language="cs"):
    """Each as `t-lemma FUNCTOR parent`; a restored one after a star, a negated one before `!`."""
    return [
        f"{'*' * node.is_generated}{node.t_lemma}{'!' * ('negation' in node.gram)} {node.functor} "
        + ("-" if node.parent is None else sentence.nodes[node.parent].t_lemma)
        for sentence in sempos.annotate([text], language)[0].sentences
        for node in sentence.nodes
    ]


@pytest.mark.parametrize(
    ("language", "text", "starts"),
    [
        ("cs", "Nesu vám kávu.", ["nést PRED"]),
        ("cs", "Neste ten kufr.", ["nést PRED"]),
        ("cs", "Eva nebyla zvolena a odešla.", ["zvolit! PRED", "odejít PRED"]),
        ("cs", "Řekl nám to.", ["#PersPron ADDR říci"]),
        ("cs", "Peníze šly do bank.", ["banka DIR3"]),
        ("cs", "Je to pětinásobně levnější.", ["pětinásobný "]),
        ("cs", "Cos viděl?", ["co PAT vidět", "*#PersPron ACT vidět"]),
        ("cs", "Jeli po dálnici D5.", ["D5 "]),
        ("cs", "Líbíš se mu.", ["#PersPron ACT líbit_se", "*#PersPron PAT líbit_se"]),
        ("cs", "Všichni přišli, jenom Petr ne.", ["*přijít! PRED"]),
        ("cs", "V Olomouci.", ["*#EmpVerb PRED", "Olomouc LOC #EmpVerb"]),
        ("cs", "„Prší,“ řekla Eva.", ["říci PRED -", "pršet EFF říci"]),
        (
            "cs",
            "Platí § 7 odst. 3 písm. b) zákona č. 12/2001 Sb.",
            ["3 RSTR odstavec", "b RSTR písmeno", "číslo "],
        ),
        ("en", "The farthest road is drier.", ["far RSTR", "dry PAT"]),
        ("en", "She sued and was paid.", ["#PersPron ACT sue"]),
    ],
)
def test_speech_law_and_word_forms(language, text, starts):
    nodes = nodes_of(text, language)
    assert [start for start in starts if not any(n.startswith(start) for n in nodes)] == [], nodes


def test_british_and_american_spellings_match():
    british, american = (
        "We organised the colours at the theatre.",
        "We organized the colors at the theater.",
    )
    assert sempos.sentence_score(british, [american], "en") == 100


def impossible(lines, language):
    segments = sempos.annotate(lines, language)
    return [
        (s.text, fault) for own in segments for s in own.sentences for fault in violations(s.nodes)
    ]


@pytest.mark.parametrize("language", ["cs", "en"])
@given(data=st.data())
def test_no_jumble_of_words_gives_an_impossible_tree(language, data):
    words = st.sampled_from(re.findall(r"\w+|\S", " ".join(sample(language))))
    assert impossible([" ".join(data.draw(st.lists(words, max_size=20)))], language) == []


@pytest.mark.slow
@pytest.mark.parametrize(("name", "language"), [("ref.A", "cs"), ("source", "en")])
def test_no_real_text_gives_an_impossible_tree(data, name, language):
    paths = (
        data / folder / f"{name}.txt" for folder in ("raw/wmt22.en-cs", "modern/train/wmt24.en-cs")
    )
    assert impossible([line for path in paths for line in sempos.read_lines(path)], language) == []


@pytest.mark.parametrize("name", ["a.conllu", "a.jsonl"])
def test_the_confidence_is_stored_and_can_be_asked_for(tmp_path, name):
    segments = sempos.annotate(sample("cs"), "cs")
    sempos.write_segments(segments, path := tmp_path / name)
    confidences = [
        n.confidence for own in sempos.read_segments(path) for s in own.sentences for n in s.nodes
    ]
    assert confidences == [n.confidence for own in segments for s in own.sentences for n in s.nodes]
    sure = list(sempos.query(path, "confidence>0.9"))
    assert 0 < len(sure) == sum(value > 0.9 for value in confidences) < len(confidences)


def test_regular_expressions_and_counts_per_million(cli, tmp_path):
    write_lines(tmp_path / "texts/a.txt", ["Nemoc, a pak nebe."])
    write_lines(tmp_path / "texts/b.txt", ["Nebe je dnes modré a pes už spí."])
    cli("annotate", tmp_path / "texts", "-l", "cs", "-o", corpus := tmp_path / "corpus.conllu")
    for condition in ("t_lemma~^ne", "t_lemma=~^ne"):
        options = "--node", condition, "--relative", "--count", "document", "--format", "json"
        rows = cli("query", corpus, *options).json
        assert [(r["document"], r["per_million"]) for r in rows] == [
            ("a.txt", 500_000),
            ("b.txt", 125_000),
        ]
    cli("query", corpus, "--node", "t_lemma~(").refuses("regular expression")


def test_the_t_layer_follows_a_lemma_that_was_corrected(tmp_path):
    sempos.write_segments(sempos.annotate(["Pes spí."], "cs"), path := tmp_path / "a.conllu")
    path.write_text(path.read_text("utf-8").replace("\tpes\t", "\thafan\t"), "utf-8")
    assert next(sempos.read_segments(path)).sentences[0].nodes[0].t_lemma == "hafan"


def test_a_treebank_keeps_entities_that_only_a_later_document_has(cli, tmp_path):
    row = "1\tPes\tpes\tNOUN\t_\t_\t2\tnsubj\t_\t{}\n2\tspí\tspát\tVERB\t_\t_\t0\troot\t_\t_\n"
    documents = [
        "# newdoc id = a\n# sent_id = 1\n# text = Pes spí\n" + row.format("_"),
        "# newdoc id = b\n# global.Entity = eid-etype-head\n# sent_id = 2\n# text = Pes spí\n"
        + row.format("Entity=(e1-animal-1)"),
    ]
    path = write_lines(tmp_path / "gold.conllu", documents)
    written = cli("annotate", path, "--input", "conllu", "-l", "cs").out
    assert re.findall(r"Entity=[^|\n]*", written) == ["Entity=(e1-animal-1)"]
    assert written.count("global.Entity") == 1
