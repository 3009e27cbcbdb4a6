"""Placeholders, tags, addresses and code: never words, and always kept."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sempos
from helpers import assert_valid
from sempos.common.protected import protected_spans

pytestmark = pytest.mark.filterwarnings("ignore::sempos.SemposWarning")
PLURAL = "{n, plural, one {# message} other {# messages}}"


@pytest.mark.parametrize(
    "piece",
    [
        *"%s %2$s %(name)s %-5.2f %lld %zu %@ %1$@ %#@count@ %minutes% %1 %L2 %n %% :field".split(),
        *"{0} {user.name} {0:.2f} ${sum} %{count} $total {{max}}".split(),
        *"<x0/> </b> &brand; /etc/hosts".split(),
        *("{{ max }}", "{ $count }", '<a href="/x" class="y">', "`git add -p`", "{% if x %}"),
        *("https://a.example/b?c=1", "eva@a.example", "www.a.example"),
    ],
)
def test_a_piece_is_found_whole(piece):
    assert [found.text for found in protected_spans(f"See {piece} here.")] == [piece]


@pytest.mark.parametrize(
    "text",
    [
        "20% off, 100%ní jistota",
        "50 % dětí",
        "a < b > c",
        "It costs $5 or US$ 6.",
        "At 5:30 :-)",
        "and/or 1/2/3",
    ],
)
def test_prose_has_none(text):
    assert protected_spans(text) == []


def test_the_words_of_an_icu_message_are_words():
    [segment] = sempos.annotate([PLURAL], "en")
    lemmas = {
        node.t_lemma for sentence in segment.sentences for node in sentence.nodes if node.sempos
    }
    assert lemmas == {"#", "message"}


def test_any_analyser_sees_one_token(any_analyser):
    analyser, language = any_analyser
    [segment] = sempos.annotate(['A <a href="x">b</a> %2$s c.'], language, analyser=analyser)
    forms = [word.form for sentence in segment.sentences for word in sentence.words]
    assert "".join(forms) == 'A<ahref="x">b</a>%2$sc.' and any("%2$s" in form for form in forms)


@given(
    st.lists(
        st.sampled_from('%s %d <b> </b> { } , plural one other # ` [ ]( ) x … 5 " '.split(" ")),
        max_size=12,
    )
)
def test_tokens_spell_any_mixture(parts):
    for text in (" ".join(parts), "".join(parts), "{n, plural, " + "".join(parts)):
        [segment] = sempos.annotate([text], "en")
        assert_valid(segment)
        tokens = [form for sentence in segment.sentences for form, _, _ in sentence.tokens()]
        assert "".join(tokens) == text.replace(" ", "")


def kinds(source, translation):
    return [finding.kind for finding in sempos.check([translation], None, "en-cs", [source])]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("%d photos in %s", "V albu %2$s je %1$d fotografií"),
        (PLURAL, "{n, plural, one {# zpráva} few {# zprávy} other {# zpráv}}"),
        (
            "{{ max }} item | {{ max }} items",
            "{{ max }} položka | {{ max }} položky | {{ max }} položek",
        ),
        ("Move <x0 /> to <x1 />.", "Do <x1 /> přesuňte <x0 />."),
        ("One file was deleted.", "%d soubor byl smazán."),
        ("%b %d, %Y", "%d. %m. %Y"),
        ("Usage: copy <file>", "Použití: copy <soubor>"),
        ("See https://a.example/en/help.", "Viz https://a.example/cs/help."),
    ],
)
def test_right_markup_gets_no_finding(source, translation):
    assert kinds(source, translation) == []


@pytest.mark.parametrize("piece", "%lld %zu %#@count@ %minutes% :field %1".split())
def test_a_lost_placeholder_is_that_alone(piece):
    assert kinds(f"We have sent {piece} messages.", "Odeslali jsme zprávy.") == ["markup"]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("%d%% done", "hotovo %d"),
        ("%d photos in %s", "V albu %s je %d fotografií"),
        ("Read [the guide](/a/b).", "Přečtěte si [návod] (/a/b)."),
        ("Read [the guide](/a/b).", "Přečtěte si [návod](/a/c)."),
        (PLURAL, "{n, plural, jeden {# zpráva} other {# zpráv}}"),
        (PLURAL, "{n, množné, one {# zpráva} other {# zpráv}}"),
        (PLURAL, "{n, plural, one {# zpráva} few {# zprávy}}"),
    ],
)
def test_broken_markup_is_one_finding(source, translation):
    assert kinds(source, translation) == ["markup"]
