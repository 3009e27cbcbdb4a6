"""Remembers what was worked out for a word."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

_WORDS = 1 << 15
"""Few enough that memory stops growing early in a corpus."""
_Function = TypeVar("_Function", bound=Callable[..., Any])


def word_cache(function: _Function) -> _Function:
    """It is emptied when it is full. Keeping the order of use would double the time of a hit."""
    room = _WORDS

    @cache
    def remembered(*arguments: Any) -> Any:
        nonlocal room
        if room <= 0:
            remembered.cache_clear()
            room = _WORDS
        room -= 1
        return function(*arguments)

    return cast(_Function, remembered)
