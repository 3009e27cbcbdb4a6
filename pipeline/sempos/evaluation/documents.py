"""Turns documents whose lines do not match into texts of passages that do.

The first reference, or else the source, is cut into passages, and every other text is cut to match.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from msgspec import structs

from sempos.common.constants import MAX_LINE_CHARACTERS
from sempos.comparison.cutting import PARAGRAPH_END, Worded, cut_alike, passage_starts
from sempos.comparison.line import Line
from sempos.data.entries import Entry, Part
from sempos.data.examples import Place, Text, Units
from sempos.data.trees import Segment
from sempos.errors import SemposError
from sempos.evaluation.evaluator import Evaluator
from sempos.evaluation.pairing import paired
from sempos.formats.inputs import InputFiles
from sempos.formats.texts.documents import Document, read_folder
from sempos.weights.models import Model, deep_model

_Cut = list[tuple[Segment, Place]]


class Documents(NamedTuple):
    references: dict[str, Text]
    source: Text | None
    systems: list[Text]
    units: Units


def _encoded(model: Model, text: str) -> Worded:
    """Passage by passage, so that the encoder's memory stays small."""
    import numpy as np

    from sempos.judge.judge import judge_of

    spans, keys = [], []
    for start, end in pairwise([*passage_starts(text), len(text)]):
        line = Line(Segment(text[start:end]))
        if words := judge_of(model).inspector.encoder.words(line):
            kept = [i for i, word in enumerate(words.texts) if word[0].isalnum()]
            spans += [(start + words.spans[i][0], start + words.spans[i][1]) for i in kept]
            keys.append(words.keys[kept])
    return Worded(text, spans, np.concatenate(keys) if keys else None)


def _cuts(model: Model | None, task: tuple[str, str, bool]) -> list[int]:
    text, anchor, is_across = task
    worded = partial(_encoded, model) if is_across and model else Worded.of
    starts = passage_starts(anchor)
    return (
        starts
        if text == anchor or len(starts) == 1
        else cut_alike(worded(text), worded(anchor), starts)
    )


def _in_order_of(
    name: str, documents: Mapping[str, Document], anchor_name: str, anchor: Mapping[str, Document]
) -> list[Document]:
    if ("" in documents) != ("" in anchor):
        raise SemposError(
            f"only one of {name} and {anchor_name} is a folder. Give two folders, or two files."
        )
    for lacking, names in (
        (name, anchor.keys() - documents.keys()),
        (anchor_name, documents.keys() - anchor.keys()),
    ):
        if names:
            raise SemposError(
                f"{lacking} lacks the file {min(names)}. Documents are matched by their names."
            )
    return [documents[key] for key in anchor]


def _passages(document: Document, starts: list[int]) -> _Cut:
    """A line break becomes a space, so that offsets still lead back to the file."""
    cut, text = _Cut(), document.text
    line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
    for start, end in pairwise([*starts, len(text)]):
        passage = text[start:end].replace("\n", " ").rstrip()
        if len(passage) > MAX_LINE_CHARACTERS:
            raise SemposError(
                f"{document.file} has a stretch of {len(passage):,} characters that translates "
                "nothing. Check that the files belong together."
            )
        place = Place(document.file, start + len(passage) - len(passage.lstrip()), line_starts)
        entry = Entry(Part.PARAGRAPH, place.locate()[0])
        cut.append((Segment(passage.lstrip(), entry=entry), place))
    return cut


def _blocks(documents: Sequence[Document]) -> list[_Cut]:
    texts = paired([Text(document.file, document.blocks) for document in documents], None, None)
    return [
        [(s, Place(text.name, 0, (), s.entry.line if s.entry else 1)) for s in text.segments]
        for text in texts
    ]


def _text(name: str, cuts: Mapping[str, _Cut]) -> Text:
    segments = [structs.replace(s, document=key) for key, cut in cuts.items() for s, _ in cut]
    return Text(name, segments, places=[place for cut in cuts.values() for _, place in cut])


def _units(kind: str, anchor: Text, documents: Iterable[Document]) -> Units:
    breaks = {d.file: {end.end() for end in PARAGRAPH_END.finditer(d.text)} for d in documents}
    first, names = [], []
    for i, place in enumerate(anchor.places):
        is_new = not i or place.file != anchor.places[i - 1].file
        is_paragraph = place.is_block or place.offset in breaks[place.file]
        if is_new or (kind == "paragraph" and is_paragraph):
            first.append(i)
            name = anchor.segments[i].document or place.file
            names.append(f"{name}:{place.locate()[0]}" if kind == "paragraph" else name)
    return Units(kind, first, names)


def read_documents(
    evaluator: Evaluator,
    inputs: InputFiles,
    systems: Sequence[str],
    references: Sequence[str],
    source: str | None,
    kind: str,
) -> Documents:
    if inputs.input_format != "text":
        raise SemposError("an annotated corpus is cut into lines already. Leave out --unit.")
    references = list(dict.fromkeys(references))
    if not (anchors := [*references, *filter(None, [source])]):
        raise SemposError(
            "documents are held against a reference or the source. Give -r REF or -s SOURCE."
        )
    folders = {
        name: read_folder(name, inputs.encoding_of) for name in dict.fromkeys([*anchors, *systems])
    }
    anchor = folders[anchors[0]]
    ordered = {
        name: _in_order_of(name, documents, anchors[0], anchor)
        for name, documents in folders.items()
    }
    for document in (document for name in anchors for document in ordered[name]):
        if not document.text.strip():
            raise SemposError(
                f"{document.file} is empty, so nothing can be held against it. Fill or remove it."
            )
    by_key = dict(zip(anchor, zip(*ordered.values(), strict=True), strict=True))
    cuts = {key: _blocks(own) for key, own in by_key.items() if all(d.blocks for d in own)}
    plain = {key: own for key, own in by_key.items() if key not in cuts}
    tasks = [
        (document.text, own[0].text, name == source or not references)
        for own in plain.values()
        for name, document in zip(ordered, own, strict=True)
    ]
    cut = partial(_cuts, deep_model(evaluator.settings.model) if source else None)
    # Starting processes takes longer than cutting by the words alone.
    starts = map(cut, tasks) if references else evaluator.runner.workers.map(cut, tasks)
    cuts |= {key: [_passages(d, next(starts)) for d in own] for key, own in plain.items()}
    texts = {
        name: _text(name, {key: cuts[key][i] for key in anchor}) for i, name in enumerate(ordered)
    }
    units = _units(kind, texts[anchors[0]], ordered[anchors[0]])
    return Documents(
        {name: texts[name] for name in references},
        texts.get(source or ""),
        [texts[name] for name in systems],
        units,
    )
