"""The command line. Commands import what they need as they run, to keep `--help` quick."""

from __future__ import annotations

import io
import os
import sys
import warnings
from typing import Any

import click

from sempos.cli.annotate import annotate
from sempos.cli.check import check
from sempos.cli.compare_analysers import compare_analysers
from sempos.cli.correlate import correlate
from sempos.cli.coverage import coverage
from sempos.cli.explain import explain
from sempos.cli.models import models
from sempos.cli.query import query
from sempos.cli.report import report
from sempos.cli.rerank import rerank
from sempos.cli.score import score
from sempos.common.constants import VERSION
from sempos.common.garbage import relax_garbage_collector
from sempos.errors import SemposError, SemposWarning
from sempos.formats.cells import printable

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _ClosedOutput(io.StringIO):
    def write(self, text: str) -> int:
        if text:
            raise SemposError("standard output is closed, so there is nowhere to print. Open it.")
        return super().write(text)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # Python would complain when it flushes standard output once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        return result


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="sempos")
def commands() -> None:
    """Evaluate machine translation into Czech and English by its meaning, and name its errors."""


for command in (
    score,
    check,
    explain,
    report,
    rerank,
    annotate,
    query,
    correlate,
    coverage,
    compare_analysers,
    models,
):
    commands.add_command(command)


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    if issubclass(category, SemposWarning):
        click.echo(f"sempos: warning: {printable(str(message))}", err=True)


def _fail(message: str) -> int:
    click.echo(f"sempos: error: {printable(message)}", err=True)
    return BAD_INPUT


def _run(arguments: list[str] | None) -> int:
    try:
        return int(commands.main(arguments, prog_name="sempos", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return BAD_INPUT
    except click.ClickException as error:
        return _fail(" ".join(error.format_message().split()))
    except click.Abort:
        return INTERRUPTED
    except SemposError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error}. Check the path, its permissions and the free space.")


def main(arguments: list[str] | None = None) -> None:
    # One thread for each process: idle BLAS threads only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    relax_garbage_collector()
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        sys.stdout = _ClosedOutput()
    for stream, newline in ((sys.stdout, "\n"), (sys.stderr, None)):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline=newline)
    with warnings.catch_warnings():
        warnings.simplefilter("default", SemposWarning)
        warnings.showwarning = _show_warning
        sys.exit(_run(arguments))
