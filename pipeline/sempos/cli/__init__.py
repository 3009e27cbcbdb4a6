"""The command line. Commands import what they need as they run, to keep `--help` quick."""

from __future__ import annotations

import io
import os
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any, TextIO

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
_STOPPING = signal.SIGINT, signal.SIGTERM


class _ClosedOutput(io.StringIO):
    def write(self, text: str) -> int:
        if text:
            raise SemposError("standard output is closed, so there is nowhere to print. Open it.")
        return super().write(text)


class _Messages:
    """Standard error. A message that cannot be written must not change a gate's status."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
        return len(text)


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
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except SemposError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error}. Check the path, its permissions and the free space.")
    except Exception:
        # Python's own status would be 1, which a gate reads as a verdict.
        traceback.print_exc()
        return BAD_INPUT


def _stop(number: int, _: object) -> None:
    """Unwinds once, so that partial files are removed. Workers do not finish their tasks."""
    for known in _STOPPING:
        signal.signal(known, signal.SIG_IGN)
    if processes := sys.modules.get("multiprocessing"):
        for worker in processes.active_children():
            worker.kill()
    sys.exit(128 + number)


@contextmanager
def _stoppable() -> Iterator[None]:
    """A signal that the caller has set to be ignored, as nohup does, stays so."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [n for n in _STOPPING if is_main and signal.getsignal(n) is not signal.SIG_IGN]
    before = {number: signal.signal(number, _stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            if signal.getsignal(number) is _stop:
                signal.signal(number, handler)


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
    with warnings.catch_warnings(), _stoppable(), redirect_stderr(_Messages(sys.stderr)):
        warnings.simplefilter("default", SemposWarning)
        warnings.showwarning = _show_warning
        sys.exit(_run(arguments))
