"""What `sempos-deep` and `check` say of the samples. Run it to record a new signature's results."""

import json
import sys

import pytest

import sempos
from helpers import ROOT, sample

RECORDED = ROOT / "tests/data/golden-deep.json"
CASES = [f"{language} {anchor}" for language in ("cs", "en") for anchor in ("both", "source")]
_ROUNDING = 0.15
"""Another processor may move a line over to the next recorded tenth."""


def results(case):
    language, anchor = case.split()
    lines = [*sample(language, "reworded"), *sample(language, "careless")]
    references = [sample(language) * 2] if anchor == "both" else None
    sources = sample("en" if language == "cs" else "cs") * 2
    score = sempos.score(lines, references, language, "sempos-deep", sources=sources)
    findings = sempos.check(lines, references, language, sources=sources)
    return {
        "signature": score.signature,
        "scores": [round(own, 1) for own in score.segments],
        "findings": [f"{f.line} {f.kind} {f.text}" for f in findings if f.severity == "major"],
    }


def with_tolerance(recorded):
    return recorded | {"scores": pytest.approx(recorded["scores"], abs=_ROUNDING)}


if __name__ == "__main__":
    old, new = json.loads(RECORDED.read_bytes()), {case: results(case) for case in CASES}
    for case in old:
        is_same_metric = new[case]["signature"] == old[case]["signature"]
        if is_same_metric and new[case] != with_tolerance(old[case]):
            sys.exit("The results moved and the signature did not. Raise JUDGE_VERSION.")
    rows = [f"{json.dumps(case)}: {json.dumps(new[case], ensure_ascii=False)}" for case in CASES]
    RECORDED.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
