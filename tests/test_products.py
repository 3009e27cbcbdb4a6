"""Catalogues and documents as they lie in a repository, and findings where people work."""

import json
import shutil
import subprocess
import sys
import zipfile

import docx
import pytest
from translate.storage import xliff, xliff2

import sempos
from helpers import require, write_lines

pytestmark = pytest.mark.filterwarnings("ignore::sempos.SemposWarning")
ENGLISH, CZECH = ("Open the file", "Hello, {name}"), ("Otevřít soubor", "Dobrý den, {jméno}")
_PLIST = "<key>{}</key><dict><key>NSStringLocalizedFormatKey</key><string>{}</string></dict>"
KEYED = {
    "json": '{{\n "app": {{\n  "open": "{}",\n  "size": 5,\n  "hi": "{}"\n }}\n}}',
    "arb": '{{\n"open": "{}",\n"@open": {{"description": "A button"}},\n"hi": "{}"}}',
    "xml": '<resources>\n<string name="open">{}</string>\n<string-array name="hi">\n'
    "<item>{}</item></string-array>\n</resources>",
    "strings": '/* A button */\n"open" = "{}";\n"hi" = "{}";',
    "properties": "# A button\nopen={}\nhi = {}",
    "ftl": "open = {}\nhi =\n    .title = {}",
    "resx": '<root>\n<data name="open"><value>{}</value></data>\n'
    '<data name="hi">\n <value>{}</value></data></root>',
    "yml": 'app:\n  open: "{}"\n  hi: "{}"',
    "stringsdict": '<plist version="1.0"><dict>\n'
    + "\n".join(_PLIST.format(key, "{}") for key in ("open", "hi"))
    + "</dict></plist>",
}
PO = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: cs\\n"

# A translator's own note
#: main.c:3
msgid "Open the file"
msgstr "Otevřít soubor"

