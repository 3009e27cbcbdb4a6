"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from sempos import constants

_F = TypeVar("_F", bound=Callable[..., Any])
Decorator = Callable[[_F], _F]


def _all_of(*decorators: Decorator[Any]) -> Decorator[Any]:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def choice(flag: str, name: str, values: Sequence[str], default: str, text: str) -> Decorator[Any]:
    return click.option(
        flag, name, type=click.Choice(values), default=default, show_default=True, help=text
    )


def language(required: bool = True) -> Decorator[Any]:
    return click.option(
        "-l",
        "--language",
        type=click.Choice(constants.LANGUAGES),
        required=required,
        help="Language of the translations.",
    )


def metrics(*default: str) -> Decorator[Any]:
    return click.option(
        "-m",
        "--metric",
        "metrics",
        multiple=True,
        default=default,
        metavar="METRIC",
        help="A metric, or a sum such as '3*sempos+1*bleu4'; repeat for several. "
        f" [default: {', '.join(default)}]",
    )


def output_format(*values: str) -> Decorator[Any]:
    return choice("--format", "output_format", values, values[0], "How to print the results.")


references = click.option(
    "-r",
    "--reference",
    "references",
    multiple=True,
    required=True,
    metavar="REF",
    help="A reference file; repeat for several.",
)
classes = choice(
    "--classes",
    "classes",
    constants.CLASS_SETS,
    constants.DEFAULT_CLASSES,
    "The 19 semantic parts of speech, or n, adj, adv and v.",
)
overlap = _all_of(
    choice(
        "--overlap",
        "overlap",
        constants.OVERLAPS,
        constants.DEFAULT_OVERLAP,
        "How matches become a score.",
    ),
    classes,
)
resampling = _all_of(
    click.option(
        "--resamples",
        type=click.IntRange(1),
        default=constants.DEFAULT_RESAMPLES,
        show_default=True,
        help="Resamples for intervals and tests.",
    ),
    click.option(
        "--seed",
        type=click.IntRange(0),
        default=constants.DEFAULT_SEED,
        show_default=True,
        help="Seed of the resampling.",
    ),
)
encoding = click.option(
    "--encoding",
    "encodings",
    multiple=True,
    metavar="[FILE=]NAME",
    help="Encoding of all input files, or of one.  [default: utf-8]",
)
reading = _all_of(
    choice(
        "--input", "input_format", constants.INPUT_FORMATS, "text", "Format of the input files."
    ),
    encoding,
)
quiet = click.option("-q", "--quiet", is_flag=True, help="No progress bar and no warnings.")
running = _all_of(
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1),
        metavar="N",
        help="Processes.  [default: all usable cores, for large input]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    click.option("--no-cache", is_flag=True, help="Neither read nor write the disk cache."),
    quiet,
)
analysis = _all_of(
    click.option(
        "-a",
        "--analyser",
        default=constants.DEFAULT_ANALYSER,
        show_default=True,
        metavar="NAME[:MODEL]",
        help="builtin, stanza, spacy, udpipe or a plug-in.",
    ),
    running,
)
