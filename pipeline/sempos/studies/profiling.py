"""What an analyser costs, measured in a process of its own."""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sempos.data.trees import Segment
from sempos.runner.annotator import Annotator
from sempos.runner.batches import batched
from sempos.runner.processes import in_processes


@dataclass
class Profile:
    load_seconds: float
    words_per_second: float
    peak_megabytes: float | None
    segments: list[Segment]


def peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    if sys.platform == "linux":
        # Unlike getrusage, this does not count what the parent held when it forked.
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def _measure(annotator: Annotator, lines: Sequence[str]) -> Profile:
    started = time.perf_counter()
    annotator([Segment("A first line loads the model.")])
    loaded = time.perf_counter()
    batches = batched(map(Segment, dict.fromkeys(lines)), lambda segment: len(segment.text))
    segments = [segment for batch in batches for segment in annotator(batch)]
    seconds = time.perf_counter() - loaded
    words = sum(len(sentence.words) for segment in segments for sentence in segment.sentences)
    by_text = {segment.text: segment for segment in segments}
    return Profile(
        loaded - started, words / seconds, peak_megabytes(), [by_text[line] for line in lines]
    )


def profile(analyser: str, language: str, lines: Sequence[str]) -> Profile:
    """From raw text to t-trees, with no disk cache; equal lines count once."""
    [result] = in_processes(partial(_measure, Annotator(language, analyser)), [lines], jobs=1)
    return result
