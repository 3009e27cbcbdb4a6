"""What a CI job asks: is the new system worse, and what did it break?"""

import pytest

from helpers import SAMPLES, many_lines, sample, write_lines

REFERENCE = "-r", SAMPLES / "cs/ref.txt", "-l", "cs"
CARELESS = SAMPLES / "cs/careless.txt"


@pytest.mark.parametrize("metric", ["chrf", "ter"])
def test_only_a_significantly_worse_system_fails(cli, tmp_path, metric):
    lines = many_lines(40)
    reference, good = (write_lines(tmp_path / name, lines) for name in ("reference", "good"))
    bad = write_lines(tmp_path / "bad", [line[:20] for line in lines])
    slip = write_lines(tmp_path / "slip", [lines[0][:20], *lines[1:]])
    worse, better, unclear = (
        cli("score", *files, "-r", reference, "-m", metric, "--fail-if-worse")
        for files in ((good, slip, bad), (bad, good), (good, slip))
    )
    assert (worse.status, better.status, unclear.status) == (1, 0, 0)
    assert f"{good} is better than {bad} by" in worse.err and "could be chance" in unclear.err
    cli("score", good, "-r", reference, "-m", metric, "--fail-if-worse").refuses("two systems")


def test_a_baseline_hides_only_its_own_findings(cli, tmp_path):
    old = sample("cs", "careless")
    new = [*old[:1], old[1].replace("tři roky", "osm let"), *old[2:]]
    assert new != old
    arguments = *REFERENCE, "--baseline", CARELESS, "--fail-on", "major"
    assert cli("check", CARELESS, *arguments).status == 0
    result = cli("check", write_lines(tmp_path / "new", new), *arguments)
    assert result.status == 1 and "osm" in result.out and result.out.count("\n") == 1
    cli(
        "check", CARELESS, *REFERENCE, "--baseline", write_lines(tmp_path / "short", old[1:])
    ).refuses("11 lines")


def test_a_baseline_catalogue_may_have_other_messages(cli, tmp_path):
    def catalogue(name, *pairs):
        return write_lines(tmp_path / name, [f'msgid "{a}"\nmsgstr "{b}"\n' for a, b in pairs])

    known, new = ("Hello, %s", "Ahoj"), ("Delete %d files", "Smazat soubory")
    files = catalogue("new.po", new, known), "--baseline", catalogue("old.po", known)
    assert [f["id"] for f in cli("check", *files, "-l", "cs", "--format", "json").json] == [new[0]]


def test_dismissed_findings_are_known_by_their_text(cli, tmp_path):
    header, first, *rest = cli("check", CARELESS, *REFERENCE, "--format", "tsv").out.splitlines()
    assert sample("cs", "careless")[int(first.split("\t")[1]) - 1] in first
    table = write_lines(tmp_path / "known.tsv", [header, *rest])
    moved = [
        write_lines(tmp_path / name, ["Ahoj.", *sample("cs", name)]) for name in ("careless", "ref")
    ]
    [left] = cli(
        "check", moved[0], "-r", moved[1], "-l", "cs", "--dismissed", table, "--format", "json"
    ).json
    assert left["line"] == int(first.split("\t")[1]) + 1
    cli("check", CARELESS, *REFERENCE, "--dismissed", write_lines(table, ["a\tb", "1\t2"])).refuses(
        "message"
    )
