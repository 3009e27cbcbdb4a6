"""Tells which language a text is in."""

from __future__ import annotations

import re

from sempos.languages.record import Language

_MARGIN = 6.0
"""In nats: how much likelier another language must be."""


def is_plainly_in(text: str, language: Language) -> bool:
    """A quick look, which spares most runs the second that the detector takes to start."""
    return len(re.findall(language.meanings.telltale, text.lower())) > len(text) / 150


def likelier_language(text: str, code: str) -> str | None:
    """The language of the text, if that is clearly another than `code`."""
    import py3langid

    ranking = dict(py3langid.rank(text))
    likeliest: str = max(ranking, key=ranking.__getitem__)
    return likeliest if ranking[likeliest] - ranking[code] > _MARGIN else None
