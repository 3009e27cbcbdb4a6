"""Links pronouns and restored nodes to what they stand for, inside one segment."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from sempos.tecto import agreement
from sempos.tecto.draft import Draft, Node, by_order
from sempos.tecto.inventory import ACTANTS
from sempos.tecto.model import TectoModel

_SENTENCES_BACK = 2
_MOST_CANDIDATES = 24


@dataclass(frozen=True)
class Pronouns:
    """What the links need to know of a language. All are lower-cased lemmas."""

    relative: frozenset[str]
    of_clauses: frozenset[str]
    """The relative pronouns that stand for a whole clause."""
    reflexive: frozenset[str]
    copula: str
    subject_control: frozenset[str]
    """Verbs whose actor does what the infinitive says, though they have an addressee."""
    is_relative_ranked: bool = False
    """Whether a model chooses a relative pronoun's noun. If not, the parser has the last word."""


def subject_of(verb: Node) -> Node | None:
    is_passive = verb.feats.get("Voice") == "Pass"
    return verb.dependent("nsubj") or verb.playing(*(("PAT", "ADDR") if is_passive else ("ACT",)))


def _ancestors(node: Node) -> Iterator[Node]:
    while (node := node.governor()).t_lemma != "#Root":
        yield node


def _modified_by(clause: Node) -> Node | None:
    """Its parent, which is a whole coordination if the members share the clause."""
    while clause.is_member:
        clause = clause.parent
    return None if clause.parent.t_lemma == "#Root" else clause.parent


def _relative_clause(node: Node, pronouns: Pronouns) -> Node | None:
    """The clause that the pronoun opens. A question word has none."""
    for clause in islice(_ancestors(node), 4):
        if clause.sempos != "v":
            continue
        if node.lemma in pronouns.of_clauses:
            return clause
        if clause.relation == "acl":
            return None if clause.function_words("mark") else clause
        if clause.relation not in ("xcomp", "csubj"):
            break
    return None


def _of_relative(
    node: Node, earlier: Sequence[Node], draft: Draft, pronouns: Pronouns
) -> Node | None:
    """The parser often hangs a clause on the wrong one of the nouns before it, so they compete."""
    clause = _relative_clause(node, pronouns)
    if clause is None:
        return None
    first_clause = clause.parent.first_member() if clause.is_member else clause
    if node.lemma in pronouns.of_clauses and first_clause is not clause:
        return first_clause
    modified = _modified_by(clause)
    if modified is None or not pronouns.is_relative_ranked:
        return modified
    before = [word for word in earlier if not word.is_within(clause)]
    open_heads = [*before[-1].path_up()] if before else []
    nearby = (*open_heads, *modified.path_up(), *reversed(before[-4:]))
    candidates = [c for c in dict.fromkeys(nearby) if c is not clause]
    kind = node.lemma if node.lemma in pronouns.of_clauses or node.upos == "ADV" else "relative"
    options: list[tuple[Node | None, list[str]]] = [(modified, [])] * (not candidates)
    for rank, candidate in enumerate(candidates):
        first = candidate.first_member()
        agrees = bool(agreement.of_mention(node) & agreement.of_mention(candidate))
        what = candidate.functor if candidate.is_coordinator else first.upos
        role = candidate.parent.functor if candidate.is_member else ""
        features = [
            f"{kind} parsed {candidate is modified} {agrees}",
            f"{kind} {what} {agrees} {role}",
            f"{kind} {what} {candidate in open_heads} {modified.is_within(candidate)}",
            f"{kind} rank {min(rank, 6)} {agrees}",
            f"{kind} {first.formeme} {candidate.functor} {candidate.governor().upos}",
            f"{kind} is {first.t_lemma}",
            f"{kind} under {candidate.governor().t_lemma}",
            f"{kind} {first.feats.get('Animacy')} {node.functor}",
        ]
        options.append((candidate, features))
    return draft.model.choose("relative", node, options)


def _of_reflexive(node: Node) -> Node | None:
    path = [node, *_ancestors(node)]
    for verb in path[1:]:
        subject = subject_of(verb) if verb.sempos == "v" else None
        if subject and subject not in path:
            return subject
    return None


def _controller(node: Node, pronouns: Pronouns) -> Node | None:
    controlled = node.governor()
    if controlled.relation in ("acl", "amod") and controlled.feats.get("VerbForm") in (
        "Part",
        "Ger",
    ):
        return _modified_by(controlled)
    for governor in islice(_ancestors(controlled), 3):
        is_complement = controlled.functor in ACTANTS or controlled.functor == "INTT"
        by_object = is_complement and governor.lemma not in pronouns.subject_control
        others = [
            found
            for functor in (("ADDR", "PAT", "ACT", "BEN") if by_object else ("ACT", "APP"))
            if (found := governor.playing(functor))
            and controlled not in found.members()
            and found.first_member().sempos != "v"
            and not (functor == "PAT" and governor.lemma == pronouns.copula)
        ]
        if not by_object and governor.sempos == "v" and (subject := governor.dependent("nsubj")):
            return subject
        if others:
            return others[0]
        controlled = governor
    return None


def _kind(node: Node) -> str:
    if node.lex is None:
        return "subject" if node.sempos else f"unsaid {node.governor().upos}"
    return "possessive" if "Poss" in node.feats else "personal"


