"""Writes sheets of Czech t-trees to correct, and turns the corrections into stored trees.

A sheet is corrected by scripts/training/tecto/trees/GUIDE.md, into a file of the same name that
ends in .corrections. The stored trees name their sentences, and do not hold their text.
"""

from __future__ import annotations

import argparse
import json
import random
import re
from pathlib import Path
from string import ascii_lowercase

import sempos
from sempos.data.trees import Sentence
from training.tecto.corrected import TREES, read_sentences
from training.tecto.gold import word_offsets

_CHAT = "raw/wmt22.uk-cs/ref.A.txt"
_PARTS = {
    "test": {"ud/cs/fictree-test.conllu": 110, _CHAT: 110, "ud/cs/cltt-test.conllu": 80},
    "train": {
        "ud/cs/fictree-dev.conllu": 450,
        _CHAT: 500,
        "ud/cs/cltt-train.conllu": 140,
        "ud/cs/cltt-dev.conllu": 110,
    },
}
_SENTENCES_ON_A_SHEET = 50
_ROW = re.compile(r"(\d+|[a-z]{1,2}) (\S+) ([A-Z0-9]+)(_M)? (\w+)(?: copy=(\d+))?(?: =(\w+))?")


def _is_suitable(file: str, text: str) -> bool:
    most = 36 if "cltt" in file else 20
    return 2 <= len(text.split()) <= most and "#" not in text


def _rows(sentence: Sentence) -> dict[str, str]:
    """By a node's name: the number of its word, or a letter."""
    letters = iter([*ascii_lowercase, *(f"z{letter}" for letter in ascii_lowercase)])
    names = [next(letters) if n.is_generated else str(n.lex + 1) for n in sentence.nodes]
    rows = {}
    for name, node in zip(names, sentence.nodes, strict=True):
        functor = f"{node.functor}_M" if node.is_member else node.functor
        row = f"{name} {node.t_lemma} {functor} {0 if node.parent is None else names[node.parent]}"
        if node.is_generated and node.lex is not None:
            row += f" copy={node.lex + 1}"
        rows[name] = row if node.antecedent is None else f"{row} ={names[node.antecedent]}"
    return rows


def write_sheets(data: Path, sheets: Path) -> None:
    chance, records, taken = random.Random(0), [], set()
    for part, files in _PARTS.items():
        for file, count in files.items():
            texts = {text: i for i, text in enumerate(read_sentences(data / file))}
            suitable = [t for t in texts if _is_suitable(file, t) and t not in taken]
            # Speech is what the treebanks lack most.
            suitable.sort(key=lambda t: chance.random() / (3 if re.search('["?!]', t) else 1))
            parsed = (
                s for s in sempos.annotate(suitable[: 2 * count], "cs") if not s.sentences[1:]
            )
            for segment, _ in zip(parsed, range(count), strict=False):
                taken.add(segment.text)
                [sentence], [offsets] = segment.sentences, word_offsets(segment.sentences)
                words = " ".join(f"{w.form}/{i}" for i, w in enumerate(sentence.words, 1))
                place = {"part": part, "file": file, "sentence": texts[segment.text]}
                records.append(
                    place | {"words": words, "offsets": offsets, "rows": _rows(sentence)}
                )
    sheets.mkdir(parents=True, exist_ok=True)
    (sheets / "trees.json").write_text(json.dumps(records))
    for start in range(0, len(records), _SENTENCES_ON_A_SHEET):
        blocks = [
            f"S{number} {record['words']}\n" + " | ".join(record["rows"].values())
            for number, record in enumerate(records[start : start + _SENTENCES_ON_A_SHEET], start)
        ]
        name = f"{start // _SENTENCES_ON_A_SHEET + 1:02}.sheet"
        (sheets / name).write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


def _nodes(rows: dict[str, str], offsets: list[int | None]) -> list[list]:
    """Raises `ValueError` if the rows make no tree."""
    names, nodes = list(rows), []
    for row in rows.values():
        if not (parts := _ROW.fullmatch(row)):
            raise ValueError(row)
        name, t_lemma, functor, is_member, parent, copied, antecedent = parts.groups()
        word = int(copied or name) if (copied or name).isdigit() else None
        nodes.append(
            [
                t_lemma,
                functor,
                None if parent == "0" else names.index(parent),
                word and offsets[word - 1],
                not name.isdigit(),
                bool(is_member),
                names.index(antecedent) if antecedent in names else None,
            ]
        )
    # As in PDT, an address or an interjection beside a clause is a parenthesis in it.
    tops = [i for i, node in enumerate(nodes) if node[2] is None]
    clauses = [i for i in tops if nodes[i][1] not in ("VOCAT", "PARTL")]
    for i in set(tops) - set(clauses) if clauses else ():
        nodes[i][2] = clauses[0]
    for node in nodes:
        for _ in nodes:
            node = node if node[2] is None else nodes[node[2]]
        if node[2] is not None:
            raise ValueError("a cycle")
    return nodes


def read_corrections(sheets: Path) -> None:
    records, stored = json.loads((sheets / "trees.json").read_text()), {"train": [], "test": []}
    answers = "\n".join(path.read_text("utf-8") for path in sorted(sheets.glob("*.corrections")))
    for number, changes in re.findall(r"^S(\d+) (.*)", answers, re.MULTILINE):
        record = records[int(number)]
        for change in (change.strip() for change in changes.split("|")):
            if change.startswith("-"):
                record["rows"].pop(change[1:], None)
            elif change not in ("ok", ""):
                record["rows"][change.split()[0]] = change
        try:
            nodes = _nodes(record["rows"], record["offsets"])
        except (ValueError, IndexError) as error:
            print(f"S{number} is left out: {error}")
            continue
        line = [record["file"], record["sentence"], nodes]
        stored[record["part"]].append(json.dumps(line, ensure_ascii=False, separators=(",", ":")))
    for part, lines in stored.items():
        (TREES / f"{part}.jsonl").write_text("".join(f"{line}\n" for line in lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["write", "read"])
    parser.add_argument("data", type=Path, help="folder that holds all of docs/data.md")
    parser.add_argument("sheets", type=Path, help="folder of the sheets and their corrections")
    arguments = parser.parse_args()
    if arguments.step == "write":
        write_sheets(arguments.data, arguments.sheets)
    else:
        read_corrections(arguments.sheets)


if __name__ == "__main__":
    main()
