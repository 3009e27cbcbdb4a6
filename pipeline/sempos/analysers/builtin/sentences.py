"""Sentence boundaries inside a line. When in doubt there is none: most lines hold one sentence."""

from __future__ import annotations

from collections.abc import Iterator

from sempos.data.trees import Multiword
from sempos.languages.tokens import Token, TokenRules

Tokenised = tuple[list[str], list[bool]]
"""A sentence's words, and for each whether a space follows."""
MAX_TOKENS = 150
"""Longer sentences are parsed in pieces, since the parser's cost grows with the square."""
_CLOSERS = frozenset(['"', "'", "''", ")", "]"])
_OPENERS = frozenset(['"', "'", "``", ",,", "(", "[", "-", "--"])


def _is_ordinal(number: str) -> bool:
    is_roman = len(number) > 1 and set(number) <= set("IVX")
    return is_roman or (number.isdigit() and len(number) < 3)


def _ends_sentence(
    tokens: list[Token], stop: int, after: int, rules: TokenRules, cased: bool
) -> bool:
    """Whether the mark at `stop`, with closing marks up to `after`, ends a sentence."""
    mark, before = tokens[stop].form, tokens[stop - 1].form
    following = next((t.form for t in tokens[after : after + 3] if t.form not in _OPENERS), "")
    if not following[:1].isalnum():
        return False
    if mark[0].isalpha():
        is_title = mark[:-1].lower() in rules.titles or len(mark) == 2
        return following in rules.sentence_starters and not is_title
    capital = cased and following[0].isupper()
    if mark != "." or before == ".":
        is_quoted = after > stop + 1 and tokens[after].form not in _OPENERS
        return capital and not (is_quoted and rules.speaker_may_follow_question)
    if before.isdigit() and stop == 1:
        return False
    if rules.ordinals_take_period and _is_ordinal(before):
        return False
    if len(before) == 1 and before.isalpha():
        return False
    if before.lower() in rules.titles:
        return False
    if before.lower() in rules.final_abbreviations:
        return capital
    if following[0].isdigit():
        return len(before) > 4
    if capital or (cased and rules.sentences_need_capital):
        return capital
    # With no capital to go by, only a period after a word too long to be an abbreviation counts.
    return len(before) > 3 and before.isalpha()


def _pieces(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    while len(tokens) - start > MAX_TOKENS:
        window = range(start + MAX_TOKENS, start + MAX_TOKENS // 2, -1)
        gaps = [end for end in window if tokens[end - 1].space_after] or [window[0]]
        end = next((end for end in gaps if tokens[end - 1].form in ",;:."), gaps[0])
        yield tokens[start:end]
        start = end
    yield tokens[start:]


def split_sentences(tokens: list[Token], text: str, rules: TokenRules) -> Iterator[list[Token]]:
    cased = not (text.islower() or text.isupper())
    start = 0
    for stop in [i for i, token in enumerate(tokens[:-1]) if token.form[-1] in ".!?"]:
        after = stop + 1
        while after < len(tokens) and tokens[after].form in _CLOSERS:
            if tokens[after - 1].space_after and not tokens[after].space_after:
                break
            if tokens[after - 1].space_after and tokens[after].form == '"':
                # Spacing doesn't tell whether this quote closes, so count those before it.
                before = tokens[max(start, after - MAX_TOKENS) : after]
                if sum(token.form == '"' for token in before) % 2 == 0:
                    break
            after += 1
        is_gap = stop > start and tokens[after - 1].space_after
        if is_gap and _ends_sentence(tokens, stop, after, rules, cased):
            yield from _pieces(tokens[start:after])
            start = after
    yield from _pieces(tokens[start:])


def expand_multiwords(tokens: list[Token]) -> tuple[Tokenised, list[Multiword]]:
    forms: list[str] = []
    spaces: list[bool] = []
    multiwords = []
    for form, space_after, words in tokens:
        if words:
            multiwords.append(Multiword(len(forms), len(forms) + len(words), form))
            forms += words
            spaces += [True] * (len(words) - 1)
        else:
            forms.append(form)
        spaces.append(space_after)
    return (forms, spaces), multiwords
