"""JSON Lines: one record a line, with Prague tokens, t-nodes and the UD trees."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from sempos.data.origin import FOREIGN
from sempos.data.trees import Multiword, Segment, Sentence, TNode, Word
from sempos.formats.cells import printable_json
from sempos.formats.corpora.corrections import checksums, follow_corrected_words
from sempos.formats.corpora.placing import PlacedSegment, WriterOptions
from sempos.formats.corpora.stored import (
    FORMAT_VERSION,
    FormatError,
    LineOrder,
    check_links,
    check_sentence,
    check_version,
)
from sempos.formats.lines import line_error


class _Token(Struct):
    form: str
    lemma: str | None = None
    tag: str | None = None
    space_after: bool = True


class _Node(Struct, omit_defaults=True):
    t_lemma: str
    sempos: str | None
    functor: str
    parent: int | None
    lex: int | None
    is_generated: bool
    is_member: bool
    val_frame: str | UnsetType | None = UNSET
    antecedent: int | UnsetType | None = UNSET
    confidence: float | UnsetType | None = UNSET
    aux: list[int] | None = None
    gram: dict[str, str] | None = None
    sentence: int = 0
    words: tuple[int | None, tuple[int, ...]] | None = None
    """`lex` and `aux` as words of the sentence, where a token holds several."""


class _Word(Struct, omit_defaults=True):
    form: str
    lemma: str
    upos: str
    feats: str
    head: int
    deprel: str
    space_after: bool = True
    xpos: str = "_"
    deps: str = "_"
    misc: str = "_"


class _Tree(Struct, omit_defaults=True):
    words: list[_Word]
    multiwords: list[Multiword] = []
    comments: tuple[str, ...] = ()
    empty_nodes: tuple[str, ...] = ()
    sent_id: str = ""


class _Version(Struct):
    sempos_format: int | str = 1


class _Record(Struct, kw_only=True):
    id: str | int = ""
    document: str | UnsetType = UNSET
    paragraph: str | UnsetType = UNSET
    line: int | UnsetType = UNSET
    text: str
    tokens: list[_Token]
    nodes: list[_Node]
    ud: list[_Tree] | None = None
    sempos_format: int | str = 1
    sempos_origin: str = str(FOREIGN)
    sempos_checksums: str = ""


def prague_tokens(sentence: Sentence) -> list[tuple[str, int, int]]:
    """As UD's tokens, but split where the words spell the token, as in do + n't."""
    tokens = []
    for form, start, end in sentence.tokens():
        words = sentence.words[start:end]
        if len(words) > 1 and "".join([word.form for word in words]) == form:
            tokens += [(word.form, i, i + 1) for i, word in enumerate(words, start)]
        else:
            tokens.append((form, start, end))
    return tokens


def _record(entry: PlacedSegment) -> _Record:
    segment = entry.segment
    tokens: list[_Token] = []
    nodes: list[_Node] = []
    for number, sentence in enumerate(segment.sentences):
        inner = {i for token in sentence.multiwords for i in range(token.start, token.end - 1)}
        token_of: list[int] = []
        fused: set[int | None] = set()
        for form, start, end in prague_tokens(sentence):
            word, spaced = sentence.words[start], sentence.words[end - 1].space_after
            token_of += [len(tokens)] * (end - start)
            fused.update(range(start, end) if end - start > 1 else ())
            tag = word.upos if word.xpos == "_" else word.xpos
            tokens.append(_Token(form, word.lemma, tag, spaced and end - 1 not in inner))
        offset = len(nodes)
        for n in sentence.nodes:
            parent = None if n.parent is None else offset + n.parent
            lex = None if n.lex is None else token_of[n.lex]
            aux = list(dict.fromkeys([token_of[i] for i in n.aux]))
            words = (n.lex, n.aux) if fused and fused & {n.lex, *n.aux} else None
            flags = n.is_generated, n.is_member, n.val_frame, n.antecedent, n.confidence
            nodes.append(
                _Node(
                    n.t_lemma, n.sempos, n.functor, parent, lex, *flags, aux, n.gram, number, words
                )
            )
    trees = [
        _Tree([_Word(*word.columns()) for word in s.words], s.multiwords, s.comments, s.empty_nodes)
        for s in segment.sentences
    ]
    record = _Record(
        id=str(entry.line),
        text=segment.text,
        tokens=tokens,
        nodes=nodes,
        ud=trees,
        sempos_format=FORMAT_VERSION,
        sempos_origin=segment.origin,
        sempos_checksums=checksums(segment),
    )
    if segment.document:
        record.id, record.document = segment.id, segment.document
        record.paragraph, record.line = entry.paragraph_id, entry.line
        for position, tree in enumerate(trees, 1):
            tree.sent_id = entry.sentence_id(position)
    return record


def write_jsonl(entries: Sequence[PlacedSegment], options: WriterOptions) -> str:
    return printable_json(msgspec.json.Encoder().encode_lines(list(map(_record, entries))).decode())


def _sentences(record: _Record) -> list[Sentence]:
    if record.ud is not None:
        return [
            Sentence(
                [Word(*astuple(w)) for w in tree.words],
                tree.multiwords,
                [],
                tree.comments,
                tree.empty_nodes,
            )
            for tree in record.ud
        ]
    # A Prague treebank has no UD tree, so its tokens hang on the first.
    words = [
        Word(
            t.form,
            t.lemma or t.form,
            "X",
            "_",
            min(i, 1),
            "dep" if i else "root",
            t.space_after,
            t.tag or "_",
        )
        for i, t in enumerate(record.tokens)
    ]
    return [Sentence(words)] if words else []


def _segment(record: _Record) -> Segment:
    sentences = _sentences(record)
    word_of: dict[tuple[int, int], int] = {}
    for number, sentence in enumerate(sentences):
        check_sentence(sentence)
        tokens = enumerate(prague_tokens(sentence), len(word_of))
        word_of.update({(number, token): start for token, (_, start, _) in tokens})
    place: dict[tuple[int, int], int] = {}
    sizes = [0] * len(sentences)
    for i, n in enumerate(record.nodes):
        if not 0 <= n.sentence < len(sentences):
            raise FormatError(
                f"t-node '{n.t_lemma}' is in a sentence that does not exist. Mend the record."
            )
        place[n.sentence, i] = sizes[n.sentence]
        sizes[n.sentence] += 1
    for n in record.nodes:
        # An index that leads nowhere becomes -1, which the check below reports.
        parent = None if n.parent is None else place.get((n.sentence, n.parent), -1)
        lex, aux = n.words or (
            None if n.lex is None else word_of.get((n.sentence, n.lex), -1),
            tuple(word_of.get((n.sentence, token), -1) for token in n.aux or ()),
        )
        sempos = None if n.sempos == "???" else n.sempos or None
        node = TNode(
            n.t_lemma,
            sempos,
            n.functor,
            parent,
            lex,
            aux,
            n.is_generated,
            n.is_member,
            n.gram or {},
            n.val_frame or None,
            n.antecedent if isinstance(n.antecedent, int) else None,
            n.confidence if isinstance(n.confidence, float) else None,
        )
        sentences[n.sentence].nodes.append(node)
    for sentence in sentences:
        check_sentence(sentence)
    segment = Segment(record.text, sentences, record.sempos_origin)
    check_links(segment)
    if record.sempos_format != 1 and record.document:
        segment.id, segment.document = str(record.id), record.document
    follow_corrected_words(segment, record.sempos_checksums)
    return segment


def _stated_line(record: _Record) -> int | None:
    if record.ud is None:
        return None
    return record.line or (int(record.id) if re.fullmatch("[0-9]{1,9}", str(record.id)) else None)


def read_jsonl(
    lines: Iterable[str], path: str | Path, start: int = 1
) -> Iterator[tuple[int, Segment]]:
    order = LineOrder(path, is_whole_file=start == 1)
    for number, line in enumerate(lines, start):
        # Every input line has a record of its own, so a blank line here stands for nothing.
        if not line.strip():
            continue
        try:
            check_version(msgspec.json.decode(line, type=_Version).sempos_format)
            record = msgspec.json.decode(line, type=_Record)
            if stated := _stated_line(record):
                order.check(number, stated)
            yield stated or number, _segment(record)
        except FormatError as error:
            raise line_error(path, number, str(error)) from error
        except (msgspec.DecodeError, RecursionError) as error:
            raise line_error(
                path,
                number,
                f"not a whole, valid record ({error}). If the file is cut off, "
                "get a whole copy; if it is raw text, drop --input jsonl and give FILE#FIELD.",
            ) from error
