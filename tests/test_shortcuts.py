"""Each quick way gives what the plain way would."""

import random

import msgspec
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import sempos
from sempos.analysers.builtin.tags import FieldChooser
from sempos.common.caching import word_cache
from sempos.languages.word_tables import FormTable, LemmaSet
from sempos.report.tables import Table
from sempos.runner.batches import dwindling

WORDS = st.text(alphabet='ač",:\\ -\x01', min_size=1, max_size=3)


def stored(value):
    return {"NOUN": msgspec.Raw(msgspec.json.encode(value))}


@given(st.dictionaries(WORDS, WORDS, max_size=12), WORDS)
def test_a_table_is_searched_as_it_would_be_read(table, other):
    for word in [*table, *table.values(), other, *(form[1:] for form in table)]:
        assert FormTable(stored(table)).lemmas("NOUN", word) == table.get(word, "")
        assert LemmaSet(stored(list(table))).has("NOUN", word) == (word in table)
    assert not FormTable(stored(table)).lemmas("VERB", other)
    assert not LemmaSet(stored(list(table))).has("VERB", other)


def test_a_table_answers_the_same_once_it_is_decoded():
    table = {f"pes{i}": f"psi{i}" for i in range(200)}
    forms, lemmas = FormTable(stored(table)), LemmaSet(stored(list(table)))
    assert all(forms.lemmas("NOUN", word) == table[word] for word in table)
    assert all(lemmas.has("NOUN", word) and not lemmas.has("NOUN", word + "a") for word in table)


def test_the_best_values_of_the_fields_give_the_tag_with_the_best_sum():
    fields = {"UPOS": ["ADV", "NOUN", "_"], "Case": ["Acc", "Nom", "_"], "Number": ["Sing", "_"]}
    tags = [("ADV", "_"), ("NOUN", "Case=Acc|Number=Sing"), ("NOUN", "Case=Nom")]
    columns = [[0, 5, 7], [1, 3, 6], [1, 4, 7]]
    scores = np.random.default_rng(0).permuted(np.tile(2.0 ** np.arange(8) - 60, (500, 1)), axis=1)
    chooser = FieldChooser(tags, fields)
    assert chooser.best(scores.astype(np.float32)) == scores[:, columns].sum(2).argmax(1).tolist()
    assert chooser.best_with("NOUN", "Case=Nom", scores[0]) == tags[2]
    assert not chooser.best_with("X", "", scores[0])


def test_a_sentence_that_recurs_has_the_same_tree_and_its_own_places():
    alone = sempos.annotate(["Vrána krákala na plotě."], "cs")[0].sentences[0]
    lines = ["Prší. Vrána krákala na plotě.", "Včera celý den sněžilo. Vrána krákala na plotě."]
    first, second = (segment.sentences[1] for segment in sempos.annotate(lines, "cs"))
    assert first.words == second.words == alone.words
    assert [sentence.words[0].start for sentence in (first, second)] == [6, 24]


def test_a_word_cache_is_bounded_and_still_right():
    doubled = word_cache(lambda number: 2 * number)
    assert all(doubled(i) == 2 * i for i in [*range(150_000), 0, 1])
    assert 0 < doubled.cache_info().currsize < 35_000


def test_dwindling_batches_hold_each_item_once_and_end_small():
    sizes = random.Random(0).choices([0, 30, 500], k=5000)
    batches = list(dwindling(range(5000), sizes, 2, 5_000, 100_000))
    assert [i for batch in batches for i in batch] == list(range(5000))
    totals = [sum(sizes[i] for i in batch) for batch in batches]
    assert 80_000 < totals[0] <= 100_500 and totals[-2] < 8_000


def test_columns_line_up_in_each_style_with_wide_letters_too():
    table = Table(["name", "n"], [["漢字漢字", 1.5], ["žluť", None]], 1)
    assert table.render("text").splitlines() == [
        "name        n",
        "--------  ---",
        "漢字漢字  1.5",
        "žluť        -",
    ]
    assert table.render("markdown").splitlines()[1:3] == [
        "|:---------|----:|",
        "| 漢字漢字 | 1.5 |",
    ]
    assert table.render("latex").splitlines()[::2] == [
        r"\begin{tabular}{lr}",
        r" name     &   n \\",
        r" 漢字漢字 & 1.5 \\",
        r"\hline",
    ]
