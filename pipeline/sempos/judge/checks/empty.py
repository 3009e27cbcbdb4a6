"""A line with no words, where its anchors have some."""

from __future__ import annotations

from sempos.comparison.comparisons import Comparison
from sempos.comparison.vocabulary import WORD_OR_NUMBER
from sempos.data.findings import Kind
from sempos.judge.messages import quoted
from sempos.judge.suspects import Suspect, failed_check, whole


def check_empty(comparison: Comparison) -> list[Suspect]:
    line = comparison.hypothesis
    should_have_words = all(WORD_OR_NUMBER.search(anchor.plain) for anchor in comparison.anchors)
    if line.plain and (WORD_OR_NUMBER.search(line.plain) or not should_have_words):
        return []
    if not line.plain and line.segment.entry and line.segment.entry.is_block:
        lost = whole(comparison.anchor)
        message = f"the {line.segment.entry.part} {quoted(comparison.anchor, lost)} is missing"
        return [failed_check(Kind.OMISSION, message, anchor_span=lost)]
    message = "the line has no words" if line.plain else "the line is empty"
    return [failed_check(Kind.EMPTY, message, anchor_span=whole(comparison.anchor))]
