"""Catalogues that Translate Toolkit reads: those of one language by key, and Qt's of two."""

from __future__ import annotations

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from sempos.data.entries import Demands, Entry, Part
from sempos.data.trees import Segment
from sempos.errors import SemposError, missing_extra
from sempos.formats.lines import extension, line_error, whole_bytes, whole_text
from sempos.formats.locating import LineStarts
from sempos.formats.texts.sides import Side, translation_sides
from sempos.formats.texts.xml_tree import parse_xml, xml_text

MAX_CHARACTERS = 20_000_000
_STORES = {
    ".json": ("jsonl10n", "JsonNestedFile"),
    ".arb": ("jsonl10n", "ARBJsonFile"),
    ".xml": ("aresource", "AndroidResourceFile"),
    ".strings": ("properties", "stringsutf8file"),
    ".stringsdict": ("stringsdict", "StringsDictFile"),
    ".properties": ("properties", "javautf8file"),
    ".ftl": ("fluent", "FluentFile"),
    ".resx": ("resx", "RESXFile"),
    ".resw": ("resx", "RESXFile"),
    ".yaml": ("yaml", "YAMLFile"),
    ".yml": ("yaml", "YAMLFile"),
    ".ts": ("ts2", "tsfile"),
}
_XML = (".xml", ".stringsdict", ".resx", ".resw", ".ts")
_DECLARATION = re.compile(r"\s*<\?xml[^>]*>")
_ARRAY = re.compile(r'(?s)<string-array([^>]*?) name="([^"]*)"([^>/]*)>(.*?)</string-array>')
_GAP = r"(?:\s|/\*.*?\*/|//[^\n]*)*+"
_TOKEN = rf'(?:"(?:[^"\\]|\\.)*+"|[\w.$:-]++){_GAP}'
_STRINGS = re.compile(rf"(?s){_GAP}(?:{_TOKEN}(?:={_GAP}{_TOKEN})?;{_GAP})*+")
_COMMENT = re.compile(r"(?s)<!--.*?-->")
_LANGUAGE_ROOT = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?\.")
_Message = tuple[str, str]
"""Its key and its text."""


def _as_strings(array: re.Match[str]) -> str:
    """The toolkit passes Android's arrays over."""
    parts = re.split(
        r"<item\b[^>/]*>",
        array[4].replace("<item/>", "<item></item>").replace("</item>", "</string>"),
    )
    tags = (f'<string{array[1]} name="{array[2]}[{i}]"{array[3]}>' for i in range(len(parts)))
    return parts[0] + "".join(tag + part for tag, part in zip(tags, parts[1:], strict=False))


def _text(path: str, encoding: str) -> str:
    if (kind := extension(path)) in _XML:
        parse_xml(path, encoding)
        return xml_text(path, encoding)
    if kind == ".strings" and whole_bytes(path)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        encoding = "utf-16"  # Xcode's own.
    text = whole_text(path, encoding)
    # The toolkit would take the rest of a damaged file for a message.
    if kind == ".strings" and (whole := _STRINGS.match(text)) and whole.end() < len(text):
        problem = 'this is no whole "key" = "text"; If the file is cut off, get a whole copy.'
        raise line_error(path, text.count("\n", 0, whole.end()) + 1, problem)
    return text


def _store(path: str, text: str) -> Any:
    module, name = _STORES[extension(path)]
    try:
        store = getattr(import_module(f"translate.storage.{module}"), name)()
    except ImportError as error:
        raise missing_extra("formats", f"reading {path}") from error
    if len(text) > MAX_CHARACTERS:
        raise SemposError(f"{path} is over the limit of {MAX_CHARACTERS:,} characters. Split it.")
    text = _DECLARATION.sub("", text, 1) if extension(path) in _XML else text
    try:
        store.parse(_ARRAY.sub(_as_strings, text).encode())
    except Exception as error:  # Each of its readers fails in its own library's way.
        cause = " ".join(str(error).split())[:200]
        raise SemposError(
            f"{path} cannot be read ({cause}). Correct it or, if it is cut off, get a whole copy."
        ) from error
    return store


def _fluent_messages(unit: Any) -> Iterator[_Message]:
    """One for each attribute, and for each way through its selectors."""
    for part in unit.get_parts():
        if not (part.name and unit.fluent_type == "Term"):
            for branches in part.top_branch.branch_paths():
                key = ".".join(filter(None, [unit.getid(), part.name]))
                key += "".join(f"[{branch.key}]" for branch in branches)
                yield key, part.top_branch.to_flat_string(branches)


