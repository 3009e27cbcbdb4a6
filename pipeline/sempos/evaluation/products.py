"""Several translated files as one test set, so that the models load once."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import structs

from sempos.data.entries import Entry, Part
from sempos.data.examples import Text
from sempos.data.settings import Settings
from sempos.data.trees import Segment
from sempos.errors import EmptyFile, SemposError, SemposWarning
from sempos.evaluation.joining import joined
from sempos.evaluation.pairing import paired
from sempos.formats.inputs import InputFiles
from sempos.formats.lines import extension
from sempos.formats.texts import folders

_Pair = tuple[str | None, str]
"""A translated file, or None if there is none yet, and the file of its source."""


def _states(path: str, inputs: InputFiles) -> set[str]:
    sides = (side for side in inputs.sides(path) if side.role != "source" and side.language)
    return {re.split("[-_@]", side.language.lower())[0] for side in sides}


def _translated_files(folder: str, language: str, inputs: InputFiles) -> list[str]:
    files = list(folders.files_below(folder))
    bilingual = list(filter(folders.is_bilingual, files))
    named = set(folders.in_language(bilingual, folder, language))
    found = set(
        folders.in_language(list(filter(folders.has_one_language, files)), folder, language)
    )
    for path in bilingual:
        try:
            stated = _states(path, inputs)
        except SemposError as error:
            if path in named or not named:
                raise
            warnings.warn(
                f"a file of another language is left out: {error}", SemposWarning, stacklevel=2
            )
            continue
        if language in stated or (not stated and (path in named or not named)):
            found.add(path)
        elif path in named:
            message = (
                f"{path} is left out: it says that it is in '{min(stated)}', not '{language}'."
            )
            warnings.warn(message, SemposWarning, stacklevel=2)
    return [path for path in files if path in found]


def _source_of(path: str, source_language: str, language: str) -> str:
    if folders.is_bilingual(path):
        return path
    if original := folders.source_file(path, source_language, language):
        return original
    raise SemposError(
        f"{path} has no source: no file has '{source_language}', or nothing, in place of "
        f"'{language}' in its path. Give -s SOURCE."
    )


def _pairs(
    name: str, source: str | None, inputs: InputFiles, settings: Settings
) -> Iterator[_Pair]:
    language = settings.require_language("finding errors")
    source_language = settings.source_language or ("en" if language == "cs" else "cs")
    if not os.path.isdir(name):
        yield name, _source_of(name, source_language, language)
        return
    if source:
        paths = filter(folders.has_one_language, folders.files_below(name))
        pairs = {os.path.join(source, os.path.relpath(path, name)): path for path in paths}
        originals = list(folders.files_below(source))
    else:
        translated = _translated_files(name, language, inputs)
        pairs = {_source_of(path, source_language, language): path for path in translated}
        # All the files in a folder of the source's own want a translation.
        homes = {os.path.dirname(original) for original in pairs}
        originals = [
            os.path.normpath(path)
            for home in sorted(homes)
            if folders.names_language(os.path.basename(home), source_language)
            for path in folders.files_below(home)
        ]
        yield from ((path, _source_of(path, source_language, language)) for path in translated)
    if not pairs:
        raise SemposError(
            f"{name} has no catalogue or document in '{language}'. One is known by the language "
            f"that it states, or by '{language}' in its path."
        )
    yield from ((path, original) for original, path in pairs.items() if source)
    endings = set(map(extension, pairs))
    for original in originals:
        if (
            original not in pairs
            and extension(original) in endings
            and not folders.is_bilingual(original)
        ):
            yield None, original


def _translation(
    path: str | None, anchor: Text, inputs: InputFiles, language: str | None
) -> tuple[Text, Text]:
    """The source and the translation, with the same lines."""
    with suppress(EmptyFile):
        if path:
            anchor, text = paired([anchor, inputs.raw_texts(path, "system")[0]], anchor, language)
            return anchor, joined(text, [anchor])
    return anchor, Text("", [Segment("", id=s.id, is_absent=True) for s in anchor.segments])


def is_product(names: Sequence[str], source: str | None, inputs: InputFiles) -> bool:
    """Files with one source, and the same units, are systems to compare instead."""
    if any(map(os.path.isdir, names)):
        return True
    if source or inputs.input_format != "text" or not all(map(os.path.isfile, names)):
        return False
    if not all(map(folders.is_bilingual, names)):
        return all(folders.is_bilingual(name) or inputs.is_whole(name) for name in names)
    sources = [inputs.raw_texts(name, "source")[0] for name in names if len(names) > 1]
    return (
        len({frozenset(zip(text.ids or text.lines, text.lines, strict=True)) for text in sources})
        > 1
    )


def read_product(
    names: Sequence[str], source: str | None, inputs: InputFiles, settings: Settings
) -> tuple[Text, Text]:
    """The sources and the translations, of which each knows its file."""
    if source and not (os.path.isdir(source) and len(names) == 1):
        raise SemposError(f"the source of a folder is one folder, not {source}. Or leave out -s.")
    sources, translations = [], []
    pairs = (pair for name in names for pair in _pairs(name, source, inputs, settings))
    for path, original in dict.fromkeys(pairs):
        try:
            anchor = inputs.raw_texts(original, "source")[0]
        except EmptyFile:
            warnings.warn(f"{original} has no text, and is left out.", SemposWarning, stacklevel=2)
            continue
        anchor, text = _translation(path, anchor, inputs, settings.language)
        for number, (own, segment) in enumerate(
            zip(anchor.segments, text.segments, strict=True), 1
        ):
            entry = structs.replace(
                segment.entry or Entry(Part.RECORD, number), file=path or original
            )
            translations.append(structs.replace(segment, entry=entry))
            sources.append(structs.replace(own, id=segment.id, document=segment.document))
    if not translations:
        raise SemposError(f"{names[0]} has no text. Check the path.")
    name = " ".join(names)
    return Text(f"the source of {name}", sources, name), Text(name, translations, name)
