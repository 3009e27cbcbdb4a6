import pytest

from helpers import write_lines


@pytest.fixture
def coverage(cli, tmp_path):
    def measure(hypotheses, *options):
        reference = write_lines(tmp_path / "ref.txt", ["Pes honil kočku"] * len(hypotheses))
        return cli(
            "coverage",
            write_lines(tmp_path / "mine.txt", hypotheses),
            "-r",
            reference,
            "-l",
            "cs",
            "--format",
            "json",
            *options,
        )

    return measure


def test_lemmas_confirm_more_than_forms_and_repeats_are_clipped(coverage):
    by_form, by_lemma = coverage(["Psi honili kočku kočku"]).json["coverage"]
    assert [by_form[f"{n}-grams"] for n in (1, 2)] == [25, 0]
    assert [by_lemma[f"{n}-grams"] for n in (1, 2, 3, 4)] == pytest.approx([75, 200 / 3, 50, 0])


def test_errors_are_crossed_over_the_judged_lines_by_their_raw_offsets(coverage, tmp_path):
    errors = write_lines(
        tmp_path / "errors.tsv", ["system\tline\tstart\tend", "mine\t1\t13\t16", "other\t1\t0\t1"]
    )
    write_lines(tmp_path / "human.seg.tsv", ["system\tline\tscore", "mine\t1\t50", "mine\t2\t90"])
    rows = coverage(
        ["  Pes   honil myš", "Pes spal tiše", "Unjudged line"], "--errors", errors
    ).json["errors"][:4]
    assert {
        (row["confirmed"], row["has_errors"]): (row["1-grams"] * 6 / 100, row["2-grams"] * 4 / 100)
        for row in rows
    } == {
        (True, True): (0, 0),
        (True, False): (3, 1),
        (False, True): (1, 1),
        (False, False): (2, 2),
    }
    coverage(["Pes"] * 2, "--errors", errors).refuses("line 2", "not a span")
