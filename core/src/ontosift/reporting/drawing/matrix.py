"""Terms against lists, with a mark in every cell."""

import math
from collections.abc import Sequence

from ontosift.reporting.comparison import Cell, Comparison
from ontosift.reporting.drawing.dotplot import FONT, term_frame
from ontosift.reporting.drawing.lettering import text_width
from ontosift.reporting.drawing.scales import BLUE_TO_RED, Colours
from ontosift.reporting.drawing.shapes import (
    FAINT,
    INK,
    MUTED,
    RULE,
    WHITE,
    Dot,
    Drawing,
    Label,
    Lines,
)
from ontosift.reporting.findings import term_key
from ontosift.reporting.wording import distinct_labels
from ontosift.results.columns import ResultRow

_STRONGEST = 20  # -log10 p of the largest dot


def effect_colours(comparison: Comparison) -> Colours:
    if comparison.ranked:
        reach = math.ceil(10 * comparison.strong_effect + 0.01) / 10
        return Colours("Shift in rank", -reach, reach, BLUE_TO_RED, clipped=True)
    reach = math.ceil(comparison.strong_effect + 0.01)
    return Colours("log2 enrichment", 0, reach, BLUE_TO_RED[2:], clipped=True)


def comparison_plot(
    comparison: Comparison, terms: Sequence[ResultRow], studies: Sequence[str]
) -> Drawing:
    labels, colours = distinct_labels(studies, 28), effect_colours(comparison)
    longest = text_width(labels, FONT)
    level = longest <= 13 or len(studies) * (longest + 8) <= 220
    step = max(longest + 8, 16) if level and len(studies) < 12 else 16
    top = 14 if level else 1.05 * longest + 8
    frame = term_frame(terms, top, step * len(studies), under=4)
    drawing, places = frame.drawing, [frame.left + step * (n + 0.5) for n in range(len(studies))]
    drawing.add(Lines([[(x, top), (x, frame.bottom)] for x in places], RULE))
    for x, label, study in zip(places, labels, studies, strict=True):
        title = Label(x, top - 6, label, FONT)
        drawing.add(title._replace(align="center") if level else title._replace(angle=90))
        for row in terms:
            y = frame.places[term_key(row)]
            if cell := comparison.cell(study, row):
                drawing.add(_dot(x, y, cell, colours)._replace(hint=f"{study}: {cell.description}"))
            else:
                drawing.add(Label(x, y, "?", colour=MUTED, align="center"))
    left, top = frame.key
    drawing.add(*colours.key(left, top), Label(left + 104, top + 5, "p-value", bold=True))
    for number, (log10_p, text) in enumerate([(0, "1"), (-5, "1e-5"), (-_STRONGEST, "1e-20")]):
        x, radius = left + (106, 132, 176)[number], _radius(log10_p)
        drawing.add(Dot(x, top + 21, radius, FAINT), Label(x + radius + 3, top + 21, text, 7))
    drawing.add(
        Dot(left + 232, top + 21, 5, WHITE, INK, 1.3),
        Label(left + 242, top + 21, "A finding there"),
    )
    return drawing


def _radius(log10_p: float) -> float:
    return 1.6 + 5.4 * math.sqrt(min(-log10_p / _STRONGEST, 1))


def _dot(x: float, y: float, cell: Cell, colours: Colours) -> Dot:
    edge = (INK, 1.3) if cell.is_finding else (FAINT, 0.4)
    return Dot(x, y, _radius(cell.log10_p), colours.of(cell.effect), *edge)
