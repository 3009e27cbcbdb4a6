"""Two participants that changed places. Functors look through the passive."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.content import TOP
from sempos.comparison.line import Line
from sempos.data.findings import Kind
from sempos.judge.details import Detail
from sempos.judge.messages import anchor_name, quoted
from sempos.judge.suspects import Defence, Defended, Suspect, close_links, covering
from sempos.tecto.draft import parse_features

_REACH = 12
"""Nodes further apart than this are not compared, which keeps a long line linear."""
_ROLES = {
    **{"ACT": "actor", "PAT": "object", "ADDR": "object", "EFF": "object", "BEN": "object"},
    **dict.fromkeys(("DIR1", "ORIG", "TFRWH", "TSIN"), "from"),
    **dict.fromkeys(("DIR3", "TTILL"), "to"),
    "CPR": "standard",
}


def _seat(line: Line, node: int) -> tuple[str, str]:
    """A noun's role, and the prepositions that mark it."""
    t_node, words = line.content.nodes[node], line.content.sentences[node].words
    marks = [words[i].lemma.lower() for i in t_node.aux if words[i].deprel in ("case", "mark")]
    return _ROLES.get(t_node.functor, ""), " ".join(marks)


def _form(line: Line, node: int) -> str:
    span = line.node_span(node)
    return line.text[span[0] : span[1]].lower() if span else ""


def _is_in_place(comparison: Comparison, link: Link, partners: dict[int, int]) -> bool:
    """The same form under the same word. Where cases show roles, the form is proof enough."""
    hypothesis, anchor, (i, j, _) = comparison.hypothesis, comparison.anchor, link
    if not comparison.reference:
        has_parent = partners.get(hypothesis.content.parents[i]) == anchor.content.parents[j]
        role = _seat(hypothesis, i)[0]
        return has_parent and link[2] == 1 and role == _seat(anchor, j)[0] != ""
    if (
        _form(hypothesis, i) != _form(anchor, j)
        or partners.get(hypothesis.content.parents[i]) != anchor.content.parents[j]
    ):
        return False
    (role, marks), (anchor_role, anchor_marks) = _seat(hypothesis, i), _seat(anchor, j)
    if hypothesis.language.has_cases:
        return marks == anchor_marks and (bool(marks) or _voice(hypothesis, i) == _voice(anchor, j))
    return role == anchor_role and (marks == anchor_marks or role in ("actor", "object"))


def _is_passive(line: Line, node: int) -> bool:
    lex = line.content.nodes[node].lex
    return lex is not None and "Voice=Pass" in line.content.sentences[node].words[lex].feats


def _voice(line: Line, node: int) -> tuple[str, bool]:
    parent = line.content.parents[node]
    return line.content.lemmas[parent], _is_passive(line, parent)


def _marking(line: Line, node: int, by_case: bool) -> tuple[str, ...]:
    word = line.content.word(node)
    if not by_case:
        return (line.content.nodes[node].functor,)
    return parse_features(word.feats if word else "").get("Case", ""), _seat(line, node)[1]


def _have_exchanged(comparison: Comparison, first: Link, second: Link) -> bool:
    """Their cases or, where the two lines have none in common, their functors."""
    by_case = bool(comparison.reference) and comparison.hypothesis.language.has_cases
    markings = [_marking(comparison.hypothesis, i, by_case) for i, _, _ in (first, second)]
    anchor_markings = [_marking(comparison.anchor, j, by_case) for _, j, _ in (second, first)]
    return (
        markings == anchor_markings
        and markings[0] != markings[1]
        and all(marking[0] for marking in markings)
    )


