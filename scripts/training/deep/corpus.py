"""The sets that the network and its teacher learn from, and how much of each."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sempos.common.constants import LANGUAGES
from sempos.weights.models import MODELS
from training.common.cached import cached, fingerprint
from training.deep.antonyms import read_antonyms
from training.deep.editing import Inflector, Line
from training.deep.judged import JudgedLine, read_judged, read_labelled
from training.deep.pool import read_pool
from training.deep.short_strings import Pair, read_pairs
from training.deep.synthetic import Synthesiser


class Passes(NamedTuple):
    """How often an epoch reads a set: with its own labels, and with the teacher's."""

    judged: float
    taught: float


def _sets(folder: str, names: str, judged: float, taught: float) -> dict[str, Passes]:
    return {f"{folder}/{name}": Passes(judged, taught) for name in names.split()}


_MODERN = "modern/train"
SETS = {
    **_sets(_MODERN, "wmt24.en-cs", 3, 4),
    **_sets(_MODERN, "wmt20.zh-en wmt21.zh-en wmt22.zh-en", 1.3, 1.5),
    **_sets(_MODERN, "bio21.de-en bio21.es-en bio21.fr-en bio21.ru-en bio21.zh-en", 0.4, 0.7),
    **_sets(_MODERN, "chat24.de-en chat24.fr-en chat24.ko-en chat24.nl-en chat24.pt-en", 0.6, 1),
    **_sets(_MODERN, "wmt24.en-es wmt24.en-ru wmt24.en-uk", 1.3, 0.7),
    **_sets(_MODERN, "wmt24.cs-uk", 0.5, 0.7),
    **_sets(_MODERN, "wmt21.en-de wmt21.en-ru wmt21ted.en-de wmt21ted.en-ru", 0.4, 0),
    **_sets(_MODERN, "wmt20.en-de wmt23.en-de wmt24.en-is", 0.3, 0),
    **_sets(_MODERN, "wmt25.cs-de wmt25.cs-uk wmt25.en-et wmt25.en-ru wmt25.en-uk", 0.3, 0),
    **_sets(_MODERN, "wmt19.gu-en wmt19.kk-en wmt19.lt-en", 0.1, 0.5),
    **_sets(_MODERN, "mlqe20.et-en mlqe20.ro-en mlqe20.ru-en", 0, 1),
    **_sets("wmt", "wmt09.en-cs wmt10.en-cs", 0.5, 0.6),
    **_sets("wmt", "wmt18.en-cs wmt19.en-cs", 0, 1),
    **_sets("wmt", "wmt20.en-cs", 0, 0),
    **_sets("wmt", "wmt10.cs-en  wmt13.cs-en", 0.15, 0.5),
    **_sets("wmt", "wmt17.de-en", 0, 0.8),
}
"""People's judgments. The sets of 2008 are left out, to test on, and those of 2014, whose sources
are in another order."""
LABELLED = {
    **_sets("labelled/train", "wmt22.en-cs", 1.3, 0),
    **_sets("labelled/train", "wmt24.en-cs wmt24-judged.en-cs", 0.7, 0),
    **_sets("labelled/train", "wmt19.en-cs", 1, 0),
    **_sets("raw", "wmt24-other-systems.en-cs", 0.6, 0),
    **_sets("wmt", "wmt18.en-cs wmt19.en-cs wmt20.en-cs", 1, 0),
}
"""Model-labelled sets."""


@dataclass
class Corpus:
    judged: dict[str, list[JudgedLine]]
    labelled: dict[str, list[JudgedLine]]
    pools: dict[str, tuple[list[Line], Inflector]]
    antonyms: dict[str, dict[str, list[str]]]
    short_strings: list[Pair]
    """Those that are not held out."""

    @classmethod
    def read(cls, data: Path, wordnet: Path, cache: Path) -> Corpus:
        def read_parsed() -> tuple[dict[str, list[JudgedLine]], dict]:
            judged = {name: read_judged(data / name) for name in SETS if (data / name).is_dir()}
            return judged, {language: read_pool(data, language) for language in LANGUAGES}

        inputs = [data / name for name in (*SETS, "ud", "lexicon", "clean/parallel")]
        key = fingerprint([*inputs, wordnet, *map(MODELS.joinpath, LANGUAGES)])
        judged, pools = cached(cache, key, read_parsed)
        labelled = {name: read_labelled(data, name) for name in LABELLED if (data / name).is_dir()}
        corpus = cls(judged, labelled, pools, read_antonyms(data, wordnet), read_pairs(data, False))
        corpus._hold_out_by_source()
        return corpus

    def _hold_out_by_source(self) -> None:
        """A source that stands in several sets is held out in all of them, or in none."""
        sets = *self.judged.values(), *self.labelled.values()
        czech = [lines for name, lines in self.judged.items() if name.endswith("en-cs")]
        is_held_out = {}
        for line in chain(*czech, *self.labelled.values()):
            is_held_out.setdefault(line.source, line.is_held_out)
        for line in chain(*sets):
            line.is_held_out = is_held_out.get(line.source, line.is_held_out)
        for line in self.pools["cs"][0]:
            line.is_held_out = is_held_out.get(line.source, line.is_held_out)

    def held_out_sources(self) -> set[str]:
        sets = *self.judged.values(), *self.labelled.values(), self.pools["cs"][0]
        return {line.source for line in chain(*sets) if line.is_held_out}

    def synthesiser(self, language: str, held_out: bool) -> Synthesiser:
        pool, inflector = self.pools[language]
        lines = [line for line in pool if line.is_held_out == held_out]
        return Synthesiser(language, lines, inflector, self.antonyms[language])


def rival_lines(lines: list[JudgedLine], held_out: bool) -> list[JudgedLine]:
    """Those of which several translations were judged."""
    return [
        line
        for line in lines
        if line.is_held_out == held_out and line.references and len(line.translations) > 1
    ]
