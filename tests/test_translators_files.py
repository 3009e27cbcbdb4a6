"""PO, XLIFF, TMX and WMT's XML are read as their specifications say."""

import pytest
import sacrebleu
from sacrebleu.dataset.wmt_xml import WMTXMLDataset

import sempos
from helpers import write_lines

CATALOGUE = r"""
msgid ""
msgstr "Language: cs\nContent-Type: text/plain; charset=UTF-8\n"

msgctxt "verb"
msgid "Open"
msgstr "Otevřít"

msgctxt "state"
msgid "Open"
msgstr ""
"Otevřeno "
"\"dnes\""

msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d soubor"
msgstr[1] "%d soubory"

#, fuzzy
msgid "Close"
msgstr "Blízko"

#~ msgid "Old"
#~ msgstr "Starý"
"""


@pytest.fixture
def save(tmp_path):
    return lambda name, text: write_lines(tmp_path / name, [text])


def xliff(units, more=""):
    file = (
        f'<file original="a" source-language="en" target-language="cs"><body>{units}</body></file>'
    )
    return f'<xliff version="1.2" xmlns:mq="MQXliff">{file}{more}</xliff>'


def unit(source, target, number=1):
    return f'<trans-unit id="{number}"><source>{source}</source>{target}</trans-unit>'


def xliff2(segments):
    return (
        '<xliff version="2.0" srcLang="en" trgLang="cs" '
        'xmlns="urn:oasis:names:tc:xliff:document:2.0">'
        f'<file id="f"><unit id="1">{segments}</unit></file></xliff>'
    )


def segment(source, target, order=""):
    return f"<segment><source>{source}</source><target {order}>{target}</target></segment>"


def tmx(source_language, *units):
    body = "".join(
        f"<tu {attributes}>"
        + "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in texts.items())
        + "</tu>"
        for attributes, texts in units
    )
    return f'<tmx version="1.4"><header srclang="{source_language}"/><body>{body}</body></tmx>'


def lines(path, field):
    return list(sempos.read_lines(f"{path}#{field}"))


def kinds(cli, path):
    return [finding["kind"] for finding in cli("check", path, "-l", "cs", "--format", "json").json]


def test_a_catalogue_has_a_segment_for_each_context_and_plural_form(save):
    path = save("cs.po", CATALOGUE)
    assert lines(path, "source") == ["Open", "Open", "%d file", "%d files", "Close"]
    assert lines(path, "drafts") == [
        *("Otevřít", 'Otevřeno "dnes"', "%d soubor", "%d soubory", "Blízko")
    ]


def test_a_fuzzy_message_is_no_reference(cli, save):
    mt = save("mt.po", CATALOGUE.replace("#, fuzzy\n", "").replace("Blízko", "Zavřít"))
    scored = cli("score", mt, "-r", save("ref.po", CATALOGUE), "-m", "chrf", "-b")
    assert scored.out == "100.0\n"


@pytest.mark.parametrize(
    "unfinished", ["", '<target state="needs-translation">Good night</target>', "<target/>"]
)
@pytest.mark.parametrize("metric", ["bleu", "chrf", "ter", "sempos", "sempos-tuned"])
def test_an_unfinished_unit_is_no_reference(cli, save, unfinished, metric):
    done = unit("The old dog sleeps.", "<target>Ten starý pes spí.</target>")
    mt = save("mt.xlf", xliff(done + unit("Good night", "<target>Dobrou noc</target>", 2)))
    reference = save("ref.xlf", xliff(done + unit("Good night", unfinished, 2)))
    scored = cli("score", mt, "-r", reference, "-l", "cs", "-m", metric, "-b")
    assert float(scored.out) == (0 if metric == "ter" else 100)


@pytest.mark.parametrize(
    "deleted",
    ['<mrk mtype="x-sdl-deleted">ne</mrk>', '<mrk mtype="x-mq-tc" mq:tctype="del">ne</mrk>'],
)
def test_a_tracked_deletion_is_left_out(save, deleted):
    path = save("a.sdlxliff", xliff(unit("The dog sleeps.", f"<target>Pes {deleted}spí.</target>")))
    assert lines(path, "target") == ["Pes spí."]


def test_files_in_several_languages_are_refused(cli, save):
    german = unit("Dog", "<target>Hund</target>")
    more = (
        f'<file original="b" source-language="en" target-language="de"><body>{german}</body></file>'
    )
    path = save("a.xlf", xliff(unit("Dog", "<target>Pes</target>"), more))
    cli("check", path, "-l", "cs").refuses("cs, de")