def _messages(unit: Any) -> Iterable[_Message]:
    if hasattr(unit, "fluent_type"):
        return _fluent_messages(unit)
    key = unit.getid().removeprefix(".").replace("->[", "[").replace("->", ".")
    element = getattr(unit, "xmlelement", None)
    if element is not None and (element.get("type") or element.get("mimetype") or key[:2] == ">>"):
        return ()  # RESX keeps sizes and pictures too.
    if element is not None and element.get("product"):
        key += f"|{element.get('product')}"
    if element is not None and element.tag == "plurals":
        items = element.findall("item")
        return [(f"{key}[{item.get('quantity')}]", unit.get_xml_text_value(item)) for item in items]
    if hasattr(unit.target, "strings"):
        forms = zip(unit._store.target_plural_tags, unit.target.strings, strict=False)
        return [(f"{key}[{category}]", str(text)) for category, text in forms if text]
    # Some stores keep a message as a unit's source, and others as its target.
    text = unit.target or unit.source
    return [(key, text)] if isinstance(text, str) else ()


def _placed(messages: Iterable[_Message], text: str) -> Iterator[Segment]:
    """The toolkit keeps no places, so each key's parts are looked for after the last one's."""
    starts, before, places = LineStarts(text), list[str](), list[int]()
    for key, message in messages:
        parts = re.findall(r"[^.:\[\]]+", key)
        shared = next((i for i, (a, b) in enumerate(zip(parts, before, strict=False)) if a != b), 0)
        position = places[-1] if places else 0
        places = places[:shared]
        for part in parts[shared:]:
            name = re.escape(part)
            pattern = rf"(?m)(?:^[ \t]*|[\"'.\[>]){name}(?:[\"']?[ \t]*[:=\]]|[.<]|[\"'][^>\n]*>)"
            if found := re.compile(pattern).search(text, position, position + 20_000):
                position = found.end() - found[0].endswith(".")
            places.append(position)
        entry = Entry(Part.MESSAGE, *starts.place(position), Demands())
        yield Segment(message, id=key, is_absent=not message, entry=entry)
        before = parts


def _without_notes(messages: list[_Message], path: str) -> list[_Message]:
    """Rails puts all under the language's code; browsers and FormatJS describe each message."""
    roots = {found and found[0] for found in (_LANGUAGE_ROOT.match(key) for key, _ in messages)}
    if extension(path) in (".yml", ".yaml") and len(roots) == 1 and (root := roots.pop()):
        messages = [(key.removeprefix(root), text) for key, text in messages]
    name = "message" if os.path.basename(path) == "messages.json" else "defaultMessage"
    wrapped = [key.endswith(f".{name}") for key, _ in messages]
    notes = re.compile(r".*\.(description|placeholders\..*)")
    if all(
        found or notes.fullmatch(key) for found, (key, _) in zip(wrapped, messages, strict=True)
    ):
        return [message for found, message in zip(wrapped, messages, strict=True) if found]
    return messages


def read_keyed(path: str, encoding: str) -> list[Segment]:
    text = _text(path, encoding)
    units = (unit for unit in _store(path, text).units if unit.getid() and not unit.isheader())
    kept = (unit for unit in units if unit.istranslatable() or unit.source == "")
    if extension(path) in _XML:
        text = _COMMENT.sub(lambda comment: re.sub(".", " ", comment[0]), text)
    return list(_placed(_without_notes([m for unit in kept for m in _messages(unit)], path), text))


def read_json_object(path: str, encoding: str) -> list[Segment] | None:
    """None for records, of which a field must be named."""
    text = whole_text(path, encoding).strip()
    try:
        end = json.JSONDecoder().raw_decode(text)[1]
    except (ValueError, RecursionError):
        end = len(text)
    return read_keyed(path, encoding) if text.startswith("{") and end == len(text) else None


def read_qt(path: str, encoding: str) -> list[Side]:
    store = _store(path, _text(path, encoding))
    source = Side("source", "source")
    target = Side("target", "target", store.document.getroot().get("language", ""))
    for unit in (unit for unit in store.units if not unit.isobsolete()):
        forms = unit.target.strings if unit.hasplural() and unit.target else [unit.target or ""]
        translation = unit.xmlelement.find("translation")
        elements = [] if translation is None else list(translation) or [translation]
        context, needed = unit.getcontext(), store.nplural()
        is_miscounted = unit.hasplural() and any(forms) and target.language and len(forms) != needed
        key = "|".join([*unit.getcontext().split("\n"), str(unit.source)])
        for number, text in enumerate(map(str, forms)):
            line = (elements[number] if number < len(elements) else unit.xmlelement).sourceline
            demands = Demands(
                is_rare_form=number == 0 and len(forms) > 1,
                forms=(len(forms), needed) if is_miscounted and not number else None,
            )
            entry = Entry(Part.MESSAGE, line, 1, demands, context)
            form_id = f"{key}[{number}]" if unit.hasplural() else key
            source.segments.append(Segment(str(unit.source), id=form_id, entry=entry))
            is_absent = unit.isfuzzy() or not text
            target.segments.append(Segment(text, id=form_id, is_absent=is_absent, entry=entry))
    return translation_sides(source, target)
