"""Placeholders: a translation must take the values that its source is given.

A catalogue's flag chooses printf's dialect, and then the judgment is that of `msgfmt -c`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from sempos.common.protected import Protected
from sempos.comparison.comparisons import Comparison
from sempos.comparison.line import Line
from sempos.comparison.vocabulary import forms_of
from sempos.data.entries import Demands
from sempos.data.trees import Segment
from sempos.judge.checks import printf
from sempos.judge.checks.pieces import Piece, differences, fault, specifying
from sempos.judge.checks.plurals import has_plural_forms
from sempos.judge.checks.printf import Argument, Format
from sempos.judge.suspects import Suspect

_BRACES = re.compile(r"([$%#]?\{+) ?([\w$.-]*) ?(?:[:,(!|].*|\}+)")
_ONE = {
    "en": frozenset({"one", "a", "an", "once", "single"}),
    "cs": frozenset("jeden jedna jedno jednu jednoho jedné jedním jednou jednom".split()),
}
_Beyond = tuple[list[Piece], list[Piece]]
"""What only the translation has, and what only its anchor has."""


def _is_date_format(line: Line) -> bool:
    """C has %m and %S too, and uses them among words."""
    letters = {piece.text[-1] for piece in line.protected if piece.kind == "date"}
    return bool(letters - set("mS" if re.search(r"[^\W\d]{2}", line.prose) else ""))


def _format(line: Line, dialect: str, is_date: bool) -> Format:
    if stated := printf.DIALECTS.get(dialect):
        return printf.parse(stated.directive.finditer(line.text), stated)
    spans = [line.given_span(piece.span) for piece in line.protected if piece.kind == "printf"]
    directives = filter(None, (printf.ANY.directive.match(line.text, *span) for span in spans))
    # A date's fields may be any that the language prefers.
    kept = (found for found in directives if not is_date or found["conversion"] == "s")
    return printf.parse(() if dialect.startswith("no-") else kept, printf.ANY)


def _unmatched(
    arguments: Sequence[Argument], others: Sequence[Argument], may_repeat: bool
) -> list[Piece]:
    by_position = any(argument.is_numbered for argument in (*arguments, *others))

    def key(argument: Argument) -> str:
        return f"{argument.position} {argument.type}" if by_position else argument.type

    left, pieces = Counter(map(key, others)), {}
    for argument in arguments:
        if key(argument) not in left or not (by_position or may_repeat or left[key(argument)]):
            name = key(argument) if by_position or may_repeat else argument.span
            pieces[name] = Piece("printf", key(argument), argument.text, argument.span)
        else:
            left[key(argument)] -= 1
    return list({piece.span: piece for piece in pieces.values()}.values())


def _is_quoted(line: Line, piece: Protected) -> bool:
    """In an ICU message or Java's, an apostrophe makes text of the brace after it."""
    is_java = bool(line.segment.demands and line.segment.demands.dialect == "java")
    is_icu = is_java or any(other.kind == "choice" for other in line.protected)
    return is_icu and bool(
        re.search(r"(?<!')'$", line.plain[max(0, piece.start - 2) : piece.start])
    )


def _named(line: Line) -> list[Piece]:
    """A value may be formatted as the language needs, so only its name counts."""
    pieces, turn = dict[str, Piece](), 0
    for piece in line.protected:
        if piece.kind in ("named", "numbered", "choice", "percent") and not _is_quoted(line, piece):
            key = piece.text.replace(" ", "")
            if braces := _BRACES.fullmatch(piece.text):
                key = braces[1] + (braces[2] or str(turn))
                turn += not braces[2]
            pieces.setdefault(key, Piece(piece.kind, key, piece.text, line.given_span(piece.span)))
    return list(pieces.values())


def _counts(line: Line) -> set[str]:
    return {piece.text for piece in line.protected if piece.stand_in.isdigit()}


def _is_spelt_out(pieces: Sequence[Piece], line: Line, other: Line) -> bool:
    """*One file* for *%d file*."""
    if len(pieces) != 1 or pieces[0].text not in _counts(line) or _counts(other):
        return False
    language = other.language.code if other.has_language else "en"
    return not _ONE[language].isdisjoint(other.prepared(forms_of))


