"""The ways in which sacreBLEU's users are used to give their arguments."""

from __future__ import annotations

import os
import select
import stat
import sys
from contextlib import suppress

import click

_PATIENCE_SECONDS = 5


def _is_metric(argument: str) -> bool:
    from sempos.metrics.registry import METRICS

    return argument.lower() in METRICS and not os.path.exists(argument)


class ListsAfterFlags(click.Command):
    """Takes `-i A B` for `-i A -i B`, and `-m bleu chrf` for `-m bleu -m chrf`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt_out: list[str] = []
        for argument in args:
            flag = spelt_out[-2] if len(spelt_out) > 1 and not argument.startswith("-") else None
            if flag == "-i" or (flag in ("-m", "--metric", "--metrics") and _is_metric(argument)):
                spelt_out.append(flag)
            spelt_out.append(argument)
        return super().parse_args(ctx, spelt_out)


def is_input_piped() -> bool:
    with suppress(OSError, ValueError, AttributeError):
        mode = os.fstat(sys.stdin.fileno()).st_mode
        return stat.S_ISFIFO(mode) or stat.S_ISREG(mode) or stat.S_ISSOCK(mode)
    return False


def has_piped_text(remedy: str) -> bool:
    """Waits for a pipe's first byte or its end, so that no result depends on its speed."""
    with suppress(OSError, ValueError, AttributeError):
        if stat.S_ISFIFO(os.fstat(sys.stdin.fileno()).st_mode):
            if not select.select([sys.stdin], [], [], _PATIENCE_SECONDS)[0]:
                click.echo(f"sempos: waiting for standard input, which is open. {remedy}", err=True)
            return bool(sys.stdin.buffer.peek(1))  # type: ignore[union-attr]
    return False
