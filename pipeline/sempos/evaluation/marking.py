"""`check --mark`: where the marked copies go, and which notes each gets."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from sempos.data.examples import TestSet
from sempos.data.findings import Finding
from sempos.errors import SemposError
from sempos.evaluation.places import file_of
from sempos.formats.inputs import InputFiles
from sempos.formats.texts.marking import can_be_marked, marked_copy
from sempos.runner.output import check_writable, write_whole


class Marking:
    """It refuses at once what would fail at the end."""

    def __init__(self, test_set: TestSet, out: str, inputs: InputFiles) -> None:
        self._text, self._inputs = test_set.systems[0], inputs
        files = list(filter(None, self._text.first_lines)) or [self._text.file or ""]
        marked = list(filter(can_be_marked, files))
        if len(test_set.systems) > 1 or not marked:
            raise SemposError(
                "--mark copies one system's PO or XLIFF files. Give those, or leave it out."
            )
        self._targets = {marked[0]: Path(out)}
        if "" not in self._text.first_lines:
            root = os.path.commonpath([Path(file).resolve().parent for file in files])
            self._targets = {f: Path(out) / Path(f).resolve().relative_to(root) for f in marked}
            for target in self._targets.values():
                target.parent.mkdir(parents=True, exist_ok=True)
        anchors = [*test_set.references, *filter(None, [test_set.source])]
        for target in self._targets.values():
            check_writable(target, [*files, *(text.file for text in anchors if text.file)])

    def write(self, findings: Sequence[Finding]) -> None:
        notes: dict[str, dict[tuple[int, int], list[str]]] = defaultdict(dict)
        for finding in findings:
            if entry := self._text.segments[finding.line - 1].entry:
                of_file = notes[file_of(self._text, finding)]
                of_file.setdefault((entry.line, entry.column), []).append(finding.summary)
        for file, target in self._targets.items():
            write_whole(target, marked_copy(file, self._inputs.encoding_of(file), notes[file]))
