"""How many t-trees need no correction, and whether the nodes' confidence can be believed."""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

import sempos
from figures import markdown, publish
from sempos.report.tables import Table
from training.tecto.corrected import as_gold_nodes, facts, read_corrected
from training.tecto.gold import GoldNode, read_prague


def accepted(data: Path) -> Table:
    trees, by_file = read_corrected(data, "test"), defaultdict(list)
    for gold, segment in zip(trees, sempos.annotate([t.text for t in trees], "cs"), strict=True):
        is_right = Counter(facts(gold.nodes)) == Counter(facts(as_gold_nodes(segment)))
        kind = "fiction" if "fictree" in gold.id else "law" if "cltt" in gold.id else "chat"
        by_file[kind].append(is_right)
    by_file["all"] = [is_right for own in by_file.values() for is_right in own]
    rows = [[kind, len(own), sum(own)] for kind, own in by_file.items()]
    return Table(["text", "trees", "need no correction"], rows)


def _attachment(nodes: list[GoldNode], node: GoldNode) -> tuple[int | None, str]:
    """The word of its nearest ancestor that is not generated, and its functor."""
    above = node.parent
    while above is not None and nodes[above].is_generated:
        above = nodes[above].parent
    functor = "RSTR" if node.functor in ("APP", "MAT", "AUTH") else node.functor
    return None if above is None else nodes[above].offset, functor


def confidences(data: Path) -> Table:
    trees, judged = read_prague(data / "tecto/cs/pdt-sample.jsonl", data / "-", data / "-"), []
    for gold, segment in zip(trees, sempos.annotate([t.text for t in trees], "cs"), strict=True):
        right = {n.offset: _attachment(gold.nodes, n) for n in gold.nodes if not n.is_generated}
        nodes = as_gold_nodes(segment)
        for node, own in zip(nodes, (n for s in segment.sentences for n in s.nodes), strict=True):
            if not node.is_generated:
                judged.append((own.confidence, right.get(node.offset) == _attachment(nodes, node)))
    judged.sort(key=lambda pair: pair[0], reverse=True)
    parts = {"the surest half": judged[: len(judged) // 2], "all": judged}
    parts["the most doubtful tenth"] = judged[-len(judged) // 10 :]
    rows = [
        [name, *(100 * fmean(column) for column in zip(*own, strict=True))]
        for name, own in parts.items()
    ]
    return Table(["nodes", "mean confidence", "parent and functor right"], rows, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="folder that holds ud/, tecto/ and raw/")
    parser.add_argument("--page", type=Path, help="write the tables into this page")
    args = parser.parse_args()
    tables = {"accepted": accepted(args.data), "confidence": confidences(args.data)}
    publish({name: markdown(table) for name, table in tables.items()}, args.page)


if __name__ == "__main__":
    main()
