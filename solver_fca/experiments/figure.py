"""An experiment's figure: time against size, and a cactus plot."""

import os
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from solver_fca.core.arguments import public
from solver_fca.errors import InputError
from solver_fca.experiments.questions import METHODS
from solver_fca.experiments.records import TIMED_OUT, Record
from solver_fca.experiments.summary import DISAGREED, SOLVED, Summary
from solver_fca.formats.files import writing
from solver_fca.runtime import extras

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SUFFIXES = ".png", ".svg", ".pdf"

# The solvers first, so that each looks the same in every figure.
_SOLVERS = METHODS["models"]
# Black and Paul Tol's muted scheme, which are safe for colour-blind readers. Markers serve in grey.
_COLOURS = "#CC6677 #DDCC77 #882255 #000000 #332288 #117733 #88CCEE #44AA99 #AA4499 #999933"
_MARKERS = "sD^ovP<>ph"
_MARK: dict[str, Any] = {"linestyle": "none", "color": "black", "markerfacecolor": "white"}


def check_target(path: str | os.PathLike[str]) -> None:
    """Raise now for a figure that could not be saved after a long experiment."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a figure's name must end in one of {', '.join(SUFFIXES)}")
    if not Path(path).parent.is_dir():
        raise InputError(f"{path}: there is no such folder")
    extras.require("matplotlib")


@public
def save_figure(summary: Summary, path: str | os.PathLike[str]) -> None:
    """Write the figure as PNG, SVG or PDF, by the suffix. It is as wide as a page of text."""
    check_target(path)
    import matplotlib

    # Publishers refuse the Type 3 fonts that are matplotlib's default.
    style: Any = {"font.size": 8, "pdf.fonttype": 42, "lines.linewidth": 1, "lines.markersize": 3.5}
    with matplotlib.rc_context(style), writing(path) as file:
        draw(summary).savefig(file, format=Path(path).suffix[1:].lower(), dpi=200)


def draw(summary: Summary) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    if not summary.runs:
        raise InputError("there are no runs to draw")
    setup = summary.runs[0][0].setup
    figure = Figure(figsize=(7, 3.3), layout="constrained")
    scaling, cactus = figure.subplots(1, 2, sharey=True)
    figure.suptitle(setup.title, fontsize="medium", parse_math=False)
    is_formula = not setup.parameters.keys().isdisjoint(["shape", "formula"])
    scaling.set(xlabel="variables" if is_formula else "size", ylabel="time (s)", yscale="log")
    cactus.set(xlabel="instances solved")

    shown = {row.method for row in summary}
    order = dict.fromkeys(
        [*_SOLVERS, *METHODS.get(summary.runs[0][0].question, ()), *sorted(shown)]
    )
    for method, colour, marker in zip(order, cycle(_COLOURS.split()), cycle(_MARKERS)):
        if method in shown:
            runs = [run for run in summary.runs if run[0].method == method]
            style = {"color": colour, "marker": marker}
            _draw_scaling(scaling, method, runs, style)
            times = sorted(r.seconds or 0 for r, verdict in runs if verdict in SOLVED)
            cactus.plot(range(1, len(times) + 1), times, **style)

    verdicts = {verdict for _, verdict in summary.runs}
    if TIMED_OUT in verdicts:
        scaling.plot([], [], marker="o", markersize=6, label="timed out", **_MARK)
    if verdicts - {*SOLVED, DISAGREED, TIMED_OUT}:
        scaling.plot([], [], marker="x", markersize=5, label="gave up", **_MARK)
    if wrong := [record for record, verdict in summary.runs if verdict == DISAGREED]:
        where = [r.size for r in wrong], [r.seconds or 0 for r in wrong]
        scaling.plot(*where, marker="+", markersize=8, label="disagreed", **_MARK)
    if verdicts.isdisjoint(SOLVED):
        cactus.text(0.5, 0.5, "no instance was solved", ha="center", transform=cactus.transAxes)
    for axes in scaling, cactus:
        label = f"limit, {setup.time_limit:g} s" if axes is scaling else None
        axes.axhline(setup.time_limit, color="0.5", linestyle=":", zorder=1, label=label)
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        axes.grid(color="0.92", linewidth=0.5)
        axes.spines[["top", "right"]].set_visible(False)
    if setup.files:
        scaling.set_xlabel("")
        scaling.set_xticks(
            range(1, len(setup.files) + 1), setup.files, rotation=20, parse_math=False
        )
        for line in scaling.lines[:-1]:  # files are no series; the last line is the limit
            line.set_linestyle("none")
    figure.legend(loc="outside right center", frameon=False)
    return figure


def _draw_scaling(
    axes: "Axes", method: str, runs: list[tuple[Record, str]], style: dict[str, Any]
) -> None:
    """The median over the seeds, and their range. A time-out counts as the limit."""
    limit = runs[0][0].time_limit if runs else 0
    times = defaultdict(list)
    for record, verdict in runs:
        if record.seconds or verdict == TIMED_OUT:
            times[record.size].append(record.seconds or limit)
    sizes, samples = list(times), times.values()
    axes.plot(sizes, list(map(median, samples)), label=method, **style)
    lows, highs = list(map(min, samples)), list(map(max, samples))
    axes.fill_between(sizes, lows, highs, color=style["color"], alpha=0.15, linewidth=0)
    for record, verdict in runs:
        if record.seconds is None:
            mark = {"markersize": 6} if verdict == TIMED_OUT else {"markersize": 5, "marker": "x"}
            axes.plot(record.size, limit, **(_MARK | style | mark), zorder=3)