#, c-format
#| msgid "Hi"
msgid "Hello, %s"
msgstr ""
"Dobrý \\"den\\", "
"%d"
"""
XLIFF = {
    "1.2": """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
 <file original="a" source-language="en" target-language="cs" datatype="plaintext"><body>
  <!-- kept --><trans-unit id='1'><source>Open the file</source><target>Otevřít soubor</target>
  </trans-unit>
  <trans-unit id="2" approved="yes"><source>Hello, &lt;{name}</source>
   <target state="final">Dobrý den, &lt;{jméno}</target>
  </trans-unit>
 </body></file></xliff>""",
    "2.0": """<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0"
 srcLang="en" trgLang="cs"><file id="a">
  <unit id="2"><segment state="final"><source>Hello, {name}</source>
   <target>Dobrý den, {jméno}</target></segment></unit></file></xliff>""",
}


def markup(cli, *arguments):
    return cli("check", *arguments, "-l", "en-cs", "--kind", "markup", "--format", "json").json


def at(path, finding):
    lines = path.read_text(encoding="utf-8").split("\n")
    return lines[finding["file_line"] - 1][finding["file_column"] - 1 :]


def keyed(folder, kind, texts=CZECH, english=ENGLISH):
    if kind == "ftl":
        texts, english = (
            [text.replace("{", "{$").replace("é", "e") for text in own] for own in (texts, english)
        )
    source = write_lines(folder / "en" / f"app.{kind}", [KEYED[kind].format(*english)])
    return write_lines(folder / "cs" / f"app.{kind}", [KEYED[kind].format(*texts)]), source


@pytest.mark.parametrize("kind", KEYED)
def test_a_finding_is_at_its_place_in_a_file_of_one_language(cli, tmp_path, kind):
    path, source = keyed(tmp_path, kind)
    [finding] = markup(cli, path, "-s", source)
    assert finding["line"] == 2 and at(path, finding).startswith(("{jméno}", "{$jmeno}"))
    assert markup(cli, path) == [finding]


@pytest.mark.parametrize("kind", [kind for kind in KEYED if kind not in ("properties", "ftl")])
def test_a_file_that_is_cut_off_is_refused(cli, tmp_path, kind):
    path, source = keyed(tmp_path, kind)
    text = path.read_text(encoding="utf-8")
    path.write_text(text[: text.index("jméno")], encoding="utf-8")
    cli("check", path, "-s", source, "-l", "cs").refuses(path.name, "cut off")


def test_files_are_joined_by_key_and_what_is_left_out_is_said(cli, tmp_path):
    english = {"a": "Save", "n_one": "One file", "n_other": "{{count}} files", "new": "Print"}
    czech = {"old": "Pryč", "n_one": "{{count}} soubor", "n_few": "{{count}} soubory"}
    czech |= {"n_other": "{{count}} souborů", "a": "Uložit"}
    source = write_lines(tmp_path / "en.json", [json.dumps(english, indent=1)])
    path = write_lines(tmp_path / "cs.json", [json.dumps(czech, indent=1)])
    printed = cli("check", path, "-s", source, "-l", "cs").out
    assert printed == f"No findings.\nNot checked in {path}: 1 with no source, 1 untranslated.\n"
    del czech["n_few"]
    [finding] = markup(cli, write_lines(path, [json.dumps(czech)]), "-s", source)
    assert finding["message"] == "the message has 2 plural forms, and needs 3"
    cli("check", f"{source}#a", "-s", source, "-l", "cs").refuses("leave out #a")


def test_qt_has_two_languages(cli, tmp_path):
    messages = "".join(
        f"<message><source>{a}</source>\n<translation>{b}</translation></message>\n"
        for a, b in zip(ENGLISH, CZECH, strict=True)
    )
    path = write_lines(
        tmp_path / "a.ts", [f'<TS language="cs"><context><name>W</name>{messages}</context></TS>']
    )
    assert list(sempos.read_lines(path)) == list(CZECH)
    assert at(path, *markup(cli, path)).startswith("{jméno}")
    cli("score", path.rename(tmp_path / "a.txt"), "-r", tmp_path / "a.txt", "-m", "chrf").refuses(
        "structured"
    )


def test_without_the_extra_the_message_names_it(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "translate.storage.yaml", None)
    cli("check", keyed(tmp_path, "yml")[0], "-l", "cs").refuses("'formats' extra")


@pytest.fixture
def product(tmp_path):
    root = tmp_path / "locales"
    for number in range(7):
        keyed(root / f"web{number}", "json")
        write_lines(root / f"app{number}/cs/LC_MESSAGES/app.po", [PO])
        write_lines(root / f"app{number}/de/LC_MESSAGES/app.po", [PO.replace(": cs", ": de")])
    for number in range(6):
        for folder, texts in (
            ("values", ENGLISH),
            ("values-cs-rCZ", CZECH),
            ("values-de", ENGLISH),
        ):
            write_lines(
                root / f"res{number}" / folder / "strings.xml", [KEYED["xml"].format(*texts)]
            )
    write_lines(root / "package.json", ['{"name": "app"}'])
    return root


def test_a_product_is_checked_by_one_command(cli, product):
    found = markup(cli, product)
    assert len(found) == len({finding["system"] for finding in found}) == 20
    assert {finding["line"] for finding in found} == {2}
    assert all(at(product / f["system"], f).startswith(f["text"]) for f in found)
    assert markup(cli, product, "--baseline", product) == []
    (product / "web0/en/app.json").unlink()
    cli("check", product, "-l", "en-cs").refuses("web0/cs/app.json has no source")


def test_each_of_several_catalogues_has_its_own_source(cli, tmp_path):
    first = write_lines(tmp_path / "a.po", [PO])
    second = write_lines(tmp_path / "b.xlf", [XLIFF["1.2"]])
    printed = cli("check", first, second, "-l", "cs", "--kind", "markup").out.splitlines()
    assert [line.split(": ")[0] for line in printed] == [f"{first}:14:2", f"{second}:7:41"]


def test_annotations_for_a_pull_request(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / "a, b/cs.po", [PO])
    arguments = "check", tmp_path / "a, b/cs.po", "-l", "cs", "--kind", "markup", "--format"
    assert cli(*arguments, "github").out == (
        "::error file=a%2C b/cs.po,line=14,col=2,title=sempos markup::"
        'major markup: "%25d" should be "%25s" (100%25)\n'
    )
    [run] = cli(*arguments, "sarif").json["runs"]
    [result] = run["results"]
    assert result["ruleId"] == run["tool"]["driver"]["rules"][0]["id"] == "markup"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%20b/cs.po"},
        "region": {"startLine": 14, "startColumn": 2},
    }


@pytest.mark.parametrize(("encoding", "newline"), [("UTF-8", "\n"), ("ISO-8859-2", "\r\n")])
def test_a_marked_po_file_differs_only_in_its_notes(cli, tmp_path, encoding, newline):
    require(shutil.which("msgfmt"), "gettext")
    text = PO.replace("UTF-8", encoding)
    (path := tmp_path / "cs.po").write_bytes(text.replace("\n", newline).encode(encoding))
    markup(cli, path, "--mark", out := tmp_path / "out.po")
    note = '# sempos: major markup: "%d" should be "%s" (100%)\n#, fuzzy, c-format'
    assert out.read_bytes() == text.replace("#, c-format", note).replace("\n", newline).encode(
        encoding
    )
    subprocess.run(["msgfmt", "-o", tmp_path / "out.mo", out], check=True)
    markup(cli, out, "--mark", again := tmp_path / "again.po")
    assert again.read_bytes() == out.read_bytes()
    cli("check", path, "-l", "cs", "--mark", path).refuses("overwritten")


@pytest.mark.parametrize("version", XLIFF)
def test_a_marked_xliff_unit_needs_review(cli, tmp_path, version):
    path = write_lines(tmp_path / "cs.xlf", [XLIFF[version]])
    markup(cli, path, "--mark", out := tmp_path / "out.xlf")
    store = (xliff.xlifffile if version == "1.2" else xliff2.Xliff2File).parsefile(str(out))
    [note] = store.document.iter("{*}note")
    assert '"{jméno}" should be "{name}"' in note.text and "{jméno}" in store.units[-1].target
    text = out.read_text(encoding="utf-8")
    assert "needs-review" in text and "final" not in text
    assert (
        text.split("\n")[: 5 if version == "1.2" else 2]
        == XLIFF[version].split("\n")[: 5 if version == "1.2" else 2]
    )
    assert list(sempos.read_lines(out)) == list(sempos.read_lines(path))


def test_what_only_a_whole_file_shows(cli, tmp_path):
    pairs = [
        ("Your account is ready.", "Váš účet je připraven."),
        ("Enter your password.", "Zadejte své heslo."),
        ("You can close this window.", "Toto okno můžete zavřít."),
        ("You have a new message.", "Máš novou zprávu."),
        *(("Delete", "Smazat"), ("Delete", "Odstranit"), ("Delete", "Smazat")),
        *(("New", "Nový"), ("New", "Nová")),
    ]
    source, path = (
        write_lines(tmp_path / name, [f"k{i}={pair[side]}" for i, pair in enumerate(pairs)])
        for side, name in enumerate(("a.properties", "a_cs.properties"))
    )
    found = cli(
        "check", path, "-s", source, "-l", "cs", "--kind", "consistency", "--format", "json"
    ).json
    assert [(f["file_line"], f["severity"], f["text"]) for f in found] == [
        (4, "minor", "Máš"),
        (6, "minor", "Odstranit"),
    ]


GUIDE = """---
title: Guide
---
# Getting started

