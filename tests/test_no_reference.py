"""Scores, findings and explanations by the source alone, and `rerank`."""

import json

import pytest

import sempos
from helpers import SAMPLES, run, sample, write_lines
from sempos.judge.encoder.network import Network

pytestmark = pytest.mark.filterwarnings("ignore::sempos.SemposWarning")
SOURCE = "-s", SAMPLES / "en/ref.txt", "-l", "cs"
GOOD, BAD = SAMPLES / "cs/reworded.txt", SAMPLES / "cs/careless.txt"


def test_with_no_reference_the_metric_is_sempos_deep(cli):
    bad, good = cli("score", BAD, GOOD, *SOURCE, "--paired-bs", "--format", "json").json
    assert good["metric"] == "sempos-deep" and good["score"] > bad["score"] and good["p"] < 0.05
    assert "source-lang:en|" in good["signature"] and good["signature"].endswith("nrefs:0")
    same = sempos.score(sample("cs", "reworded"), None, "en-cs", sources=sample("en"), jobs=2)
    assert (same.score, same.signature) == (good["score"], good["signature"])
    assert same.segments[3] == sempos.sentence_score(
        sample("cs", "reworded")[3], None, "cs", source=sample("en")[3]
    )


def test_what_needs_a_reference_or_a_source_says_so(cli, tmp_path):
    cli("score", GOOD, *SOURCE, "-m", "chrf").refuses("'chrf' needs a reference", "sempos-deep")
    cli("explain", GOOD, *SOURCE, "-m", "sempos").refuses("needs a reference")
    cli("score", GOOD, "-s", write_lines(tmp_path / "s", [" "] * 12), "-l", "cs").refuses("blank")
    with pytest.raises(sempos.SemposError, match="source"):
        sempos.score(["Ahoj."], None, "cs")


def test_lines_with_no_reference_are_not_mixed_in():
    references = [[None, *sample("cs")[1:]]]
    with pytest.warns(sempos.SemposWarning, match="another scale"):
        some = sempos.score(
            sample("cs", "reworded"), references, "cs", "sempos-deep", sources=sample("en")
        )
    assert some.segments[0] != some.segments[0] and some.score == pytest.approx(
        sum(some.segments[1:]) / 11
    )


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("Der Zug fährt heute nicht nach Berlin.", "de"),
        ("火车今天不开。", "zh"),
        ("Vlak dnes nejede.", "cs"),
    ],
)
def test_the_signature_names_the_sources_language(source, code):
    signature = sempos.score(
        ["The train is not running today."], None, "en", sources=[source]
    ).signature
    assert f"source-lang:{code}|" in signature and ("source-trees" in signature) == (code == "cs")


@pytest.mark.parametrize(("language", "other"), [("cs", "en"), ("en", "cs")])
def test_no_translation_loses_to_a_careless_one(language, other):
    lines = sample(language)
    systems = {
        "real": sample(language, "careless"),
        "copy": sample(other),
        "next": lines[1:] + lines[:1],
        "blank": [""] * 12,
    }
    real, *others = sempos.Scorer(None, language, sources=sample(other)).compare(systems)
    assert max(map(float, others)) < real.score - 10


@pytest.mark.parametrize(
    ("source", "translation", "kind", "text", "in_source"),
    [
        (
            "The tenant did not pay the rent.",
            "Nájemce zaplatil nájem.",
            "negation",
            "zaplatil",
            "not pay",
        ),
        ("We ordered twelve chairs.", "Objednali jsme dvacet židlí.", "number", "dvacet", "twelve"),
        ("Add 5 mg of salt.", "Přidejte 5 g soli.", "unit", "5 g", "5 mg"),
        ("The shop opens on Monday.", "Obchod otevírá ve čtvrtek.", "date", "čtvrtek", "Monday"),
        ("I met Peter in London.", "Potkal jsem Petra v Berlíně.", "name", "Berlíně", "London"),
        (
            "The factory will close in May.",
            "Továrna v květnu zavřela.",
            "tense",
            "zavřela",
            "will close",
        ),
        ("You must wear a helmet.", "Můžete nosit helmu.", "modality", "Můžete nosit", "must wear"),
        ("Prices rose last year.", "Ceny loni klesly.", "antonym", "klesly", "rose"),
        ("The teacher praised the pupil.", "Žák pochválil učitele.", "roles", None, None),
        ("Pes nechytil kočku.", "The dog caught the cat.", "negation", "caught", "nechytil"),
    ],
)
def test_a_difference_from_the_sources_tree_is_named_and_placed(
    source, translation, kind, text, in_source
):
    language = "en" if translation.isascii() and not source.isascii() else "cs"
    [finding] = sempos.check([translation], None, language, [source])
    assert (finding.kind, finding.reference_start) == (kind, None)
    assert (
        text in (None, finding.text)
        and (in_source or "") in source[finding.source_start : finding.source_end]
    )


