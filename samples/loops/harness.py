"""sempos-deep for a task of lm-evaluation-harness, over all its lines at once."""

import sempos

Line = tuple[str, str, str]


def process_results(doc: dict[str, str], results: list[str]) -> dict[str, Line]:
    return {"sempos": (results[0], doc["reference"], doc["source"])}


def score(lines: list[Line]) -> float:
    predictions, references, sources = zip(*lines, strict=True)
    return sempos.compute(
        predictions=predictions,
        references=references,
        sources=sources,
        language="en-cs",
        metric="sempos-deep",
    )["score"]
