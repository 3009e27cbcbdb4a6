"""Czech steps that change the shape of the tree."""

from __future__ import annotations

from sempos.languages.cs import words
from sempos.tecto.draft import Draft, Node
from sempos.tecto.function_words import fold_governor
from sempos.tecto.heads import is_clause, swap_head


def fold_reflexives(draft: Draft) -> None:
    """The *se* of *smát se* and of the reflexive passive; the first joins the t-lemma later."""
    for node in draft.labelled("expl"):
        node.fold_into(node.parent)


def _is_infinitive(node: Node) -> bool:
    verbs = (node, *node.aux, *[child for child in node.children if child.relation == "cop"])
    return any(verb.feats.get("VerbForm") == "Inf" for verb in verbs)


def _is_negated_infinitive(node: Node) -> bool:
    verbs = (node, *[child for child in node.children if child.relation == "cop"])
    return any(
        verb.feats.get("VerbForm") == "Inf" and verb.feats.get("Polarity") == "Neg"
        for verb in verbs
    )


def fold_modals(draft: Draft) -> None:
    """A modal verb with an infinitive becomes the infinitive's grammateme."""
    for verb in [
        node for node in draft.words if node.lemma in words.MODALS and node.upos == "VERB"
    ]:
        complements = [
            c
            for c in verb.children
            if c.relation in ("xcomp", "obj", "ccomp", "csubj")
            and _is_infinitive(c)
            and not c.function_words("mark")
        ]
        # A negated infinitive keeps its modal as a node: "může nejít" is not "nemůže jít".
        if verb.is_folded or not complements or _is_negated_infinitive(complements[0]):
            continue
        infinitive = complements[0]
        modality = verb.gram.get("deontmod", words.MODALS[verb.lemma])
        for other in infinitive.children:
            if other.relation == "conj" and _is_infinitive(other):
                other.gram["deontmod"] = modality
        infinitive.gram["deontmod"] = modality
        fold_governor(verb, infinitive)


def fold_correlatives(draft: Draft) -> None:
    """In *o tom, že přijde*, the pronoun only carries the clause's case."""
    for clause in draft.labelled("acl", "ccomp", "advcl"):
        pronoun = clause.parent
        if (
            pronoun.lemma in words.CORRELATIVES
            and clause.function_words("mark")
            and is_clause(clause)
            and not pronoun.child("cop")
        ):
            clause.take_place_of(pronoun)
            pronoun.relabel("mark")
            pronoun.fold_into(clause)


def raise_large_numerals(draft: Draft) -> None:
    """*Tisíc*, *milion* and *miliarda* govern what they count."""
    for numeral in draft.labelled("nummod"):
        noun = numeral.parent
        if numeral.lemma in words.GOVERNING_NUMERALS and noun.upos != "NUM":
            attributes = [
                c
                for c in noun.children
                if c.order > numeral.order and c.relation in ("amod", "nmod", "det", "acl")
            ]
            swap_head(noun, numeral, "nmod", attributes)


def join_digit_groups(draft: Draft) -> None:
    """*10 000* is one number."""
    first = None
    for node in draft.words:
        if first and len(node.form) == 3 and node.form.isdigit() and not node.is_folded:
            if first.is_within(node):
                first.take_place_of(node)
            node.fold_into(first)
            first.t_lemma = first.lemma = first.lemma + node.form
        else:
            first = (
                node if len(node.form) < 4 and node.form.isdigit() and not node.is_folded else None
            )
