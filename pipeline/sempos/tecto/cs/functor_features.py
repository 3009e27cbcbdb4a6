"""What the Czech functor labeller sees of a node. Training and labelling share this file."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sempos.tecto.draft import Draft, Node, by_order, parse_features

_WORD_ATOMS = ("lemma", "upos", "case", "ending", "shape", "kind", "voice", "tag")
_ATOMS = (*_WORD_ATOMS, "deprel", "marker", "frame", "place", "before", "after")
_RELATIVES = ("own", "head", "grand", "left", "right", "first", "last")
_TEMPLATES = """
    own.lemma; own.tag; own.ending own.upos; own.deprel own.upos own.place;
    own.shape own.upos own.kind; own.marker own.case; own.marker own.case own.lemma;
    own.marker own.case own.deprel head.upos; own.frame own.upos; own.before; own.after;
    own.lemma own.deprel; head.lemma; head.ending head.upos; head.upos head.voice own.deprel;
    head.shape own.shape own.place; head.deprel head.marker; head.frame own.deprel;
    head.lemma own.marker own.case; head.lemma head.voice own.deprel; head.lemma own.lemma;
    head.lemma own.kind own.case; grand.lemma; grand.upos grand.shape head.shape;
    left.deprel left.marker left.case; left.lemma; right.deprel right.marker right.case;
    right.lemma; first.lemma; first.deprel first.upos first.shape; last.lemma;
    last.deprel last.marker last.case
"""
_CELLS = [
    [
        _RELATIVES.index(relative) * len(_ATOMS) + _ATOMS.index(atom)
        for relative, atom in (cell.split(".") for cell in template.split())
    ]
    for template in _TEMPLATES.split(";")
]
_COLUMNS = np.array([(cells * 4)[:4] for cells in _CELLS])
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
}


@lru_cache(maxsize=1 << 16)
def _hash(text: str) -> int:
    return crc32(text.encode())


@lru_cache(maxsize=1 << 16)
def _word_atoms(t_lemma: str, form: str, upos: str, tag: str) -> tuple[int, ...]:
    feats = parse_features(tag)
    lemma = t_lemma.lower()
    if lemma[0].isdigit():
        lemma = (
            "year" if len(lemma) == 4 and lemma[:2] in ("19", "20") else "0" * min(len(lemma), 3)
        )
    shape = "X" if form.isupper() else "Xx" if form[:1].isupper() else "x"
    return tuple(
        crc32(atom.encode())
        for atom in (
            lemma,
            upos,
            feats.get("Case") or feats.get("VerbForm", ""),
            lemma[-3:],
            shape + feats.get("Foreign", "") + feats.get("Abbr", ""),
            feats.get("NameType", "") + feats.get("Animacy", ""),
            feats.get("Voice", ""),
            tag,
        )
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


def node_features(drafts: Sequence[Draft]) -> tuple[list[Node], NDArray[np.uint32]]:
    """The nodes that still lack a functor, and a row of feature hashes for each."""
    atoms: list[int] = [0] * len(_ATOMS)
    relatives: list[int] = []
    unlabelled = []
    for draft in drafts:
        nodes = sorted(draft.nodes(), key=by_order)
        rows = {node: row for row, node in enumerate(nodes, len(atoms) // len(_ATOMS))}
        context = [0, *[_hash(word.lemma) for word in draft.words], 0]
        left: dict[Node, int] = {}
        right: dict[Node, int] = {}
        for node in (draft.root, *nodes):
            if len(node.children) > 1:
                node.children.sort(key=by_order)
                for earlier, later in zip(node.children, node.children[1:], strict=False):
                    right[earlier], left[later] = rows[later], rows[earlier]
        for node in nodes:
            head, children, position = node.governor(), node.children, node.lex or 0
            frame = 0
            for child in children:
                frame |= _CORE.get(child.deprel, 0)
            atoms += _word_atoms(node.t_lemma, node.form, node.upos, node.tag)
            atoms += (
                _hash(node.deprel),
                _hash(_marker(node)) if node.aux or node.is_member else 0,
                frame + 256 * node.is_coordinator,
                max(-3, min(3, int(node.order - head.order)))
                + 4
                + 8 * node.is_member
                + 16 * node.parent.is_coordinator,
                context[position],
                context[position + 2],
            )
            if not node.functor:
                unlabelled.append(node)
                relatives += (
                    rows[node],
                    rows.get(head, 0),
                    rows.get(head.parent, 0),
                    left.get(node, 0),
                    right.get(node, 0),
                    rows[children[0]] if children else 0,
                    rows[children[-1]] if children else 0,
                )
    table = np.array(atoms, dtype=np.uint32).reshape(-1, len(_ATOMS))
    cells = table[np.array(relatives, dtype=np.intp)].reshape(-1, len(_RELATIVES) * len(_ATOMS))
    hashes = np.arange(1, len(_COLUMNS) + 1, dtype=np.uint32)
    for columns, mixer in zip(_COLUMNS.T, _MIXERS, strict=True):
        hashes = (hashes ^ (hashes >> 15)) * mixer + cells[:, columns]
    return unlabelled, hashes
