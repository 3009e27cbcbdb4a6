"""Which sides of a file the text after its # means."""

from __future__ import annotations

from collections.abc import Sequence

from sempos.data.examples import Text
from sempos.errors import EmptyFile, SemposError
from sempos.formats.texts.sides import Role, Side, listed, unknown_field


def _in_language(sides: Sequence[Side], code: str) -> list[Side]:
    """`cs` also means `cs-CZ`."""
    code = code.lower().replace("_", "-")
    tags = [(side, side.language.lower().replace("_", "-")) for side in sides]
    exact = [side for side, tag in tags if tag == code]
    return exact or [side for side, tag in tags if tag.partition("-")[0] == code]


def _with_role(sides: Sequence[Side], *roles: Role) -> list[Side]:
    """Those of the first of the roles that any side has."""
    by_role = ([side for side in sides if side.role == role] for role in roles)
    return next(filter(None, by_role), [])


def source_sides(sides: Sequence[Side], language: str | None) -> list[Side]:
    """The stated source or, where a file states none but the translation's, its other language."""
    translated, stated = (
        _in_language(sides, language) if language else [],
        _with_role(sides, "source"),
    )
    others = [side for side in sides if side.language and not any(side is t for t in translated)]
    is_reversed = all(any(side is t for t in translated) for side in stated)
    is_bilingual = len(sides) == 2 and len(others) == 1 and bool(translated)
    return others if is_reversed and is_bilingual else stated


def _for_role(sides: Sequence[Side], role: Role) -> list[Side]:
    if role == "source":
        return _with_role(sides, "source")
    return _with_role(sides, role, "target", "reference", "system")


def _named(
    sides: Sequence[Side], field: str, role: Role | None, language: str | None
) -> list[Side]:
    if exact := [side for side in sides if side.name == field]:
        return exact
    if field.lower() in ("source", "src"):
        return source_sides(sides, language)
    if field.lower() in ("target", "tgt"):
        translated = _in_language(sides, language) if language else []
        wanted: Role = "system" if role == "system" else "reference"
        return _for_role(translated, wanted) or translated or _for_role(sides, wanted)
    folded = [side for side in sides if side.name.lower() in (field.lower(), f"ref{field.lower()}")]
    return folded or _in_language(sides, field)


def ambiguous(path: str, sides: Sequence[Side]) -> SemposError:
    return SemposError(
        f"{path} holds several texts. Add one of these to its name: "
        f"{listed(side.name for side in sides)}."
    )


def one_of(texts: Sequence[Text]) -> Text:
    if len(texts) > 1:
        names = ", ".join(text.name for text in texts)
        raise SemposError(f"{texts[0].file} holds several systems. Name one: {names}.")
    return texts[0]


def choose(
    sides: Sequence[Side], path: str, field: str | None, role: Role | None, language: str | None
) -> list[Side]:
    """`role` is what a command wants the file for. Only systems and references come several."""
    if not any(side.segments for side in sides):
        raise EmptyFile(f"{path} has no segments. Check the step that should have written it.")
    if field is None and role == "source":
        if not (chosen := source_sides(sides, language)):
            raise SemposError(f"{path} has no source. Give the file that has, or leave out -s.")
    elif field is None:
        chosen = [side for side in sides if side.role != "draft"]
    else:
        chosen = _named(sides, field, role, language)
    if not chosen:
        raise unknown_field(path, field or "", [side.name for side in sides])
    if field is None and role != "source" and language:
        chosen = _in_language(chosen, language) or chosen
    if role and len(chosen) > 1:
        chosen = _for_role(chosen, role) or chosen
    if field is None and [side.name for side in chosen] == ["source", "target"]:
        chosen = chosen[1:]

    are_alike = len({(side.role, side.language.lower()) for side in chosen}) == 1
    if len(chosen) > 1 and not (are_alike and chosen[0].role == role != "source"):
        raise ambiguous(path, chosen)
    return chosen
