"""Writes a model's manifest: its licence, its data, and what it was fitted on."""

from __future__ import annotations

from pathlib import Path

import msgspec

from sempos.common.constants import LANGUAGES
from sempos.judge.judge import JUDGE_VERSION
from sempos.metrics.tuned.metric import TUNED_VERSION
from sempos.tecto.build import RULES_VERSION
from sempos.weights.models import MANIFEST, MODELS, Manifest, content_hash, file_digest, files_below

_NON_COMMERCIAL = "CC BY-NC-SA 4.0"
_TREEBANKS = {
    "cs": ["UD Czech FicTree, CAC, CLTT, Poetry and PDT-C (Faust)", "PCEDT 2.0", "UniMorph"],
    "en": ["UD English EWT and GUM", "Open English WordNet"],
}
_LEMMA_LIST = "Czech lemmatisation list"
_MINILM = "multilingual MiniLM"
_TEACHER = "WMT's texts, labelled by a parser on XLM-R"
_WORDNET = "WordNet 3.0"
_PARALLEL = "English-Czech parallel text"
_CARDS = {
    "cs": ("analyser", _NON_COMMERCIAL, [*_TREEBANKS["cs"], _LEMMA_LIST, _TEACHER]),
    "en": ("analyser", _NON_COMMERCIAL, [*_TREEBANKS["en"], _TEACHER]),
    "dictionary-cs": ("dictionary", "GPL-2.0-only", ["the Czech Hunspell dictionary"]),
    "spelling-cs": ("word list", "GPL-2.0-only", ["the Czech Hunspell dictionary", _PARALLEL]),
    "dictionary-en": ("dictionary", "WordNet licence", [_WORDNET]),
    "tecto-cs": (
        "t-layer",
        _NON_COMMERCIAL,
        [*_TREEBANKS["cs"], "PDT-Vallex", "VALLEX", "MorfFlex", _MINILM, "model-labelled trees"],
    ),
    "tecto-en": (
        "t-layer",
        _NON_COMMERCIAL,
        [
            *_TREEBANKS["en"],
            "EngVallex and PCEDT 2.0, as counts",
            "PropBank",
            "STREUSLE",
            "WMT's texts",
            _MINILM,
        ],
    ),
    "tuned-cs": (
        "lemma tables",
        _NON_COMMERCIAL,
        [*_TREEBANKS["cs"], _LEMMA_LIST, "Czech Wordnet (Wiktionary)", _MINILM],
    ),
    "tuned-en": ("lemma tables", _NON_COMMERCIAL, [*_TREEBANKS["en"], _MINILM]),
    "tuned": ("sempos-tuned", _NON_COMMERCIAL, ["people's judgments at WMT"]),
    "deep": (
        "sempos-deep",
        _NON_COMMERCIAL,
        [
            _MINILM,
            "WMT's outputs, scores and error spans",
            "MQM judgments",
            "UD treebanks",
            _WORDNET,
            _PARALLEL,
            "translations of software",
            "PCEDT 2.0 and FreeDict, as word pairs",
            "GECCC",
            "model-written pairs",
            "model-labelled errors in WMT's outputs",
        ],
    ),
}
"""Each model's kind, licence and training data."""


def fitted_on(name: str) -> dict[str, str]:
    """All that makes this model's training input, as it is now."""
    kind, _, code = name.partition("-")
    if kind != "tecto" and name not in ("tuned", "deep"):
        return {}
    codes = [code] if code else LANGUAGES
    models = [f"{prefix}{code}" for code in codes for prefix in ("", "dictionary-")]
    # A t-layer's rules and its model are one release: the signature names both.
    versions = {}
    if kind != "tecto":
        versions["t-layer rules"] = RULES_VERSION
        models += [
            path.name for prefix in ("tecto", "tuned") for path in MODELS.glob(f"{prefix}-*")
        ]
        versions["tuned terms"] = TUNED_VERSION
    if kind == "deep":
        versions["judge rules"] = JUDGE_VERSION
        models.append("spelling-cs")
    hashes = {model: content_hash(MODELS / model) for model in sorted(models)}
    return hashes | {part: str(version) for part, version in versions.items()}


def write_manifest(name: str, folder: Path) -> None:
    """`name` is that of the bundled model which the folder stands for."""
    kind, licence, data = _CARDS[name]
    manifest = Manifest(
        kind=kind,
        languages=[code for code in LANGUAGES if name.endswith(code)] or list(LANGUAGES),
        licence=licence,
        commercial_use=licence != _NON_COMMERCIAL,
        training_data=data,
        fitted_on=fitted_on(name),
        files={file.name: file_digest(file).hex() for file in files_below(folder)},
    )
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
