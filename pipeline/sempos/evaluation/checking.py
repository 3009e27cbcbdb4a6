"""What `check` does around the judge: it says what is left out, and tells one loss once."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from sempos.data.examples import UNTRANSLATED, TestSet, Text
from sempos.data.findings import Finding, Kind
from sempos.errors import SemposError, SemposWarning
from sempos.evaluation.shortcuts import HIDDEN


def skipped_text(skipped: Mapping[str, int]) -> str:
    return ", ".join(
        f"{count} {reason}" if reason == UNTRANSLATED else f"{count} with {reason}"
        for reason, count in skipped.items()
    )


def unchecked(test_set: TestSet, system: int) -> dict[str, int]:
    """A line that the references lack is still checked by its source."""
    lines, reason = test_set.unanchored(), ""
    if test_set.references and test_set.source:
        lines, reason = [i for i in lines if test_set.source.blank[i]], "no source or reference"
    # Where the translation is blank too, there is nothing to check.
    text = test_set.systems[system]
    return test_set.skipped(
        system, [i for i in lines if text.absent[i] or not text.blank[i]], reason
    )


def require_something_to_check(test_set: TestSet) -> None:
    for system, text in enumerate(test_set.systems):
        skipped = unchecked(test_set, system)
        anchors = [*test_set.references, *filter(None, [test_set.source])]
        rows = zip(text.absent, *(anchor.blank for anchor in anchors), strict=True)
        if all(is_absent or all(blank) for is_absent, *blank in rows):
            cause = skipped_text(skipped) or "all blank"
            raise SemposError(
                f"{text.name} has nothing to check: of its {len(text)} lines or units, {cause}. "
                "Check that these are the right files."
            )
        if skipped:
            message = f"{text.name}: of its {len(text)} lines or units, these are not checked: "
            warnings.warn(f"{message}{skipped_text(skipped)}.", SemposWarning, stacklevel=4)


def _is_lost_passage(text: Text, finding: Finding) -> bool:
    is_passage = bool(text.places) and not text.places[finding.line - 1].is_block
    return is_passage and finding.kind == Kind.OMISSION and text.blank[finding.line - 1]


def as_given(text: Text, findings: Sequence[Finding]) -> Iterator[Finding]:
    """With the user's own characters, and one omission for passages that were lost together."""
    lost = {(f.document, f.line) for f in findings if _is_lost_passage(text, f)}
    for finding in findings:
        if {(finding.document, finding.line), (finding.document, finding.line - 1)} <= lost:
            continue
        words = text.lines[finding.line - 1][finding.start : finding.end] if finding.text else ""
        yield structs.replace(finding, text=words, message=finding.message.replace(HIDDEN, ""))
