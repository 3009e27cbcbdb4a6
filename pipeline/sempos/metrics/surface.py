"""What the metrics share that take the text as it is: sacreBLEU's objects, and a check."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

from sempos.data.examples import Text
from sempos.errors import SemposError
from sempos.formats.lines import display_name
from sempos.metrics.base import Metric

_SAMPLE_LINES = 200


@cache
def library_metric(name: str, **options: object) -> Any:
    import sacrebleu.metrics

    try:
        return getattr(sacrebleu.metrics, name)(**options)
    except RuntimeError as error:
        extra = str(options.get("tokenize"))[:2]
        raise SemposError(
            f"the tokeniser {options.get('tokenize')} is not installed. Run: pip install "
            f"'sacrebleu[{extra}]', or choose another with --tokenize."
        ) from error


def _is_decomposed(text: Text) -> bool | None:
    """Whether most of its accented lines spell their accents apart; None if it has no accents."""
    forms = [
        (unicodedata.is_normalized("NFD", line), unicodedata.is_normalized("NFC", line))
        for line in text.lines[:_SAMPLE_LINES]
    ]
    decomposed, composed = forms.count((True, False)), forms.count((False, True))
    return decomposed > composed if decomposed or composed else None


class SurfaceMetric(Metric):
    def adapt(self, texts: Sequence[Text]) -> None:
        """These metrics must equal sacreBLEU's, so they cannot compose the accents themselves."""
        super().adapt(texts)
        names = {_is_decomposed(text): display_name(text.name) for text in reversed(texts)}
        if True in names and False in names:
            raise SemposError(
                f"{names[True]} has decomposed accents (NFD), and {names[False]} has composed "
                f"ones, so '{self.name}' would take equal words for different ones. Convert it to "
                "NFC, as with: uconv -x nfc FILE"
            )
