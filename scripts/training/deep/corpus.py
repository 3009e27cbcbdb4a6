"""The sets that the network and its teacher learn from, and how much of each."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sempos.common.constants import LANGUAGES
from sempos.weights.models import MODELS
from training.common.cached import cached, fingerprint
from training.deep.antonyms import read_antonyms
from training.deep.editing import Inflector, Line
from training.deep.judged import JudgedLine, read_judged
from training.deep.made_up import Maker
from training.deep.pool import read_pool


class Passes(NamedTuple):
    """How often an epoch reads a set: with people's labels, and with the teacher's."""

    judged: float
    taught: float


def _sets(folder: str, names: str, judged: float, taught: float) -> dict[str, Passes]:
    return {f"{folder}/{name}": Passes(judged, taught) for name in names.split()}


_MODERN = "modern/train"
SETS = {
    **_sets(_MODERN, "wmt24.en-cs", 6, 4),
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
"""The sets of 2008 are left out, to test on, and those of 2014, whose sources are in another order.

The judgments of `wmt20.en-cs` serve only the head.
"""


@dataclass
class Corpus:
    judged: dict[str, list[JudgedLine]]
    pools: dict[str, tuple[list[Line], Inflector]]
    antonyms: dict[str, dict[str, list[str]]]

    @classmethod
    def read(cls, data: Path, wordnet: Path, cache: Path) -> Corpus:
        def read() -> Corpus:
            judged = {name: read_judged(data / name) for name in SETS if (data / name).is_dir()}
            pools = {language: read_pool(data, language) for language in LANGUAGES}
            return cls(judged, pools, read_antonyms(data, wordnet))

        inputs = [data / name for name in (*SETS, "ud", "lexicon", "clean/parallel")]
        return cached(
            cache, fingerprint([*inputs, wordnet, *map(MODELS.joinpath, LANGUAGES)]), read
        )

    def lines(self, name: str, held_out: bool) -> list[JudgedLine]:
        """Those of which people have judged several translations."""
        return [
            line
            for line in self.judged[name]
            if line.is_held_out == held_out and line.references and len(line.translations) > 1
        ]

    def maker(self, language: str, held_out: bool) -> Maker:
        pool, inflector = self.pools[language]
        lines = [line for line in pool if line.is_held_out == held_out]
        return Maker(language, lines, inflector, self.antonyms[language])
