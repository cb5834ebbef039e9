"""Where terms' genes lie in a ranking, and how the choice of genes follows a covariate."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.reporting.drawing.lettering import wrapped
from ontosift.reporting.drawing.scales import Axis
from ontosift.reporting.drawing.shapes import (
    INK,
    MUTED,
    PALETTE,
    RULE,
    WHITE,
    Box,
    Dot,
    Drawing,
    Label,
    Lines,
)
from ontosift.reporting.wording import shortened

_WIDTH, _EDGE, _BINS = 400, 6, 25


class Barcode(NamedTuple):
    name: str
    places: Floats  # of the term's genes in the ranking, from 0 for the first to 1 for the last


def barcode_plot(barcodes: Sequence[Barcode], ends: tuple[str, str]) -> Drawing:
    """A stroke for each gene, under bars of how many lie in each stretch of the ranking."""
    drawing, span, y = Drawing(_WIDTH, 0), _WIDTH - 2 * _EDGE, 0.0
    for name, places in barcodes:
        counts = np.histogram(places, _BINS, (0, 1))[0].tolist()
        even, floor = len(places) / _BINS, y + 38
        unit = 24 / max(*counts, 3 * even)
        drawing.add(Label(_EDGE, y + 7, wrapped(name, 70, 1)[0], 8, bold=True))
        for number, count in enumerate(counts):
            fill = "#4a9cc9" if count > even else "#c9d3dc"
            left, height = _EDGE + span * number / _BINS, unit * count
            drawing.add(Box(left, floor - height, span / _BINS - 0.8, height, fill))
        chance = floor - unit * even
        strokes = [
            [(x, floor + 2), (x, floor + 12)] for x in np.unique(_EDGE + (span * places).round())
        ]
        drawing.add(
            Lines([[(_EDGE, chance), (_EDGE + span, chance)]], MUTED, dashes=(2, 2)),
            Box(_EDGE, floor + 2, span, 10, WHITE, RULE),
            Lines(strokes, INK, 0.45),
        )
        y += 57
    drawing.add(
        Label(_EDGE, y + 1, f"\N{LEFTWARDS ARROW} {ends[0]}", 7.5, colour=MUTED),
        Label(
            _EDGE + span, y + 1, f"{ends[1]} \N{RIGHTWARDS ARROW}", 7.5, colour=MUTED, align="right"
        ),
    )
    drawing.height = y + 9
    return drawing


def bias_plot(covariate: str, measure: str, shares: Mapping[str, Floats]) -> Drawing:
    """For each study, the percentage of genes that were chosen in each tenth of the covariate."""
    highest = max(1e-3, *(float(each.max()) for each in shares.values()))
    across = Axis(f"{shortened(covariate, 30)}, in tenths from low to high", 0.5, 10.5, 40, 330)
    upward = Axis(measure, 0, 1.08 * highest, 150, 8)
    drawing = Drawing(340, 188 + 12 * len(shares), [*across.below(150), *upward.beside(40)])
    for number, (name, values) in enumerate(shares.items()):
        colour, y = PALETTE[number % len(PALETTE)], 192 + 12 * number
        points = [(across.place(n), upward.place(value)) for n, value in enumerate(values, 1)]
        level = upward.place(float(values.mean()))
        drawing.add(
            Lines([[(40, level), (330, level)]], colour, dashes=(2, 2)),
            Lines([points], colour, 1.4),
        )
        drawing.add(*(Dot(x, y, 2.4, colour) for x, y in points))
        drawing.add(Dot(44, y, 3, colour), Label(52, y, shortened(name, 55)))
    return drawing
