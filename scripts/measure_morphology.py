"""Whether generated Czech forms get their lemma and polarity; how many t-lemmas are no words."""

from __future__ import annotations

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import sempos
from figures import markdown, publish
from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.common.plain_text import plain_text
from sempos.report.tables import Table
from training.analyser.paradigms import Generated, Hunspell, generated_forms
from training.analyser.word_list import hunspell_forms
from training.common.raw_text import raw_lines
from training.common.treebanks import RECIPES, read_source

_LEMMAS, _LINES = 5000, 5000


def commonest_lemmas(data: Path, hunspell: Hunspell) -> dict[str, str]:
    sources = [source for source in RECIPES["cs"].sources if not source.is_projected]
    words = (w for source in sources for s in read_source(data, source)[0] for w in s.words)
    counts = Counter((w.lemma, w.upos) for w in words if w.upos in ("NOUN", "ADJ", "VERB"))
    known = [
        pair for pair, _ in counts.most_common() if pair[0].islower() and hunspell.flags[pair[0]]
    ]
    return dict(reversed(known[:_LEMMAS]))


def wrong_forms(forms: list[Generated]) -> Iterator[tuple[Generated, sempos.Word]]:
    """A form that two lemmas of one class share may have either."""
    allowed, analyser = defaultdict(set), load_analyser("builtin", "cs")
    for form in forms:
        allowed[form.form, form.upos].add((form.lemma, form.is_negated))
    for start in range(0, len(forms), 5000):
        some = forms[start : start + 5000]
        parsed = parse_lines(analyser, [form.sentence for form in some])
        for form, segment in zip(some, parsed, strict=True):
            words = [word for sentence in segment.sentences for word in sentence.words]
            word = next((word for word in words if word.form.lower() == form.form), words[0])
            if (word.lemma, "Polarity=Neg" in word.feats) not in allowed[form.form, form.upos]:
                yield form, word


def made_up_lemmas(data: Path, words: set[str]) -> tuple[Counter[tuple[bool, str, str]], int]:
    """By whether they are names, their form and their t-lemma; and the number of all nodes."""
    lines = raw_lines(data, "cs", most_outputs=1)
    made_up, nodes = Counter[tuple[bool, str, str]](), 0
    for segment in sempos.annotate(random.Random(0).sample(lines, min(len(lines), _LINES)), "cs"):
        for sentence in segment.sentences:
            nodes += len(sentence.nodes)
            for node in (node for node in sentence.nodes if node.lex is not None):
                form, lemma = sentence.words[node.lex].form, node.t_lemma.partition("_")[0].lower()
                is_word = lemma in words or lemma.removeprefix("ne") in words
                is_own = lemma == plain_text(form).lower() or lemma[:1] == "#" or lemma.isdigit()
                if not (is_word or is_own):
                    made_up[node.t_lemma[0].isupper(), form, node.t_lemma] += 1
    return made_up, nodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds ud/, lexicon/ and wmt/")
    parser.add_argument("--hunspell", type=Path, default=Path("/usr/share/hunspell/cs_CZ.dic"))
    parser.add_argument("--failures", action="store_true", help="print each failure too")
    parser.add_argument("--page", type=Path, help="write the table into this page")
    args = parser.parse_args()

    hunspell = Hunspell(args.hunspell)
    forms = list(generated_forms(commonest_lemmas(args.data, hunspell), hunspell))
    wrong = list(wrong_forms(forms))
    made_up, nodes = made_up_lemmas(args.data, hunspell_forms(args.hunspell))
    if args.failures:
        for form, word in wrong:
            print("form", form.sentence, form.lemma, word.lemma, word.upos, word.feats, sep="\t")
        for _, form, t_lemma in made_up:
            print("t-lemma", form, t_lemma, sep="\t")
    names = sum(count for (is_name, *_), count in made_up.items() if is_name)
    rows = [
        [f"of {len(forms):,} generated forms, right, %", 100 - 100 * len(wrong) / len(forms)],
        [
            "common t-lemmas that are no word, in 10,000 nodes",
            1e4 * (made_up.total() - names) / nodes,
        ],
        ["names that are neither known nor the word's own form, in 10,000", 1e4 * names / nodes],
    ]
    publish({"morphology": markdown(Table(["measure", "value"], rows, 2))}, args.page)


if __name__ == "__main__":
    main()
