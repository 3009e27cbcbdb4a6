"""SRT and WebVTT: a segment for each cue, without its times and styles."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence

import srt
import webvtt

from sempos.data.entries import Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import whole_text

_STYLE = re.compile(r"</?(?:[biu]|font)\b[^<>]*>|\{\\[^{}]*\}")


def _damaged(path: str, problem: str) -> SemposError:
    return SemposError(f"{path}: {problem}. If the file is cut off, get a whole copy.")


def _segments(cues: Sequence[tuple[float, str]], text: str, path: str) -> list[Segment]:
    lines = [
        n
        for n, line in enumerate(text.split("\n"), 1)
        if re.match(r"\s*\d+:[\d:.,]+ *-[ -]?>", line)
    ]
    # The libraries pass over a cue whose times they cannot read.
    if len(lines) != len(cues):
        raise _damaged(path, f"only {len(cues)} of its {len(lines)} cues have whole times")
    return [
        Segment(" ".join(words.split()), entry=Entry(Part.CUE, line + 1, context=f"{start:.1f}"))
        for line, (start, words) in zip(lines, cues, strict=True)
        if words.strip()
    ]


def read_srt(path: str, encoding: str) -> list[Segment]:
    text = whole_text(path, encoding)
    try:
        cues = [(cue.start.total_seconds(), _STYLE.sub("", cue.content)) for cue in srt.parse(text)]
    except (srt.SRTParseError, srt.TimestampParseError, OverflowError) as error:
        raise _damaged(path, "this is not SRT, in which each cue has a number and times") from error
    return _segments(cues, text, path)


def read_webvtt(path: str, encoding: str) -> list[Segment]:
    text = whole_text(path, encoding)
    try:
        captions = webvtt.from_string(text).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise _damaged(path, f"this is not WebVTT ({str(error).rstrip('.')})") from error
    cues = [
        (cue.start_in_seconds + cue.start_time.milliseconds / 1000, html.unescape(cue.text))
        for cue in captions
    ]
    return _segments(cues, text, path)
