"""Several translated files as one test set, so that the models load once."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Sequence

from msgspec import structs

from sempos.data.entries import Entry, Part
from sempos.data.examples import Text
from sempos.data.settings import Settings
from sempos.errors import EmptyFile, SemposError, SemposWarning
from sempos.evaluation.joining import joined
from sempos.evaluation.pairing import paired
from sempos.formats.inputs import InputFiles
from sempos.formats.texts import folders


def _is_in_language(path: str, folder: str, inputs: InputFiles) -> bool:
    language = inputs.language or ""
    if not folders.is_bilingual(path):
        return folders.has_one_language(path) and folders.names_language(path, folder, language)
    stated = {side.language[:2].lower() for side in inputs.sides(path) if side.role != "source"}
    if stated - {""}:
        return language in stated
    siblings = [other for other in folders.files_below(folder) if folders.is_bilingual(other)]
    named = [other for other in siblings if folders.names_language(other, folder, language)]
    return path in (named or siblings)


def _pairs(
    names: Sequence[str], source: str | None, inputs: InputFiles, settings: Settings
) -> Iterator[tuple[str, str]]:
    """Each translated file, and its source's."""
    language = settings.require_language("finding errors")
    source_language = settings.source_language or ("en" if language == "cs" else "cs")
    for name in names:
        paths = [name]
        if os.path.isdir(name):
            below = folders.files_below(name)
            if source:
                paths = [p for p in below if folders.has_one_language(p) or folders.is_bilingual(p)]
            else:
                paths = [path for path in below if _is_in_language(path, name, inputs)]
        if not paths:
            raise SemposError(
                f"{name} has no catalogue or document in '{language}'. One is known by the "
                f"language that it states, or by '{language}' in its path."
            )
        for path in paths:
            if folders.is_bilingual(path):
                yield path, path
            elif source:
                yield path, os.path.join(source, os.path.relpath(path, name))
            elif original := folders.source_file(path, source_language, language):
                yield path, original
            else:
                raise SemposError(
                    f"{path} has no source: no file has '{source_language}', or nothing, in place "
                    f"of '{language}' in its path. Give -s SOURCE."
                )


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
    for path, original in dict.fromkeys(_pairs(names, source, inputs, settings)):
        try:
            anchor = inputs.raw_texts(original, "source")[0]
        except EmptyFile:
            warnings.warn(f"{original} has no text, and is left out.", SemposWarning, stacklevel=2)
            continue
        anchor, text = paired(
            [anchor, inputs.raw_texts(path, "system")[0]], anchor, settings.language
        )
        for number, segment in enumerate(joined(text, [anchor]).segments, 1):
            entry = segment.entry or Entry(Part.RECORD, number)
            translations.append(structs.replace(segment, entry=structs.replace(entry, file=path)))
            own = anchor.segments[number - 1]
            sources.append(structs.replace(own, id=segment.id, document=segment.document))
    if not translations:
        raise SemposError(f"{names[0]} has no text. Check the path.")
    name = " ".join(names)
    return Text(f"the source of {name}", sources, name), Text(name, translations, name)
