"""All that is particular to a language. Each has a folder, with the same file names."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from sempos.common.constants import LANGUAGES
from sempos.errors import require_known
from sempos.languages.record import Language


@cache
def load_language(code: str) -> Language:
    require_known("language", code, LANGUAGES)
    language: Language = import_module(f"sempos.languages.{code}.language").LANGUAGE
    return language