def test_explain_draws_both_trees(cli):
    [e] = cli("explain", BAD, *SOURCE, "--line", 2, "--format", "json").json
    linked = {
        (e["hypothesis"]["nodes"][i]["t_lemma"], e["reference"]["nodes"][j]["t_lemma"])
        for i, j, _ in e["matches"]
    }
    assert e["anchor"] == "source" and ("rok", "year") in linked
    costs = [node["cost"] for side in ("hypothesis", "reference") for node in e[side]["nodes"]]
    assert sum(costs) == pytest.approx(100 - e["score"])
    shown = cli("explain", BAD, *SOURCE, "--line", 2).out
    assert "source:" in shown and "reference:" not in shown
    other = sempos.explain("The train is late.", None, "en", source="火车晚点了。")
    assert sum(node.cost for node in other.hypothesis.nodes) == pytest.approx(100 - other.score)


def test_correlate_takes_no_reference(cli, make_set):
    folder = make_set()
    cli("correlate", folder, "-l", "cs", "--no-reference").refuses("no source")
    write_lines(folder / "source.txt", sample("en"))
    [row] = cli("correlate", folder, "-l", "cs", "--no-reference", "--format", "json").json
    assert row["metric"] == "sempos-deep" and row["spearman"] >= 0.8


CANDIDATES = [
    ["Vlak dnes přijede.", "", "Vlak dnes nepřijede.", "Dnes vlak nepřijede.", "Mám rád jablka."],
    ["Koupil 80 knih.", "Koupil 18 knih.", "", "He bought 18 books.", "Koupil 80 knih."],
]
SOURCES = ["The train will not come today.", "He bought 18 books."]


def test_rerank_follows_the_majority_or_with_a_source_the_truth():
    assert (
        sempos.rerank(CANDIDATES, "cs")[1]
        == sempos.rerank(CANDIDATES, metric="chrf")[1]
        == "Koupil 80 knih."
    )
    assert sempos.rerank(CANDIDATES, metric="ter")[1] == "Koupil 80 knih."
    first, second = sempos.rerank(CANDIDATES, "cs", sources=SOURCES)
    assert "nepřijede" in first and second == "Koupil 18 knih."
    assert sempos.rerank([row[::-1] for row in CANDIDATES], "cs", sources=SOURCES) == [
        first,
        second,
    ]


def test_rerank_reads_files_or_a_list_field(cli, tmp_path):
    files = [
        write_lines(tmp_path / f"{i}.txt", lines)
        for i, lines in enumerate(zip(*CANDIDATES, strict=True))
    ]
    records = write_lines(
        tmp_path / "c.jsonl",
        [json.dumps({"en": s, "cs": c}) for s, c in zip(SOURCES, CANDIDATES, strict=True)],
    )
    printed = cli("rerank", *files, "-s", write_lines(tmp_path / "s", SOURCES), "-l", "cs").out
    assert printed.splitlines() == sempos.rerank(CANDIDATES, "cs", sources=SOURCES)
    cli("rerank", f"{records}#cs", "-s", f"{records}#en", "-l", "cs", "-o", tmp_path / "best.txt")
    assert (tmp_path / "best.txt").read_text(encoding="utf-8") == printed
    short = write_lines(tmp_path / "short", ["Vlak."])
    cli("rerank", *files, short, "-m", "chrf", "-o", tmp_path / "none.txt").refuses(short, "line 2")
    assert not list(tmp_path.glob("none*"))


def test_a_candidates_line_break_shifts_no_line(cli, tmp_path):
    records = write_lines(
        tmp_path / "c.jsonl", [json.dumps({"c": ["a\nb"]}), json.dumps({"c": ["c", None]})]
    )
    assert cli("rerank", f"{records}#c", "-m", "chrf").out == "a b\nc\n"


def test_rerank_encodes_each_distinct_line_once(monkeypatch):
    windows, encode = [], Network._encode_window
    monkeypatch.setattr(
        Network, "_encode_window", lambda self, words: windows.append(words) or encode(self, words)
    )
    sempos.rerank(
        [[f"Jezevec {i % 4} spí v noře." for i in range(12)]],
        "en-cs",
        sources=["A badger is asleep."],
    )
    assert len(windows) == 5


def test_a_file_beside_piped_text_is_not_taken_for_a_translation():
    result = run("score", SAMPLES / "cs/ref.txt", *SOURCE, input=GOOD.read_bytes())
    assert result.returncode == 2 and b"to score the pipe" in result.stderr
