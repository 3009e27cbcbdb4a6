"""Two participants that changed places. Functors look through the passive."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from sempos.comparison.comparisons import Comparison, Link
from sempos.comparison.content import TOP
from sempos.comparison.line import Line
from sempos.judge.suspects import IN_PLACE, Suspect, close_links, covering, quoted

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
    if (
        parents[0] != TOP
        and translation.content.lemmas[parents[0]] in translation.language.meanings.mutual_verbs
    ):
        return "roles:mutual" if a_wanted > b_wanted and parents[0] == parents[1] else None
    are_siblings = parents[0] == parents[1] and wanted_parents[0] == wanted_parents[1]
    if are_siblings and all(roles) and roles[0] != roles[1] and roles == wanted_roles[::-1]:
        is_same_verb = (
            translation.content.lemmas[parents[0]] == wanted.content.lemmas[wanted_parents[0]]
        )
        return "roles" if is_same_verb else "roles:other verb"
    is_crossed = a_wanted > b_wanted and not translation.content.nodes[a].is_member
    if (
        is_crossed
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
    if translation.language.has_cases and any(kept_forms):
        return False
    return any(
        b_wanted < (j := partners.get(i, TOP)) < a_wanted
        and translation.content.nodes[i].sempos == "v"
        and translation.content.lemmas[i] == wanted.content.lemmas[j]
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
        if (node.sempos or "").startswith("n") and not node.t_lemma.startswith("#"):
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
            message = f"{quoted(translation, a)} and {quoted(translation, b)} have changed roles"
            yield Suspect(rule, covering(a, b), covering(c, d), message)
