"""Texts for the functor labellers: with people's functors, or with a teacher's."""

from __future__ import annotations

import json
import pickle
import random
from itertools import accumulate
from pathlib import Path

from sempos.constants import LANGUAGES
from sempos.formats.lines import plain_lines
from sempos.tecto.inventory import FUNCTORS
from training.corpus import RECIPES
from training.functor_teacher import MOST_TOKENS, FunctorTeacher, Labelled, tokens_of
from training.pretrained import model_folder
from training.raw_text import plain, raw_lines

TREEBANK, HELD_OUT = "tecto/cs/pcedt-train.jsonl", "tecto/cs/pcedt-dev.jsonl"
_TRANSLATED_LINES = 70_000
_TEXT = "# text = "


def _gold_functors(record: dict) -> dict[int, str]:
    offsets = [0, *accumulate(len(token["form"].replace(" ", "")) for token in record["tokens"])]
    return {
        offsets[node["lex"]]: node["functor"]
        for node in record["nodes"]
        if node["lex"] is not None and not node["is_generated"] and node["functor"] in FUNCTORS
    }


def read_gold(path: Path) -> list[Labelled]:
    with path.open(encoding="utf-8") as lines:
        return [(record["text"], _gold_functors(record)) for record in map(json.loads, lines)]


def _is_short(text: str) -> bool:
    return 0 < len(tokens_of(text)) <= MOST_TOKENS


def raw_texts(data: Path, language: str) -> list[str]:
    """Translations, and the sentences of the analyser's treebanks, which add other domains."""
    lines = list(filter(_is_short, raw_lines(data, language, most_outputs=1)))
    lines = random.Random(0).sample(lines, min(len(lines), _TRANSLATED_LINES))
    for source in RECIPES[language].sources:
        if "pcedt" not in source.path:
            own = (line for line in plain_lines(data / source.path) if line.startswith(_TEXT))
            lines += (plain(line.removeprefix(_TEXT)) for line in own)
    return list(filter(_is_short, dict.fromkeys(lines)))


def teach(
    pretrained: Path,
    gold: list[Labelled],
    held_out: list[Labelled],
    raw: dict[str, list[str]],
    minutes: float,
    checkpoint: Path,
) -> dict[str, list[Labelled]]:
    gold, held_out = ([own for own in part if _is_short(own[0])] for part in (gold, held_out))
    texts = [text for text, _ in gold + held_out] + [text for own in raw.values() for text in own]
    teacher = FunctorTeacher(pretrained, texts)
    teacher.fit(gold, held_out, minutes, checkpoint)
    return {language: teacher.label(own) for language, own in raw.items()}


def taught_texts(data: Path, name: str, minutes: float, folder: Path) -> dict[str, list[Labelled]]:
    """By language. The labels are kept in `folder`, as they outlast a change of the trees."""
    cache = folder / "functors.pickle"
    if not cache.exists():
        raw = {language: raw_texts(data, language) for language in LANGUAGES}
        gold, held_out = read_gold(data / TREEBANK), read_gold(data / HELD_OUT)[:1000]
        checkpoint = folder / "functor-teacher.checkpoint"
        taught = teach(model_folder(name), gold, held_out, raw, minutes, checkpoint)
        cache.write_bytes(pickle.dumps(taught))
    return pickle.loads(cache.read_bytes())
