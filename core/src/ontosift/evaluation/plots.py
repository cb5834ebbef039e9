"""The figures of evaluate and robustness, as grids of panels."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle, product
from typing import Any

import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ontosift.files.figures import PALETTE, figure_style

_MOST_PANELS = 36
_AXIS_LABELS = {
    "precision_recall": ("Recall", "Precision"),
    "score_k": ("k", "True terms in the top k"),
    "calibration": ("Posterior", "Share that is true"),
}


def plot_evaluation(tables: Mapping[str, pd.DataFrame]) -> dict[str, Figure]:
    """A method has one look in all figures."""
    looks = cycle(product(("-", "--", ":", "-."), PALETTE[:-1]))  # yellow lines are hard to see
    styles: dict[str, dict[str, Any]] = {
        method: {"linestyle": dashes, "color": colour}
        for method, (dashes, colour) in zip(tables["metrics"].method.unique(), looks, strict=False)
    }
    figures = {}
    for name, (x_label, y_label) in _AXIS_LABELS.items():
        table = tables[name]
        with figure_style():
            figure, panels = _grid(table["scenario"].unique().tolist(), x_label, y_label)
            for (method, scenario), points in table.groupby(["method", "scenario"]):
                if scenario in panels:
                    _draw(name, panels[scenario], points, styles[str(method)])
            if methods := table["method"].unique().tolist():
                lines = [Line2D([], [], **styles[method]) for method in methods]
                figure.legend(lines, methods, loc="outside right upper", frameon=False)
        figures[name] = figure
    return figures


def plot_ranks(ranks: pd.DataFrame) -> Figure:
    titles = ranks["method"] + ", " + ranks["namespace"]
    with figure_style():
        figure, panels = _grid(titles.unique().tolist(), "Genes in the list", "Rank")
        unranked = 2 * max([10, *ranks["rank"].dropna()])
        ticks = [10**power for power in range(len(str(unranked // 2)))]
        for title, axes in panels.items():
            lines = ranks[titles == title].groupby("term", sort=False)
            for number, (_, points) in enumerate(lines):
                ordered = points.sort_values("genes")
                shade = colormaps["viridis"](0.9 * number / len(lines))
                places = ordered["rank"].fillna(unranked).to_numpy(int)
                axes.plot(ordered["genes"], places, color=shade, marker=".", linewidth=0.8)
            axes.axvline(points["genes"].iloc[0], color="0.8", zorder=0)
            axes.set(xscale="log", yscale="log", ylim=(1.3 * unranked, 0.8))
            axes.minorticks_off()
            axes.set_xticks(ordered["genes"], list(map(str, ordered["genes"])), rotation=90)
            axes.set_yticks([*ticks, unranked], [*map(str, ticks), "none"])
    return figure


def _draw(plot: str, axes: Axes, points: pd.DataFrame, style: dict[str, Any]) -> None:
    if plot == "score_k":
        axes.plot(points["k"], points["score"], **style)
        axes.update_datalim([(0, 0)])
        return
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    if plot == "calibration":
        axes.plot([0, 1], [0, 1], color="0.8", linewidth=0.8, zorder=0)
        axes.plot(points["posterior"], points["true_share"], marker="o", markersize=3, **style)
    else:  # steps, not slopes: the area under them is the average precision
        precision = points["precision"].tolist()
        axes.step([0, *points["recall"]], [precision[0], *precision], where="pre", **style)


def _grid(titles: Sequence[str], x_label: str, y_label: str) -> tuple[Figure, dict[str, Axes]]:
    shown = titles[:_MOST_PANELS]
    columns = max(1, min(len(shown), 2 if len(shown) == 4 else 3))
    rows = max(1, math.ceil(len(shown) / columns))
    figure = Figure(figsize=(2.8 * columns + 1.5, 2.5 * rows + 0.3), layout="constrained")
    if not shown:
        figure.text(0.5, 0.5, "These results give nothing to plot here.", ha="center")
    if len(shown) < len(titles):
        figure.suptitle(f"The first {len(shown)} of {len(titles):,} panels")
    panels = {}
    for place, title in enumerate(shown):
        panels[title] = figure.add_subplot(rows, columns, place + 1)
        panels[title].set(title=title, xlabel=x_label, ylabel="" if place % columns else y_label)
    return figure, panels
