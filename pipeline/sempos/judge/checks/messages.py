"""What a product needs of a message beside its placeholders: its forms, length and ends."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison
from sempos.judge.checks.pieces import fault, specifying
from sempos.judge.suspects import Suspect

_CLOSERS = {"colon": re.compile(r":$"), "ellipsis": re.compile(r"\.\.\.$")}


def check_message(comparison: Comparison) -> Iterator[Suspect]:
    line, anchor = comparison.hypothesis, specifying(comparison)[0]
    if anchor.plain.endswith("\\n") and not line.plain.endswith("\\n"):
        yield fault('the closing "\\n" is missing')
    if (demands := line.segment.demands) is None:
        return
    for end, place in (("opening", slice(1)), ("closing", slice(-1, None))):
        if (line.text[place] == "\n") != (anchor.text[place] == "\n"):
            problem = "is missing" if anchor.text[place] == "\n" else "is not in the source"
            yield fault(f"the {end} line break {problem}")
    if demands.forms:
        yield fault("the message has {} plural forms, and needs {}".format(*demands.forms))
    if demands.max_length and len(line.text) > demands.max_length:
        message = f"it has {len(line.text)} characters, over its limit of {demands.max_length}"
        yield fault(message, (demands.max_length, len(line.text)))
    for name, closer in _CLOSERS.items():
        if closer.search(anchor.plain) and not closer.search(line.plain):
            yield fault(f"the closing {name} is missing", is_minor=True)
