"""A valency lexicon: the frames of each verb, and the slots of each frame."""

from __future__ import annotations

from pathlib import Path

import msgspec
from msgspec import Struct

from sempos.common.caching import word_cache
from sempos.weights.loading import load_table


class Slot(Struct, array_like=True, frozen=True):
    functor: str
    is_obligatory: bool
    formemes: frozenset[str]


class Frame(Struct, array_like=True):
    id: str | None
    """None for an idiom that the lexicon of the ids lacks."""
    slots: list[Slot]
    phrases: list[list[str]] = []
    """For an idiom or a light verb, each way to say its fixed part, as lemmas."""
    phrase_functor: str = ""
    weights: dict[str, float] = {}
    """What each cue of a clause says for this frame; the empty cue is its prior."""


class Lexicon:
    """A verb's entry is decoded when it is first needed, since a text has few of them."""

    def __init__(self, path: Path) -> None:
        self._entries = load_table(path, dict[str, msgspec.Raw])
        self.frames = word_cache(self._frames)
        self.phrases_by_word = word_cache(self._phrases_by_word)
        self.functors_by_formeme = word_cache(self._functors_by_formeme)

    def __contains__(self, t_lemma: str) -> bool:
        return t_lemma in self._entries

    def _frames(self, t_lemma: str) -> list[Frame]:
        return msgspec.json.decode(self._entries.get(t_lemma.lower(), b"[]"), type=list[Frame])

    def _phrases_by_word(self, t_lemma: str) -> dict[str, set[int]]:
        """For each word of a verb's idioms and light-verb nouns, the numbers of its frames."""
        found: dict[str, set[int]] = {}
        for number, frame in enumerate(self.frames(t_lemma)):
            for word in (word for phrase in frame.phrases for word in phrase):
                found.setdefault(word, set()).add(number)
        return found

    def _functors_by_formeme(self, t_lemma: str) -> dict[str, str]:
        """For each form, the functors that the verb's plain frames give it."""
        found: dict[str, set[str]] = {}
        for frame in self.frames(t_lemma):
            for slot in () if frame.phrases else frame.slots:
                for formeme in slot.formemes:
                    found.setdefault(formeme, set()).add(slot.functor)
        return {formeme: " ".join(sorted(functors)) for formeme, functors in found.items()}
