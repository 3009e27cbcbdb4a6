"""People's annotation, beside our own parse of the same text, joined by the words' offsets."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

import networkx

from sempos.analysers.parsing import parse_lines
from sempos.analysers.registry import load_analyser
from sempos.common.plain_text import plain_line
from sempos.data.packing import pack
from sempos.data.trees import Sentence
from sempos.formats.corpora.conllu_blocks import read_blocks
from sempos.formats.lines import plain_lines
from sempos.tecto.build import RULES_VERSION
from sempos.weights.models import MODELS
from training.common.cached import cached, fingerprint

_LINES_AT_ONCE = 1000
_MENTION = re.compile(r"\(([^-()]+)[^()]*(\))?|([^()]+)\)")
"""In CorefUD's `Entity`: an opening, which may close at once, or a closing."""


@dataclass(slots=True)
class GoldNode:
    functor: str
    offset: int | None
    """Of its word in the text, counted without spaces."""
    t_lemma: str = ""
    sempos: str | None = None
    parent: int | None = None
    is_generated: bool = False
    is_member: bool = False
    frame: str | None = None
    entity: str | None = None
    refers_back: bool = False


@dataclass(slots=True)
class GoldSentence:
    """One sentence. Our trees have our usual errors, which the models must learn to live with."""

    id: str
    text: str
    nodes: list[GoldNode] = field(default_factory=list)
    packed_trees: bytes = b""


def offsets_of(forms: Sequence[str]) -> list[int]:
    return [0, *accumulate(len(plain_line(form).replace(" ", "")) for form in forms)]


def word_offsets(sentences: Sequence[Sentence]) -> list[list[int | None]]:
    """By sentence and word. Of the words that do not spell their token, the first has its."""
    found, offset = [], 0
    for sentence in sentences:
        found.append([])
        for form, start, end in sentence.tokens():
            forms = [word.form for word in sentence.words[start:end]]
            *starts, size = offsets_of(forms if "".join(forms) == form else [form])
            found[-1] += [offset + s for s in starts] + [None] * (len(forms) - len(starts))
            offset += size
    return found


def json_lines(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def _prague_sentence(record: dict) -> GoldSentence:
    offsets = offsets_of([token["form"] for token in record["tokens"]])
    nodes = [
        GoldNode(
            node["functor"],
            None if node["lex"] is None else offsets[node["lex"]],
            *(node[key] for key in ("t_lemma", "sempos", "parent", "is_generated", "is_member")),
        )
        for node in record["nodes"]
    ]
    return GoldSentence(record["id"], record["text"], nodes)


def read_prague(path: Path, frames: Path, coreference: Path) -> list[GoldSentence]:
    gold_sentences = {record["id"]: _prague_sentence(record) for record in json_lines(path)}
    for row in json_lines(frames) if frames.exists() else ():
        for frame in row["frames"]:
            gold_sentences[row["id"]].nodes[frame["node"]].frame = frame["val_frame"]
    links = networkx.Graph()
    for row in json_lines(coreference) if coreference.exists() else ():
        for link in row["links"]:
            links.add_edge((row["id"], link["node"]), (link["sentence"], link["antecedent"]))
            gold_sentences[row["id"]].nodes[link["node"]].refers_back = True
    for number, mentions in enumerate(networkx.connected_components(links)):
        for sentence, node in mentions:
            if sentence in gold_sentences:
                gold_sentences[sentence].nodes[node].entity = f"{path.stem}-{number}"
    return list(gold_sentences.values())


def _mention_heads(sentence: Sentence) -> dict[int, str]:
    """The entity of each word that heads a mention; of nested ones, the innermost."""
    opened, heads = [], {}
    for i, word in enumerate(sentence.words):
        value = "".join(re.findall(r"(?:^|\|)Entity=([^|]*)", word.misc))
        for entity, closes, closed in _MENTION.findall(value):
            opened += [(entity, i)] if entity else []
            if waiting := [
                mention for mention in opened if mention[0] == (closed or (closes and entity))
            ]:
                opened.remove(waiting[-1])
                entity, start = waiting[-1]
                outside = (
                    k for k in range(start, i + 1) if not start < sentence.words[k].head <= i + 1
                )
                heads.setdefault(next(outside), entity)
    return heads


def read_treebank(path: Path) -> Iterator[GoldSentence]:
    """UD, with a node for each word. MISC may give it a `Functor` and an `Entity`."""
    document = ""
    for block in read_blocks(plain_lines(path), path):
        sentence = block.sentence
        comments = dict(c[2:].partition(" = ")[::2] for c in sentence.comments)
        document = comments.get("newdoc id", document)
        entities, nodes = _mention_heads(sentence), []
        for i, (word, offset) in enumerate(
            zip(sentence.words, word_offsets([sentence])[0], strict=True)
        ):
            functor = re.search(r"Functor=(?:(\d+)(\.\d+)?):(\w+)", word.misc)
            # Under a node that we do not restore, a word has a role that we cannot give it.
            node = GoldNode(functor[3] if functor and not functor[2] else "", offset, word.lemma)
            node.parent = word.head - 1 if word.head else None
            if i in entities:
                node.entity, node.refers_back = f"{document}-{entities[i]}", True
            nodes.append(node)
        yield GoldSentence(comments.get("sent_id", ""), block.stated_text() or sentence.text, nodes)


def with_trees(
    gold_sentences: list[GoldSentence], language: str, cache: Path
) -> list[GoldSentence]:
    texts = [gold_sentence.text for gold_sentence in gold_sentences]

    def parse() -> list[bytes]:
        analyser, starts = load_analyser("builtin", language), range(0, len(texts), _LINES_AT_ONCE)
        batches = (parse_lines(analyser, texts[i : i + _LINES_AT_ONCE]) for i in starts)
        return [pack(segment.sentences) for batch in batches for segment in batch]

    models = [MODELS / language, MODELS / f"dictionary-{language}"]
    for gold_sentence, trees in zip(
        gold_sentences, cached(cache, fingerprint(models, texts, RULES_VERSION), parse), strict=True
    ):
        gold_sentence.packed_trees = trees
    return gold_sentences
