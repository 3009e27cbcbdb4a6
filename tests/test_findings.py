"""Findings say what is so: in context, with a confidence, and of what a reader sees first."""

import random
import re

import pytest

import sempos
from helpers import SAMPLES, many_lines, sample, write_lines
from sempos.common.plain_text import plain_line

pytestmark = pytest.mark.filterwarnings("ignore::sempos.SemposWarning")


def found(translation, reference=None, source=None, language="cs", **options):
    references = reference and [[reference]]
    return sempos.check([translation], references, language, source and [source], **options)


@pytest.mark.parametrize(
    ("reference", "translation"),
    [
        ("Město podporuje separaci plastů.", "Město podporuje třídění plastů."),
        ("V letech 1998 až 2004 vedla školu.", "V letech 1998-2004 vedla školu."),
        (
            "Nenechte ho proměnit zahradu ve skládku.",
            "Nedovolte mu, aby ze zahrady udělal skládku.",
        ),
        ("Soud jeho žádost po třech dnech zamítl.", "Soud mu žádost po třech dnech zamítl"),
    ],
)
def test_a_rewording_is_no_major_error(reference, translation):
    assert [f for f in found(translation, reference) if f.severity == "major"] == []


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("We serve dinner 5-9 p.m.", "Večeři podáváme od 17 do 21 hodin."),
        ("She ran a 10K.", "Uběhla 10K."),
        ("He walks 3K every morning.", "Každé ráno ujde 3 km."),
        ("It was 86 degrees in the shade.", "Ve stínu bylo 30 stupňů."),
        ("@user4 wow!", "@user4 wow!"),
        ("Here is the list of participants:", "Tady je seznam účastníků:"),
        ("Thanks to its weight it is easy to carry.", "Díky své váze se snadno nosí."),
        ("Delete cookies and work offline", "Smazat cookies a pracovat offline"),
        ("The template for new translations is invalid.", "Šablona pro nové překlady je neplatná."),
    ],
)
def test_a_right_translation_of_the_source_gets_no_finding(source, translation):
    assert found(translation, source=source) == []


def test_a_perfective_present_for_the_sources_present_is_not_suspected():
    source, translation = "The thief loses his hat and flees.", "Zloděj ztratí klobouk a uteče."
    for reference in ("Zloděj ztratil klobouk a utekl.", None):
        kinds = {f.kind for f in found(translation, reference, source, min_confidence=0)}
        assert "tense" not in kinds
    past = "The thief lost his hat and fled."
    assert "tense" in {f.kind for f in found(translation, None, past, min_confidence=0)}


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("Zoom out", "Oddálit", "Přiblížit"),
        ("Log in", "Přihlásit se", "Odhlásit se"),
        ("Unmount the drive", "Odpojit jednotku", "Připojit jednotku"),
        ("Import bookmarks", "Importovat záložky", "Exportovat záložky"),
        ("Hide the toolbar", "Skrýt panel nástrojů", "Zobrazit panel nástrojů"),
    ],
)
def test_a_short_strings_opposite_is_found_by_the_source(source, right, wrong):
    assert found(right, source=source) == []
    assert len(found(wrong, source=source)) == 1
    scores = sempos.score([right, wrong], None, "en-cs", sources=[source] * 2).segments
    assert scores[0] > scores[1]


def test_a_copy_of_a_source_with_no_spaces_is_in_the_wrong_language():
    source = "今天的天气很好"
    assert [f.kind for f in found(source, "The weather is fine.", source, "en")] == [
        "wrong-language"
    ]


def test_borrowed_terms_do_not_make_a_line_foreign():
    source, translation = "Mount the squashfs with --nosuid", "Připojit squashfs pomocí --nosuid"
    assert "wrong-language" not in {
        f.kind for f in found(translation, None, source, min_confidence=0)
    }


@pytest.mark.parametrize("opening", ["I am sorry", "I'm sorry", "I apologize"])
def test_a_refusal_in_another_language_is_one_chatter(opening):
    refusal = f"{opening}, but I cannot translate this text for you."
    assert [f.kind for f in found(refusal, source="The ferry leaves at six.")] == ["chatter"]


def test_menu_items_are_not_misaligned():
    source = "Open Close Save Print Copy Paste Undo Find Help Quit".split()
    output = "Otevřít Zavřít Uložit Tisk Kopírovat Vložit Zpět Najít Nápověda Konec".split()
    assert sempos.check(output, None, "en-cs", source) == []


@pytest.mark.parametrize(
    ("short", "long"),
    [("Let's go home.", "Let us go home."), ("You'd've won.", "You would have won.")],
)
def test_a_contraction_is_its_long_form(short, long):
    assert found(short, long, language="en") == found(long, short, language="en") == []


