"""What the readers of raw text share: the sides of a file that has several, and their fields."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import structs

from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import display_name

Role = Literal["source", "reference", "system", "target", "draft"]
"""A "target" is a translation that the file says no more of; a "draft" includes unfinished ones."""

WHOLE_LINE = "0"
"""The field that takes a file line by line, whatever it looks like."""
NO_IDS = "none"
_ID_FIELDS = (
    "id",
    "segment_id",
    "seg_id",
    "segid",
    "sent_id",
    "sentence_id",
    "line_id",
    "string_id",
    "message_id",
    "unit_id",
    "key",
)
_DOCUMENT_FIELDS = ("doc_id", "docid", "document_id", "document", "doc")
_SHOWN_CHOICES = 30


class Row(NamedTuple):
    """One record of a table or of JSON."""

    texts: Sequence[str | None]
    """What the wanted field holds: one text, None for none, or a list of references."""
    others: Mapping[str, str]
    """The other fields, of which one may be an id."""
    place: tuple[int, int] | None = None
    """The line and the column where it starts."""


@dataclass
class Side:
    name: str
    """What follows the # to choose it."""
    role: Role
    language: str = ""
    segments: list[Segment] = field(default_factory=list)


def translation_sides(source: Side, target: Side) -> list[Side]:
    """Those of a translators' file. Its unfinished units have text, but are marked as absent."""
    drafts = [structs.replace(segment, is_absent=False) for segment in target.segments]
    has_drafts = any(segment.is_absent and segment.text for segment in target.segments)
    return [source, target, *[Side("drafts", "draft", "", drafts)] * has_drafts]


def listed(choices: Iterable[str]) -> str:
    names = [f"#{choice[:40]}" for choice in choices]
    return ", ".join(names[:_SHOWN_CHOICES]) + ", ..." * (len(names) > _SHOWN_CHOICES)


def unknown_field(path: str, wanted: str, choices: Collection[str], place: str = "") -> SemposError:
    close = difflib.get_close_matches(wanted, choices, n=1)
    hint = f" Did you mean #{close[0]}?" if close else ""
    return SemposError(
        f"{display_name(path)}{place} has no #{wanted}.{hint} Choose from: {listed(choices)}."
    )


def _folded(name: str) -> str:
    return re.sub("[ -]", "_", name.strip().lower())


def key_fields(names: Iterable[str], id_field: str | None) -> tuple[str | None, str | None]:
    """Which of a record's other fields hold its id and its document."""
    by_folded = {_folded(name): name for name in names}
    ids = () if id_field == NO_IDS else (_folded(id_field or "id"), *_ID_FIELDS)
    found = (
        next(filter(None, map(by_folded.get, known)), None) for known in (ids, _DOCUMENT_FIELDS)
    )
    return next(found), next(found)


def has_field(names: Iterable[str], wanted: str) -> bool:
    return _folded(wanted) in map(_folded, names)
