"""The wording of findings. A message says what was seen, and claims no more."""

from __future__ import annotations

from sempos.common.plain_text import plain_line
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import Vocabulary
from sempos.data.findings import Kind
from sempos.data.offsets import Span
from sempos.judge.details import Detail
from sempos.judge.suspects import Suspect

_QUOTED = 60


def quoted(line: Line, span: Span) -> str:
    text = " ".join(line.text[span[0] : span[1]].split())
    return f'"{text}"' if len(text) <= _QUOTED else f'"{text[: _QUOTED - 3]}..."'


def anchor_name(comparison: Comparison) -> str:
    return "the reference" if comparison.reference else "the source"


def _is_absent(line: Line, span: Span, other: Line) -> bool:
    """Whether the other line has none of these words, in any form."""
    lemmas = other.prepared(Vocabulary).lemmas
    words = [w for w in line.prepared(Vocabulary).within(span) if w.word.upos != "PUNCT"]
    text = plain_line(line.text[span[0] : span[1]]).lower()
    return text not in other.plain.lower() and not any(word.lemma in lemmas for word in words)


def _message(
    comparison: Comparison, span: Span | None, anchor_span: Span | None, can_replace: bool
) -> str:
    line, anchor, name = comparison.hypothesis, comparison.anchor, anchor_name(comparison)
    if span and anchor_span:
        if can_replace and comparison.reference:
            return f"{quoted(line, span)} should be {quoted(anchor, anchor_span)}"
        return f"{quoted(line, span)} stands where {name} has {quoted(anchor, anchor_span)}"
    if span:
        is_absent = comparison.reference and _is_absent(line, span, anchor)
        return f"{quoted(line, span)} {'is not' if is_absent else 'has no counterpart'} in {name}"
    assert anchor_span
    if comparison.reference and _is_absent(anchor, anchor_span, line):
        return f"{quoted(anchor, anchor_span)} is missing"
    return f"{quoted(anchor, anchor_span)} of {name} has no counterpart"


def difference(
    comparison: Comparison,
    kind: Kind,
    span: Span | None,
    anchor_span: Span | None,
    *,
    detail: Detail = Detail.PLAIN,
    remark: str = "",
    can_replace: bool = False,
    strength: float = 0.0,
    extent: float = 0.0,
) -> Suspect:
    """Something was changed, added or lost. `can_replace` if the anchor's words would mend it."""
    message = _message(comparison, span, anchor_span, can_replace)
    return Suspect(
        kind=kind,
        detail=detail,
        message=f"{message}: {remark}" if remark else message,
        span=span,
        anchor_span=anchor_span,
        strength=float(strength),
        extent=extent,
    )
