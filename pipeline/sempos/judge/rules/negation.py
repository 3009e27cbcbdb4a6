"""Polarity, compared across *not*, *never*, *without* and negative prefixes."""

from __future__ import annotations

from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import LineWord, Vocabulary
from sempos.data.offsets import Span
from sempos.judge.suspects import IN_PLACE, Suspect, close_links, covering, quoted

_SAME_THING = 0.3


def negations(line: Line) -> dict[int, Span]:
    """The content nodes that are negated, each with its words."""
    content, negating, found = line.content, line.language.meanings.negating_words, {}
    for i, node in enumerate(content.nodes):
        words = line.sentence_words(i)
        marks = [
            words[k]
            for k in node.aux
            if words[k].lemma.lower() in negating or "Polarity=Neg" in words[k].feats
        ]
        marks += [word for word in line.dependents(i) if word.lemma.lower() in (*negating, "not")]
        is_negating = content.lemmas[i] in negating and content.parents[i] < 0
        if (marks or is_negating or "negation" in node.gram) and (span := line.node_span(i)):
            found[i] = covering(span, *((word.start or 0, word.end or 0) for word in marks))
    return found


def _prefixed(line: Line, other: Line) -> Iterator[tuple[LineWord, LineWord]]:
    """Words that are another line's word with a negative prefix, and that word."""
    said, wanted = line.prepared(Vocabulary), other.prepared(Vocabulary)
    bare = {word.lemma: word for word in wanted.lacking_in(said) if len(word.lemma) > 3}
    for word in said.lacking_in(wanted):
        for prefix in line.language.meanings.negative_prefixes:
            if word.lemma.startswith(prefix) and (base := word.lemma[len(prefix) :]) in bare:
                yield word, bare[base]


def _may_negate(line: Line, other: Line) -> bool:
    """Whether a word that only `line` has could say what the other says with a negation."""
    meanings = line.language.meanings
    lemmas = [
        word.lemma for word in line.prepared(Vocabulary).lacking_in(other.prepared(Vocabulary))
    ]
    others = other.prepared(Vocabulary).lemmas
    return any(
        lemma in meanings.negative_senses
        or lemma.startswith(meanings.negative_prefixes[0])
        or any((lemma, opposite) in meanings.opposites for opposite in others)
        for lemma in lemmas[:50]
    )


def _suspect(
    rule: str,
    comparison: Comparison,
    in_translation: Span | None,
    wanted: Span | None,
    is_added: bool,
) -> Suspect:
    if is_added and in_translation:
        return Suspect(
            rule,
            in_translation,
            wanted,
            f"{quoted(comparison.translation, in_translation)} is negated, and should not be",
        )
    said = f" in {quoted(comparison.translation, in_translation)}" if in_translation else ""
    return Suspect(
        rule,
        in_translation,
        wanted,
        f"the negation of {quoted(comparison.anchor, wanted or (0, 0))} is lost{said}",
    )


def negation_suspects(comparison: Comparison) -> Iterator[Suspect]:
    translation, wanted = comparison.translation, comparison.anchor
    negated, should_be = translation.prepared(negations), wanted.prepared(negations)
    added, lost = list(_prefixed(translation, wanted)), list(_prefixed(wanted, translation))
    surplus = len(negated) + len(added) - len(should_be) - len(lost)
    if surplus > 0:
        yield from (_suspect("negation", comparison, a.span, b.span, True) for a, b in added)
    elif surplus < 0:
        yield from (_suspect("negation", comparison, b.span, a.span, False) for a, b in lost)
    doubt = (
        ":reworded"
        if surplus
        and _may_negate(*((wanted, translation) if surplus > 0 else (translation, wanted)))
        else ""
    )
    if (added or lost) and not surplus:
        # "Unsafe" is "not safe".
        yield from (Suspect(IN_PLACE, a.span, b.span, "") for a, b in added)
        yield from (Suspect(IN_PLACE, b.span, a.span, "") for a, b in lost)
        yield from (Suspect(IN_PLACE, span, None, "") for span in negated.values())
        yield from (Suspect(IN_PLACE, None, span, "") for span in should_be.values())
        return
    links = close_links(comparison, _SAME_THING)
    for i, j, similarity in links:
        if (is_added := i in negated) != (j in should_be):
            rule = (
                "negation:moved" if not surplus or is_added != (surplus > 0) else f"negation{doubt}"
            )
            if rule == "negation" and similarity < 1:
                rule = "negation:unlinked"
            spans = negated.get(i, translation.node_span(i)), should_be.get(j, wanted.node_span(j))
            yield _suspect(rule, comparison, *spans, is_added)
    rule = f"negation{doubt or ':unlinked'}"
    if surplus > 0:
        for i in sorted(negated.keys() - {i for i, _, _ in links}):
            yield _suspect(rule, comparison, negated[i], None, True)
    elif surplus < 0:
        for j in sorted(should_be.keys() - {j for _, j, _ in links}):
            yield _suspect(rule, comparison, None, should_be[j], False)
