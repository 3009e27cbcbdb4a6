"""All that a user can choose about how texts are evaluated."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from sempos.common import constants
from sempos.errors import SemposError, require_known


@dataclass(frozen=True)
class Settings:
    """The fields are the API's keywords and the commands' options. The defaults are the API's."""

    language: str | None = None
    overlap: str = constants.DEFAULT_OVERLAP
    classes: str = constants.DEFAULT_CLASSES
    tokenize: str = constants.DEFAULT_TOKENIZER
    lowercase: bool = False
    analyser: str = constants.DEFAULT_ANALYSER
    model: str | Path | None = None
    """The folder of a `sempos-deep` model."""
    cache: bool = False
    jobs: int | None = 1
    scheduler: str | None = None
    progress: bool = False

    def __post_init__(self) -> None:
        if self.language is not None:
            require_known("language", self.language, constants.LANGUAGES)
        require_known("overlap", self.overlap, constants.OVERLAPS)
        require_known("class set", self.classes, constants.CLASS_SETS)
        require_known("tokenizer", self.tokenize, constants.TOKENIZERS)

    def require_language(self, purpose: str) -> str:
        if self.language is None:
            raise SemposError(
                f"{purpose} needs the language. Give -l cs or -l en; in Python, 'cs' or 'en'."
            )
        return self.language

    @property
    def token_fields(self) -> str:
        return f"case:{'lc' if self.lowercase else 'mixed'}|tok:{self.tokenize}"
