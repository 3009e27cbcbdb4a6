"""`sempos models`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from sempos.cli import options

if TYPE_CHECKING:
    from sempos.analysers.inventory import ModelStatus


def _show(statuses: Sequence[ModelStatus], output_format: str) -> None:
    from sempos.report.tables import Table, as_json

    if output_format == "json":
        click.echo(as_json([asdict(status) for status in statuses]))
        return
    rows = [[s.analyser, s.language, s.hash, s.licence, s.location or s.remedy] for s in statuses]
    click.echo(
        Table(["analyser", "language", "hash", "licence", "location"], rows).render(output_format)
    )


@click.group(invoke_without_command=True)
@options.output_format("text", "json", "tsv")
def models(output_format: str) -> None:
    """Show the bundled models with their licences, or list and fetch other analysers' models."""
    if click.get_current_context().invoked_subcommand is None:
        from sempos.report.models import format_models
        from sempos.weights.catalogue import describe_bundled

        click.echo(format_models(list(describe_bundled()), output_format))


@models.command("list")
@options.output_format("text", "json", "tsv")
def list_(output_format: str) -> None:
    """Show which analysers have a model installed, and where."""
    from sempos.analysers.inventory import list_models

    _show(list(list_models()), output_format)


@models.command()
@click.argument("analyser")
@options.language()
@options.quiet
def get(analyser: str, language: str, quiet: bool) -> None:
    """Download the official model of ANALYSER, or the named one of ANALYSER:MODEL."""
    from sempos.analysers.inventory import get_model

    _show([get_model(analyser, language, not quiet)], "text")
