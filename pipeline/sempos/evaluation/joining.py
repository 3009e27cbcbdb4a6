"""Makes texts match line by line: by their ids where both have them, else by their order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product

from sempos.common.plain_text import visible_text
from sempos.data.examples import TestSet, Text
from sempos.errors import SemposError
from sempos.evaluation.arguments import REFERENCE_SHAPE
from sempos.formats.lines import display_name
from sempos.formats.texts.layouts import has_cr_line_ends

_SHOWN_IDS = 5


def _listed(keys: Sequence[str]) -> str:
    more = f" and {len(keys) - _SHOWN_IDS} more" if len(keys) > _SHOWN_IDS else ""
    return f"id{'s' * (len(keys) > 1)} " + ", ".join(f"'{k}'" for k in keys[:_SHOWN_IDS]) + more


def require_same_length(text: Text, others: Sequence[Text]) -> None:
    first, length = others[0], len(text)
    if length == len(first):
        return
    remedy = "They must match line by line: look for a missing line or an extra blank one."
    if text.file and first.file and not (text.keys or text.ids):
        remedy += " For whole documents, whose lines need not match, give --unit document."
    if length == len(others) and first.name == "reference 1":
        remedy = f"The references seem grouped by line, but {REFERENCE_SHAPE}"
    for side in (text, first):
        if has_cr_line_ends(side.lines):
            remedy = f"The lines of {side.name} end in CR alone. Save it with LF or CRLF."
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
            f"{document}/{key}" for document, key in zip(text.documents or (), keys, strict=True)
        ]
    if repeated := [key for key, count in Counter(keys).items() if count > 1]:
        raise SemposError(
            f"{text.name} repeats the {_listed(repeated)}. Give each segment its own."
        )
    return keys


def _by_id(text: Text, anchor: Text) -> Text:
    repeats = any(len(set(present.ids or ())) < len(present) for present in (text, anchor))
    documents = [set(present.documents or ()) for present in (text, anchor)]
    with_documents = all(documents) and (repeats or documents[0] == documents[1])
    wanted = _keys(anchor, with_documents)
    places = {key: i for i, key in enumerate(_keys(text, with_documents))}
    for lacking, has, keys, present in (
        (text, anchor, wanted, places),
        (anchor, text, places, set(wanted)),
    ):
        if missing := [key for key in keys if key not in present]:
            raise SemposError(
                f"{lacking.name} lacks the {_listed(missing)} of {has.name}. Segments are joined "
                "by id: give both files the same ones."
            )
    return text.select([places[key] for key in wanted])


def _by_document(text: Text, anchor: Text) -> Text:
    """Two corpora of the same documents, in another order."""
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(anchor.documents or ()))}
    documents = text.documents or []
    if (
        not ranks
        or Counter(documents) != Counter(anchor.documents)
        or documents == anchor.documents
    ):
        return text
    ordered = text.select(sorted(range(len(text)), key=lambda i: ranks[documents[i]]))
    return ordered if ordered.documents == anchor.documents else text


def require_same_order(text: Text, other: Text) -> None:
    """Lines are matched by their order only if no field shows that it differs."""
    if text.file and text.file == other.file:
        return
    fields = ({**side.keys, **({"id": side.ids} if side.ids else {})} for side in (text, other))
    for (name, values), (_, others) in product(*(side.items() for side in fields)):
        shared = set(values).intersection(others)
        in_order = [v for v in values if v in shared] == [v for v in others if v in shared]
        if len(shared) > len(values) // 2 and not in_order:
            remedy = f"Give --id {name} to join the files by it"
            if text.ids and other.ids:
                remedy = "The reference has no ids to join them by. Give it ids, or sort the files"
            raise SemposError(
                f"{display_name(text.name)} has the values of its field '{name}' in another order "
                f"than {display_name(other.name)}. {remedy}; "
                "--id none takes the lines as they stand."
            )


def joined(text: Text, others: Sequence[Text]) -> Text:
    """`text` in the order of `others`, which match each other already."""
    anchor = next((other for other in others if other.ids), None)
    if anchor and text.ids and not others[0].ids:
        # The first is matched to the rest only by its order, which no id may then change.
        require_same_length(text, others)
        require_same_order(text, anchor)
    if anchor and text.ids:
        return text if (text.file, text.ids) == (anchor.file, anchor.ids) else _by_id(text, anchor)
    if others:
        require_same_length(text, others)
        text = _by_document(text, others[0])
    for other in others:
        require_same_order(text, other)
    return text


def labels_of(text: Text, test_set: TestSet) -> list[str]:
    lines = joined(text, test_set.references or list(filter(None, [test_set.source]))).lines
    return [visible_text(line) or "(no label)" for line in lines]
