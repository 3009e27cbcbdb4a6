"""Makes texts match line by line: by their ids where both have them, else by their order."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from sempos.common.plain_text import visible_text
from sempos.data.examples import TestSet, Text
from sempos.errors import SemposError, SemposWarning
from sempos.evaluation.inputs import REFERENCE_SHAPE
from sempos.formats.lines import display_name
from sempos.formats.texts.suspicions import has_cr_line_ends

_SHOWN_IDS = 5


def _listed(keys: Sequence[str]) -> str:
    more = f" and {len(keys) - _SHOWN_IDS} more" if len(keys) > _SHOWN_IDS else ""
    return f"id{'s' * (len(keys) > 1)} " + ", ".join(f"'{k}'" for k in keys[:_SHOWN_IDS]) + more


def require_same_length(text: Text, others: Sequence[Text]) -> None:
    first, length = others[0], len(text)
    if length == len(first):
        return
    remedy = "They must match line by line: look for a missing line or an extra blank one."
    if length == len(others) and first.name == "reference 1":
        remedy = f"The references seem grouped by line, but {REFERENCE_SHAPE}"
    for own in (text, first):
        if has_cr_line_ends(own.lines):
            remedy = f"The lines of {own.name} end in CR alone. Save it with LF or CRLF."
    raise SemposError(
        f"{display_name(text.name)} has {length} line{'s' * (length != 1)}, "
        f"but {display_name(first.name)} has {len(first)}. {remedy}"
    )


def _keys(text: Text, with_documents: bool) -> list[str]:
    keys = list(text.ids or ())
    if "" in keys:
        raise SemposError(f"{text.name}: segment {keys.index('') + 1} has no id. Give it one.")
    if with_documents:
        keys = [
            f"{document}/{own}" for document, own in zip(text.documents or (), keys, strict=True)
        ]
    if repeated := [key for key, count in Counter(keys).items() if count > 1]:
        raise SemposError(
            f"{text.name} repeats the {_listed(repeated)}. Give each segment its own."
        )
    return keys


def _by_id(text: Text, anchor: Text) -> Text:
    repeats = any(len(set(own.ids or ())) < len(own) for own in (text, anchor))
    documents = [set(own.documents or ()) for own in (text, anchor)]
    with_documents = all(documents) and (repeats or documents[0] == documents[1])
    wanted = _keys(anchor, with_documents)
    places = {key: i for i, key in enumerate(_keys(text, with_documents))}
    for lacking, has, keys, own in (
        (text, anchor, wanted, places),
        (anchor, text, places, set(wanted)),
    ):
        if missing := [key for key in keys if key not in own]:
            raise SemposError(
                f"{lacking.name} lacks the {_listed(missing)} of {has.name}. Segments are joined "
                "by id: give both files the same ones."
            )
    return text.select([places[key] for key in wanted])


def joined(text: Text, others: Sequence[Text]) -> Text:
    """`text` in the order of `others`, which match each other already."""
    anchor = next((other for other in others if other.ids), None)
    if anchor and text.ids and (text.file, text.ids) != (anchor.file, anchor.ids):
        return _by_id(text, anchor)
    if others:
        require_same_length(text, others)
    return text


def warn_of_unlike_orders(systems: Sequence[Text]) -> None:
    """Against a reference with no ids, nothing says which order is the right one."""
    with_ids = [(text.name, list(text.ids)) for text in systems if text.ids]
    for (first, first_ids), (name, ids) in pairwise(with_ids):
        if ids != first_ids and set(ids) == set(first_ids):
            warnings.warn(
                f"{name} has the ids of {first} in another order, and the reference has "
                "none to join them by. Sort the files, or give the reference ids.",
                SemposWarning,
                stacklevel=2,
            )


def labels_of(text: Text, test_set: TestSet) -> list[str]:
    lines = joined(text, test_set.references).lines
    return [visible_text(line) or "(no label)" for line in lines]
