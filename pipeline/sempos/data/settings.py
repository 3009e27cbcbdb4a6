"""All that a user can choose about how texts are evaluated."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path

from sempos.common import constants
from sempos.errors import SemposError, require_known

_TOKENIZERS = {"zh": "zh", "ja": "ja-mecab", "ko": "ko-mecab"}


def require_analysable(language: str) -> str:
    if language not in constants.LANGUAGES:
        raise SemposError(
            f"unknown language '{language}' for trees and findings. Choose from: cs, en. "
            "Other languages can be scored by bleu, chrf, ter, nist, gtm and per."
        )
    return language


@dataclass(frozen=True)
class Settings:
    """The fields are the API's keywords and the commands' options. The defaults are the API's."""

    language: str | None = None
    """That of the translations. It may be given as a pair, such as en-cs."""
    source_language: str | None = None
    overlap: str = constants.DEFAULT_OVERLAP
    classes: str = constants.DEFAULT_CLASSES
    tokenize: str = ""
    """By default, the one that sacreBLEU takes for the language."""
    lowercase: bool = False
    analyser: str = constants.DEFAULT_ANALYSER
    model: str | Path | None = None
    """The folder of a `sempos-deep` model."""
    cache: bool = False
    jobs: int | None = 1
    scheduler: str | None = None
    may_fork: bool = False
    """Only the command line does: a caller's program may hold what a fork would break."""
    progress: bool = False
    min_confidence: float | None = None
    glossary: Sequence[tuple[str, str]] = ()

    def __post_init__(self) -> None:
        if pair := re.fullmatch(constants.LANGUAGE_PAIR, str(self.language)):
            object.__setattr__(self, "source_language", self.source_language or pair[1])
            object.__setattr__(self, "language", pair[2])
        if self.min_confidence is not None and not (
            isinstance(self.min_confidence, Real) and 0 <= self.min_confidence <= 1
        ):
            raise SemposError(
                f"the least confidence must be from 0 to 1, not {self.min_confidence!r}."
            )
        if self.language is not None and not pair:
            require_known("language", self.language, constants.LANGUAGES)
        if not self.tokenize:
            tokenizer = _TOKENIZERS.get(self.language or "", constants.DEFAULT_TOKENIZER)
            object.__setattr__(self, "tokenize", tokenizer)
        require_known("overlap", self.overlap, constants.OVERLAPS)
        require_known("class set", self.classes, constants.CLASS_SETS)
        require_known("tokenizer", self.tokenize, constants.TOKENIZERS)

    def require_language(self, purpose: str) -> str:
        if self.language is None:
            raise SemposError(
                f"{purpose} needs the language. Give -l cs or -l en; in Python, 'cs' or 'en'."
            )
        return require_analysable(self.language)

    @property
    def token_fields(self) -> str:
        return f"case:{'lc' if self.lowercase else 'mixed'}|tok:{self.tokenize}"