def _person(node: Node) -> str:
    return node.gram.get("person") or node.feats.get("Person", "3")


def _role(node: Node) -> str:
    first = node.first_member()
    return "nsubj" if first.relation == "nsubj" else first.functor


class _Pronoun:
    """What the ranker reads of a pronoun, whatever the candidate."""

    def __init__(self, node: Node) -> None:
        self.node, self.kind, self.role, self.person = node, _kind(node), _role(node), _person(node)
        self.form = node.form.lower() or node.functor
        self.possible = agreement.of_mention(node)
        self.above = list(_ancestors(node))
        self.clause = self.above[0].functor if self.above else ""


def _candidate_features(pronoun: _Pronoun, candidate: Node, rank: int, back: int) -> list[str]:
    node, kind, form, above = pronoun.node, pronoun.kind, pronoun.form, pronoun.above
    role, first = _role(candidate), candidate.first_member()
    agrees = not pronoun.possible.isdisjoint(agreement.of_entity(candidate))
    persons = f"{pronoun.person}{_person(first)}"
    governor = candidate.governor()
    height = str(min(3, above.index(governor))) if governor in above else "-"
    is_beside = governor.is_member and any(governor.parent is up.parent for up in above[:2])
    what = first.t_lemma if first.t_lemma[0] == "#" else first.upos + first.feats.get("Animacy", "")
    return [
        f"{kind} {agrees} {persons}",
        f"{kind} back {back} {role == 'nsubj'}",
        f"{kind} rank {min(rank, 12)}",
        f"{kind} {pronoun.role} {role} {min(back, 1)}",
        f"{kind} {role} {height} {is_beside}",
        f"{kind} {pronoun.role} {height} {role == 'nsubj'} {pronoun.clause}",
        f"{kind} {what} {first.is_generated} {agrees}",
        f"{kind} {governor.sempos} {first.formeme[:2]} {candidate.is_member}",
        f"{kind} after {candidate.order > node.order and not back} {candidate in above}",
        f"{kind} named {first.antecedent is not None} {governor.functor}",
        f"{form} {what} {agrees}",
        f"{form} {first.lemma}",
    ]


def _is_mention(node: Node) -> bool:
    first = node.first_member()
    return (
        (first.sempos or "-")[0] == "n" and first.functor not in ("NE", "FPHR")
    ) or node.t_lemma == "#Forn"


def _rank(node: Node, earlier: Sequence[tuple[int, Node]], model: TectoModel) -> Node | None:
    """`earlier` are the mentions to choose from, the nearest first, by how many sentences back."""
    pronoun, has_context = _Pronoun(node), any(back for back, _ in earlier)
    kind, above = pronoun.kind, pronoun.above
    none = [
        f"none {kind} {pronoun.person} {has_context}",
        f"none {pronoun.form} {pronoun.role}",
        f"none {kind} {pronoun.clause} {min(len(above), 4)}",
        f"none {kind} {above[0].lemma if above else ''}",
    ]
    options: list[tuple[Node | None, list[str]]] = [(None, none)]
    for rank, (back, candidate) in enumerate(earlier):
        options.append((candidate, _candidate_features(pronoun, candidate, rank, back)))
    return model.choose("antecedent", node, options)


def _leads_to(start: Node | None, node: Node) -> bool:
    while start is not None and start is not node:
        start = start.antecedent
    return start is node


def _link(node: Node, antecedent: Node | None) -> None:
    if not _leads_to(antecedent, node):
        node.antecedent = antecedent


def link_pronouns(drafts: Sequence[Draft], pronouns: Pronouns) -> None:
    """Rules find the links that grammar settles, and a trained ranker finds the others."""
    mentions: list[tuple[int, Node]] = []
    for number, draft in enumerate(drafts):
        nodes = sorted(draft.nodes(), key=by_order)
        for place, node in enumerate(nodes):
            if node.t_lemma == "#Cor" and node.antecedent is None:
                _link(node, _controller(node, pronouns))
            elif node.lemma in pronouns.relative:
                _link(node, _of_relative(node, nodes[:place], draft, pronouns))
            elif node.lemma in pronouns.reflexive and node.t_lemma == "#PersPron":
                _link(node, _of_reflexive(node))
            elif node.t_lemma == "#PersPron" and node.antecedent is None:
                recent = reversed(mentions[-_MOST_CANDIDATES:])
                earlier = [(number - k, m) for k, m in recent if number - k <= _SENTENCES_BACK]
                # A restored node stands at its verb, and may precede a subject that it repeats.
                if node.lex is None:
                    later = filter(None, map(subject_of, islice(_ancestors(node), 1, 3)))
                    earlier += [(0, subject) for subject in later if subject.order > node.order]
                _link(node, _rank(node, earlier, draft.model) if earlier else None)
            if node.t_lemma == "#PersPron" and node.sempos:
                possible = agreement.of_mention(node)
                if node.antecedent:
                    possible = possible & agreement.of_entity(node.antecedent) or possible
                    agreement.narrow(node.antecedent, possible)
                agreement.record_gender(node, possible)
            if _is_mention(node):
                mentions.append((number, node))
