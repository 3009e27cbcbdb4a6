"""The built-in analyser behind the common protocol."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from sempos.analysers.builtin.parser import Parser
from sempos.analysers.builtin.sentences import expand_multiwords, split_sentences
from sempos.analysers.builtin.tokeniser import Tokeniser
from sempos.data.trees import Sentence
from sempos.errors import SemposError
from sempos.languages import load_language
from sempos.languages.dictionary import dictionary_folder
from sempos.weights.models import MODELS, content_hash


class BuiltinAnalyser:
    licence = "CC BY-NC-SA 4.0"

    def __init__(self, language: str, model: str | None = None) -> None:
        self._language = load_language(language)
        self._rules = self._language.tokens
        self.location = Path(model) if model else MODELS / language
        if not (self.location / "encoder.onnx").is_file():
            raise SemposError(
                f"{self.location} holds no built-in model. Name a folder that "
                "its training wrote, or use '-a builtin' for the bundled one."
            )

    @cached_property
    def model_hash(self) -> str:
        return content_hash(self.location, dictionary_folder(self._language.code))

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self.location, self._language)

    @cached_property
    def _tokenise(self) -> Tokeniser:
        return Tokeniser(self._rules, self._parser.inventory.multiwords)

    def analyse(self, lines: Sequence[str]) -> list[list[Sentence]]:
        expanded = [
            list(map(expand_multiwords, split_sentences(self._tokenise(line), line, self._rules)))
            for line in lines
        ]
        parsed = iter(self._parser.parse([words for line in expanded for words, _ in line]))
        return [[Sentence(next(parsed), multiwords) for _, multiwords in line] for line in expanded]
