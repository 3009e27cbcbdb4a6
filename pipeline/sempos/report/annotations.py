"""Findings as annotations of a pull request: GitHub's workflow commands, and SARIF."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from sempos.common.constants import VERSION
from sempos.data.findings import Finding
from sempos.formats.cells import printable
from sempos.report.tables import as_json

_LEVELS = {"major": "error", "minor": "warning"}
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)


def _relative(file: str) -> Path:
    """Both are matched to a repository by paths from its root, which is where a job runs."""
    path = Path(os.path.abspath(file))
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _data(text: str) -> str:
    return printable(text).replace("%", "%25")


def _command(file: str, finding: Finding) -> str:
    name = _data(_relative(file).as_posix()).replace(":", "%3A").replace(",", "%2C")
    column = f",col={finding.file_column}" if finding.file_column else ""
    place = f"file={name},line={finding.file_line}{column},title=sempos {finding.kind}"
    return f"::{_LEVELS[finding.severity]} {place}::{_data(finding.summary)}"


def format_github(files: Sequence[str], findings: Sequence[Finding], notices: Sequence[str]) -> str:
    commands = [*map(_command, files, findings), *(f"::notice::{_data(n)}" for n in notices)]
    return "\n".join(commands)


def _message(text: str) -> dict[str, str]:
    """SARIF gives braces and brackets a meaning."""
    escapes = {"{": "{{", "}": "}}", "[": "\\[", "]": "\\]", "\\": "\\\\"}
    return {"text": printable(text).translate(str.maketrans(escapes))}


def _result(file: str, finding: Finding) -> dict[str, object]:
    path, region = _relative(file), {"startLine": finding.file_line}
    if finding.file_column:
        region["startColumn"] = finding.file_column
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    return {
        "ruleId": finding.kind,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.summary),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "properties": {"confidence": finding.confidence},
    }


def format_sarif(files: Sequence[str], findings: Sequence[Finding], notices: Sequence[str]) -> str:
    rules = [{"id": kind} for kind in sorted({finding.kind for finding in findings})]
    notifications = [{"level": "note", "message": _message(notice)} for notice in notices]
    run = {
        "tool": {"driver": {"name": "sempos", "version": VERSION, "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, files, findings)),
    }
    return as_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})
