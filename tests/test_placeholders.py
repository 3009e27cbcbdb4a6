"""Placeholders by their grammar. `msgfmt -c` is the judge of catalogues, and CLDR of plurals."""

import random
import re
import shutil
import subprocess

import pytest

import sempos
from helpers import require, write_lines
from sempos.comparison.comparisons import Comparisons
from sempos.comparison.line import Line
from sempos.formats.texts.gettext import read_po
from sempos.judge.judge import failed_checks

pytestmark = pytest.mark.filterwarnings("ignore::sempos.SemposWarning")
FILES = "{n, plural, one {# file} other {# files}}"
HEADER = (
    'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: cs\\n"\n'
    '"Plural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\\n"\n'
)


def failed(source, translation):
    segments = [
        sempos.Segment(own) if isinstance(own, str) else own for own in (source, translation)
    ]
    original = Line(segments[0], "en")
    return failed_checks(Comparisons([(Line(segments[1], "cs"), original, original)])[0])


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Copied %d songs and %d albums.", "Zkopírovány skladby a alba."),
        ("Cannot read %s: %m", "Nelze číst: %m"),
        ("Name: %.*s", "Název: %s"),
        ("Copy %s to %s", "Kopírovat %s do %2$s"),
        ("Zoom to 100%%", "Přiblížit na 100%"),
        ("Usage: %s [-x | -y] %d", "Použití: %d [-x | -y] %s"),
        ("Bad name %q here", "Špatný název zde"),
        ("We have %,d users", "Máme uživatele"),
        ("At %(addr)x now", "Nyní na %(adresa)x"),
        ("See $t(common.help) now", "Viz $t(common.nápověda)"),
        ("Move {} to {}", "Přesunout {}"),
        ("Done\\n", "Hotovo"),
        ("Greet %1$s and %2$s", "Pozdravte %2s a %1s"),
        ("Hello {name}", "Ahoj {name}}"),
        (FILES, "{n, plural, one {# soubor} other {# souborů}}"),
        (FILES, "{n, plural, one {# soubor} few {# soubory} other {souborů}}"),
        (
            "{n, plural, other {# files in {dir}}}",
            "{n, plural, other {Souborů v '{dir}': #}}",
        ),
        ("Watch youtu.be/aBcD12 now", "Sledujte youtu.be/abcd12"),
        ("Read the [manual][manual].", "Přečtěte si [příručku][příručka]."),
        ("Write to us.", "Napište nám na www.example.org."),
        ("Thanks, @user7!", "Díky!"),
        ("See https://example.com/a", "Viz https://example.com/b"),
    ],
)
def test_what_would_break_is_markup(source, translation):
    assert {error.kind for error in failed(source, translation)} == {"markup"}


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Took %.2fs", "Trvalo %.2f s"),
        ("Size %ux%u", "Velikost %u×%u"),
        ("About { -brand-name }", 'O { -brand-name(case: "loc") }'),
        (
            "You have {user.count} files.",
            "Máte {user.count, plural, one {# soubor} few {# soubory} other {# souborů}}.",
        ),
        ("Move {} to {}", "Do {1} přesunout {0}"),
        ("Move %s to %s", "Do %[2]s přesunout %[1]s"),
        (FILES, "{n, plural, other {Souborů: #}}"),
        ("No remote `%s` is known", "Vzdálený zdroj „%s“ není znám"),
        ("Usage: cp <source> <target>", "Použití: cp <zdroj> <cíl>"),
        ("Type user@example.com", "Zadejte uzivatel@priklad.cz"),
        ("See WWW.Example.org/Help", "Viz WWW.Example.org/Help"),
    ],
)
def test_what_the_grammar_allows_is_no_finding(source, translation):
    assert failed(source, translation) == []


def test_code_that_only_changed_its_quotes_is_minor():
    [kept] = failed("Run `git gc` now", "Spusťte „git gc“")
    [lost] = failed("Run `git gc` now", "Spusťte úklid")
    assert kept.is_minor and not lost.is_minor


def test_a_shortcut_is_no_part_of_its_word():
    for mark in "_&":
        source, translation = f"Open re{mark}cent files", f"Otevřít ne{mark}dávné soubory"
        assert sempos.check([translation], None, "en-cs", [source]) == []


