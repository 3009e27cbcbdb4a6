"""Tags, placeholders and addresses, which a translation must keep as they are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.data.offsets import Span
from sempos.judge.suspects import Suspect

_MARKUP = re.compile(
    r"""</?[A-Za-z][\w:-]{0,30}(?:\ [^<>]{0,300}=[^<>]{0,300})?\ ?/?>
    | \{\{[^{}]{1,60}\}\} | [$%]?\{[\w.:$-]{0,40}\}
    | (?<![\w%])%(?:\d\$|\(\w+\))?[-+0]?\d{0,2}(?:\.\d)?l?[sdif@](?!\w)
    | (?<![\w%])%[1-9](?![\w%]) | (?<!\w)\$[a-z_]\w{1,40} | (?<!\*)\*\*(?!\*)
    | `[^`\ ][^`]{0,80}`(?!`)
    | \b[\w.+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){1,5}
    | \bwww(?:\.[A-Za-z0-9-]{1,63}){2,5}
    | \[/?(?:b|i|u|url|img|code)\] | \bhttps?://[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9/]""",
    re.VERBOSE,
)
_UNNUMBERED = re.compile(r"%[^$(]*[a-z@]")
_IS_HOST = re.compile(r"www\.|[\w.+-]+@")
_TAG_NAME = re.compile(r"<(/?)([^\s>]+)")
_TRANSLATED_ATTRIBUTE = re.compile(r"""\b(alt|title|placeholder)=("[^"]*"|'[^']*')""")


def _markup(line: Line) -> list[tuple[str, Span | None]]:
    found: list[tuple[str, Span | None]] = [(code, None) for code in line.segment.codes or ()]
    for match in _MARKUP.finditer(line.plain):
        text = re.sub(" ?/>$", ">", _TRANSLATED_ATTRIBUTE.sub(r"\1", match[0]))
        if _IS_HOST.match(text):
            text = text.lower()
        found.append((text, line.given_span(match.span())))
    return found


def _beyond(line: Line, other: Line) -> list[tuple[str, Span | None]]:
    """Inline codes count only against a line that could have had them."""
    left, beyond = Counter(text for text, _ in other.prepared(_markup)), []
    for text, span in line.prepared(_markup):
        left[text] -= 1
        if left[text] < 0 and (span or other.segment.codes is not None):
            beyond.append((text, span))
    # A pair of inline codes that is lost is one error.
    codes = {text for text, span in beyond if not span}
    return [
        (text, span)
        for text, span in beyond
        if span or f"<{text[2:]}" not in codes or text[1] != "/"
    ]


def _in_order(line: Line) -> list[tuple[str, Span | None]]:
    """Placeholders that are filled in the order they stand in."""
    return [piece for piece in line.prepared(_markup) if _UNNUMBERED.fullmatch(piece[0])]


def _closed_too_early(line: Line) -> list[tuple[str, Span | None]]:
    opened, early = Counter[str](), []
    for text, span in line.prepared(_markup):
        if tag := _TAG_NAME.match(text):
            name = tag[2] if span else text.lstrip("</")
            opened[name] += -1 if tag[1] else 1
            early += [(text, span)] if tag[1] and opened[name] < 0 else []
    return early


def _out_of_order(line: Line, standards: list[Line]) -> Iterator[Suspect]:
    if not any(map(_closed_too_early, standards)):
        for text, span in _closed_too_early(line):
            yield Suspect(
                "markup", span, None, f'"{text}" stands before its opening tag', is_sure=True
            )
    said = _in_order(line)
    orders = [[text for text, _ in _in_order(standard)] for standard in standards]
    if [text for text, _ in said] not in orders:
        for (text, span), other in zip(said, orders[0], strict=False):
            if text != other:
                yield Suspect("markup", span, None, f'"{text}" should be "{other}"', is_sure=True)


def markup_suspects(comparison: Comparison) -> Iterator[Suspect]:
    """The source, if there is one, says what the markup is; a line like the reference is right."""
    line, reference, source = comparison.translation, comparison.reference, comparison.source
    standards = [standard for standard in (source, reference) if standard]
    if not all(_beyond(line, standard) or _beyond(standard, line) for standard in standards):
        yield from _out_of_order(line, standards)
        return
    added, lost = _beyond(line, standards[0]), _beyond(standards[0], line)
    places = dict(reference.prepared(_markup)) if reference else {}
    for (text, span), (other, _) in zip(added, lost, strict=False):
        yield Suspect(
            "markup", span, places.get(other), f'"{text}" should be "{other}"', is_sure=True
        )
    for text, span in added[len(lost) :]:
        yield Suspect(
            "markup",
            span,
            None,
            f'"{text}" is not in the {"source" if source else "reference"}',
            is_sure=True,
        )
    for other, _ in lost[len(added) :]:
        yield Suspect("markup", None, places.get(other), f'"{other}" is missing', is_sure=True)


def markup_spans(line: Line) -> list[Span]:
    return [span for _, span in line.prepared(_markup) if span]
