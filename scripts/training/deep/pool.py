"""Right translations, parsed, for synthetic errors to be put into."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from sempos import annotate, read_lines, read_segments
from sempos.common.plain_text import plain_line
from training.deep.editing import Inflector, Line
from training.deep.judged import JudgedLine, read_judged, rows

_PARAPHRASED = {
    "cs": ["modern/train/wmt24.en-cs", *(f"wmt/wmt{year}.en-cs" for year in (18, 19, 20))],
    "en": [
        *(f"modern/train/wmt{year}.zh-en" for year in (20, 21, 22)),
        *(f"modern/train/chat24.{source}-en" for source in ("de", "fr", "nl", "pt")),
        *(f"modern/train/bio21.{source}-en" for source in ("de", "es", "fr")),
        "wmt/wmt13.cs-en",
    ],
}


_STRONG_SYSTEMS = {
    "wmt18.en-cs": ["CUNI-Transformer.5595"],
    "wmt19.en-cs": ["CUNI-DocTransformer-T2T.6751"],
}
"""Czech has few second references, so the output that people ranked level with them stands in."""


_EVERYDAY = {"cs": "modern/train/wmt24.cs-uk", "en": "modern/train/wmt24.en-cs"}
"""Sets whose source is everyday text in the language."""


_TREEBANKS = {
    "cs": ["fictree-train", "pdtc-train-ft", "pcedt-projected-train"],
    "en": ["ewt-train", "gum-train"],
}


_LENGTHS = range(5, 31)
PARALLEL = {
    **{"tatoeba": 15_000, "wmt-news": 9_000, "flores": 2_000, "wmt22": 2_000, "wesnoth": 2_500},
    **{"gnome-help": 1_500, "libreoffice-help": 1_000, "desktop-ui": 2_000, "fillets": 1_000},
    **{"mozilla-web": 1_000, "multi30k": 1_000, "command-line": 500},
}
"""The files of `clean/parallel`, and the most pairs taken from each."""
_RUN, _HELD_OUT_OF = 50, 5
_OPEN_YEARS = ("08", "09", "10", "18", "19")


def test_sources(data: Path) -> set[str]:
    """These lines stand in DATA's training text too."""
    paths = data.glob("labelled/test/*/source.txt")
    return {plain_line(line) for path in paths for line in read_lines(path)}


def parallel_pairs(data: Path, name: str) -> list[tuple[dict[str, str], bool]]:
    """Runs of pairs from all over the file, and whether each is held out from the encoder."""
    every = rows(data / "clean" / "parallel" / f"{name}.tsv")
    spared = test_sources(data)
    runs = [every[i : i + _RUN] for i in range(0, len(every), _RUN)]
    chosen = sorted(runs, key=lambda run: crc32(run[0]["en"].encode()))[: PARALLEL[name] // _RUN]
    return [
        ({code: plain_line(text) for code, text in row.items()}, number % _HELD_OUT_OF == 0)
        for number, run in enumerate(chosen)
        for row in run
        if plain_line(row["en"]) not in spared
    ]


def open_pairs(data: Path) -> Iterator[tuple[str, str]]:
    """English and Czech lines, but for test lines and those that the head is fitted on."""
    spared = test_sources(data) | {
        pair["en"] for name in PARALLEL for pair, held_out in parallel_pairs(data, name) if held_out
    }
    pairs = [
        (row["en"], row["cs"])
        for path in sorted(data.glob("clean/parallel/*.tsv"))
        for row in rows(path)
    ]
    for folder in filter(Path.is_dir, (data / f"wmt/wmt{year}.en-cs" for year in _OPEN_YEARS)):
        pairs += [
            (line.source, text)
            for line in read_judged(folder)
            if not line.is_held_out
            for text in line.references
        ]
    for english, czech in dict.fromkeys(pairs):
        if (english := plain_line(english)) not in spared:
            yield english, plain_line(czech)


def parallel_pool(data: Path, language: str) -> list[Line]:
    """Translations of one source are each other's paraphrases."""
    other, by_source, is_held_out = "en" if language == "cs" else "cs", defaultdict(list), {}
    for name in PARALLEL:
        for pair, held_out in parallel_pairs(data, name):
            by_source[pair[other]].append(pair[language])
            is_held_out[pair[other]] = is_held_out.get(pair[other], False) or held_out
    texts = [text for versions in by_source.values() for text in versions[:3]]
    parsed, pool = iter(annotate(texts, language, jobs=None)), []
    for source, versions in by_source.items():
        segments = [next(parsed).sentences for _ in versions[:3]]
        lines = [
            Line(sentences[0], source, [], is_held_out[source])
            for sentences in segments
            if len(sentences) == 1 and 3 <= len(sentences[0].words) <= _LENGTHS[-1]
        ]
        for line in lines:
            line.paraphrases = [version for version in lines if version is not line]
        pool += lines[:1]
    return pool


def _versions(data: Path, language: str) -> Iterator[tuple[list[str], JudgedLine]]:
    """The right translations of each line, the reference first. DATA may lack some sets."""
    for folder in filter(Path.is_dir, map(data.joinpath, _PARAPHRASED[language])):
        strong = [
            list(map(plain_line, read_lines(folder / "systems" / f"{system}.txt")))
            for system in _STRONG_SYSTEMS.get(folder.name, [])
        ]
        for i, line in enumerate(read_judged(folder)):
            faultless = [t.text for t in line.translations if t.is_faultless]
            texts = dict.fromkeys([*line.references, *faultless, *(own[i] for own in strong)])
            yield list(filter(None, texts))[:5], line
    everyday = data / _EVERYDAY[language]
    for line in read_judged(everyday) if everyday.is_dir() else ():
        yield [line.source], JudgedLine(line.references[0], [], line.is_held_out)
    for row in rows(data / "modern/train/dfki-de-en.tsv") if language == "en" else ():
        yield (
            [plain_line(row["reference"]), plain_line(row["good"])],
            JudgedLine(row["source"], [], False),
        )


def read_pool(data: Path, language: str) -> tuple[list[Line], Inflector]:
    """Short parsed sentences with their paraphrases, and the forms of the language."""
    versions = list(_versions(data, language))
    parsed = iter(annotate([text for texts, _ in versions for text in texts], language, jobs=None))
    pool, words = [], []
    for texts, judged in versions:
        segments = [next(parsed).sentences for _ in texts]
        words += [word for sentence in segments[0] for word in sentence.words] if texts else []
        parallel = [own for own in segments if len(own) == len(segments[0])]
        for sentences in zip(*parallel, strict=True):
            size, source = len(sentences[0].words), judged.source if len(parallel[0]) == 1 else None
            lines = [
                Line(sentence, source, [], judged.is_held_out)
                for sentence in {s.text: s for s in sentences}.values()
                if len(sentence.words) in _LENGTHS and 0.65 < len(sentence.words) / size < 1.5
            ]
            for line in lines:
                line.paraphrases = [other for other in lines if other is not line]
            pool += lines[:2]
    for number, name in enumerate(_TREEBANKS[language]):
        sentences = [
            s.sentences[0] for s in read_segments(data / "ud" / language / f"{name}.conllu")
        ]
        words += [word for sentence in sentences for word in sentence.words]
        pool += [Line(s) for s in sentences if not number and len(s.words) in _LENGTHS[:14]]
    pool += parallel_pool(data, language)
    return pool, Inflector(words)
