"""One test for each step, on trees written out here, so that no parser is involved."""

import pytest

import sempos
from helpers import assert_valid, ud
from sempos.languages.cs.functors import group_foreign_phrases, label_headings
from sempos.languages.cs.nouns import split_attributes
from sempos.languages.cs.steps import GRAMMAR
from sempos.tecto.build import bundled_tecto_model, shape_draft
from sempos.tecto.draft import finish
from sempos.tecto.functors import possible_particles, strip_particles

FIN = "Mood=Ind Number=Sing Person=3 Tense=Pres VerbForm=Fin"


def tree(language, rows):
    """The nodes by t-lemma, each with its parent's t-lemma and its function words' forms."""
    [sentence] = sempos.annotate([ud(rows)], language)[0].sentences
    return sentence, {node.t_lemma: node for node in sentence.nodes}


def edges(language, rows):
    sentence, _ = tree(language, rows)
    nodes = sentence.nodes
    return " ".join(
        f"{n.t_lemma}{'_M' * n.is_member}>{'' if n.parent is None else nodes[n.parent].t_lemma}"
        for n in nodes
        if n.t_lemma != "#Gen"
    )


def test_punctuation_is_dropped_and_function_words_fold():
    sentence, nodes = tree(
        "en",
        "The the DET 2 det; cat cat NOUN 4 nsubj; has have AUX 4 aux; "
        "slept sleep VERB 0 root; because because ADP 7 case; of of ADP 5 fixed; "
        "rain rain NOUN 4 obl; . . PUNCT 4 punct",
    )
    assert {name: [sentence.words[i].form for i in node.aux] for name, node in nodes.items()} == {
        "cat": ["The"],
        "sleep": ["has"],
        "rain": ["because", "of"],
    }
    assert nodes["rain"].functor == "CAUS"


def test_a_czech_modal_with_an_infinitive_is_a_grammateme():
    _, nodes = tree(
        "cs",
        f"Pes pes NOUN 2 nsubj; nesmí smět VERB 0 root {FIN} Polarity=Neg; "
        "spát spát VERB 2 xcomp VerbForm=Inf",
    )
    assert set(nodes) == {"pes", "#Neg", "spát"}
    assert nodes["spát"].gram == {
        "aspect": "proc",
        "deontmod": "perm",
        "negation": "neg1",
        "tense": "sim",
        "verbmod": "ind",
    }
    assert (nodes["#Neg"].functor, nodes["#Neg"].sempos, nodes["#Neg"].is_generated) == (
        "RHEM",
        None,
        True,
    )


def test_a_czech_modal_with_no_infinitive_stays():
    assert (
        edges("cs", f"Pes pes NOUN 2 nsubj; chce chtít VERB 0 root {FIN}; kost kost NOUN 2 obj")
        == "pes>chtít chtít> kost>chtít"
    )


def test_english_modals_negation_and_tense():
    _, nodes = tree(
        "en",
        "We we PRON 4 nsubj; must must AUX 4 aux VerbForm=Fin; not not PART 4 advmod; "
        "go go VERB 0 root VerbForm=Inf",
    )
    assert nodes["go"].gram == {
        "deontmod": "deb",
        "negation": "neg1",
        "tense": "sim",
        "verbmod": "ind",
    }
    assert (nodes["#Neg"].functor, nodes["#Neg"].sempos) == ("RHEM", None)
    _, nodes = tree(
        "en",
        "We we PRON 2 nsubj; had have VERB 0 root Tense=Past VerbForm=Fin; "
        "to to PART 4 mark; go go VERB 2 xcomp VerbForm=Inf",
    )
    assert set(nodes) == {"#PersPron", "go"} and nodes["go"].gram == {
        "deontmod": "deb",
        "tense": "ant",
        "verbmod": "ind",
    }


def test_the_copula_governs_actor_and_patient():
    rows = (
        "Ann Ann PROPN 5 nsubj; is be AUX 5 cop; a a DET 5 det; good good ADJ 5 amod; "
        "cook cook NOUN 0 root"
    )
    assert edges("en", rows) == "Ann>be be> good>cook cook>be"
    assert [node.functor for node in tree("en", rows)[0].nodes] == ["ACT", "PRED", "RSTR", "PAT"]


def test_a_coordination_hangs_on_its_conjunction_with_the_shared_subject():
    rows = (
        "Ann Ann PROPN 2 nsubj; sang sing VERB 0 root; , , PUNCT 4 punct; "
        "ran run VERB 2 conj; or or CCONJ 6 cc; slept sleep VERB 2 conj"
    )
    assert edges("en", rows) == "Ann>or sing_M>or run_M>or or> sleep_M>or"
    assert (tree("en", rows)[1]["or"].functor, tree("en", rows)[1]["or"].sempos) == ("DISJ", None)


