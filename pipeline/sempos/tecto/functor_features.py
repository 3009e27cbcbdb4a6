"""What the functor labeller sees of a node. Training and labelling share this file."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from itertools import chain, count, repeat
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sempos.common.caching import word_cache
from sempos.tecto.draft import Draft, Node, by_order, parse_features
from sempos.tecto.model import TectoModel

_WORD_ATOMS = ("lemma", "ending", "upos", "case", "shape", "kind", "voice", "tag")
_ATOMS = (
    *_WORD_ATOMS,
    "deprel",
    "marker",
    "frame",
    "place",
    "before",
    "after",
    "formeme",
    "slot",
    "cluster",
)
_RELATIVES = ("node", "head", "grand", "left", "right", "first", "last")
_TEMPLATES = """
    node.lemma; node.tag; node.ending node.upos; node.deprel node.upos node.place;
    node.shape node.upos node.kind; node.marker node.case; node.marker node.case node.lemma;
    node.marker node.case node.deprel head.upos; node.frame node.upos; node.before; node.after;
    node.lemma node.deprel; head.lemma; head.ending head.upos; head.upos head.voice node.deprel;
    head.shape node.shape node.place; head.deprel head.marker; head.frame node.deprel;
    head.lemma node.marker node.case; head.lemma head.voice node.deprel; head.lemma node.lemma;
    head.lemma node.kind node.case; grand.lemma; grand.upos grand.shape head.shape;
    left.deprel left.marker left.case; left.lemma; right.deprel right.marker right.case;
    right.lemma; first.lemma; first.deprel first.upos first.shape; last.lemma;
    last.deprel last.marker last.case;
    node.formeme node.slot head.voice; node.slot node.deprel head.frame; node.formeme head.frame;
    node.cluster; node.cluster node.formeme; node.cluster node.formeme head.upos; head.cluster;
    head.cluster node.formeme; head.lemma node.formeme; head.lemma node.formeme head.frame;
    node.lemma node.formeme head.upos; node.ending head.ending node.formeme;
    first.cluster node.formeme
"""
_CELLS = [
    [
        _RELATIVES.index(relative) * len(_ATOMS) + _ATOMS.index(atom)
        for relative, atom in [cell.split(".") for cell in template.split()]
    ]
    for template in _TEMPLATES.split(";")
]
_COLUMNS = np.array([(cells * 4)[:4] for cells in _CELLS])
_pack_word = struct.Struct(f"{len(_WORD_ATOMS)}I").pack
_pack_node = struct.Struct(f"{4 * len(_WORD_ATOMS)}s{len(_ATOMS) - len(_WORD_ATOMS)}I").pack

_MIXERS = np.array([2654435761, 2246822519, 3266489917, 668265263], dtype=np.uint32)
_CORE = {
    "nsubj": 1,
    "obj": 2,
    "obl:arg": 4,
    "xcomp": 8,
    "ccomp": 16,
    "predicate": 32,
    "nummod": 64,
    "csubj": 128,
    "iobj": 512,
    "nsubj:pass": 1024,
    "expl:pass": 2048,
}


@word_cache
def _hash(text: str) -> int:
    return crc32(text.encode())


@word_cache
def _tag_atoms(upos: str, tag: str, shape: str) -> tuple[int, ...]:
    feats = parse_features(tag)
    case = feats.get("Case") or feats.get("VerbForm", "")
    shape += feats.get("Foreign", "") + feats.get("Abbr", "")
    kind = feats.get("NameType", "") + feats.get("Animacy", "")
    return tuple(
        crc32(atom.encode()) for atom in (upos, case, shape, kind, feats.get("Voice", ""), tag)
    )


@word_cache
def _word_atoms(t_lemma: str, form: str, upos: str, tag: str) -> bytes:
    lemma = t_lemma.lower()
    if lemma[0].isdigit():
        is_year = len(lemma) == 4 and lemma[:2] in ("19", "20")
        lemma = "year" if is_year else "0" * min(len(lemma), 3)
    shape = "X" if form.isupper() else "Xx" if form[:1].isupper() else "x"
    return _pack_word(
        crc32(lemma.encode()), crc32(lemma[-3:].encode()), *_tag_atoms(upos, tag, shape)
    )


def _marker(node: Node) -> str:
    """The prepositions and subordinators; a later member of a coordination shares the first's."""
    if not node.aux and node.is_member:
        node = node.parent.first_member()
    markers = [
        word
        for word in node.aux
        if word.relation not in ("aux", "expl") or word.deprel == "expl:pass"
    ]
    return " ".join([word.lemma for word in markers])


def _atoms(node: Node, head: Node, context: list[int], model: TectoModel) -> bytes:
    frame = 256 if node.is_coordinator else 0
    for child in (*node.children, *node.aux):
        frame |= _CORE.get(child.deprel, 0)
    distance, position = int(node.order - head.order), node.lex or 0
    side = 1 if distance < -3 else 7 if distance > 3 else distance + 4
    offered = model.lexicon.functors_by_formeme(head.t_lemma) if head.sempos == "v" else {}
    return _pack_node(
        _word_atoms(node.t_lemma, node.form, node.upos, node.tag),
        _hash(node.deprel),
        _hash(_marker(node)) if node.aux or node.is_member else 0,
        frame,
        side + 8 * node.is_member + 16 * node.parent.is_coordinator,
        context[position],
        context[position + 2],
        _hash(node.formeme),
        _hash(offered.get(node.formeme, "none" if offered else "")),
        model.clusters.get(node.lemma, 0),
    )


def _relatives(node: Node) -> tuple[Node | None, ...]:
    siblings, children, head = node.parent.children, node.children, node.governor()
    place = siblings.index(node)
    return (
        node,
        head,
        head.parent,
        siblings[place - 1] if place else None,
        siblings[place + 1] if place + 1 < len(siblings) else None,
        children[0] if children else None,
        children[-1] if children else None,
    )


def node_features(
    drafts: Sequence[Draft], chosen: Sequence[list[Node]] | None = None
) -> tuple[list[Node], NDArray[np.uint32]]:
    """The (chosen) nodes that still lack a functor, and a row of feature hashes for each."""
    # Row 0 stands for a relative that does not exist.
    atoms, rows, unlabelled = [bytes(4 * len(_ATOMS))], list[int](), []
    for draft, nodes in zip(drafts, chosen or map(Draft.nodes, drafts), strict=True):
        if not (nodes := [node for node in nodes if not node.functor]):
            continue
        for node in (draft.root, *draft.nodes()):
            if len(node.children) > 1:
                node.children.sort(key=by_order)
        context = [0, *[_hash(word.lemma) for word in draft.words], 0]
        relatives = list(chain.from_iterable(map(_relatives, nodes)))
        seen = [node for node in dict.fromkeys(relatives) if node and node is not draft.root]
        row_of: dict[Node | None, int] = dict(zip(seen, count(len(atoms))))
        atoms += [_atoms(node, node.governor(), context, draft.model) for node in seen]
        rows += map(row_of.get, relatives, repeat(0))
        unlabelled += nodes
    table = np.frombuffer(b"".join(atoms), dtype=np.uint32).reshape(-1, len(_ATOMS))
    cells = table.take(np.array(rows, dtype=np.intp), axis=0)
    cells = cells.reshape(-1, len(_RELATIVES) * len(_ATOMS))
    hashes = np.arange(1, len(_COLUMNS) + 1, dtype=np.uint32)
    for columns, mixer in zip(_COLUMNS.T, _MIXERS, strict=True):
        hashes = (hashes ^ (hashes >> 15)) * mixer + cells.take(columns, axis=1)
    return unlabelled, hashes