@pytest.mark.parametrize(
    ("document", "text"),
    [
        (xliff2(segment('A <pc id="1">dog</pc>', '<sc id="1"/>Pes<ec startRef="1"/>')), "Pes"),
        (xliff2(segment('Dog<ph id="1"/>', 'Pes<ph id="1"/><ph id="2" copyOf="1"/>')), "Pes"),
        (
            xliff2(segment("Yes. ", "Ano.", 'order="2"') + segment("No.", "Ne. ", 'order="1"')),
            "Ne. Ano.",
        ),
        (xliff(unit('<g id="1">Dog</g>', '<target><bx id="1"/>Pes<ex id="1"/></target>')), "Pes"),
        (
            xliff(
                '<group merged-trans="yes">'
                + unit("The dog", "<target>Pes spí.</target>")
                + unit("sleeps.", "<target/>", 2)
                + "</group>"
            ),
            "Pes spí.",
        ),
        (
            xliff(
                unit(
                    'Look <ph id="1">&lt;img alt="<sub>dog</sub>"&gt;</ph>',
                    '<target>Hle <ph id="1">&lt;img alt="<sub>pes</sub>"&gt;</ph></target>',
                )
            ),
            "Hle pes",
        ),
        (
            xliff(
                '<trans-unit id="1" translate="no">'
                '<source>x=<mrk translate="yes">Dog</mrk></source>'
                '<target>x=<mrk translate="yes">Pes</mrk></target></trans-unit>'
            ),
            "Pes",
        ),
    ],
)
def test_equivalent_xliff_keeps_its_text_and_gets_no_finding(cli, save, document, text):
    path = save("a.xlf", document)
    assert (lines(path, "target"), kinds(cli, path)) == ([text], [])


def test_an_end_code_before_its_start_is_flagged(cli, save):
    start, end = '<bpt i="1">&lt;b&gt;</bpt>', '<ept i="1">&lt;/b&gt;</ept>'
    for target, wanted in ((f"{start}Pes{end} spí.", []), (f"{end}Pes{start} spí.", ["markup"])):
        texts = {"en": f"{start}The dog{end} sleeps.", "cs": target}
        assert kinds(cli, save("a.tmx", tmx("en", ("", texts)))) == wanted


def test_tmx_languages_follow_the_specification(cli, save):
    dialects = save("a.tmx", tmx("en-GB", ("", {"en-US": "color", "en-GB": "colour"})))
    assert (lines(dialects, "source"), lines(dialects, "target")) == (["colour"], ["color"])
    units = ("", {"en": "2 houses", "cs": "2 domy"}), ("", {"EN-us": "5 cats", "cs-CZ": "6 koček"})
    for stated in ("en", "*all*"):
        path = save("b.tmx", tmx(stated, *units))
        assert (lines(path, "cs"), kinds(cli, path)) == (["2 domy", "6 koček"], ["number"])
    three = {"en": "dog", "de": "Hund", "cs": "pes"}
    path = save("c.tmx", tmx("en", ("", three), ('srclang="de"', three)))
    assert lines(path, "source") == ["dog", "Hund"]


def test_a_memory_with_no_text_is_refused(cli, save):
    path = save(
        "a.tmx", '<tmx><body><tu><tuv xml:lang="en"/><tuv xml:lang="cs"/></tu></body></tmx>'
    )
    cli("check", path, "-l", "cs").refuses(path)


def test_wmts_xml_gives_the_lines_that_sacrebleu_takes(cli, save):
    def document(attributes, reference, output):
        parts = (
            ('src lang="en"', ["A dog sleeps.", "It rains."]),
            ('ref lang="cs" translator="A"', reference),
            ('hyp lang="cs" system="mt"', output),
        )
        body = "".join(
            f"<{tag}><p>"
            + "".join(f'<seg id="{i}">{text}</seg>' for i, text in enumerate(texts, 1))
            + f"</p></{tag[:3]}>"
            for tag, texts in parts
        )
        return f'<doc {attributes} origlang="en">{body}</doc>'

    documents = (
        document('id="a"', ["Pes spí.", ""], ["Pejsek spí.", "Prší."]),
        document('id="b" testsuite="x"', ["Pes spí.", "Prší."], ["Ne.", "Ne."]),
        document('id="c"', ["Pes spí.", "Venku prší."], ["Pes spí.", "Prší."]),
    )
    path = save("wmt.xml", f"<dataset><collection>{''.join(documents)}</collection></dataset>")
    theirs = WMTXMLDataset._unwrap_wmt21_or_later(str(path))
    wanted = sacrebleu.corpus_chrf(theirs["mt"], [theirs["ref:A"]]).score
    [found] = cli("score", path, "-m", "chrf", "--format", "json").json
    assert (found["score"], lines(path, "mt")) == (pytest.approx(wanted), theirs["mt"])


@pytest.mark.parametrize("singular", ["<unused 7f>", "one day"])
def test_a_singular_that_the_first_form_does_not_translate_is_no_source(save, singular):
    forms = [f'msgstr[{i}] "{{n}} {word}"' for i, word in enumerate(("den", "dny", "dní"))]
    path = save("a.po", "\n".join([f'msgid "{singular}"', 'msgid_plural "{n} days"', *forms, ""]))
    assert lines(path, "source") == ["{n} days"] * 3