def test_a_subject_is_not_shared_with_a_clause_that_has_its_own():
    rows = (
        "Ann Ann PROPN 2 nsubj; sang sing VERB 0 root; but but CCONJ 5 cc; "
        "Bob Bob PROPN 5 nsubj; slept sleep VERB 2 conj"
    )
    assert edges("en", rows) == "Ann>sing sing_M>but but> Bob>sleep sleep_M>but"


def test_a_coordination_of_conjunctions_stays_whole():
    rows = "x x NOUN 0 root; a a X 4 cc; b b X 2 conj; y y NOUN 1 conj; c c X 4 cc; d d X 5 conj"
    assert_valid(sempos.annotate([ud(rows)], "cs")[0])
    assert_valid(
        sempos.annotate([ud("x x NOUN 0 root; y y NOUN 1 conj; c c X 2 cc; d d X 3 conj")], "cs")[0]
    )


def test_an_apposition_hangs_on_its_comma():
    rows = (
        "Ann Ann PROPN 5 nsubj; , , PUNCT 3 punct; cook cook NOUN 1 appos; , , PUNCT 3 punct; "
        "sang sing VERB 0 root"
    )
    assert edges("en", rows) == "Ann_M>#Comma #Comma>sing cook_M>#Comma sing>"
    assert [node.functor for node in tree("en", rows)[0].nodes] == ["ACT", "APPS", "ACT", "PRED"]


def test_parallel_clauses_are_coordinated():
    assert (
        edges("en", "Go go VERB 0 root; -- -- PUNCT 3 punct; run run VERB 1 parataxis")
        == "go_M>#Dash #Dash> run_M>#Dash"
    )


def test_a_reflexive_joins_the_lemma_unless_it_is_a_passive():
    rows = "Dům dům NOUN 3 nsubj Animacy=Inan; se se PRON 3 {} Case=Acc; {} VERB 0 root"
    assert edges("cs", rows.format("expl:pv", "rozpadá rozpadat")) == "dům>rozpadat_se rozpadat_se>"
    assert edges("cs", rows.format("expl:pass", "staví stavět")) == "dům>stavět stavět>"


def test_a_phrasal_verb_and_a_degree_word():
    assert (
        edges("en", "Give give VERB 0 root; it it PRON 1 obj; up up ADP 1 compound:prt")
        == "give_up> #PersPron>give_up"
    )
    _, nodes = tree("en", "more more ADV 2 advmod; useful useful ADJ 0 root")
    assert {name: node.gram for name, node in nodes.items()} == {"useful": {"degcmp": "comp"}}


def test_a_correlative_pronoun_folds_into_its_clause():
    rows = (
        "Mluvit mluvit VERB 0 root; o o ADP 3 case; tom ten DET 1 obl; že že SCONJ 5 mark; "
        "prší pršet VERB 3 acl"
    )
    assert edges("cs", rows).endswith("mluvit> pršet>mluvit")


def test_a_name_hangs_on_its_last_word():
    rows = (
        "prezident prezident NOUN 0 root Animacy=Anim Gender=Masc; Jan Jan PROPN 1 flat; "
        "Novák Novák PROPN 1 flat"
    )
    assert edges("cs", rows) == "prezident>Novák Jan>Novák Novák>"
    _, nodes = tree(
        "en", "Ann Ann PROPN 0 root; Lee Lee PROPN 1 flat; , , PUNCT 4 punct; ill ill ADJ 1 amod"
    )
    assert (nodes["Ann"].functor, nodes["ill"].functor) == ("NE", "DESCR")


def test_the_noun_governs_its_numeral_but_a_thousand_governs_the_noun():
    assert edges("cs", "pět pět NUM 2 nummod:gov; psů pes NOUN 0 root") == "pět>pes pes>"
    assert (
        edges("cs", "pět pět NUM 2 compound; tisíc tisíc NUM 3 nummod:gov; psů pes NOUN 0 root")
        == "pět>tisíc tisíc> pes>tisíc"
    )


@pytest.mark.parametrize(
    "rows",
    [
        "10 10 NUM 2 compound; 000 000 NUM 3 nummod; psů pes NOUN 0 root",
        "10 10 NUM 3 nummod; 000 000 NUM 1 compound; psů pes NOUN 0 root",
        "10_000 10_000 NUM 2 nummod; psů pes NOUN 0 root",
    ],
)
def test_digit_groups_are_one_number(rows):
    assert edges("cs", rows) == "10000>pes pes>"


