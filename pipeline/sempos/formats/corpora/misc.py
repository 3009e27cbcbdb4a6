"""The t-layer as attributes in CoNLL-U's MISC column."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from operator import itemgetter
from urllib.parse import quote, unquote

from sempos.common.caching import word_cache
from sempos.data.trees import Sentence, TNode, Word
from sempos.formats.corpora.stored import FormatError

KEYS = frozenset(
    """TNode TLemma Sempos Functor TParent TMember TAux TGram TValFrame TAntecedent TLex
    TGenerated TConfidence""".split()
)
_RESERVED = re.compile(r"[%|=,;:+\s]")
RENAMING = "Auto"
"""Stands before one of our keys in a sentence that has the user's own attribute of that name."""
_USUAL = re.compile(
    r"(?:(SpaceAfter=No)\|)?TNode=(\d+)\|TLemma=([^|%]*)(?:\|Sempos=([^|%]*))?\|Functor=([^|%]*)"
    r"\|TParent=(\d+)(\|TMember=Yes)?(?:\|TAux=([\d+]+))?(?:\|TGram=([^|]*))?"
    r"(?:\|TValFrame=([^|%]+))?(?:\|TAntecedent=(\d+))?(?:\|TConfidence=([\d.]+))?"
)
"""Nearly every node is written so, and one match reads it several times as fast."""


@word_cache
def _escape(text: str) -> str:
    return _RESERVED.sub(lambda match: quote(match[0]), text)


def key_of(attribute: str) -> str:
    return attribute.partition("=")[0]


def users_attributes(misc: str) -> list[str]:
    """Without a t-layer of ours that was left there, as when its comments were deleted."""
    attributes = [] if misc == "_" else misc.split("|")
    if "TNode" not in misc:
        return attributes
    keys = set(map(key_of, attributes))
    stale = {"TGenerated"}
    if keys >= {"TNode", "TParent"}:
        stale |= {RENAMING + key if RENAMING + key in keys else key for key in KEYS}
    return [attribute for attribute in attributes if key_of(attribute) not in stale]


def clashing_keys(sentence: Sentence) -> list[str]:
    miscs = [word.misc for word in sentence.words if word.misc != "_"]
    return sorted(KEYS.intersection(key_of(a) for misc in miscs for a in users_attributes(misc)))


@lru_cache(maxsize=1024)
def _grammateme_attribute(*pairs: tuple[str, str]) -> str:
    return "TGram=" + "+".join(f"{_escape(name)}:{_escape(value)}" for name, value in pairs)


def _attributes(number: int, node: TNode) -> list[str]:
    parent = 0 if node.parent is None else node.parent + 1
    attributes = [f"TNode={number}", f"TLemma={_escape(node.t_lemma)}"]
    if node.sempos:
        attributes.append(f"Sempos={_escape(node.sempos)}")
    attributes += f"Functor={_escape(node.functor)}", f"TParent={parent}"
    if node.is_member:
        attributes.append("TMember=Yes")
    if node.aux:
        attributes.append("TAux=" + "+".join([str(i + 1) for i in node.aux]))
    if node.gram:
        attributes.append(_grammateme_attribute(*node.gram.items()))
    if node.val_frame:
        attributes.append(f"TValFrame={_escape(node.val_frame)}")
    if node.antecedent is not None:
        attributes.append(f"TAntecedent={node.antecedent + 1}")
    if node.confidence is not None:
        attributes.append(f"TConfidence={node.confidence}")
    return attributes


def encode_nodes(sentence: Sentence) -> dict[int, list[str]]:
    """MISC attributes by word. A node with no word of its own is listed on its parent's word."""
    by_word: dict[int, list[str]] = {}
    generated = defaultdict(list)
    for number, node in enumerate(sentence.nodes, 1):
        attributes = _attributes(number, node)
        if node.lex is not None and not node.is_generated and node.lex not in by_word:
            by_word[node.lex] = attributes
            continue
        if node.lex is not None:
            attributes.append(f"TLex={node.lex + 1}")
        host = sentence.nodes[node.parent].lex if node.parent is not None else None
        generated[host or 0].append(",".join(attributes).replace("=", ":"))
    for word, nodes in generated.items():
        by_word.setdefault(word, []).append("TGenerated=" + ";".join(nodes))
    return by_word


@lru_cache(maxsize=1024)
def _grammatemes(text: str) -> dict[str, str]:
    pairs = (pair.split(":") for pair in text.split("+") if pair)
    return {unquote(name): unquote(value) for name, value in pairs}


@lru_cache(maxsize=1024)
def _function_words(text: str) -> tuple[int, ...]:
    return tuple(int(i) - 1 for i in text.split("+") if i)


def _node(fields: dict[str, str], lex: int | None) -> tuple[int, TNode]:
    parent = int(fields["TParent"])
    return int(fields["TNode"]), TNode(
        unquote(fields["TLemma"]),
        unquote(fields.get("Sempos", "")) or None,
        unquote(fields["Functor"]),
        parent - 1 if parent else None,
        int(fields["TLex"]) - 1 if "TLex" in fields else lex,
        _function_words(fields.get("TAux", "")),
        lex is None,
        "TMember" in fields,
        _grammatemes(fields.get("TGram", "")).copy(),
        unquote(fields.get("TValFrame", "")) or None,
        int(fields["TAntecedent"]) - 1 if "TAntecedent" in fields else None,
        float(fields["TConfidence"]) if "TConfidence" in fields else None,
    )


def _take_from_word(word: Word, lex: int, renamed: Collection[str]) -> list[tuple[int, TNode]]:
    fields, others = {}, []
    for attribute in word.misc.split("|"):
        key, _, value = attribute.partition("=")
        if key in KEYS and key not in renamed:
            fields[key] = value
        elif key not in KEYS and key.removeprefix(RENAMING) in renamed:
            fields[key.removeprefix(RENAMING)] = value
        else:
            others.append(attribute)
    word.misc = "|".join(others) or "_"
    generated = filter(None, fields.pop("TGenerated", "").split(";"))
    nodes = [_node(dict(pair.split(":", 1) for pair in g.split(",")), None) for g in generated]
    return [*nodes, _node(fields, lex)] if fields else nodes


def take_nodes(sentence: Sentence, renamed: Collection[str] = ()) -> None:
    """Move the t-layer out of the words' MISC, into `sentence.nodes`."""
    numbered = []
    for i, word in enumerate(sentence.words):
        try:
            if usual := not renamed and _USUAL.fullmatch(word.misc):
                spacing, number, lemma, sempos, functor, parent, *rest = usual.groups("")
                member, aux, gram, frame, antecedent, confidence = rest
                word.misc = spacing or "_"
                above = int(parent) - 1 if parent != "0" else None
                node = TNode(lemma, sempos or None, functor, above, i, _function_words(aux))
                node.is_member, node.gram = bool(member), _grammatemes(gram).copy()
                node.val_frame = frame or None
                node.antecedent = int(antecedent) - 1 if antecedent else None
                node.confidence = float(confidence) if confidence else None
                numbered.append((int(number), node))
            elif word.misc not in ("_", "SpaceAfter=No"):
                numbered += _take_from_word(word, i, renamed)
        except (KeyError, ValueError) as error:
            raise FormatError(
                f"the t-layer in MISC is damaged ({error}). Annotate the text again.", i
            ) from error
    numbered.sort(key=itemgetter(0))
    if [number for number, _ in numbered] != list(range(1, len(numbered) + 1)):
        raise FormatError(
            "a t-node of this sentence is missing or doubled. Annotate the text again."
        )
    sentence.nodes = [node for _, node in numbered]
