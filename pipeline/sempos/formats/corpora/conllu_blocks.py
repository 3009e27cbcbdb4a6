"""The rows of CoNLL-U and CoNLL-U Plus, a sentence at a time, with nothing checked of the trees."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sempos.data.trees import Multiword, Sentence, Word
from sempos.formats.corpora.conllu_writer import comment_key
from sempos.formats.corpora.stored import FormatError
from sempos.formats.lines import line_error

NO_HEAD = -1
COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NUMBER = re.compile(r"[0-9]{1,9}")
_SMALL_NUMBERS = {str(number): number for number in range(1000)}


def _in_usual_order(cells: list[str], columns: Sequence[str]) -> list[str]:
    """A column that CoNLL-U lacks becomes an attribute in MISC."""
    named = dict(zip(columns, cells, strict=True))
    misc = [named.get("MISC", "_")]
    misc += [
        f"{name}={cell}" for name, cell in named.items() if name not in COLUMNS and cell != "_"
    ]
    named["MISC"] = "|".join(attribute for attribute in misc if attribute != "_") or "_"
    return [named.get(name, "_") for name in COLUMNS]


class Block:
    """The lines of one sentence."""

    def __init__(self, first_line: int, columns: Sequence[str]) -> None:
        self.first_line, self.columns = first_line, columns
        self.sentence = Sentence([])
        self.layout: dict[str, str] = {}
        """Our own comments."""
        self.word_lines: list[int] = []
        self.is_closed = False

    def add_comment(self, line: str) -> None:
        key, value = comment_key(line), line.partition("=")[2].strip()
        if key.startswith("sempos_"):
            self.layout[key.removeprefix("sempos_")] = value
            # Our own files may have kept the comment of a file whose columns they do not have.
            self.columns = COLUMNS
        elif key == "global.columns":
            self.columns = COLUMNS if tuple(value.split()) == COLUMNS else value.split()
            if not {"ID", "FORM"} <= set(self.columns):
                raise FormatError("global.columns must name ID and FORM. Mend the comment.")
        if not key.startswith("sempos_") and self.columns is COLUMNS:
            self.sentence.comments += (line.rstrip(),)

    def add_row(self, number: int, line: str) -> None:
        sentence, row = self.sentence, line.rstrip().split("\t")
        if len(row) != len(self.columns) or "" in row:
            raise FormatError(
                f"CoNLL-U needs {len(self.columns)} columns, split by tabs, but this line has "
                f"{sum(map(bool, row))}. If the file is cut off, get a whole copy; if it has other "
                "columns, name them in '# global.columns ='; raw text needs no --input, and "
                "must be annotated for a query."
            )
        if self.columns is not COLUMNS:
            row = _in_usual_order(row, self.columns)
        word_id, form, lemma, upos, xpos, feats, head, deprel, deps, misc = row
        if _SMALL_NUMBERS.get(word_id) != len(sentence.words) + 1 and self._add_other(row):
            return
        if (parent := _SMALL_NUMBERS.get(head)) is None:
            parent = int(head) if _NUMBER.fullmatch(head) else NO_HEAD
        sentence.words.append(
            Word(form, lemma, upos, feats, parent, deprel, True, xpos, deps, misc)
        )
        self.word_lines.append(number)

    def _add_other(self, row: list[str]) -> bool:
        """Adds a multiword token or an empty node, and says whether the row was one."""
        sentence, word_id = self.sentence, _ID.fullmatch(row[0])
        if not word_id or int(word_id[1]) != len(sentence.words) + (word_id[2] != "."):
            raise FormatError(
                f"expected word {len(sentence.words) + 1}, not '{row[0]}'. "
                "Number the words from 1, with a blank line between sentences."
            )
        if word_id[2] == ".":
            sentence.empty_nodes += ("\t".join(row),)
        elif word_id[2]:
            token = Multiword(len(sentence.words), int(word_id[3]), row[1], row[5], row[9])
            sentence.multiwords.append(token)
        return bool(word_id[2])

    def count(self, key: str, default: int) -> int:
        if (value := self.layout.get(key)) is None:
            return default
        if not _NUMBER.fullmatch(value):
            raise FormatError(f"sempos_{key} is '{value}', not a number. Mend the comment.")
        return int(value)

    def stated_text(self) -> str | None:
        comments = (c for c in self.sentence.comments if comment_key(c) == "text")
        return next((comment.partition("=")[2].strip() for comment in comments), None)


def read_blocks(lines: Iterable[str], path: str | Path, start: int = 1) -> Iterator[Block]:
    block: Block | None = None
    columns: Sequence[str] = COLUMNS
    for number, line in enumerate(lines, start):
        if line and not line.isspace():
            block = block or Block(number, columns)
            try:
                if line[0] == "#" and (block.columns[0] == "ID" or "\t" not in line):
                    block.add_comment(line)
                else:
                    block.add_row(number, line)
            except FormatError as error:
                raise line_error(path, number, str(error)) from error
        elif block and (block.sentence.words or block.layout):
            block.is_closed, columns = True, block.columns
            yield block
            block = None
    if block:
        yield block