@pytest.mark.parametrize(
    ("word", "t_lemma", "sempos_value"),
    [
        ("naše můj DET 2 det Poss=Yes", "#PersPron", "n.pron.def.pers"),
        ("nikdo nikdo PRON 2 nmod", "kdo", "n.pron.indef"),
        ("někdo někdo PRON 2 nmod", "kdo", "n.pron.indef"),
        ("žádný žádný DET 2 det", "který", "adj.pron.indef"),
        ("tento tento DET 2 det", "tento", "adj.pron.def.demon"),
        ("to ten DET 2 nsubj", "ten", "n.pron.def.demon"),
        ("třetí třetí ADJ 2 amod", "tři", "adj.quant.def"),
        ("několik několik DET 2 det:numgov", "kolik", "adj.quant.indef"),
        ("otcův otcův ADJ 2 amod Poss=Yes", "otec", "n.denot"),
        ("matčin matčin ADJ 2 amod Poss=Yes", "matka", "n.denot"),
        ("rychle rychle ADV 2 advmod", "rychlý", "adj.denot"),
        ("včera včera ADV 2 advmod", "včera", "adv.denot.ngrad.nneg"),
        ("nikdy nikdy ADV 2 advmod", "kdy", "adv.pron.indef"),
        ("postaven postavený ADJ 2 acl Variant=Short VerbForm=Part", "postavit", "v"),
        ("čtení čtení NOUN 2 nmod", "čtení", "n.denot.neg"),
        ("rychlost rychlost NOUN 2 nmod", "rychlost", "n.denot.neg"),
        ("most most NOUN 2 nmod Gender=Masc", "most", "n.denot"),
        ("% % SYM 2 nmod", "#Percnt", None),
    ],
)
def test_czech_lemmas_and_classes(word, t_lemma, sempos_value):
    node = shape_draft(
        ud(f"{word}; x x NOUN 0 root").sentences[0], GRAMMAR, bundled_tecto_model(GRAMMAR.model)
    ).words[0]
    assert (node.t_lemma, node.sempos) == (t_lemma, sempos_value)


def test_english_lemmas_and_classes():
    _, nodes = tree(
        "en",
        "Her her PRON 3 nmod:poss; 1,000 1,000 NUM 3 nummod; $ $ SYM 0 root; "
        "% % SYM 3 nmod; some some DET 3 det; dogs dog NOUN 3 nmod Number=Plur",
    )
    assert {name: node.sempos for name, node in nodes.items()} == {
        "#PersPron": "n.pron.def.pers",
        "1000": "n.quant.def",
        "$": "n.denot",
        "#Percnt": None,
        "some": "n.pron.indef",
        "dog": "n.denot",
    }
    assert nodes["dog"].gram == {"number": "pl"}


def test_a_dropped_subject_is_generated_unless_the_verb_is_impersonal():
    _, nodes = tree(
        "cs", "Spíme spát VERB 0 root Mood=Ind Number=Plur Person=1 Tense=Pres VerbForm=Fin"
    )
    subject = nodes["#PersPron"]
    assert (subject.is_generated, subject.functor, subject.gram) == (
        True,
        "ACT",
        {"person": "1", "number": "pl"},
    )
    assert (
        edges("cs", "Pršelo pršet VERB 0 root Gender=Neut Number=Sing Tense=Past VerbForm=Part")
        == "pršet>"
    )


def test_the_czech_labeller_reads_case_and_preposition():
    rows = (
        "Otec otec NOUN 2 nsubj Animacy=Anim Case=Nom Number=Sing; "
        "poslal poslat VERB 0 root Tense=Past VerbForm=Part Voice=Act; "
        "synovi syn NOUN 2 obl:arg Animacy=Anim Case=Dat Number=Sing; "
        "dopis dopis NOUN 2 obj Case=Acc Number=Sing; do do ADP 6 case; "
        "školy škola NOUN 2 obl Case=Gen Number=Sing"
    )
    assert [node.functor for node in tree("cs", rows)[0].nodes] == [
        "ACT",
        "PRED",
        "ADDR",
        "PAT",
        "DIR3",
    ]


def labelled(rows, *functors):
    draft = shape_draft(ud(rows).sentences[0], GRAMMAR, bundled_tecto_model(GRAMMAR.model))
    for node, functor in zip(draft.words, functors, strict=True):
        node.functor = functor
    return draft


@pytest.mark.parametrize(
    ("head", "functor"), [("dům", "APP"), ("skupina", "MAT"), ("hledání", "PAT")]
)
def test_a_genitive_is_told_from_other_attributes(head, functor):
    split_attributes(
        draft := labelled(
            f"{head} {head} NOUN 0 root; žen žena NOUN 1 nmod Case=Gen", "DENOM", "RSTR"
        )
    )
    assert draft.words[1].functor == functor


@pytest.mark.parametrize(("feats", "functor"), [("", "DENOM"), ("Case=Acc", "TWHEN")])
def test_a_lone_noun_with_no_case_is_a_heading(feats, functor):
    label_headings(draft := labelled(f"noc noc NOUN 0 root {feats}", "TWHEN"))
    assert draft.words[0].functor == functor


