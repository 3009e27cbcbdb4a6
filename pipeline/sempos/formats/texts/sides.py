"""What the readers of raw text share: the sides of a file that has several, and their fields."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.formats.lines import display_name

Role = Literal["source", "reference", "system", "target"]
"""A "target" is a translation that the file does not say more of."""
_ID_FIELDS = ("id", "segment_id", "seg_id", "segid", "sent_id", "sentence_id", "line_id")
_DOCUMENT_FIELDS = ("doc_id", "docid", "document_id", "document", "doc")
_SHOWN_CHOICES = 30


@dataclass
class Side:
    name: str
    """What follows the # to choose it."""
    role: Role
    language: str = ""
    segments: list[Segment] = field(default_factory=list)


def listed(choices: Iterable[str]) -> str:
    names = [f"#{choice[:40]}" for choice in choices]
    return ", ".join(names[:_SHOWN_CHOICES]) + ", ..." * (len(names) > _SHOWN_CHOICES)


def unknown_field(path: str, wanted: str, choices: Collection[str], place: str = "") -> SemposError:
    close = difflib.get_close_matches(wanted, choices, n=1)
    hint = f" Did you mean #{close[0]}?" if close else ""
    return SemposError(
        f"{display_name(path)}{place} has no #{wanted}.{hint} Choose from: {listed(choices)}."
    )


def key_fields(names: Sequence[str], text_field: str) -> tuple[str | None, str | None]:
    """Which of a record's other fields hold its id and its document."""
    folded = {name.strip().lower().replace(" ", "_"): name for name in names if name != text_field}
    id_field, document_field = (
        next((folded[name] for name in known if name in folded), None)
        for known in (_ID_FIELDS, _DOCUMENT_FIELDS)
    )
    return id_field, document_field