def _exchange(
    comparison: Comparison, first: Link, second: Link, partners: dict[int, int]
) -> Detail | None:
    """How two linked nouns show that they changed places, if they do."""
    hypothesis, anchor = comparison.hypothesis, comparison.anchor
    (a, a_anchor, _), (b, b_anchor, _) = first, second
    if hypothesis.content.lemmas[a] == hypothesis.content.lemmas[b]:
        return None
    seats, anchor_seats = (
        [_seat(hypothesis, a), _seat(hypothesis, b)],
        [_seat(anchor, a_anchor), _seat(anchor, b_anchor)],
    )
    roles, anchor_roles = ([role for role, _ in pair] for pair in (seats, anchor_seats))
    parents = hypothesis.content.parents[a], hypothesis.content.parents[b]
    anchor_parents = anchor.content.parents[a_anchor], anchor.content.parents[b_anchor]
    mutual = hypothesis.language.meanings.mutual_verbs
    if parents[0] != TOP and hypothesis.content.lemmas[parents[0]] in mutual:
        return Detail.MUTUAL_VERB if a_anchor > b_anchor and parents[0] == parents[1] else None
    are_siblings = parents[0] == parents[1] and anchor_parents[0] == anchor_parents[1]
    parent, similarity = comparison.partners.get(parents[0], (None, 0.0))
    is_same_verb = parent == anchor_parents[0] and similarity == 1
    if are_siblings and all(roles) and roles[0] != roles[1] and roles == anchor_roles[::-1]:
        return Detail.PLAIN if is_same_verb else Detail.OTHER_VERB
    # Cases show the roles even where the parser hung one of the anchor's two words elsewhere.
    is_below_it = parents[0] == parents[1] and parent in anchor_parents and similarity == 1
    is_settled = are_siblings or (comparison.reference and hypothesis.language.has_cases)
    if is_below_it and is_settled and _have_exchanged(comparison, first, second):
        return Detail.CASES
    is_crossed = a_anchor > b_anchor and not hypothesis.content.nodes[a].is_member
    if (
        is_crossed
        and comparison.reference
        and seats[0][1] != seats[1][1]
        and [m for _, m in seats] == [m for _, m in anchor_seats[::-1]]
    ):
        return Detail.PREPOSITION
    are_exchanged = [partners.get(parent) for parent in parents] == list(anchor_parents[::-1])
    if is_crossed and are_exchanged and not are_siblings:
        return Detail.PARENTS
    return (
        Detail.PLACES
        if is_crossed and _have_changed_places(comparison, first, second, partners)
        else None
    )


def _have_changed_places(
    comparison: Comparison, first: Link, second: Link, partners: dict[int, int]
) -> bool:
    """Around a verb that is as it was. This needs no right parse; cases must have changed too."""
    hypothesis, anchor = comparison.hypothesis, comparison.anchor
    (a, a_anchor, _), (b, b_anchor, _) = first, second
    kept_forms = [_form(hypothesis, i) == _form(anchor, j) for i, j, _ in (first, second)]
    if comparison.reference and hypothesis.language.has_cases and any(kept_forms):
        return False
    return any(
        b_anchor < (j := partners.get(i, TOP)) < a_anchor
        and hypothesis.content.nodes[i].sempos == "v"
        and comparison.partners[i][1] == 1
        and _is_passive(hypothesis, i) == _is_passive(anchor, j)
        for i in range(a + 1, b)
    )


def _is_participant(line: Line, i: int) -> bool:
    """Any pronoun is linked to any other, so its link tells nothing."""
    node = line.content.nodes[i]
    is_nominal = (node.sempos or "")[:1] == "n" or (node.sempos != "v" and node.functor in _ROLES)
    return is_nominal and node.t_lemma[0] != "#" and not line.is_protected(line.node_span(i))


def role_suspects(comparison: Comparison) -> Iterator[Suspect | Defended]:
    hypothesis, anchor = comparison.hypothesis, comparison.anchor
    links = close_links(comparison)
    partners, by_sentence = {i: j for i, j, _ in links}, defaultdict(list)
    for link in links:
        span, anchor_span = hypothesis.node_span(link[0]), anchor.node_span(link[1])
        if not (span and anchor_span and _is_participant(hypothesis, link[0])):
            continue
        if _is_in_place(comparison, link, partners):
            yield Defended(Defence.SAME_ROLE, span, anchor_span)
        else:
            by_sentence[id(hypothesis.content.sentences[link[0]])].append((link, span, anchor_span))
    for nouns in by_sentence.values():
        for (first, a, anchor_a), (second, b, anchor_b) in combinations(nouns, 2):
            is_near = second[0] - first[0] <= _REACH
            if is_near and (detail := _exchange(comparison, first, second, partners)):
                both = f"{quoted(hypothesis, a)} and {quoted(hypothesis, b)}"
                yield Suspect(
                    kind=Kind.ROLES,
                    detail=detail,
                    message=f"{both} have each other's roles in {anchor_name(comparison)}",
                    span=covering(a, b),
                    anchor_span=covering(anchor_a, anchor_b),
                    strength=min(first[2], second[2]),
                )
