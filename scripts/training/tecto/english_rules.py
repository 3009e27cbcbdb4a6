"""English functors by rule: one of the voices that label the English training text."""

from __future__ import annotations

import re
from collections.abc import Callable

from sempos.languages.en.functors import is_action, is_duration
from sempos.languages.en.words import TRAVEL_VERBS
from sempos.tecto.draft import Node
from training.tecto import english_words as words

_YEAR = re.compile(r"(?:18|19|20)\d\ds?")


def _marker(node: Node) -> str:
    return " ".join(node.markers())


def _look_up(table: dict[str, str], marker: str, default: str) -> str:
    return table.get(marker) or table.get(marker.partition(" ")[0], default)


def _is_time(node: Node) -> bool:
    is_year = _YEAR.fullmatch(node.lemma) is not None
    return (
        is_year
        or node.lemma in words.TIME_NOUNS
        or (node.upos == "NUM" and any(c.lemma in words.TIME_NOUNS for c in node.children))
    )


def _is_amount(node: Node) -> bool:
    return node.upos in ("NUM", "SYM") or node.child("nummod") is not None


def _is_means(node: Node, head: Node, marker: str) -> bool:
    if marker == "via":
        is_route = head.lemma in TRAVEL_VERBS or (node.upos, head.upos) == ("PROPN", "NOUN")
        return not is_route
    is_thing = node.upos == "NOUN" and node.lemma not in words.COMPANY
    return is_thing and marker == "with" and head.lemma in words.TOOL_VERBS


def _has_patient(verb: Node) -> bool:
    return any(
        child.deprel == "nsubj:pass" or (child.relation == "obj" and not _is_amount(child))
        for child in verb.children
    )


def _in_name(node: Node, head: Node) -> bool:
    if not node.form[:1].isupper():
        return False
    is_capitalised_noun = head.upos == "NOUN" and head.form.istitle()
    return head.upos == "PROPN" or (is_capitalised_noun and node.relation == "compound")


def _subject(node: Node, head: Node) -> str:
    return "PAT" if node.deprel.endswith(":pass") else "ACT"


def _object(node: Node, head: Node) -> str:
    if head.lemma in words.MOVING_VERBS and _is_amount(node):
        return "DIFF"
    if is_duration(node) and head.lemma in ("last", "wait", "stay", "sleep", "work", "live"):
        return "THL"
    objects = [child for child in head.children if child.relation == "obj"]
    if len(objects) > 1 and node.order < max(other.order for other in objects):
        return "ADDR"
    is_directed = head.lemma in words.DIRECTING_VERBS and head.child("xcomp", "ccomp")
    return "ADDR" if is_directed else "PAT"


def _complement(node: Node, head: Node) -> str:
    if node.relation == "ccomp":
        return "EFF" if head.lemma in words.SAYING_VERBS else "PAT"
    if head.lemma in words.NAMING_VERBS and node.upos != "VERB":
        return "EFF"
    return "ACT" if head.lemma in ("seem", "appear") and node.sempos == "v" else "PAT"


def _prepositional(node: Node, head: Node, marker: str) -> str:
    if marker in ("for", "") and is_duration(node) and head.sempos == "v":
        return "THL"
    if _is_means(node, head, marker):
        return "MEANS"
    if marker == "as" and any(
        child.lemma == "as" and child.relation == "advmod" for child in head.children
    ):
        return "CPR"
    if f"{head.lemma}+{marker}" in words.GOVERNED_PREPOSITIONS:
        return "PAT"
    if _is_time(node) and marker != "of":
        return words.TIME_PREPOSITIONS.get(marker, "TWHEN")
    if head.lemma in words.CHANGE_VERBS or head.lemma in ("up", "down"):
        if marker in ("to", "from"):
            return "ORIG" if marker == "from" else "EFF" if _has_patient(head) else "PAT"
        if marker in ("by", "") and _is_amount(node):
            return "DIFF"
    return _look_up(words.PREPOSITIONS, marker, "REG")


def _oblique(node: Node, head: Node) -> str:
    marker = _marker(node)
    if node.deprel == "obl:agent" or (
        marker == "by"
        and head.feats.get("VerbForm") == "Part"
        and not _is_time(node)
        and not _is_amount(node)
    ):
        return "ACT"
    if not marker and head.upos in ("ADJ", "ADV"):
        if head.feats.get("Degree") == "Cmp" or head.lemma in ("up", "down"):
            return "DIFF"
        return "TWHEN" if head.lemma == "ago" else "EXT"
    if marker == "to" and head.lemma in words.GIVING_VERBS:
        return "ADDR"
    if (marker in ("of", "to", "with", "about") and head.upos == "ADJ") or marker == "of":
        return "PAT"
    return _prepositional(node, head, marker)


