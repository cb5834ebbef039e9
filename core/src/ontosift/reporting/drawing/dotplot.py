"""Dot plots: one study's top terms, or terms against studies."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ontosift.reporting.drawing.lettering import text_width, wrapped
from ontosift.reporting.drawing.scales import Axis, colours_for, strength
from ontosift.reporting.drawing.shapes import INK, MUTED, RULE, WHITE, Dot, Drawing, Label, Lines
from ontosift.reporting.findings import group_rows
from ontosift.reporting.wording import namespace_title, shortened
from ontosift.results.columns import ResultRow

_FONT, _KEY_WIDTH, _KEY_HEIGHT = 8.5, 330, 44
_SMALLEST_DOT, _LARGEST_DOT = 2.5, 7.5


class _Frame(NamedTuple):
    """A drawing with the terms' names down its left side."""

    drawing: Drawing
    left: float
    bottom: float
    places: dict[str, float]


def _frame(rows: Sequence[ResultRow], top: float, width: float) -> _Frame:
    places, labels, y = {}, [], top
    for namespace, group in group_rows(rows, "namespace").items():
        labels.append((y + 12, [shortened(namespace_title(namespace), 36)], True))
        y += 21
        for row in {row.term: row for row in group}.values():
            lines = wrapped(row.label, 42, 3)
            step = 7.5 + 10 * len(lines)
            places[row.term] = y + step / 2
            labels.append((y + step / 2, lines, False))
            y += step
    left = 16 + max(text_width(lines, _FONT, bold) for _, lines, bold in labels)
    drawing = Drawing(max(left + width + 24, _KEY_WIDTH), y + 40 + _KEY_HEIGHT)
    for middle, lines, bold in labels:
        drawing.add_lines(lines, Label(left - 8, middle, "", _FONT, bold, align="right"))
    drawing.add(Lines([[(left, y), (left + width, y)] for y in places.values()], RULE))
    return _Frame(drawing, left, y + 4, places)


def _radius(count: int, most: int) -> float:
    return math.sqrt(
        _SMALLEST_DOT**2 + (_LARGEST_DOT**2 - _SMALLEST_DOT**2) * (count / most) ** 0.75
    )


def _add_dots(frame: _Frame, rows: Sequence[ResultRow], places: Sequence[float]) -> None:
    drawing, colours = frame.drawing, colours_for(rows)
    counts = [row.term_size if row.hits is None else row.hits for row in rows]
    least, most = min(counts), max(1, *counts)
    for row, x, count in zip(rows, places, counts, strict=True):
        fill, edge = (colours.of(strength(row)), INK) if row.significant else (WHITE, MUTED)
        drawing.add(Dot(x, frame.places[row.term], _radius(count, most), fill, edge))
    left, top = drawing.width - _KEY_WIDTH + 8, drawing.height - _KEY_HEIGHT + 4
    drawing.add(*colours.key(left, top))
    drawing.add(
        Label(left + 100, top + 5, "Term size" if rows[0].hits is None else "Genes", bold=True)
    )
    for number, count in enumerate(sorted({least, round(math.sqrt(least * most)), most})):
        x, radius = left + 104 + 42 * number, _radius(count, most)
        drawing.add(
            Dot(x, top + 21, radius, MUTED), Label(x + radius + 3, top + 21, f"{count:,}", 7)
        )
    if not all(row.significant for row in rows):
        drawing.add(
            Dot(left + 240, top + 21, 4, WHITE, MUTED),
            Label(left + 248, top + 21, "Not significant"),
        )


def dot_plot(rows: Sequence[ResultRow]) -> Drawing:
    """One study's terms by their fold enrichment, or by their p-value where genes were ranked."""
    frame = _frame(rows, top=4, width=190)
    span = frame.left, frame.left + 190
    if rows[0].hits is None:
        values = [-row.log10_p for row in rows]
        axis = Axis("\N{MINUS SIGN}log10 p", 0, 1.08 * max(1.0, *values), *span)
    elif not all(values := [row.fold_enrichment or 0 for row in rows]):  # zero has no logarithm
        axis = Axis("Fold enrichment", -0.04 * max(1.0, *values), 1.06 * max(1.0, *values), *span)
    else:
        low, high = min(1.0, *values), max(2.0, *values)
        margin = (high / low) ** 0.06
        axis = Axis("Fold enrichment", low / margin, high * margin, *span, logarithmic=True)
    frame.drawing.add(*axis.below(frame.bottom))
    if rows[0].hits is not None:
        chance = [(axis.place(1), 4), (axis.place(1), frame.bottom)]
        frame.drawing.add(Lines([chance], MUTED, dashes=(2, 2)))
    _add_dots(frame, rows, list(map(axis.place, values)))
    return frame.drawing


def comparison_plot(rows: Sequence[ResultRow], studies: Sequence[str]) -> Drawing:
    """A column for each study, with a dot for each of its rows."""
    labels = [shortened(name, 30) for name in studies]
    top = 12 + text_width(labels, _FONT)
    frame = _frame(rows, top, 19 * len(studies))
    places = {name: frame.left + 19 * (number + 0.5) for number, name in enumerate(studies)}
    frame.drawing.add(Lines([[(x, top), (x, frame.bottom)] for x in places.values()], RULE))
    for x, label in zip(places.values(), labels, strict=True):
        frame.drawing.add(Label(x, top - 6, label, _FONT, angle=90))
    _add_dots(frame, rows, [places[row.study] for row in rows])
    return frame.drawing


def notice(sentence: str) -> Drawing:
    """What stands in for a figure that has nothing to show."""
    return Drawing(text_width([sentence], 9) + 24, 36, [Label(12, 18, sentence, 9)])
