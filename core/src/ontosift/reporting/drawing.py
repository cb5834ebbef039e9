"""What the figures share: colours, margins and keys. Lengths are in points.

The margins come from the labels' widths, since a layout engine would draw each figure twice.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from ontosift.reporting.findings import group_rows, term_key
from ontosift.reporting.wording import namespace_title, shortened, wrapped
from ontosift.results.columns import ResultRow

INK, MUTED, FAINT, RULE = "#1c2733", "#5d6b7a", "#aab4be", "#e3e8ed"
DASHED: dict[str, Any] = {"color": MUTED, "linewidth": 0.6, "linestyle": "--"}
FONT, SMALL_FONT, KEY_HEIGHT, WIDTH_FOR_KEYS = 8.5, 7.5, 48, 400
_ROW, _LINE = 16, 10  # the height of a term with a name of one line, and of each further line

# These read the same with any colour vision.
_ramp = LinearSegmentedColormap.from_list
YELLOW_TO_BLUE = _ramp("", ["#f0f9b7", "#a0dab8", "#41b6c4", "#2076b3", "#21318c"], 25)
BLUE_TO_RED = _ramp("", ["#3b7fb9", "#a6cbe2", "#f7f7f7", "#f4a582", "#c7333a"], 25)
WHITE_TO_RED = _ramp("", ["#f7f7f7", "#f4a582", "#c7333a"], 25)


class Colours(NamedTuple):
    title: str
    cmap: LinearSegmentedColormap
    norm: Normalize
    ends: tuple[str, str]  # the labels of its key

    def of(self, value: float) -> str:
        return to_hex(self.cmap(float(self.norm(value))))


def strength(row: ResultRow) -> float:
    """What a row's colour shows: a probability, or else the p-value. A lead has its signal's."""
    if row.posterior is None:
        return -row.log10_p
    return row.signal_probability if row.significant and row.signal_probability else row.posterior


def strength_colours(findings: Sequence[ResultRow]) -> Colours:
    if findings[0].posterior is not None:
        return Colours("Probability", YELLOW_TO_BLUE, Normalize(0, 1), ("0", "1"))
    values = list(map(strength, findings))
    # A few extreme p-values would leave all the others equally pale.
    top = math.ceil(max(5.0, min(max(values), 4 * median(values))))
    return Colours("\N{MINUS SIGN}log10 p", YELLOW_TO_BLUE, Normalize(0, top), ("0", f"≥ {top}"))


def change_colours(title: str, reach: float, sides: tuple[str, str] = ("down", "up")) -> Colours:
    low, high = (f"{reach:g} {side}" for side in sides)
    return Colours(title, BLUE_TO_RED, Normalize(-reach, reach), (low, high))


def framed(
    width: float, height: float, left: float = 8, right: float = 8, top: float = 8, foot: float = 8
) -> tuple[Figure, Axes]:
    """Axes of this size, with these margins."""
    across, down = left + width + right, top + height + foot
    figure = Figure(figsize=(across / 72, down / 72))
    return figure, figure.add_axes((left / across, foot / down, width / across, height / down))


def term_frame(
    rows: Sequence[ResultRow], width: float, top: float, foot: float
) -> tuple[Figure, Axes, list[float]]:
    """Axes with the terms down their left side, by namespace; and each row's place there."""
    headings, places, labels, y = {}, {}, {}, 0.0
    for namespace, group in group_rows(rows, "namespace").items():
        headings[y + 0.7] = shortened(namespace_title(namespace), 36)
        y += 1.2
        for row in group:
            label = wrapped(row.label, 42, 126)
            step = 1 + label.count("\n") * _LINE / _ROW
            places[term_key(row)], labels[y + step / 2] = y + step / 2, label
            y += step
    left = 14 + max(text_width(labels.values(), FONT), text_width(headings.values(), FONT, "bold"))
    right = max(14, WIDTH_FOR_KEYS - left - width)
    figure, axes = framed(width, _ROW * (y + 0.25), left, right, top, foot + KEY_HEIGHT)
    axes.tick_params("y", length=0, pad=7)
    axes.set_yticks(list(labels), list(labels.values()), linespacing=1.1)
    axes.set(ylim=(y + 0.25, 0), axisbelow=True)
    axes.grid(axis="y", color=RULE)
    axes.spines["left"].set_visible(False)
    beside = axes.get_yaxis_transform()
    for y, title in headings.items():
        axes.text(-7 / width, y, title, transform=beside, weight="bold", ha="right", va="center")
    return figure, axes, [places[term_key(row)] for row in rows]


def add_keys(figure: Figure, colours: Colours, title: str, samples: Mapping[str, Artist]) -> None:
    """A colour bar at the figure's foot, and a legend beside it.

    Matplotlib's own bar needs axes, which take as long to draw as the data's.
    """
    points = Affine2D().scale(1 / 72) + figure.dpi_scale_trans
    shades = colours.cmap(range(colours.cmap.N))
    edges = pairwise(np.linspace(18, 102, len(shades) + 1))
    boxes = [[(a, 18), (b, 18), (b, 25), (a, 25)] for a, b in edges]
    figure.add_artist(PolyCollection(boxes, color=shades, lw=0.3, transform=points))
    figure.text(60, 29, colours.title, size=SMALL_FONT, transform=points, ha="center")
    figure.text(18, 8, colours.ends[0], size=SMALL_FONT, transform=points)
    figure.text(102, 8, colours.ends[1], size=SMALL_FONT, transform=points, ha="right")
    if samples:
        columns = len(samples) if title else 2
        legend = figure.legend(samples.values(), samples, loc="center left", ncols=columns)
        legend.set_title(title, FontProperties(size=SMALL_FONT))
        legend.set_bbox_to_anchor((112, 24), points)


def sample_dot(area: float, color: str = FAINT, **style: Any) -> Line2D:
    """For a legend, as large as `scatter` draws it."""
    return Line2D([], [], ls="", marker="o", ms=area**0.5, color=color, **style)


def text_width(texts: Iterable[str], size: float, weight: str = "normal") -> float:
    """Of their widest line."""
    lines = (line for text in texts for line in text.split("\n"))
    return size * max(sum(_letter_width(letter, weight) for letter in line) for line in lines)


@cache
def _letter_width(letter: str, weight: str) -> float:
    """At size 1. Matplotlib measures ink, so a second letter shows how far each advances."""
    font, measure = (
        FontProperties(size=1, weight=weight),
        text_to_path.get_text_width_height_descent,
    )
    return measure(f"|{letter * 2}|", font, False)[0] - measure(f"|{letter}|", font, False)[0]


def curves(routes: Iterable[Sequence[tuple[float, float]]]) -> Path:
    """Bends each step of a route into an S that starts and ends upright."""
    points, codes = [], []
    for route in routes:
        points.append(route[0])
        for (x0, y0), (x1, y1) in pairwise(route):
            points += [(x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2), (x1, y1)]
        codes += [Path.MOVETO, *[Path.CURVE4] * (3 * len(route) - 3)]
    return Path(np.reshape(points, (-1, 2)), codes)
