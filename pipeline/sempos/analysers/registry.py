"""Finds analysers by name."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name

from sempos.analysers.guard import Guarded
from sempos.analysers.protocol import Analyser
from sempos.common.constants import LANGUAGES
from sempos.errors import SemposError, require_known

_OWN = {
    "builtin": "sempos.analysers.builtin.analyser:BuiltinAnalyser",
    "stanza": "sempos.analysers.stanza:StanzaAnalyser",
    "spacy": "sempos.analysers.spacy:SpacyAnalyser",
    "udpipe": "sempos.analysers.udpipe:UDPipeAnalyser",
}


def known_analysers() -> dict[str, str]:
    from importlib.metadata import entry_points

    added = {point.name: point.value for point in entry_points(group="sempos.analysers")}
    return {**_OWN, **added, **_OWN}


def analyser_factory(name: str) -> Callable[[str, str | None], Analyser]:
    known = _OWN if name in _OWN else known_analysers()
    require_known("analyser", name, known)
    try:
        factory: Callable[[str, str | None], Analyser] = resolve_name(known[name])
    except (ImportError, AttributeError) as error:
        raise SemposError(
            f"analyser '{name}' cannot be imported ({error}). Reinstall the package that adds it."
        ) from error
    return factory


@cache
def load_analyser(spec: str, language: str) -> Analyser:
    """The analyser for `NAME[:MODEL]`, made once per process."""
    require_known("language", language, LANGUAGES)
    name, _, model = spec.partition(":")
    analyser = analyser_factory(name)(language, model or None)
    return analyser if name == "builtin" else Guarded(name, analyser)
