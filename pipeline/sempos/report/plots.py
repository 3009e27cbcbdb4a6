"""BLEU's score against its correlation with people."""

from __future__ import annotations

import io
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from sempos.common.constants import LANGUAGES
from sempos.errors import missing_extra, require_known
from sempos.runner.output import write_whole
from sempos.studies.correlation import ScoredSet
from sempos.studies.statistics import spearman

_TRUST_THRESHOLD = 20
_STYLES = (("#0072B2", "o"), ("#D55E00", "s"), ("#009E73", "^"))


def check_plottable(path: Path) -> None:
    require_known("kind of plot file", path.suffix.lower(), (".svg", ".png", ".pdf"))
    if not find_spec("matplotlib"):
        raise missing_extra("plot", "--plot")


def plot_bleu(sets: Sequence[ScoredSet], path: Path) -> None:
    """One point a set, at the mean BLEU of its systems."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"text.parse_math": False, "svg.hashsalt": "sempos", "svg.fonttype": "none"}):
        figure = Figure(figsize=(9, 5.5), layout="constrained")
        axes = figure.subplots()
        targets = [scored.judged.target for scored in sets]
        styles = dict(zip(LANGUAGES, _STYLES, strict=False))
        for scored, target in zip(sets, targets, strict=True):
            scores = scored.metrics["bleu"].systems
            point = scores.mean(), float(spearman(scores, scored.human))
            colour, marker = styles.get(target, _STYLES[-1])
            axes.scatter(*point, color=colour, marker=marker)
            axes.annotate(
                scored.judged.name,
                point,
                xytext=(4, 3),
                textcoords="offset points",
                fontsize=7,
                rotation=20,
            )
        axes.axvline(_TRUST_THRESHOLD, color="grey", linestyle=":")
        axes.margins(0.12)
        axes.set(
            xlabel="Mean BLEU of the set's systems", ylabel="Spearman's rho of BLEU with people"
        )
        image, kind = io.BytesIO(), path.suffix[1:].lower()
        figure.savefig(
            image, format=kind, dpi=110, metadata={"Date": None} if kind == "svg" else None
        )
    write_whole(path, image.getvalue())
