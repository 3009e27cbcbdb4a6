"""The built-in analyser and the t-layer on chat, instructions and product text."""

import pytest

import sempos


def analysed(language, line, form):
    sentences = sempos.annotate([line], language)[0].sentences
    [(sentence, i)] = [
        (s, i) for s in sentences for i, word in enumerate(s.words) if word.form == form
    ]
    word, node = sentence.words[i], next((node for node in sentence.nodes if node.lex == i), None)
    of_node = {"t_lemma": node.t_lemma, "functor": node.functor, **node.gram} if node else {}
    return {
        "lemma": word.lemma,
        "xpos": word.xpos,
        "is_content": bool(node and node.sempos),
        **of_node,
    }


@pytest.mark.parametrize(
    ("language", "line", "form", "field", "expected"),
    [
        ("cs", "Nešlapej po trávníku.", "Nešlapej", "lemma", "šlapat"),
        ("cs", "Maso potřete olejem s rozmarýnem.", "rozmarýnem", "lemma", "rozmarýn"),
        ("cs", "Zavolal jsem Luďkovi.", "Luďkovi", "lemma", "Luděk"),
        ("cs", "Zdeňkem to neskončilo.", "Zdeňkem", "lemma", "Zdeněk"),
        ("cs", "Už se těším #dovolená", "#dovolená", "lemma", "#dovolená"),
        ("cs", "Oni zase něco malujou.", "malujou", "lemma", "malovat"),
        ("cs", "Bylo to moooc dobré.", "moooc", "lemma", "moc"),
        ("cs", "Připojte kabel HDMI k televizi.", "HDMI", "lemma", "HDMI"),
        ("cs", "Do PRAHY přijel včera.", "PRAHY", "lemma", "Praha"),
        ("cs", "Orientuj se podle mapy.", "Orientuj", "lemma", "orientovat"),
        ("cs", "Žena čte knihu.", "knihu", "xpos", "NNFS4-----A----"),
        ("cs", "Zítra vymaluju pokoj.", "vymaluju", "tense", "post"),
        ("cs", "Teď maluju pokoj.", "maluju", "tense", "sim"),
        ("cs", "Nebudeme zpívat ani tančit.", "tančit", "negation", "neg1"),
        ("cs", "Nemohu nereagovat.", "Nemohu", "negation", "neg1"),
        ("cs", "Můžete neplatit.", "Můžete", "t_lemma", "moci"),
        ("cs", "Děkuji vám, pane Nováku.", "Nováku", "functor", "VOCAT"),
        ("cs", "Uložte <i>soubor</i> jako {file}.", "</i>", "is_content", False),
        ("cs", "Uložte <i>soubor</i> jako {file}.", "{file}", "lemma", "{file}"),
        ("cs", "Bylo -12 stupňů #zima", "-12", "t_lemma", "-12"),
        ("cs", "Stiskněte * a čekejte.", "*", "lemma", "*"),
        ("en", "The wolves were howling.", "wolves", "lemma", "wolf"),
        ("en", "He fled the city.", "fled", "lemma", "flee"),
        ("en", "The cake was reallyyy good.", "reallyyy", "lemma", "really"),
        ("en", "It looks sooo goooood.", "goooood", "lemma", "good"),
        ("en", "I need two AAA batteries.", "AAA", "lemma", "AAA"),
        ("en", "It costs 1000 dollars.", "1000", "lemma", "1000"),
        ("en", "They raised the fine from 40 to 75.", "75", "functor", "EFF"),
        ("en", "We talked via Skype.", "Skype", "functor", "MEANS"),
        (
            "en",
            "We flew home via Oslo.",
            "Oslo",
            "functor",
            "DIR2",
        ),
        ("en", "She recommended the book to her students.", "students", "functor", "ADDR"),
        ("en", "The dogs barked.", "barked", "xpos", "VBD"),
        ("en", "She did not sing or dance there.", "dance", "negation", "neg1"),
        ("en", "You must sit and wait.", "wait", "deontmod", "deb"),
        ("en", "The price rose to 190.", "190", "functor", "PAT"),
        ("en", "They worked until 1990.", "1990", "functor", "TTILL"),
        ("en", "He slept for six hours.", "hours", "functor", "THL"),
        ("en", "Thank you for calling, Peter.", "Peter", "functor", "VOCAT"),
        ("en", "Could not find %1$s in 20% of files.", "%1$s", "lemma", "%1$s"),
    ],
)
def test_a_word(language, line, form, field, expected):
    assert analysed(language, line, form).get(field) == expected