@pytest.mark.parametrize(
    ("reference", "source", "translation", "kind", "text"),
    [
        (
            "Nájemce nahradí pronajímateli škodu.",
            None,
            "Pronajímatel nahradí nájemci škodu.",
            "roles",
            None,
        ),
        (None, "⅓ cup", "¼ hrnku", "number", "¼"),
        ("Vaše zásilka byla doručena.", None, "Vaše zásilka byl doručen.", "grammar", "byl"),
        (None, "We bought a new car.", "Koupili jsme nový auto.", "grammar", "nový"),
        ("Zadejte své heslo.", None, "Zadej své heslo.", "register", "Zadej"),
        (
            None,
            "The kitchen is on the ground floor.",
            "Kuchyně je v přízemlí.",
            "spelling",
            "přízemlí",
        ),
        (None, "We have 2 dogs and 7 cats.", "Máme 7 psů a 2 kočky.", "number", "7"),
        (None, "It weighs 2,750 kg.", "Váží 2,750 kg.", "number", "2,750"),
        (None, "Add ¾ cup of milk.", "Přidejte ½ hrnku mléka.", "number", "½"),
    ],
)
def test_what_a_reader_of_czech_sees_first(reference, source, translation, kind, text):
    findings = found(translation, reference, source, min_confidence=0.4)
    [first, *_] = [f for f in findings if f.kind == kind]
    assert text in (None, first.text)


def test_of_two_equal_numbers_the_right_one_is_marked():
    reference = "The north wing has 40 rooms, and the south wing has 40 beds."
    [finding] = found(reference.replace("40 beds", "14 beds"), reference, language="en")
    assert (finding.text, finding.reference_start) == ("14", reference.rindex("40"))


@pytest.mark.parametrize("metric", ["sempos", "sempos-tuned", "sempos-deep"])
def test_of_two_equal_words_that_of_the_lost_sentence_is_missing(metric):
    reference = "Pes štěkal na pošťáka. Kočka spala na peci. Potom pes utekl do lesa."
    e = sempos.explain("Kočka spala na peci. Potom pes utekl do lesa.", [reference], "cs", metric)
    assert [n.status for n in e.reference.nodes if n.t_lemma == "pes"] == ["missing", "matched"]


def test_no_word_is_both_missing_and_surplus():
    lines = sample("cs")
    e = sempos.explain(" ".join(lines[::-1]), [" ".join(lines)], "cs", "sempos-deep")
    missing, surplus = (
        {n.t_lemma for n in side.nodes if n.status not in (None, "matched") and n.t_lemma[0] != "#"}
        for side in (e.reference, e.hypothesis)
    )
    assert not missing & surplus


def test_sentences_are_paired_across_a_long_gap():
    lines = many_lines(150, "en")
    lost = [f"Chapter {i} describes volcanic soils of Iceland number {i}." for i in range(90)]
    reference = " ".join([*lines[:70], *lost, *lines[70:]])
    e = sempos.explain(" ".join(lines), [reference], "en", "sempos-tuned")
    gap = reference.index(lost[0]), reference.index(lost[-1]) + len(lost[-1])
    missed = [n.start for n in e.reference.nodes if n.status == "missing" and n.start is not None]
    assert sum(gap[0] <= start < gap[1] for start in missed) > 0.95 * len(missed) > 400


def test_confidence_decides_what_is_shown_and_what_is_major(cli):
    files = (
        SAMPLES / "cs/careless.txt",
        "-r",
        SAMPLES / "cs/ref.txt",
        "-l",
        "cs",
        "--format",
        "json",
    )
    usual, eager, wary = (
        cli("check", *files, *option).json
        for option in ([], ["--min-confidence", "0.05"], ["--min-confidence", "0.9"])
    )
    assert len(eager) > len(usual) > len(wary) > 0
    assert wary == [f for f in eager if f in wary] and all(f["confidence"] >= 0.9 for f in wary)
    minor, major = (
        [f["confidence"] for f in eager if f["severity"] == s] for s in ("minor", "major")
    )
    assert max(minor) <= min(major)
    cli("check", *files, "--min-confidence", "70").refuses("from 0 to 1")


def assert_messages_are_true(findings, translations, references, sources):
    for f in findings:
        said, meant, original = (
            text[f.line - 1] if text else "" for text in (translations, references, sources)
        )
        assert f.text == (said[f.start : f.end] if f.start is not None else "")
        places = (
            f.text,
            meant[f.reference_start or 0 : f.reference_end or 0],
            original[f.source_start or 0 : f.source_end or 0],
        )
        places = [" ".join(text.split()) for text in places]
        if '"' not in "".join(places) and f.kind not in ("markup", "grammar"):
            for quoted in re.findall(r'"([^"]+)"', f.message):
                assert any(quoted.removesuffix("...") in text for text in places), f
        if "as in the source" in f.message:
            assert set(re.findall(r"\w+", f.text.lower())) <= set(
                re.findall(r"\w+", original.lower())
            )
        if f.message.endswith("is not in the reference"):
            assert plain_line(f.text).lower() not in plain_line(meant).lower(), f
        if f.message.endswith('" is missing') and places[1]:
            assert plain_line(places[1]).lower() not in plain_line(said).lower(), f


