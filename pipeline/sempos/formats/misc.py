"""The t-layer as attributes in CoNLL-U's MISC column."""

from __future__ import annotations

import re
from collections import defaultdict
from urllib.parse import quote, unquote

from sempos.formats.stored import FormatError
from sempos.trees import Sentence, TNode

KEYS = frozenset("TNode TLemma Sempos Functor TParent TMember TAux TGram TLex TGenerated".split())
_RESERVED = re.compile(r"[%|=,;:+\s]")


def _escape(text: str) -> str:
    return _RESERVED.sub(lambda match: quote(match[0]), text)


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
        pairs = [f"{_escape(name)}:{_escape(value)}" for name, value in node.gram.items()]
        attributes.append("TGram=" + "+".join(pairs))
    return attributes


def encode_nodes(sentence: Sentence) -> dict[int, list[str]]:
    """MISC attributes by word. A node with no word of its own is listed on its parent's word."""
    own: dict[int, list[str]] = {}
    generated = defaultdict(list)
    for number, node in enumerate(sentence.nodes, 1):
        attributes = _attributes(number, node)
        if node.lex is not None and not node.is_generated and node.lex not in own:
            own[node.lex] = attributes
            continue
        if node.lex is not None:
            attributes.append(f"TLex={node.lex + 1}")
        host = sentence.nodes[node.parent].lex if node.parent is not None else None
        generated[host or 0].append(",".join(attributes).replace("=", ":"))
    for word, nodes in generated.items():
        own.setdefault(word, []).append("TGenerated=" + ";".join(nodes))
    return own


def _node(fields: dict[str, str], lex: int | None) -> tuple[int, TNode]:
    pairs = (pair.split(":") for pair in fields.get("TGram", "").split("+") if pair)
    parent = int(fields["TParent"])
    return int(fields["TNode"]), TNode(
        unquote(fields["TLemma"]),
        unquote(fields.get("Sempos", "")) or None,
        unquote(fields["Functor"]),
        parent - 1 if parent else None,
        int(fields["TLex"]) - 1 if "TLex" in fields else lex,
        tuple(int(i) - 1 for i in fields.get("TAux", "").split("+") if i),
        lex is None,
        "TMember" in fields,
        {unquote(name): unquote(value) for name, value in pairs},
    )


def take_nodes(sentence: Sentence) -> None:
    """Move the t-layer out of the words' MISC, into `sentence.nodes`."""
    numbered = []
    for i, word in enumerate(sentence.words):
        attributes = [attribute.partition("=") for attribute in word.misc.split("|")]
        fields = {key: value for key, _, value in attributes if key in KEYS}
        word.misc = "|".join("".join(parts) for parts in attributes if parts[0] not in KEYS) or "_"
        try:
            for listed in filter(None, fields.pop("TGenerated", "").split(";")):
                numbered.append(_node(dict(pair.split(":", 1) for pair in listed.split(",")), None))
            if fields:
                numbered.append(_node(fields, i))
        except (KeyError, ValueError) as error:
            raise FormatError(
                f"the t-layer in MISC is damaged ({error}). Annotate the text again.", i
            ) from error
    numbered.sort(key=lambda pair: pair[0])
    if [number for number, _ in numbered] != list(range(1, len(numbered) + 1)):
        raise FormatError(
            "a t-node of this sentence is missing or doubled. Annotate the text again."
        )
    sentence.nodes = [node for _, node in numbered]
