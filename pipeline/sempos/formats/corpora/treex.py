"""Treex XML: one bundle a sentence, with the UD tree as its a-tree."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from sempos.data.trees import Sentence, TNode, Word
from sempos.errors import SemposError
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions

HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<treex_document xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
<head><schema href="treex_schema.xml"/></head>
<meta/>
<bundles>
"""
FOOTER = "</bundles>\n</treex_document>\n"
_NODE_TYPES = {
    "#Forn": "list",
    **dict.fromkeys(("#Percnt", "#Gen", "#Cor", "#PersPron"), "qcomplex"),
}
_WILD = "$VAR1 = {'confidence' => %s};"
"""Treex keeps attributes beyond its schema as a dump of Perl data."""
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _element(name: str, text: object) -> str:
    return f"<{name}>{escape(_NOT_XML.sub('�', str(text)), quote=False)}</{name}>"


def _xml_id(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9.-]", lambda match: f"_{ord(match[0]):x}_", name)


def _nested(prefix: str, parents: Sequence[int | None], contents: Sequence[str]) -> Iterator[str]:
    """The nodes inside their parents' `children`; a loop, since a tree can be very deep."""
    children = defaultdict(list)
    for i, parent in enumerate(parents):
        children[parent].append(i)
    stack: list[int | str | None] = [None]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            yield item
            continue
        if item is not None:
            yield f'<LM id="{prefix}{item + 1}">{contents[item]}'
            stack.append("</LM>")
        if children[item]:
            stack += ["</children>", *reversed(children[item]), "<children>"]


def _a_node(word: Word, order: int) -> str:
    columns = {"deprel": word.deprel, "cpos": word.upos, "pos": word.xpos, "feat": word.feats}
    return "".join(
        [
            _element("form", word.form),
            _element("lemma", word.lemma),
            _element("tag", word.upos if word.xpos == "_" else word.xpos),
            _element("no_space_after", int(not word.space_after)),
            _element("ord", order),
            "<conll>",
            *(_element(name, value) for name, value in columns.items() if value != "_"),
            "</conll>",
        ]
    )


def _t_node(node: TNode, order: int, a_prefix: str, has_members: bool, ids: Sequence[str]) -> str:
    links = "" if node.lex is None else _element("lex.rf", f"{a_prefix}{node.lex + 1}")
    if node.aux:
        links += (
            f"<aux.rf>{''.join(_element('LM', f'{a_prefix}{i + 1}') for i in node.aux)}</aux.rf>"
        )
    gram = {"sempos": node.sempos, **node.gram} if node.sempos else node.gram
    grammatemes = "".join(_element(name, value) for name, value in gram.items() if name.isalpha())
    by_lemma = _NODE_TYPES.get(node.t_lemma, "atom")
    antecedent = ""
    if node.antecedent is not None:
        # Relative and reflexive pronouns and `#Cor` have no person: grammar settles their links.
        is_textual = node.t_lemma == "#PersPron" and (node.is_generated or "person" in node.gram)
        kind = "text" if is_textual else "gram"
        antecedent = f"<coref_{kind}.rf>{_element('LM', ids[node.antecedent])}</coref_{kind}.rf>"
    return "".join(
        [
            f"<a>{links}</a>" if links else "",
            _element("nodetype", "coap" if has_members else "complex" if node.sempos else by_lemma),
            _element("is_generated", 1) if node.is_generated else "",
            _element("t_lemma", node.t_lemma),
            _element("functor", node.functor),
            _element("is_member", 1) if node.is_member else "",
            f"<gram>{grammatemes}</gram>" if gram else "",
            _element("ord", order),
            _element("val_frame.rf", node.val_frame) if node.val_frame else "",
            antecedent,
            "" if node.confidence is None else _element("wild_dump", _WILD % node.confidence),
        ]
    )


def _trees(sentence: Sentence, name: str, ids: Sequence[str]) -> Iterator[str]:
    words, nodes = sentence.words, sentence.nodes
    yield f'<trees><a_tree id="{name}-a0"><ord>0</ord>'
    a_nodes = [_a_node(word, i) for i, word in enumerate(words, 1)]
    yield from _nested(
        f"{name}-a", [word.head - 1 if word.head else None for word in words], a_nodes
    )
    yield f'</a_tree><t_tree id="{name}-t0"><atree.rf>{name}-a0</atree.rf><ord>0</ord>'
    coordinating = {node.parent for node in nodes if node.is_member}
    t_nodes = [
        _t_node(node, i + 1, f"{name}-a", i in coordinating, ids) for i, node in enumerate(nodes)
    ]
    yield from _nested(f"{name}-t", [node.parent for node in nodes], t_nodes)
    yield "</t_tree></trees>"


def write_bundles(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    """A blank line gets a bundle with no trees."""
    if not options.language:
        raise SemposError("Treex files name their language. Pass language='cs' or 'en'.")
    lines = []
    for entry in entries:
        sentences: Sequence[Sentence | None] = entry.segment.sentences or [None]
        names = [_xml_id(f"s{entry.sentence_id(i + 1)}") for i in range(len(sentences))]
        sizes = [len(sentence.nodes) if sentence else 0 for sentence in sentences]
        ids = [
            f"{name}-t{i + 1}" for name, size in zip(names, sizes, strict=True) for i in range(size)
        ]
        for name, sentence in zip(names, sentences, strict=True):
            lines.append(f'<LM id="{name}"><zones>')
            lines[-1] += f'<zone language="{options.language}">'
            if sentence:
                lines += [_element("sentence", sentence.text), *_trees(sentence, name, ids)]
            lines.append("</zone></zones></LM>")
    return "\n".join(lines) + "\n"
