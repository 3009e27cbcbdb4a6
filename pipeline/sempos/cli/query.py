"""`sempos query`."""

from __future__ import annotations

from typing import Any

import click

from sempos.cli import options


@click.command()
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option(
    "--node", required=True, multiple=True, metavar="CONDITIONS", help="What the t-node must be."
)
@click.option(
    "--parent",
    multiple=True,
    metavar="CONDITIONS",
    help="What one of its effective parents must be.",
)
@click.option(
    "--child",
    "children",
    multiple=True,
    metavar="CONDITIONS",
    help="What one of its effective children must be; repeat for another child.",
)
@click.option(
    "--no-child",
    "no_children",
    multiple=True,
    metavar="CONDITIONS",
    help="What none of its effective children may be; repeat for another.",
)
@click.option(
    "--antecedent",
    multiple=True,
    metavar="CONDITIONS",
    help="What it must stand for, directly or through other pronouns.",
)
@click.option(
    "--count",
    multiple=True,
    metavar="FIELD",
    help="Count the hits by this field; repeat for several.",
)
@click.option(
    "--relative",
    is_flag=True,
    help="Also count per million words: of each document, with --count document.",
)
@options.output_format("text", "json", "tsv")
@click.option(
    "--input",
    "stored_as",
    type=click.Choice(("conllu", "jsonl")),
    help="Format of the corpora.  [default: by their extensions, else conllu]",
)
@options.encoding
@options.jobs
@options.quiet
def query(
    corpora: tuple[str, ...],
    node: tuple[str, ...],
    parent: tuple[str, ...],
    children: tuple[str, ...],
    no_children: tuple[str, ...],
    antecedent: tuple[str, ...],
    count: tuple[str, ...],
    relative: bool,
    output_format: str,
    stored_as: str | None,
    **given: Any,
) -> None:
    """Find or count t-nodes in corpora that `annotate` wrote.

    CONDITIONS are FIELD=VALUE or FIELD!=VALUE, with spaces between; * and | work in a value.
    FIELD~REGEX searches by a regular expression, and <, <=, > and >= compare numbers. The
    fields are the columns of `annotate --to tsv`, such as t_lemma, functor and confidence.
    """
    from sempos.cli.shared import read_options
    from sempos.corpus.querying import Query, Search
    from sempos.report.concordance import format_counts, format_hits
    from sempos.runner.workers import Workers

    settings, inputs = read_options(given)
    above, before = (" ".join(parts) if parts else None for parts in (parent, antecedent))
    parsed = Query.parse(" ".join(node), above, children, no_children, before)
    search = Search(
        parsed, corpora, stored_as, inputs.encoding_of, Workers(settings.jobs), relative
    )
    if count or relative:
        click.echo(format_counts(search.count(count), count, relative, output_format))
        return
    for piece in format_hits(search.rows(), output_format):
        click.echo(piece, nl=False, color=options.colour())
