"""The checks: their rules alone, then with the encoder, then the command."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sempos
from helpers import SAMPLES, sample, write_lines
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.line import Line
from sempos.comparison.values import source_values, values_of
from sempos.judge.details import Detail
from sempos.judge.judge import judge_of
from sempos.judge.suspects import Proposer
from sempos.weights.models import deep_model

WEAK = (Detail.WORD_ORDER, Detail.SHORT)
"""They only put a question to the judge."""
FILES = SAMPLES / "cs/careless.txt", "-r", SAMPLES / "cs/ref.txt", "-l", "cs"
pytestmark = pytest.mark.filterwarnings("ignore::sempos.SemposWarning")


def suspected(language, hypothesis, reference, source=None):
    """The rules that speak up, before the judge has weighed them."""
    lines = [
        Line(segment, language) for segment in sempos.annotate([hypothesis, reference], language)
    ]
    [comparison] = Comparisons([(*lines, source and Line(sempos.Segment(source)))])
    suspects = judge_of(deep_model(None)).inspector.inspect(comparison).suspects
    by_rules = [s for s in suspects if s.proposer is Proposer.RULE and s.detail not in WEAK]
    return {(s.kind, s.detail) for s in by_rules if not s.defences}


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("cs", "Stálo to 1,5 milionu korun.", "Stálo to 1 500 000 Kč."),
        ("cs", "Přišlo pětadvacet lidí.", "Přišlo 25 lidí."),
        ("cs", "Přišly dva a půl tisíce lidí.", "Přišlo 2500 lidí."),
        ("cs", "Sejdeme se v půl šesté.", "Sejdeme se v 17:30."),
        ("cs", "Bylo to 3. května 2021.", "Bylo to 3. 5. 2021."),
        ("cs", "Čekal půl hodiny.", "Čekal 30 minut."),
        ("cs", "Mluvil s Karlem o Praze.", "Mluvil o Praze s Karlem."),
        ("cs", "Psa kousla kočka.", "Kočka kousla psa."),
        ("en", "I saw three dogs.", "I saw 3 dogs."),
        ("en", "It costs two hundred and five thousand dollars.", "It costs $205,000."),
        ("en", "We meet at 5 p.m.", "We meet at 17:00."),
        ("en", "It is 10 miles away.", "It is 16 km away."),
        ("en", "It was 68 °F there.", "It was 20 °C there."),
        ("en", "It was on May 3rd, 2021.", "It was on 2021-05-03."),
        ("en", "It is minus 8 °C there.", "It is -8 °C there."),
        ("en", "It fell to eight degrees below zero.", "It fell to -8 degrees."),
        ("en", "Three quarters agreed.", "75% agreed."),
        ("en", "Add 1/2 cup of oil.", "Add 0.5 cup of oil."),
        ("en", "He is 5 feet 11 inches tall.", "He is 180 cm tall."),
        ("en", "It takes an hour and a half.", "It takes 90 minutes."),
        ("en", "A quarter of a million came.", "250,000 came."),
        ("en", "We meet at noon.", "We meet at 12:00."),
        ("en", "It was in the 1990s.", "It was in the nineties."),
        ("en", "It cost $5m in all.", "It cost 5 million dollars in all."),
        ("en", "You must not enter.", "You may not enter."),
        ("en", "Wait<br/>here.", "Wait<br>here."),
        ("en", "Thank you, thank you.", "Thanks, thanks."),
        ("en", "Sign in", "Log in to your account"),
        ("cs", "Město leží 10 mil od pobřeží.", "Město leží 16 kilometrů od pobřeží."),
        ("cs", "Žije tam 1,5 mil. lidí.", "Žije tam půldruhého milionu lidí."),
        ("cs", "Odlet je ve tři čtvrtě na osm ráno.", "Odlet je v 7:45 ráno."),
        ("cs", "Aktualizace obsahuje 3 gigabajty.", "Aktualizace má 3 GB."),
        ("en", "He never came.", "He did not come."),
        ("en", "The hotel was expensive.", "The hotel was not cheap."),
        ("cs", "Lékárna je v neděli zavřená.", "Lékárna není v neděli otevřená."),
        ("cs", "Jednání přeložili na pátek.", "Jednání přesunuli na pátek."),
        ("en", "This translates into higher costs.", "It means that spending will rise."),
        ("en", "Pupils in Czech schools are lazy.", "Schoolchildren there do little."),
        ("en", "The road is unsafe.", "The road is not safe."),
        ("en", "The dog was chased by the cat.", "The cat chased the dog."),
        ("en", "She left the USA.", "She left the United States."),
    ],
)
def test_another_way_to_say_it_raises_no_suspicion(language, first, second):
    assert suspected(language, first, second) == suspected(language, second, first) == set()


@pytest.mark.parametrize(
    ("language", "hypothesis", "reference", "kind", "text"),
    [
        ("en", "She is 18 years old.", "She is 80 years old.", "number", "18"),
        ("en", "It was -5 °C at night.", "It was 5 °C at night.", "number", "-5"),
        ("en", "Add 5 g of salt.", "Add 5 mg of salt.", "unit", "5 g"),
        ("en", "We leave at 5 a.m. on Monday.", "We leave at 17:00 on Monday.", "date", "5 a.m"),
        (
            "en",
            "The drug is safe for children.",
            "The drug is not safe for children.",
            "negation",
            "is",
        ),
        ("en", "Prices fell last year.", "Prices rose last year.", "antonym", "fell"),
        ("en", "It was not expensive.", "It was not cheap.", "antonym", "expensive"),
        ("cs", "The boy is ill.", "Chlapec je nemocný.", "wrong-language", "The boy is ill."),
        ("en", "He moved to Denver.", "He moved to Boston.", "name", "Denver"),
        (
            "en",
            "The cat was chased by the dog.",
            "The cat chased the dog.",
            "roles",
            "cat was chased by the dog",
        ),
        ("en", "The plant will close.", "The plant closed.", "tense", "will close"),
        ("en", "You may wear a mask.", "You must wear a mask.", "modality", "may wear"),
        ("en", "The balance is $500.", "The balance is -$500.", "number", "500"),
        ("en", "Take 5 mg of it.", "Take 5 µg of it.", "unit", "5 mg"),
        ("en", "Henry VII had six wives.", "Henry VIII had six wives.", "number", "VII"),
        ("en", "Click </b>here<b> now.", "Click <b>here</b> now.", "markup", "</b>"),
        (
            "en",
            "Write to jan@a.example now.",
            "Write to eva@a.example now.",
            "markup",
            "jan@a.example",
        ),
        ("en", "The road is closed.", "The road is closed to heavy lorries.", "omission", ""),
        ("en", "...", "The dog sleeps.", "empty", ""),
        ("cs", "Pes byl pokousán mužem.", "Pes pokousal muže.", "roles", "Pes byl pokousán mužem"),
        ("en", "Then she signed the form.", "Then he signed the form.", "pronoun", "she"),
        ("en", "Some trains stop here.", "All trains stop here.", "quantifier", "Some"),
        ("en", "Hello {nom}, welcome.", "Hello {name}, welcome.", "markup", "{nom}"),
        ("en", "Close the 窗户 at night.", "Close the window at night.", "untranslated", "窗户"),
        ("cs", "Lék je pro děti vhodný.", "Lék je pro děti nevhodný.", "negation", "vhodný"),
        ("cs", "  Přijedu\u200b v\u00a0pa\u0301tek.", "Přijedu v sobotu.", "date", "pa\u0301tek"),
        ("cs", "Kočku kousl pes.", "Kočka kousla psa.", "roles", "Kočku kousl pes"),
        ("cs", "Letím z Brna do Prahy.", "Letím z Prahy do Brna.", "roles", "Brna do Prahy"),
    ],
)
def test_an_error_is_named_and_placed(language, hypothesis, reference, kind, text):
    [found] = [
        f for f in sempos.check([hypothesis], [[reference]], language) if f.severity == "major"
    ]
    assert (found.kind, found.text, hypothesis[found.start or 0 : found.end or 0]) == (
        kind,
        text,
        text,
    )


def test_an_opposite_preposition_is_named():
    [found] = sempos.check(["Tabletu užijte po jídle."], [["Tabletu užijte před jídlem."]], "cs")
    assert (found.kind, found.text) == ("antonym", "po")


@pytest.mark.parametrize("language", ["cs", "en"])
def test_a_sentence_lost_from_a_paragraph_or_added_to_it_is_found(language):
    lines = sample(language)[:6]
    whole, short = " ".join(lines), " ".join(lines[:3] + lines[4:])
    lost, added = (
        [f for f in sempos.check([a], [[b]], language) if f.severity == "major"]
        for a, b in ((short, whole), (whole, short))
    )
    assert [(f.kind, whole[f.reference_start : f.reference_end]) for f in lost] == [
        ("omission", lines[3])
    ]
    assert [(f.kind, f.text) for f in added] == [("addition", lines[3])]


@pytest.mark.parametrize(
    ("output", "source", "kinds"),
    [
        ("It cost 1.5 million euros.", "Es kostete 1,5 Millionen Euro.", []),
        ("It cost 5 million.", "Это стоило 5 миллионов.", []),
        ("It cost 5 million euros.", "Es kostete 5 Milliarden Euro.", ["number"]),
        ("We walked 10 miles.", "Ušli jsme 10 km.", ["unit"]),
        ("Speed limit", "Geschwindigkeitsbegrenzung", []),
    ],
)
def test_values_in_a_source_of_any_language(output, source, kinds):
    assert [f.kind for f in sempos.check([output], [[None]], "en", [source])] == kinds


def test_a_short_line_loses_if_it_is_no_translation():
    def score(output):
        return sempos.sentence_score(output, ["Cancel"], "en", "sempos-deep", "Zrušit")

    assert max(map(score, ["!!!", "xkcd", "Zrušit"])) < score("Abort") - 10
    assert score("asdf") < score("Abort")


@pytest.mark.parametrize(
    ("output", "reference", "source", "is_cut"),
    [
        ("V pondělí zavřou most kvůli", "Most kvůli opravě zavřou už v pondělí.", None, True),
        (
            "Nový most přes řeku otevřeli v Brně a",
            "Nový most přes řeku v Brně otevřen pro auta i chodce",
            None,
            True,
        ),
        (
            "The mayor said that repairing the old bridge",
            "The mayor said that the old bridge would be repaired soon.",
            "市长表示旧桥将很快得到修复。",
            True,
        ),
        ("Čekejte 5 s", "Čekejte pět sekund", None, False),
        ("Díky", "Mockrát vám děkuji.", None, False),
        (
            "Most zavřou kvůli opravě v pondělí",
            "Most kvůli opravě zavřou už v pondělí.",
            None,
            False,
        ),
    ],
)
def test_a_cut_line_is_told_from_a_terse_one(output, reference, source, is_cut):
    language = "en" if source else "cs"
    findings = sempos.check(
        [output], [[reference]], language, source and [source], min_confidence=0.1
    )
    assert any(finding.kind == "truncated" for finding in findings) == is_cut


def test_two_mentions_of_one_noun_cannot_change_roles():
    findings = sempos.check(["Psa kousl pes."], [["Pes kousl psa."]], "cs")
    assert "roles" not in {finding.kind for finding in findings}


def test_what_the_source_confirms_is_no_error():
    hypothesis, reference = ["Novák dostal 18 knih."], [["Dvořák dostal 80 knih."]]
    assert {f.message for f in sempos.check(hypothesis, reference, "cs", min_confidence=0.2)} == {
        '"Novák" should be "Dvořák"',
        '"18" should be "80"',
    }
    assert (
        sempos.check(hypothesis, reference, "cs", ["Novák got 18 books."], min_confidence=0.2) == []
    )


def test_the_source_alone_shows_numbers_markup_and_untranslated_text():
    source = [
        "Add 1,500.5 g.",
        "Add 15 g.",
        "Press <b>Save</b>.",
        "Wipe the screen with a damp cloth and let it dry.",
    ]
    output = [
        "Přidejte 1 500,5 g.",
        "Přidejte 51 g.",
        "Stiskněte <b>Uložit.",
        "Otřete obrazovku with a damp cloth a nechte ji uschnout.",
    ]
    assert [(f.line, f.kind) for f in sempos.check(output, None, "cs", source)] == [
        (2, "number"),
        (3, "markup"),
        (4, "untranslated"),
    ]


@pytest.mark.parametrize("with_reference", [True, False])
def test_each_fault_of_a_whole_line(with_reference):
    lines = sample("cs", "reworded")
    damaged = {
        1: ("empty", " "),
        2: ("wrong-language", "Der Bau wird viel Geld kosten und soll drei Jahre dauern."),
        3: ("chatter", f"Here is the translation: {lines[2]}"),
        4: ("chatter", "Omlouvám se, ale tento text nemohu přeložit."),
        6: ("truncated", "Inženýři pilíře prohlédli a ve"),
        7: ("repetition", f"{lines[6]} {lines[6]}"),
        9: ("misaligned", lines[7]),
    }
    output = [damaged[i][1] if i in damaged else line for i, line in enumerate(lines, 1)]
    found = sempos.check(output, [sample("cs")] if with_reference else None, "cs", sample("en"))
    assert [(f.line, f.kind) for f in found if f.severity == "major"] == [
        (i, kind) for i, (kind, _) in damaged.items()
    ]


@pytest.mark.parametrize("language", ["cs", "en"])
def test_a_reference_has_no_findings_against_itself(language):
    lines = [*sample(language), "", "Here is the translation: 5 <b> ha ha ha ha ha ha"]
    assert (
        sempos.check(
            lines, [lines], language, [*sample("en" if language == "cs" else "cs"), "", "7"]
        )
        == []
    )


PARTS = """not 5 1,000.5 -3 12:30 1.2.2020 million km $ half May p.m. půl tisíc
    ne <b> %s 😀 &amp; \u0301 \u200b Pes he . ½ ² 五 万"""


@given(
    st.sampled_from(["cs", "en"]),
    st.lists(
        st.lists(st.sampled_from(PARTS.split()) | st.text(max_size=3), max_size=9),
        min_size=3,
        max_size=3,
    ),
)
def test_any_text_gives_findings_inside_its_line(language, parts):
    hypothesis, reference, source = (
        " ".join(own).replace("\n", " ").strip("\r\ufeff") for own in parts
    )
    for references in ([[reference + " a"]], None):
        for f in sempos.check([hypothesis], references, language, [source + " b"]):
            assert f.start is None or (
                0 <= f.start < f.end <= len(hypothesis) and hypothesis[f.start : f.end] == f.text
            )
            assert (
                f.reference_start is None
                or 0 <= f.reference_start < f.reference_end <= len(reference) + 2
            )


def test_the_command_filters_and_fails_on_request(cli):
    [found] = cli("check", *FILES, "--kind", "number", "--format", "json").json
    assert found == {
        **{
            "system": str(FILES[0]),
            "line": 2,
            "kind": "number",
            "severity": "major",
            "start": 17,
            "end": 28,
        },
        **{"text": "540 milionů", "reference_start": 17, "reference_end": 28},
        "message": '"540 milionů" should be "450 milionů"',
        **{"confidence": pytest.approx(0.85, abs=0.16), "source_start": None, "source_end": None},
        **{"file_line": 2, "file_column": 18},
    }
    assert f"{FILES[0]}:2:18: major number" in cli("check", *FILES).out
    assert cli("check", *FILES, "--format", "tsv").out.split("\n")[0].split("\t") == [
        *found,
        "source",
        "reference",
        "translation",
    ]
    statuses = [
        cli("check", *FILES, *options).status
        for options in ([], ["--fail-on", "major"], ["--fail-on", "minor", "--kind", "empty"])
    ]
    assert statuses == [0, 1, 0]
    cli("check", FILES[0], "-l", "cs").refuses("-r REF or -s SOURCE")


def test_the_summary_tests_each_kind_against_the_first_system(cli, tmp_path):
    reference = write_lines(tmp_path / "r", [f"Koupil {i} knih." for i in range(10, 40)])
    wrong = write_lines(tmp_path / "w", [f"Koupil {i + 50 * (i % 2)} knih." for i in range(10, 40)])
    rows = cli(
        "check", reference, wrong, "-r", reference, "-l", "cs", "--summary", "--format", "json"
    ).json
    assert [(r["kind"], r["findings"], r["significant"]) for r in rows] == [
        ("all", 0, None),
        ("number", 0, None),
        ("all", 15, True),
        ("number", 15, True),
    ]
    assert rows[-1]["per_1000_words"] == pytest.approx(1000 * 15 / 90)


def test_score_warns_once_of_lines_that_fail_whole(cli, tmp_path):
    lines = sample("cs") * 50
    chatty = write_lines(
        tmp_path / "chatty",
        [f"Překlad: {line}" if i % 20 == 0 else line for i, line in enumerate(lines)],
    )
    rare = write_lines(tmp_path / "rare", ["", *lines[1:]])
    said = cli("score", chatty, rare, "-r", write_lines(tmp_path / "r", lines), "-m", "bleu").err
    assert said.count("warning") == 1 and "chatty (chatter 5%)" in said and "rare (" not in said


VALUE_WORDS = """5 1,5 1/2 1990s 17:30 3. IV - $ % . m mil million twenty and a half quarters of
    minus below zero hour p.m. feet tisíc půl čtvrtě na pětadvacet stupňů pod nulou ledna 万"""


@given(st.lists(st.sampled_from(VALUE_WORDS.split()), max_size=6), st.sampled_from(["cs", "en"]))
def test_any_run_of_number_words_gives_values_inside_the_line(words, language):
    line = Line(sempos.Segment(" ".join(words)), language)
    for value in [*values_of(line), *source_values(line)]:
        assert value.readings and 0 <= value.span[0] < value.span[1] <= len(line.text)