def test_messages_are_true_of_the_samples():
    texts = sample("cs", "careless"), sample("cs"), sample("en")
    findings = sempos.check(texts[0], [texts[1]], "cs", texts[2], min_confidence=0.05)
    assert len(findings) > 12 and max(f.confidence for f in findings) < 1
    assert_messages_are_true(findings, *texts)


@pytest.mark.slow
@pytest.mark.parametrize("with_reference", [True, False])
def test_messages_are_true_of_real_output(data, with_reference):
    folder = data / "modern/train/wmt24.en-cs"
    names = "systems/IKUN-C.txt", "ref.A.txt", "source.txt"
    output, references, sources = (list(sempos.read_lines(folder / name))[::8] for name in names)
    references = references if with_reference else None
    findings = sempos.check(output, references and [references], "cs", sources, min_confidence=0.05)
    assert len(findings) > 50
    assert_messages_are_true(findings, output, references, sources)


SLOVAK = (
    "Mestská rada v pondelok schválila stavbu nového mosta cez rieku. Práce budú stáť 450 miliónov "
    "korún a majú trvať tri roky. Podľa starostky sa ľudia nemusia obávať, že by boli dane vyššie."
)


@pytest.mark.parametrize("with_reference", [True, False])
@pytest.mark.parametrize("damage", ["shuffled", "padded", "cut", "Slovak", "emoji"])
def test_a_spoilt_paragraph_loses_twenty_points_and_gets_a_major_finding(damage, with_reference):
    reference, good, source = (
        " ".join(lines[:4]) for lines in (sample("cs"), sample("cs", "reworded"), sample("en"))
    )
    words = reference.split()
    unrelated = "Na jaře kvetou v našem sadu třešně a meruňky. Babička z nich vaří marmeládu."
    spoilt = {
        "shuffled": " ".join(random.Random(0).sample(words, len(words))),
        "padded": f"{good} {unrelated}",
        "cut": " ".join(sample("cs", "reworded")[:2]),
        "Slovak": SLOVAK,
        "emoji": good + " 🙂" * 30,
    }[damage]
    references = [reference] if with_reference else None
    high, low = (
        sempos.sentence_score(text, references, "cs", "sempos-deep", source)
        for text in (good, spoilt)
    )
    assert high - low >= 20
    assert "major" in {f.severity for f in found(spoilt, references and reference, source)}


GLOSSARY = {
    "invoice": "faktura",
    "feedback": "zpětná vazba",
    "access token": "přístupový token",
    "token": "žeton",
}


@pytest.mark.parametrize(
    ("source", "translation", "wanted"),
    [
        ("Attach the invoices.", "Přiložte faktury.", None),
        ("Thank you for your feedback.", "Děkujeme za zpětnou vazbu.", None),
        ("Sign in with an access token.", "Přihlaste se přístupovým tokenem.", None),
        ("Attach the invoices.", "Přiložte účty.", ("účty", "invoices")),
        ("Thank you for your feedback.", "Děkujeme za odezvu.", ("odezvu", "feedback")),
    ],
)
def test_a_term_is_found_in_any_form(source, translation, wanted):
    terms = [f for f in found(translation, None, source, glossary=GLOSSARY) if f.kind == "term"]
    assert [(f.text, source[f.source_start : f.source_end]) for f in terms] == [wanted] * bool(
        wanted
    )


def test_a_glossary_is_a_table_that_may_allow_several_translations(cli, tmp_path):
    rows = ["\ufeffterm;translation;note", "bridge;lávka;", "bridge;most;old", "mayor;primátor;"]
    options = "-l", "cs", "--kind", "term", "--glossary", write_lines(tmp_path / "g.csv", rows)
    source = write_lines(tmp_path / "s", ["The bridge is closed.", "The mayor is away."])
    output = write_lines(tmp_path / "o", ["Most je zavřený.", "Starosta je pryč."])
    [finding] = cli("check", output, "-s", source, *options, "--format", "json").json
    assert finding["line"] == 2 and "primátor" in finding["message"]
    write_lines(tmp_path / "g.csv", ["bridge, most", "mayor, primátor"])
    assert cli("check", output, "-s", source, *options, "--format", "json").json == [finding]
    cli("check", output, "-r", output, *options).refuses("-s SOURCE")
    write_lines(tmp_path / "g.csv", ["bridge", "mayor"])
    cli("check", output, "-s", source, *options).refuses("g.csv")
