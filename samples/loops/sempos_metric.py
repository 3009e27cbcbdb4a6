"""sempos as a metric of Hugging Face's `evaluate`."""

from typing import Any

import datasets
import evaluate

import sempos


class Sempos(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        features = [
            datasets.Features(predictions=text, references=references)
            for references in (text, datasets.Sequence(text))
        ]
        return evaluate.MetricInfo(description=__doc__, citation="", features=features)

    def _compute(self, **arguments: Any) -> dict[str, Any]:
        return sempos.compute(**arguments)
