"""Options that several commands share."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from sempos.common import constants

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


class _Language(click.Choice[str]):
    """The choices are offered for completion, but a metric with no trees takes any language."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        """Of a pair such as en-cs or en-cs_CZ, the target. The context keeps the source."""
        pair = re.fullmatch(constants.LANGUAGE_PAIR, str(value))
        if not pair:
            self.fail(f"{value!r} is no language. Give a code such as cs, or a pair such as en-cs.")
        if ctx:
            ctx.meta["source_language"] = pair[1]
        return pair[2]


def language(required: bool = True) -> Decorator[Any]:
    return click.option(
        "-l",
        "--language",
        type=_Language(constants.LANGUAGES),
        metavar="LANG",
        required=required,
        help="Language of the translations, or a pair such as en-cs. Trees need cs or en.",
    )


def metrics(*default: str, needs_reference: bool = False) -> Decorator[Any]:
    """Commands get none if none was given: the default depends on there being a reference."""
    without_reference = "" if needs_reference else "; with no reference, sempos-deep"
    return click.option(
        "-m",
        "--metric",
        "--metrics",
        "metrics",
        multiple=True,
        metavar="METRIC",
        help="A metric, or a sum such as '3*sempos+1*bleu4'; repeat for several. "
        f" [default: {', '.join(default)}{without_reference}]",
    )


def colour() -> bool | None:
    """For `click.echo`; None leaves it to whether the output is a terminal."""
    return False if os.environ.get("NO_COLOR") else None


def output_format(*values: str) -> Decorator[Any]:
    return choice("--format", "output_format", values, values[0], "How to print the results.")


references = click.option(
    "-r",
    "--reference",
    "references",
    multiple=True,
    metavar="REF",
    help="A reference, as FILE or FILE#FIELD; repeat for several.",
)
source = click.option("-s", "--source", metavar="SOURCE", help="The text that was translated.")
unit = choice(
    "--unit",
    "unit",
    constants.UNITS,
    "line",
    "With paragraph or document, lines need not match, and a folder holds documents.",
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
        "--input",
        "input_format",
        ("text", *constants.READ_FORMATS),
        "text",
        "Format of the input files.",
    ),
    encoding,
    click.option(
        "--id",
        "id_field",
        metavar="FIELD",
        help="Join tables by this field, or with 'none' by their order.  [default: id, key...]",
    ),
)
quiet = click.option("-q", "--quiet", is_flag=True, help="No progress bar and no warnings.")
jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Processes.  [default: all usable cores, for large input]",
)
running = _all_of(
    jobs,
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    click.option("--no-cache", is_flag=True, help="Neither read nor write the disk cache."),
    quiet,
)
model = click.option(
    "--model",
    metavar="FOLDER",
    help="Another model for sempos-deep and the findings.  [default: $SEMPOS_DEEP_MODEL]",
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
