"""The figures of where the findings' genes lie in a ranking."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ontosift.base.arrays import Floats
from ontosift.files.figures import PALETTE
from ontosift.reporting.content import Plot
from ontosift.reporting.drawing import DASHED, INK, framed
from ontosift.reporting.run import ReportedRun, StudyAnswer
from ontosift.reporting.wording import p_value, shortened, wrapped
from ontosift.results.columns import ResultRow
from ontosift.scoring.weights import ranking_weights

_BARCODES, _RUNNING_SCORES, _BINS = 10, 4, 25
_ORDERS = {"up": "from most up to most down", "down": "from most down to most up"}


def of_rankings(run: ReportedRun) -> Iterator[Plot]:
    if not (run.is_small and run.record):
        return
    methods = run.record.methods
    gsea = [label for label in run.methods if methods[label].name == "gsea"]
    for answer in run.answers():
        if answer.ranked:
            yield from _barcodes(answer)
    for answer in run.answers(method=gsea[0]) if gsea else ():
        for number, row in enumerate(answer.best(_RUNNING_SCORES)[0], 1):
            if len(answer.term_places(row)):
                figure = _running_score(answer, row, methods[answer.method].options["power"])
                caption = "The curve rises at each of the term's genes, which the strokes mark."
                name = answer.figure_name("running", str(number))
                yield Plot(name, answer.titled("Running score"), caption, figure)


def _barcodes(answer: StudyAnswer) -> Iterator[Plot]:
    rows, caption = answer.best(_BARCODES)
    if not (rows := [row for row in rows if len(answer.term_places(row))]):
        return
    assert answer.record
    figure, axes = framed(390, 57 * len(rows), left=10, right=18, top=2, foot=34)
    order = _ORDERS.get(answer.record.direction, "from first to last")
    axes.set(xlim=(0, 100), ylim=(-len(rows), 0), yticks=[])
    axes.set_xlabel(f"Place in the ranking, {order}")
    axes.xaxis.set_major_formatter("{x:g}%")
    axes.spines["left"].set_visible(False)
    for number, row in enumerate(rows):
        places = 100 * answer.term_places(row)
        counts, edges = np.histogram(places, _BINS, (0, 100))
        even, floor = len(places) / _BINS, -number - 0.7
        unit = 0.42 / max(counts.max(), 3 * even)
        axes.text(0, floor + 0.48, shortened(row.label, 66), size=8, weight="bold")
        axes.stairs(floor + unit * counts, edges, baseline=floor, fill=True, color="#7db8da")
        axes.axhline(floor + unit * even, **DASHED)
        _strokes(axes, places.round(1), floor - 0.04, floor - 0.22)
    caption += " Strokes are genes, bars count them, and chance gives the dashed line."
    title = answer.titled("Places in the ranking")
    yield Plot(answer.figure_name("barcodes"), title, caption, figure)


def _running_score(answer: StudyAnswer, row: ResultRow, power: float) -> Figure:
    """With the raised genes on the left, so a lowered term's curve dips to its negative `es`."""
    assert answer.record and answer.details and answer.details.signed is not None
    direction, order = answer.record.direction, answer.ranking(row.namespace)
    sign = -1 if direction == "down" else 1
    scores = sign * answer.details.signed[order[::sign]]
    weights, _ = ranking_weights(scores, power, bool(direction))
    steps = weights * np.isin(order[::sign], answer.run.term_genes(row))
    members = steps > 0
    sums = np.append(0, (steps / steps.sum() - ~members / (~members).sum()).cumsum())
    # The sum is read only between groups of tied genes, and is straight between the term's.
    ends = [np.searchsorted(-scores, -scores[members], side) for side in ("left", "right")]
    corners = np.unique([0, *ends[0], *ends[1], len(scores)])

    title = wrapped(row.label, 56, 110)
    figure, axes = framed(320, 150, left=52, right=22, top=28 + 11 * title.count("\n"), foot=36)
    axes.plot(corners, sums[corners], color=PALETTE[2], linewidth=1.5)
    axes.axhline(0, **DASHED)
    low, span = sums[corners].min(), np.ptp(sums[corners])
    axes.set_yticks([tick for tick in axes.get_yticks() if low <= tick <= low + span])
    _strokes(axes, np.flatnonzero(members).astype(float) + 0.5, low - 0.06 * span, low - 0.2 * span)
    axes.set(xlim=(0, len(scores)), ylabel="Running enrichment score")
    axes.set_xlabel(f"Rank, {_ORDERS['up'] if direction else 'from first to last'}")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.set_title(title, loc="left", size="medium", weight="bold", y=1, pad=16)
    numbers = f"NES = {sign * (row.effect or 0):.2f}, adjusted p = {p_value(row.p_adjusted)}"
    axes.text(0, 1.025, numbers, transform=axes.transAxes)
    return figure


def _strokes(axes: Axes, places: Floats, top: float, bottom: float) -> None:
    """One line with gaps is far lighter in a file than a line for each gene."""
    places = np.unique(places)
    heights = np.tile([top, bottom, np.nan], len(places))
    axes.plot(places.repeat(3), heights, color=INK, linewidth=0.4, snap=False)
