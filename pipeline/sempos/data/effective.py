"""Effective parents: who depends on whom in meaning, whatever coordinations stand between."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from sempos.data.trees import TNode


def effective_parents(nodes: Sequence[TNode], content_only: bool = False) -> list[list[int]]:
    """For each node, the nodes that it modifies; none for a top node.

    The members of a coordination have its governor as their parent, and a dependent that they
    share has them all. `content_only` also looks through every other node without a sempos.
    """
    members = defaultdict(list)
    for i, node in enumerate(nodes):
        if node.is_member and node.parent is not None:
            members[node.parent].append(i)

    def above(i: int) -> int | None:
        while nodes[i].is_member and (parent := nodes[i].parent) is not None:
            i = parent
        return nodes[i].parent

    def resolve(start: int | None) -> list[int]:
        found, stack = [], [start]
        seen: set[int] = set()
        while stack:
            if (i := stack.pop()) is None or i in seen:
                continue
            seen.add(i)
            if i in members:
                stack += reversed(members[i])
            elif content_only and not nodes[i].sempos:
                stack.append(above(i))
            else:
                found.append(i)
        return found

    parents = []
    for i, node in enumerate(nodes):
        parent = above(i) if node.is_member else node.parent
        if parent is not None and parent not in members and nodes[parent].sempos:
            parents.append([parent])
        else:
            parents.append(resolve(parent))
    return parents


def find_cycle(parents: Sequence[int | None]) -> int | None:
    """An index that is its own ancestor, if there is one."""
    reached_from: list[int | None] = [None] * len(parents)
    for start in range(len(parents)):
        node: int | None = start
        while node is not None and reached_from[node] is None:
            reached_from[node] = start
            node = parents[node]
        if node is not None and reached_from[node] == start:
            return node
    return None
