"""What every analyser must do, on real models."""

import pytest

import sempos
from helpers import assert_valid, run, sample, write_lines


def annotate(analyser, *lines):
    spec, language = analyser
    segments = sempos.annotate(lines, language, analyser=spec)
    assert [segment.text for segment in segments] == list(lines)
    for segment in segments:
        assert_valid(segment)
    return segments


def spelt(segment):
    return "".join(form for sentence in segment.sentences for form, _, _ in sentence.tokens())


def test_blank_lines_keep_their_place(any_analyser):
    first, second = sample(any_analyser[1])[:2]
    segments = annotate(any_analyser, "", first, " \t", second, "")
    assert list(map(spelt, segments)) == [
        "",
        first.replace(" ", ""),
        "",
        second.replace(" ", ""),
        "",
    ]


def test_a_line_that_is_only_aby(any_analyser):
    assert [spelt(s) for s in annotate(any_analyser, "aby", "Pes", "aby")] == ["aby", "Pes", "aby"]


def test_two_sentences_stay_one_segment(any_analyser):
    line = sample(any_analyser[1])[5]
    [segment] = annotate(any_analyser, line)
    assert spelt(segment) == line.replace(" ", "")
    if ":" not in any_analyser[0]:  # The tiny models have seen too little to be held to this.
        assert len(segment.sentences) == 2


@pytest.mark.parametrize("gap", ["  ", "\xa0", "\t", " \0"])
def test_odd_spacing_and_nul_change_nothing(any_analyser, gap):
    line = sample(any_analyser[1])[3]
    clean, dirty = annotate(any_analyser, line, line.replace(" ", gap))
    assert dirty.sentences == clean.sentences


def test_an_unknown_word_gets_a_lemma(any_analyser):
    [segment] = annotate(any_analyser, "Pes xqzvw inspektora.")
    assert all(w.lemma not in ("", "_", None) for s in segment.sentences for w in s.words)


def test_a_model_with_no_lemmatiser_gives_the_form(tiny_models):
    [segment] = annotate((tiny_models.spec("spacy", "cs"), "cs"), "Pes honil inspektora")
    assert [w.lemma for s in segment.sentences for w in s.words] == ["Pes", "honil", "inspektora"]


def test_a_token_of_1500_characters_keeps_its_form(any_analyser):
    [segment] = annotate(any_analyser, f"Pes {'most' * 375} honil.")
    assert spelt(segment) == f"Pes{'most' * 375}honil."


@pytest.mark.parametrize(
    "words",
    [["most"] * 3000, [f"slovo{chr(97 + i % 26)}" for i in range(3000)]],
    ids=["repeated", "varied"],
)
def test_a_run_of_3000_words_is_analysed_in_pieces(any_analyser, words):
    [segment] = annotate(any_analyser, " ".join(words))
    assert spelt(segment) == "".join(words)
    assert max(len(sentence.words) for sentence in segment.sentences) <= 400


def test_forms_keep_the_visible_characters(any_analyser):
    line = "„Pro\ufb01t“ – to je most… A ½ m²?"
    [segment] = annotate(any_analyser, line)
    assert spelt(segment) == line.replace(" ", "")


@pytest.mark.slow
def test_two_spawned_workers_give_the_same_bytes(any_analyser, tmp_path):
    spec, language = any_analyser
    arguments = (
        "annotate",
        write_lines(tmp_path / "in.txt", sample(language)),
        "-l",
        language,
        "-a",
        spec,
        "--no-cache",
    )
    one, two = run(*arguments, "-j", 1), run(*arguments, "-j", 2)
    assert (one.returncode, two.returncode, two.stderr) == (0, 0, b"")
    assert one.stdout == two.stdout and one.stdout.count(b"# sempos_format") == 12


def test_the_signature_names_the_analyser_but_no_path(any_analyser):
    spec, language = any_analyser
    score = sempos.score(sample(language), [sample(language)], language, analyser=spec)
    assert score.score == 100
    assert (
        f"|analyser:{spec.partition(':')[0]}|model:" in score.signature
        and "/" not in score.signature
    )