def test_coordinated_nouns_with_no_case_are_headings():
    rows = "USB USB PROPN 0 root; a a CCONJ 3 cc; HDMI HDMI PROPN 1 conj"
    label_headings(draft := labelled(rows, "FPHR", "CONJ", "PAT"))
    assert [node.functor for node in draft.words] == ["DENOM", "CONJ", "DENOM"]


def test_a_rhematiser_has_no_sempos():
    draft = labelled("jen jen ADV 2 advmod:emph; pes pes NOUN 0 root", "RHEM", "RHEM")
    strip_particles(possible_particles(draft, GRAMMAR.content_upos))
    assert [node.sempos for node in draft.words] == [None, "n.denot"]


def test_a_foreign_name_hangs_on_one_generated_node():
    group_foreign_phrases(
        draft := labelled(
            "firma firma NOUN 0 root Gender=Fem; Big Big X 1 nmod; Apple Apple X 2 flat",
            "DENOM",
            "FPHR",
            "FPHR",
        )
    )
    assert [(n.t_lemma, n.functor, n.parent) for n in finish([draft])[0]] == [
        ("firma", "DENOM", None),
        ("#Forn", "ID", 0),
        ("Big", "FPHR", 1),
        ("Apple", "FPHR", 1),
    ]


def test_networkx_gives_plain_and_effective_edges():
    [segment] = sempos.annotate(
        [
            ud(
                "Ann Ann PROPN 2 nsubj; sang sing VERB 0 root; and and CCONJ 4 cc; "
                "ran run VERB 2 conj"
            )
        ],
        "en",
    )
    assert set(sempos.to_networkx(segment).edges) == {(2, 0), (2, 1), (2, 3)}
    graph = sempos.to_networkx(segment, effective=True)
    assert set(graph.edges) == {(1, 0), (3, 0)}
    assert (graph.nodes[1]["t_lemma"], graph.nodes[1]["form"]) == ("sing", "sang")


@pytest.mark.parametrize(
    ("head", "attribute", "functor"),
    [
        ("prodej", "domů dům NOUN 1 nmod Case=Gen", "PAT"),
        ("instalace", "kotle kotel NOUN 1 nmod Case=Gen", "PAT"),
        ("situace", "rodin rodina NOUN 1 nmod Case=Gen", "APP"),
        ("příjezd", "vlaku vlak NOUN 1 nmod Case=Gen", "ACT"),
        ("návrh", "zákona zákon NOUN 1 nmod Case=Gen", "PAT"),
        ("návrh", "poslance poslanec NOUN 1 nmod Animacy=Anim Case=Gen", "ACT"),
        ("odchod", "jeho jeho DET 1 det Poss=Yes", "ACT"),
        ("skupina", "jeho jeho DET 1 det Poss=Yes", "APP"),
    ],
)
def test_a_czech_noun_keeps_the_roles_of_its_verb(head, attribute, functor):
    draft = labelled(f"{head} {head} NOUN 0 root; {attribute}", "DENOM", "RSTR")
    split_attributes(draft)
    assert draft.words[1].functor == functor


@pytest.mark.parametrize(
    ("rows", "lemma", "functor"),
    [
        (
            "Buy buy VERB 0 root; tea tea NOUN 1 obj; and and CCONJ 4 cc; jam jam NOUN 2 conj",
            "tea",
            "PAT",
        ),
        (
            "Allow allow VERB 0 root; dogs dog NOUN 1 obj; to to PART 4 mark; "
            "stay stay VERB 1 xcomp",
            "dog",
            "ADDR",
        ),
        ("bus bus NOUN 2 compound; driver driver NOUN 0 root", "bus", "PAT"),
        (
            "bus bus NOUN 2 compound; stop stop NOUN 0 root",
            "bus",
            "RSTR",
        ),
        (
            "two two NUM 2 nummod; week week NOUN 3 compound; trip trip NOUN 0 root",
            "week",
            "THL",
        ),
        ("evening evening NOUN 2 compound; walk walk NOUN 0 root", "evening", "TWHEN"),
        ("weekly weekly ADJ 2 amod; walk walk NOUN 0 root", "weekly", "THO"),
        ("Water water NOUN 2 compound; Board board NOUN 0 root", "water", "NE"),
        ("head head PROPN 2 compound; office office PROPN 0 root", "head", "RSTR"),
        ("May May PROPN 2 nmod:unmarked; 5 5 NUM 0 root", "May", "TWHEN"),
    ],
)
def test_english_attributes_and_objects_have_their_roles(rows, lemma, functor):
    assert tree("en", rows)[1][lemma].functor == functor
