"""Tells the language of a source. One in Czech or English is analysed too."""

from __future__ import annotations

from statistics import fmean

from sempos.common.constants import LANGUAGES
from sempos.comparison.line import Line
from sempos.comparison.spelling import is_word
from sempos.comparison.vocabulary import WORD
from sempos.data.examples import Text
from sempos.languages import load_language
from sempos.languages.detection import is_plainly_in, likelier_language

UNKNOWN = "und"
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 300
_NEARLY_ALL, _HALF = 0.9, 0.5


def told_language(source: Text, target: str) -> str:
    """The other of our two languages, unless the text speaks against it."""
    lines = source.segments[:: 1 + len(source) // _SAMPLE_LINES]
    sample = " ".join(Line(segment).prose[:_SAMPLE_CHARACTERS] for segment in lines)
    [expected] = (load_language(code) for code in LANGUAGES if code != target)
    if not (words := WORD.findall(sample.lower())):
        return UNKNOWN
    known = fmean(is_word(word, expected) for word in words)
    if known >= _NEARLY_ALL and is_plainly_in(sample, expected):
        return expected.code
    return likelier_language(sample, expected.code) or (
        expected.code if known >= _HALF else UNKNOWN
    )
