import pytest

from helpers import ud
from sempos.analysers.clearnlp import to_universal


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "sat sit VERB 0 root; on on ADP 1 prep; top top NOUN 2 pobj; "
            "of of ADP 3 prep; it it PRON 4 pobj",
            "0:root 3:case 1:obl 5:case 3:nmod",
        ),
        (
            "seen see VERB 0 root; by by ADP 1 agent; Ann Ann PROPN 2 pobj",
            "0:root 3:case 1:obl:agent",
        ),
        (
            "left leave VERB 0 root; after after ADP 1 prep; eating eat VERB 2 pcomp; "
            "it it PRON 3 dobj",
            "0:root 3:mark 1:advcl 3:obj",
        ),
        (
            "left leave VERB 0 root; because because SCONJ 1 prep; of of ADP 2 pcomp; "
            "rain rain NOUN 2 pobj",
            "0:root 4:case 2:fixed 1:obl",
        ),
        (
            "ran run VERB 0 root; out out ADP 1 prep; of of ADP 2 prep; town town NOUN 3 pobj",
            "0:root 4:case 4:case 1:obl",
        ),
        (
            "Ann Ann PROPN 2 nsubj; is be AUX 0 root; not not PART 2 neg; ill ill ADJ 2 acomp",
            "4:nsubj 4:cop 4:advmod 0:root",
        ),
        (
            "Ann Ann PROPN 2 nsubj; is be AUX 0 root; in in ADP 2 prep; bed bed NOUN 3 pobj",
            "4:nsubj 4:cop 4:case 0:root",
        ),
        (
            "There there PRON 2 expl; is be VERB 0 root; tea tea NOUN 2 attr",
            "2:expl 0:root 2:nsubj",
        ),
        (
            "tea tea NOUN 0 root; , , PUNCT 1 punct; milk milk NOUN 1 conj; "
            "and and CCONJ 3 cc; jam jam NOUN 3 conj",
            "0:root 3:punct 1:conj 5:cc 1:conj",
        ),
    ],
)
def test_conversion(rows, expected):
    assert (
        " ".join(f"{w.head}:{w.deprel}" for w in to_universal(ud(rows).sentences[0]).words)
        == expected
    )
