"""Words a second, against other analysers."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterator

import sempos
from benchmarks.timing import Bench, Row
from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.runner.batches import batched
from sempos.runner.processes import in_processes
from sempos.studies.profiling import profile


def _surface_speed(job: tuple[str, str, list[str]]) -> float:
    """Words a second from raw text to surface trees, by the library alone.

    The job's option is spaCy's excluded part, UDPipe's model, or our language.
    """
    tool, option, lines = job
    count: Callable[[list[str]], int]
    if tool == "spacy":
        import spacy

        nlp = spacy.load("en_core_web_sm", exclude=option.split())

        def count(lines: list[str]) -> int:
            return sum(map(len, nlp.pipe(lines)))
    elif tool == "udpipe":
        from ufal import udpipe

        loaded = udpipe.Model.load(option)
        pipeline = udpipe.Pipeline(loaded, "tokenizer=presegmented", "", "", "conllu")

        def count(lines: list[str]) -> int:
            return sum(
                row.partition("\t")[0].isdigit()
                for row in pipeline.process("\n".join(lines)).split("\n")
            )
    else:

        def count(lines: list[str]) -> int:
            segments = (
                s
                for batch in batched(lines, len)
                for s in parse_lines(load_analyser(tool, option), batch)
            )
            return sum(
                len(sentence.words) for segment in segments for sentence in segment.sentences
            )

    count(["A first line loads the model."])
    started = time.perf_counter()
    return count(lines) / (time.perf_counter() - started)


def analyser_rows(bench: Bench) -> Iterator[Row]:
    sets = "wmt09.en-cs", "wmt09.de-en"
    texts = {name[-2:]: list(sempos.read_lines(bench.wmt / name / "ref.A.txt")) for name in sets}
    tools = {
        "spaCy": ("spacy", "", texts["en"]),
        "spaCy without NER": ("spacy", "ner", texts["en"]),
        **{f"UD trees ({code})": ("builtin", code, lines) for code, lines in texts.items()},
        **({"UDPipe": ("udpipe", bench.udpipe, texts["cs"])} if bench.udpipe else {}),
    }
    speeds = defaultdict(list)
    # In rounds, so that a slow spell of the machine falls on every tool.
    for _ in range(bench.repeats):
        for name, job in tools.items():
            speeds[name] += in_processes(_surface_speed, [job], 1)
        for code, lines in texts.items():
            speeds[f"t-trees ({code})"].append(profile("builtin", code, lines).words_per_second)
    for ours, theirs in (
        *((f"{layer} ({code})", "spaCy") for layer in ("UD trees", "t-trees") for code in texts),
        *((f"t-trees ({code})", "spaCy without NER") for code in texts),
        *([("t-trees (cs)", "UDPipe")] if bench.udpipe else []),
    ):
        first, second = max(speeds[ours]), max(speeds[theirs])
        yield Row(f"{ours} / {theirs}", f"{first:,.0f} / {second:,.0f} words/s", first / second)