def _attribute(node: Node, head: Node) -> str:
    marker = _marker(node)
    if node.deprel == "nmod:poss":
        if node.lemma in words.DATES:
            return "TWHEN"
        return "ACT" if is_action(head) and not head.lemma.endswith(("er", "or")) else "APP"
    if not marker:
        is_month_of_day = head.upos == "NUM" and node.lemma in words.DATES
        return "TWHEN" if is_month_of_day or (_is_time(node) and not _is_time(head)) else "RSTR"
    if marker == "of":
        if _in_name(node, head):
            return "NE"
        if head.upos in ("NUM", "PRON", "DET", "ADJ"):
            return "DIR1"
        if head.lemma in words.CONTAINERS or head.upos == "SYM":
            return "MAT"
        if node.upos in ("NUM", "SYM"):
            return "RSTR"
        return "PAT" if is_action(head) and node.upos != "PROPN" else "APP"
    # UD hangs the end of a range on its start, but both belong to the verb.
    if marker == "to" and _marker(head) == "from" and head.governor().lemma in words.CHANGE_VERBS:
        return _prepositional(node, head.governor(), marker)
    if marker in ("on", "to", "about") and not _is_time(node) and node.upos != "PROPN":
        return "PAT"
    return "ACT" if marker == "by" else _prepositional(node, head, marker)


def _adverb(node: Node, head: Node) -> str:
    phrase = node.t_lemma.lower().replace("_", " ")
    grades = head.upos in ("ADJ", "ADV", "NUM") and node.order < head.order
    if phrase in words.PARTICLES and not (grades and phrase in ("so", "too", "really")):
        return words.PARTICLES[phrase]
    return words.ADVERBS.get(phrase) or ("EXT" if grades or head.upos == "SYM" else "MANN")


def _adverbial_clause(node: Node, head: Node) -> str:
    if any(child.lemma == "when" for child in node.children):
        return "TWHEN"
    marker = _marker(node)
    if marker == "to" and head.upos == "ADJ":
        return "PAT"
    return _look_up(words.SUBORDINATORS, marker, "COMPL")


def _relative_clause(node: Node, head: Node) -> str:
    if node.deprel == "acl" and _marker(node):
        return "PAT"
    set_off = any(
        m.form == "," and head.order < m.order < node.order for m in node.marks + head.marks
    )
    return "DESCR" if set_off else "RSTR"


def _modifier(node: Node, head: Node) -> str:
    if node.relation == "amod" and node.order > head.order:
        return "DESCR"
    if _in_name(node, head) and node.deprel != "nmod:desc":
        return "NE"
    if node.relation == "compound" and node.upos == "NOUN" and head.lemma in words.AGENT_NOUNS:
        return "PAT"
    if node.relation == "compound" and is_duration(node):
        return "THL"
    if node.lemma in words.DATES and head.lemma not in words.DATES:
        return "TWHEN"
    return words.ADJECTIVES.get(node.form.lower(), "RSTR") if node.upos == "ADJ" else "RSTR"


def _predicate(node: Node, head: Node) -> str:
    marker = _marker(node)
    return "PAT" if marker in ("", "to", "that", "of") else _prepositional(node, head, marker)


def _top(node: Node, head: Node) -> str:
    return "PRED" if node.sempos == "v" else "DENOM" if node.sempos else "PARTL"


def _conjunction(node: Node, head: Node) -> str:
    return (
        "CM"
        if (node.parent.is_coordinator and node.order > head.order) or node.deprel == "cc:preconj"
        else "PREC"
    )


_RULES: dict[str, Callable[[Node, Node], str]] = {
    **{"nsubj": _subject, "csubj": _subject, "obj": _object, "ccomp": _complement},
    **{"xcomp": _complement, "obl": _oblique, "nmod": _attribute, "advmod": _adverb},
    **{"advcl": _adverbial_clause, "acl": _relative_clause, "predicate": _predicate},
    **{
        "amod": _modifier,
        "compound": _modifier,
        "flat": _modifier,
        "root": _top,
        "cc": _conjunction,
    },
}
_FIXED = {
    "iobj": "ADDR",
    "vocative": "VOCAT",
    "discourse": "PARTL",
    "parataxis": "PAR",
    "list": "PAR",
}


def functor_by_rule(node: Node) -> str:
    if node.is_coordinator:
        return words.CONJUNCTIONS.get(node.lemma, "CONJ")
    if rule := _RULES.get(node.relation):
        return rule(node, node.governor())
    return _FIXED.get(node.relation, "RSTR")