Install the program, and then read
[the manual](https://example.org/manual).

```sh
rm -rf "the old files" 25
```

## What it does

- It opens files.
- It prints all pages of a long document in colour.
- It saves 3 copies.
"""
PRIRUCKA = """---
title: Příručka
---
# Začínáme

Nainstalujte program a poté si přečtěte
[příručku](https://example.org/manual).

```sh
rm -rf "the old files" 25
```

## Co dělá

- Otevírá soubory.
- Tiskne všechny stránky dlouhého dokumentu barevně.
- Ukládá 3 kopie.
"""


@pytest.mark.parametrize("unit", ["line", "document"])
@pytest.mark.parametrize(
    ("lost", "kept", "messages"),
    [
        ("", "", []),
        ("## Co dělá\n", "", ['the heading "What it does" is missing']),
        ("- Otevírá soubory.\n", "", ['the list item "It opens files." is missing']),
        (
            "[příručku](https://example.org/manual)",
            "příručku",
            ['"<a href="https://example.org/manual"/>" is missing'],
        ),
    ],
)
def test_what_a_document_lost_is_told(cli, tmp_path, unit, lost, kept, messages):
    source = write_lines(tmp_path / "en.md", [GUIDE])
    path = write_lines(tmp_path / "cs.md", [PRIRUCKA.replace(lost, kept)])
    found = cli("check", path, "-s", source, "-l", "cs", "--unit", unit, "--format", "json").json
    assert [f["message"] for f in found if f["severity"] == "major"] == messages


def test_a_finding_in_a_wrapped_paragraph_has_its_own_line(cli, tmp_path):
    source = write_lines(tmp_path / "en.md", ["# A", "", "First *go*", "and run `make all`."])
    path = write_lines(tmp_path / "cs.md", ["# A", "", "Nejprve *jděte*", "a spusťte `make vše`."])
    assert at(path, *markup(cli, path, "-s", source)) == "`make vše`."


def word_file(path):
    document = docx.Document()
    document.add_heading("Pes & kočka")
    document.add_paragraph("Pes ", "List Bullet").add_run("spí.").bold = True
    document.save(path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "Pes &amp; kočka\n===\n\n    code\n\n* Pes\n  **spí**."),
        (
            "a.html",
            "<style>p {}</style><h1>Pes &amp; kočka</h1><pre>x</pre><ul><li>Pes <b>spí</b>.",
        ),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\nPes & kočka\n\n"
            "2\n00:00:03,000 --> 00:00:04,000\n<i>Pes</i>\nspí.",
        ),
        (
            "a.vtt",
            "WEBVTT\n\nNOTE x\n\n00:01.000 --> 00:02.000\nPes &amp; kočka\n\n"
            "b\n00:03.000 --> 00:04.000\n<v A>Pes spí.",
        ),
        ("a.docx", None),
    ],
)
def test_a_document_gives_its_prose(cli, tmp_path, name, content):
    path, lines = tmp_path / name, ["Pes & kočka", "Pes spí."]
    write_lines(path, [content]) if content else word_file(path)
    assert list(sempos.read_lines(path)) == lines
    assert (
        cli("score", path, "-r", write_lines(tmp_path / "ref", lines), "-m", "chrf", "-b").out
        == "100.0\n"
    )
    assert "# text = Pes spí.\n" in cli("annotate", path, "-l", "cs").out


def test_a_lost_cue_is_told(cli, tmp_path):
    def subtitles(name, cues):
        times = "00:00:0{0},000 --> 00:00:0{0},900"
        return write_lines(
            tmp_path / name, [f"{i}\n{times.format(i)}\n{text}\n" for i, text in cues]
        )

    source = subtitles("en.srt", enumerate(["Good morning.", "Sit down.", "Thank you."], 1))
    path = subtitles("cs.srt", [(1, "Dobré ráno."), (3, "Děkuji.")])
    [finding] = cli("check", path, "-s", source, "-l", "cs", "--format", "json").json
    assert (finding["kind"], finding["message"]) == ("omission", 'the cue "Sit down." is missing')


def test_a_word_file_that_unpacks_past_the_limit_is_refused(cli, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * (33 << 20))
    cli("annotate", path, "-l", "cs").refuses("limit of 32 MB")


def test_lines_can_be_sorted_into_a_queue(cli, tmp_path):
    path = write_lines(tmp_path / "cs.po", [PO])
    header, first, _ = cli(
        "score", path, "-l", "cs", "--segments", "--format", "tsv"
    ).out.splitlines()
    assert header.split("\t")[3:] == ["sempos-deep", "source", "translation"]
    assert first.split("\t")[4:] == ["Open the file", "Otevřít soubor"]


ANDROID = '<resources xmlns:xliff="x"><string name="a">{}</string></resources>'


@pytest.mark.parametrize(
    ("files", "messages"),
    [
        (
            {"m.properties": "a=Hi {0}", "m_en_GB.properties": "z=Z", "m_cs.properties": "a=Ahoj"},
            ['"{0}" is missing'],
        ),
        (
            {
                "en.json": '{"f_one": "Delete {{name}}?", "f_other": "Delete {{count}} years?"}',
                "cs.json": '{"f_one": "Smazat {{name}}?", "f_few": "Smazat {{count}} roky?", '
                '"f_other": "Smazat {{count}} let?"}',
            },
            [],
        ),
        (
            {
                "en.json": '{"f": "A file in {{dir}}", "f_plural": "{{count}} files in {{dir}}"}',
                "cs.json": '{"f_0": "Soubor", "f_2": "{{count}} souborů v {{dir}}"}',
            },
            ['"{{dir}}" is missing'],
        ),
        (
            {
                "en.json": '{"ui": {"one": "First", "other": "Other"}, "app": {"b": "Yes"}}',
                "cs.json": '{"ui": {"one": "První", "other": "Jiný"}}',
            },
            [],
        ),
        (
            {
                "en.ftl": "a = Hello { $name }",
                "cs.ftl": "a = { $g ->\n [f] Milá { $name }\n *[other] Milý { $jmeno }\n}",
            },
            ['"{ $jmeno }" should be "{ $name }"'],
        ),
        (
            {
                "values/s.xml": ANDROID.format('Hi <xliff:g id="n" example="Eve">%s</xliff:g>'),
                "values-b+cs+CZ/s.xml": ANDROID.format('Ahoj <xliff:g id="n">%s</xliff:g>'),
            },
            [],
        ),
        ({"a.md": "Read [this](b.en.md#use).", "a.cs.md": "Čtěte [toto](b.cs.md#užití)."}, []),
    ],
)
def test_files_as_real_projects_have_them(cli, tmp_path, files, messages):
    for name, text in {**files, "de.json": '{"a": "Ja"}'}.items():
        write_lines(tmp_path / "app-cs" / name, [text])
    kinds = "--kind", "consistency"
    assert [finding["message"] for finding in markup(cli, tmp_path / "app-cs", *kinds)] == messages


def test_a_file_that_nobody_has_translated_is_counted(cli, tmp_path):
    for name in ("en/a", "en/b", "en/c", "cs/a", "cs/b"):
        text = "{}" if name == "cs/b" else '{"k": "OK"}'
        write_lines(tmp_path / f"{name}.json", [text])
    for arguments in ([tmp_path], [tmp_path / "cs", "-s", tmp_path / "en"]):
        assert ": 2 untranslated." in cli("check", *arguments, "-l", "en-cs").out


@pytest.mark.parametrize(
    ("source", "translation", "message"),
    [
        ("# Cars\n\n![A van](v.png)\n\nThank you.", "# Auta\n\nDěkujeme.", '"<img/>" is missing'),
        (
            "- A fast train\n- A large garden\n- A wooden table",
            "- Rychlý vlak\n- Dřevěný stůl",
            'the list item "A large garden" is missing',
        ),
    ],
)
def test_the_very_block_that_was_lost_is_told(cli, tmp_path, source, translation, message):
    files = (
        write_lines(tmp_path / "cs.md", [translation]),
        write_lines(tmp_path / "en.md", [source]),
    )
    found = cli("check", files[0], "-s", files[1], "-l", "en-cs", "--format", "json").json
    assert [finding["message"] for finding in found] == [message]


def test_a_finding_is_placed_neither_in_a_comment_nor_in_a_like_string(cli, tmp_path):
    def strings(first, second):
        return [
            "<resources>",
            f'<!-- <string name="a">{second}</string> -->',
            f'<string name="a"><![CDATA[{first}]]></string>',
            f'<string name="b">{second}</string></resources>',
        ]

    write_lines(tmp_path / "values/strings.xml", strings("<b>Wait</b> 15 days.", "Wait 77 days."))
    czech = strings("<b>Počkejte</b> 77 dní.", "Počkejte 77 dní.")
    write_lines(tmp_path / "values-cs/strings.xml", czech)
    [finding] = cli("check", tmp_path, "-l", "en-cs", "--format", "json").json
    assert (finding["file_line"], finding["file_column"]) == (3, czech[2].index("77") + 1)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.properties", "a=Ano\rb=Ne\r"), ("a.srt", "1\r00:00:01,000 --> 00:00:02,000\rAno\r\r")],
)
def test_lines_may_end_in_a_carriage_return(cli, tmp_path, name, content):
    (old := tmp_path / f"old-{name}").write_bytes(content.encode())
    (new := tmp_path / name).write_bytes(content.replace("\r", "\n").encode())
    assert float(cli("score", old, "-r", new, "-m", "chrf", "-b").out) == 100


def test_what_would_pass_unchecked_is_said(cli, tmp_path):
    lines = write_lines(tmp_path / "cs.strings", ['"a" = "Ano"', '"b" = "Ne";'])
    cli("check", lines, "-s", lines, "-l", "en-cs").refuses("line 1")
    plain = write_lines(tmp_path / "a.txt", ["file"])
    arguments = "check", plain, "-s", plain, "-l", "en-cs"
    cli(*arguments, "--kind", "register").refuses("needs a reference")
    cli(*arguments, "--kind", "consistency", "--fail-on", "major").refuses("cannot fail")
    glossary = write_lines(tmp_path / "terms.csv", ["en,de", "file,Datei"])
    cli(*arguments, "--glossary", glossary).refuses("no column for 'cs'")


def test_a_warning_names_the_file_and_its_own_line(cli, tmp_path):
    (tmp_path / "a.po").write_text(PO, encoding="utf-8")
    (tmp_path / "b.po").write_text(PO.replace("soubor", "&quot;soubor&quot;"), encoding="utf-8")
    assert "b.po, line 7: HTML escapes" in cli("check", tmp_path, "-l", "en-cs").err
