"""The wording of findings. A message says what was seen, and claims no more."""

from __future__ import annotations

from sempos.common.plain_text import plain_line
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import Vocabulary
from sempos.data.offsets import Span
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


def _message(comparison: Comparison, span: Span | None, wanted: Span | None, is_sure: bool) -> str:
    line, anchor, name = comparison.translation, comparison.anchor, anchor_name(comparison)
    if span and wanted:
        if is_sure and comparison.reference:
            return f"{quoted(line, span)} should be {quoted(anchor, wanted)}"
        return f"{quoted(line, span)} stands where {name} has {quoted(anchor, wanted)}"
    if span:
        is_absent = comparison.reference and _is_absent(line, span, anchor)
        return f"{quoted(line, span)} {'is not' if is_absent else 'has no counterpart'} in {name}"
    wanted = wanted or (0, 0)
    if comparison.reference and _is_absent(anchor, wanted, line):
        return f"{quoted(anchor, wanted)} is missing"
    return f"{quoted(anchor, wanted)} of {name} has no counterpart"


def difference(
    rule: str,
    comparison: Comparison,
    span: Span | None,
    wanted: Span | None,
    remark: str = "",
    *,
    can_replace: bool = False,
    strength: float = 0.0,
    extent: float = 0.0,
) -> Suspect:
    """Something was changed, added or lost. `can_replace` if the anchor's words would mend it."""
    message = _message(comparison, span, wanted, can_replace)
    message = f"{message}: {remark}" if remark else message
    return Suspect(rule, span, wanted, message, strength=strength, extent=extent)