def _damaged(text, chance):
    """Most stay valid C or Python, so that only their arguments tell."""
    pieces = list(re.finditer(r"%(\(\w+\)|\d\$)?[\d.*]*[hl]*[a-z]", text))
    piece, other = chance.choice(pieces), chance.choice(pieces)
    changes = ["", piece[0][:-1] + chance.choice("sdifxu"), piece[0] * 2, other[0], "%", "% s"]
    changes += [piece[0].replace("(", "(x"), piece[0].replace("%", "%1$"), f"{piece[0]} %%"]
    return text[: piece.start()] + chance.choice(changes) + text[piece.end() :]


def test_the_verdicts_are_those_of_msgfmt(tmp_path):
    require(shutil.which("msgfmt"), "gettext")
    chance, entries = random.Random(0), []
    formats = {
        "c": ["%d", "%s", "%5.2f", "%lu", "%.*s", "%x", "%ld"],
        "python": ["%d", "%s", "%.2f", "%r"],
        "python ": ["%(n)d", "%(name)s", "%(size).1f"],
    }
    for number in range(600):
        dialect = chance.choice(list(formats))
        pieces = " a ".join(chance.sample(formats[dialect], chance.randint(1, 3)))
        source, forms = f"Item {number}: {pieces}.", [f"Položka {number}: {pieces}."] * 3
        forms[which := chance.randrange(3)] = _damaged(forms[0], chance)
        entry = f'\n#, {dialect.strip()}-format\nmsgid "{source}"\n'
        if number % 2:
            entry += f'msgid_plural "{source}"\n'
            entries.append(entry + "".join(f'msgstr[{i}] "{f}"\n' for i, f in enumerate(forms)))
        else:
            entries.append(f'{entry}msgstr "{forms[which]}"\n')
    path = write_lines(tmp_path / "cs.po", [HEADER + "".join(entries)])
    refusal = subprocess.run(["msgfmt", "-c", "-o", "-", path], capture_output=True).stderr.decode()
    lines = path.read_text(encoding="utf-8").split("\n")
    places = map(int, re.findall(r"cs\.po:(\d+): (?!warning)", refusal))
    refused = {re.search(r" (\d+):", lines[line - 1])[1] for line in places}
    source, target = read_po(str(path), "utf-8")[:2]
    pairs = zip(source.segments, target.segments, strict=True)
    flagged = {re.search(r"\d+", own.text)[0] for own, other in pairs if failed(own, other)}
    assert len(refused) > 300 and flagged == refused


def test_a_catalogue_says_what_its_messages_need(cli, tmp_path):
    entries = [
        'msgid "%d song"\nmsgid_plural "%d songs"\nmsgstr[0] "%d skladba"\nmsgstr[1] "%d skladby"',
        'msgid "File name:"\nmsgstr "Název souboru"',
        'msgid "Save as…"\nmsgstr "Uložit jako"',
        'msgid "Done\\n"\nmsgstr "Hotovo"',
        '#, max-length:8\nmsgid "Settings"\nmsgstr "Nastavení"',
        'msgid "translator-credits"\nmsgstr "Eva Nová <eva@example.org>"',
    ]
    path = write_lines(tmp_path / "cs.po", [HEADER, "\n\n".join(entries)])
    found = cli("check", path, "-l", "cs", "--format", "json").json
    assert [(f["kind"], f["severity"], f["message"]) for f in found] == [
        ("markup", "major", "the message has 2 plural forms, and needs 3"),
        ("markup", "minor", "the closing colon is missing"),
        ("markup", "minor", "the closing ellipsis is missing"),
        ("markup", "major", "the closing line break is missing"),
        ("markup", "major", "it has 9 characters, over its limit of 8"),
    ]


def test_a_po_file_is_read_as_msgfmt_reads_it(tmp_path):
    text = (
        '#NOTE\n#,fuzzy\nmsgid\n"a" "b" # after\nmsgstr "\\304\\215aj"\n\n'
        'msgid "c" msgstr "charset=latin1 říká"\n#~ msgid "old"\n#~ msgstr "starý"'
    )
    path = write_lines(tmp_path / "cs.po", [text])
    assert list(sempos.read_lines(f"{path}#source")) == ["ab", "c"]
    assert list(sempos.read_lines(path)) == ["čaj", "charset=latin1 říká"]
