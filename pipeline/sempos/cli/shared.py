"""The options that commands share, as the objects that they describe."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

import click

from sempos.data.examples import TestSet, Text
from sempos.data.settings import Settings
from sempos.errors import SemposWarning
from sempos.evaluation.evaluator import Evaluator
from sempos.evaluation.pairing import paired
from sempos.evaluation.products import is_product, read_product
from sempos.formats.inputs import InputFiles
from sempos.metrics.base import Needs, needs_of


class Files(NamedTuple):
    systems: Sequence[str]
    references: Sequence[str]
    source: str | None

    def has_reference(self, inputs: InputFiles, unit: str) -> bool:
        return bool(
            self.references or (unit == "line" and inputs.own_side(self.systems, "reference"))
        )


def read_options(given: dict[str, Any]) -> tuple[Settings, InputFiles]:
    if given["quiet"]:
        warnings.simplefilter("ignore", SemposWarning)
    given = given | {
        "source_language": click.get_current_context().meta.get("source_language"),
        "cache": not given.get("no_cache"),
        "may_fork": True,
        "progress": not given["quiet"],
    }

    def those_of(kind: Any) -> dict[str, Any]:
        return {field.name: given[field.name] for field in fields(kind) if field.name in given}

    return Settings(**those_of(Settings)), InputFiles(**those_of(InputFiles))


def read_test_set(
    evaluator: Evaluator,
    inputs: InputFiles,
    files: Files,
    unit: str,
    metrics: Sequence[str] = (),
    systems: Sequence[Text] | None = None,
) -> TestSet:
    """With no `metrics`, it is for checking. `systems` are those of `files`, if read already."""
    units = None
    if unit != "line":
        from sempos.evaluation.documents import read_documents

        is_source_read = not metrics or Needs.SOURCE in needs_of(evaluator.formulas(metrics))
        files = files if is_source_read or not files.references else files._replace(source=None)
        references, source, systems, units = read_documents(evaluator, inputs, *files, unit)
    elif not (metrics or files.references) and is_product(files.systems, files.source, inputs):
        source, translation = read_product(files.systems, files.source, inputs, evaluator.settings)
        references, systems = {}, [translation]
    else:
        references, source = inputs.anchors(*files)
        anchors = [*references.values(), *filter(None, [source])]
        if anchors and (anchors[0].is_keyed or anchors[0].is_document):
            systems = systems or inputs.texts(files.systems, "system")
            texts = iter(paired([*anchors, *systems], source, evaluator.settings.language))
            references = {name: next(texts) for name in references}
            source, systems = next(texts) if source else None, list(texts)
    held = evaluator.anchors(references or None, source, metrics or None)
    return replace(held.test_set(systems or inputs.texts(files.systems, "system")), units=units)
