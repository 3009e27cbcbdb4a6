"""Two participants that changed places. Functors look through the passive."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.content import TOP
from sempos.comparison.line import Line
from sempos.judge.messages import anchor_name, quoted
from sempos.judge.suspects import IN_PLACE, Suspect, close_links, covering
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
    translation, wanted, (i, j, _) = comparison.translation, comparison.anchor, link
    if not comparison.reference:
        has_parent = partners.get(translation.content.parents[i]) == wanted.content.parents[j]
        role = _seat(translation, i)[0]
        return has_parent and link[2] == 1 and role == _seat(wanted, j)[0] != ""
    if (
        _form(translation, i) != _form(wanted, j)
        or partners.get(translation.content.parents[i]) != wanted.content.parents[j]
    ):
        return False
    (role, marks), (wanted_role, wanted_marks) = _seat(translation, i), _seat(wanted, j)
    if translation.language.has_cases:
        return marks == wanted_marks and (
            bool(marks) or _voice(translation, i) == _voice(wanted, j)
        )
    return role == wanted_role and (marks == wanted_marks or role in ("actor", "object"))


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
    by_case = bool(comparison.reference) and comparison.translation.language.has_cases
    said = [_marking(comparison.translation, i, by_case) for i, _, _ in (first, second)]
    wanted = [_marking(comparison.anchor, j, by_case) for _, j, _ in (second, first)]
    return said == wanted and said[0] != said[1] and all(marking[0] for marking in said)


def _rule(
    comparison: Comparison, first: Link, second: Link, partners: dict[int, int]
) -> str | None:
    translation, wanted = comparison.translation, comparison.anchor
    (a, a_wanted, _), (b, b_wanted, _) = first, second
    if translation.content.lemmas[a] == translation.content.lemmas[b]:
        return None
    seats, wanted_seats = (
        [_seat(translation, a), _seat(translation, b)],
        [_seat(wanted, a_wanted), _seat(wanted, b_wanted)],
    )
    roles, wanted_roles = ([role for role, _ in pair] for pair in (seats, wanted_seats))
    parents = translation.content.parents[a], translation.content.parents[b]
    wanted_parents = wanted.content.parents[a_wanted], wanted.content.parents[b_wanted]
    mutual = translation.language.meanings.mutual_verbs
    if parents[0] != TOP and translation.content.lemmas[parents[0]] in mutual:
        return "roles:mutual" if a_wanted > b_wanted and parents[0] == parents[1] else None
    are_siblings = parents[0] == parents[1] and wanted_parents[0] == wanted_parents[1]
    parent, similarity = comparison.partners.get(parents[0], (None, 0.0))
    is_same_verb = parent == wanted_parents[0] and similarity == 1
    if are_siblings and all(roles) and roles[0] != roles[1] and roles == wanted_roles[::-1]:
        return "roles" if is_same_verb else "roles:other verb"
    # Cases show the roles even where the parser hung one of the anchor's two words elsewhere.
    is_below_it = parents[0] == parents[1] and parent in wanted_parents and similarity == 1
    is_settled = are_siblings or (comparison.reference and translation.language.has_cases)
    if is_below_it and is_settled and _have_exchanged(comparison, first, second):
        return "roles:case"
    is_crossed = a_wanted > b_wanted and not translation.content.nodes[a].is_member
    if (
        is_crossed
        and comparison.reference
        and seats[0][1] != seats[1][1]
        and [m for _, m in seats] == [m for _, m in wanted_seats[::-1]]
    ):
        return "roles:marks"
    are_exchanged = [partners.get(parent) for parent in parents] == list(wanted_parents[::-1])
    if is_crossed and are_exchanged and not are_siblings:
        return "roles:parents"
    return (
        "roles:places"
        if is_crossed and _have_changed_places(comparison, first, second, partners)
        else None
    )


def _have_changed_places(
    comparison: Comparison, first: Link, second: Link, partners: dict[int, int]
) -> bool:
    """Around a verb that is as it was. This needs no right parse; cases must have changed too."""
    translation, wanted = comparison.translation, comparison.anchor
    (a, a_wanted, _), (b, b_wanted, _) = first, second
    kept_forms = [_form(translation, i) == _form(wanted, j) for i, j, _ in (first, second)]
    if comparison.reference and translation.language.has_cases and any(kept_forms):
        return False
    return any(
        b_wanted < (j := partners.get(i, TOP)) < a_wanted
        and translation.content.nodes[i].sempos == "v"
        and comparison.partners[i][1] == 1
        and _is_passive(translation, i) == _is_passive(wanted, j)
        for i in range(a + 1, b)
    )


def role_suspects(comparison: Comparison) -> Iterator[Suspect]:
    translation, wanted = comparison.translation, comparison.anchor
    links = close_links(comparison)
    partners, by_sentence = {i: j for i, j, _ in links}, defaultdict(list)
    for link in links:
        node = translation.content.nodes[link[0]]
        # Any pronoun is linked to any other, so its link tells nothing.
        is_nominal = (node.sempos or "")[:1] == "n" or (
            node.sempos != "v" and node.functor in _ROLES
        )
        is_word = node.t_lemma[0] != "#" and not translation.is_protected(
            translation.node_span(link[0])
        )
        if is_nominal and is_word:
            if _is_in_place(comparison, link, partners):
                yield Suspect(
                    IN_PLACE, translation.node_span(link[0]), wanted.node_span(link[1]), ""
                )
            else:
                by_sentence[id(translation.content.sentences[link[0]])].append(link)
    for first, second in (
        pair for nouns in by_sentence.values() for pair in combinations(nouns, 2)
    ):
        if second[0] - first[0] > _REACH or not (
            rule := _rule(comparison, first, second, partners)
        ):
            continue
        a, b, c, d = (
            translation.node_span(first[0]),
            translation.node_span(second[0]),
            wanted.node_span(first[1]),
            wanted.node_span(second[1]),
        )
        if a and b and c and d:
            both = f"{quoted(translation, a)} and {quoted(translation, b)}"
            message = f"{both} have each other's roles in {anchor_name(comparison)}"
            strength = min(first[2], second[2])
            yield Suspect(rule, covering(a, b), covering(c, d), message, strength=strength)
