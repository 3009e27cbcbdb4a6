"""What goes wrong for users, as opposed to what goes wrong in the code."""

from __future__ import annotations

import difflib
from collections.abc import Collection


class SemposError(ValueError):
    """Bad input or a missing part. The message names the place, the cause and the remedy."""


class EmptyFile(SemposError):
    """A file of a known format that holds no text."""


class SemposWarning(UserWarning):
    """The input was used, but the result may not be what was meant."""


def require_known(kind: str, name: object, known: Collection[str]) -> None:
    if not isinstance(name, str) or name not in known:
        folded = {choice.lower(): choice for choice in known}
        close = difflib.get_close_matches(str(name).lower(), folded, n=1)
        hint = f" Did you mean '{folded[close[0]]}'?" if close else ""
        raise SemposError(f"unknown {kind} '{name}'.{hint} Choose from: {', '.join(known)}.")


def half_character(error: UnicodeEncodeError) -> SemposError:
    around = error.object[max(0, error.start - 20) : error.end + 20]
    return SemposError(
        f"the text {around!a} has half of a character (a lone surrogate), which no file can hold. "
        "Remove it, or decode the text again."
    )


def missing_extra(extra: str, purpose: str) -> SemposError:
    return SemposError(
        f"{purpose} needs the '{extra}' extra, which is not installed. Run: {_install(extra)}"
    )


def _install(extra: str) -> str:
    """A command that installs an extra's packages into this very Python."""
    import shlex
    import sys
    from importlib.metadata import requires

    marked = (line.partition(";") for line in requires("sempos") or [])
    packages = [
        name.strip() for name, _, marker in marked if extra in marker.replace("'", '"').split('"')
    ]
    return shlex.join([sys.executable, "-m", "pip", "install", *packages])


def lacks_words(purpose: str, name: str) -> SemposError:
    return SemposError(
        f"{purpose} needs words and trees, but {name} has only lemmas and classes, as factored "
        "input does. Give raw text, CoNLL-U or JSON Lines, or score by sempos, functor or void."
    )