def _beyond(line: Line, anchor: Line, formats: Sequence[Format], demands: Demands) -> _Beyond:
    may_repeat = has_plural_forms(line) or has_plural_forms(anchor)
    own, original = (parsed.arguments for parsed in formats)
    added, lost = _unmatched(own, original, may_repeat), _unmatched(original, own, may_repeat)
    for pieces, side, other in ((added, line, anchor), (lost, anchor, line)):
        keys = {piece.key for piece in other.prepared(_named)}
        for piece in side.prepared(_named):
            is_free = piece.kind == "percent" and (demands.dialect or side is line)
            if piece.key not in keys and not is_free:
                pieces.append(piece)
        if not demands.dialect and _is_spelt_out(pieces, side, other):
            pieces.clear()
    if demands.is_rare_form and _may_go(own, original, demands.dialect):
        # msgfmt lets any value go, but a reader misses all except the number.
        lost = [piece for piece in lost if not (demands.dialect or piece.text in _counts(anchor))]
    return added, lost


def _may_go(own: Sequence[Argument], original: Sequence[Argument], dialect: str) -> bool:
    """In a rare plural form, C can leave its last values unused, and Python named ones."""
    if any(not argument.position.isdecimal() for argument in original):
        return True
    types = {argument.position: argument.type for argument in original}
    first = {str(number) for number in range(1, len({a.position for a in own}) + 1)}
    return dialect != "python" and all(
        argument.position in first and types.get(argument.position) == argument.type
        for argument in own
    )


def _out_of_order(own: Format, original: Format) -> Iterator[Suspect]:
    for argument, other in zip(own.arguments, original.arguments, strict=False):
        if not (argument.is_numbered or other.is_numbered) and argument.type != other.type:
            message = (
                f'"{argument.text}" gets the value of "{other.text}": they are filled in order'
            )
            yield fault(message, argument.span)
            return


def _lost_positions(own: Format, original: Format) -> Iterator[Suspect]:
    """Without its dollar sign, a position is a width."""
    numbered = {a.text.replace("$", ""): a.text for a in original.arguments if a.is_numbered}
    for argument in own.arguments:
        if not argument.is_numbered and argument.text in numbered:
            yield fault(f'"{argument.text}" should be "{numbered[argument.text]}"', argument.span)


def _stray_brace(line: Line, anchor: Line) -> Iterator[Suspect]:
    def is_balanced(text: str) -> bool:
        return text.count("{") == text.count("}")

    if "{" in anchor.text and is_balanced(anchor.text) and not is_balanced(line.text):
        yield fault("a brace has no partner")


def _faults(comparison: Comparison, anchor: Line, demands: Demands) -> list[Suspect]:
    line, is_date = comparison.hypothesis, _is_date_format(anchor)
    own, original = (_format(side, demands.dialect, is_date) for side in (line, anchor))
    if original.faults and demands.dialect in printf.DIALECTS:
        return []  # The flag is wrong.
    if own.faults and not original.faults:
        return [fault(*own.faults[0])]
    added, lost = _beyond(line, anchor, (own, original), demands)
    if choices := [piece for piece in lost if piece.kind == "choice"]:
        # All else that differs follows from the broken message.
        return [fault(f'the message that starts "{choices[0].text}" is lost or broken')]
    if anchor not in comparison.anchors:
        lost = [piece._replace(span=None) for piece in lost]
    if added or lost or has_plural_forms(line):
        return list(differences(comparison, added, lost))
    faults = [*_lost_positions(own, original), *_out_of_order(own, original)]
    faults += _stray_brace(line, anchor)
    return faults[:1]


def check_placeholders(comparison: Comparison) -> list[Suspect]:
    line, anchors = comparison.hypothesis, specifying(comparison)
    demands = line.segment.demands or Demands()
    if demands.plural_source is not None:
        plural = Line(Segment(demands.plural_source))
        anchors = [plural] if demands.dialect else [*anchors, plural]
    if not (demands.dialect or any(side.protected for side in (line, *anchors))):
        return []
    faults = [_faults(comparison, anchor, demands) for anchor in anchors]
    return faults[0] if all(faults) else []
