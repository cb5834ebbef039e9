"""A map of the called terms: an island for each theme, and links where terms share genes."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.reporting.drawing.lettering import text_width, wrapped
from ontosift.reporting.drawing.shapes import (
    FAINT,
    INK,
    MUTED,
    PALETTE,
    WHITE,
    Box,
    Dot,
    Drawing,
    Label,
    Lines,
)
from ontosift.reporting.findings import SAME_GENES, numbered_genes
from ontosift.reporting.wording import counted
from ontosift.results.columns import ResultRow

_WIDTH, _FONT, _SPACING, _GAP = 420, 8, 5.6, 8
_MOST_DOTS, _MOST_BRIDGES = 60, 2  # of one island, and between two
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Island(NamedTuple):
    """Terms, the first at the centre."""

    name: str
    rows: Sequence[ResultRow]
    is_theme: bool = True

    @property
    def lines(self) -> list[str]:
        return wrapped(self.name, 24, 4)

    @property
    def radius(self) -> float:
        return 3 + _SPACING * math.sqrt(min(len(self.rows), _MOST_DOTS) + 1)

    @property
    def size(self) -> tuple[float, float]:
        width = max(2 * self.radius, text_width(self.lines, _FONT, bold=True))
        return width + _GAP, 2 * self.radius + 9.4 * len(self.lines) + 12 + _GAP


def term_map(islands: Sequence[Island]) -> Drawing:
    rows = [row for island in islands for row in island.rows[:_MOST_DOTS]]
    owners = np.repeat(range(len(islands)), [len(each.rows[:_MOST_DOTS]) for each in islands])
    firsts = np.searchsorted(owners, range(len(islands)))
    likeness = _likeness(rows)
    sizes = np.array([island.size for island in islands])
    corners = _settle(sizes, likeness[np.ix_(firsts, firsts)])
    centres = corners + [(each.size[0] / 2, each.radius + _GAP / 2) for each in islands]
    places = np.empty((len(rows), 2))
    for number, first in enumerate(firsts):
        own = np.flatnonzero(owners == number)
        steps = np.argsort(np.argsort(-likeness[first, own] - (own == first), kind="stable"))
        reach, angle = _SPACING * np.sqrt(steps + 2 * (steps > 0)), _GOLDEN_ANGLE * steps
        places[own] = centres[number] + np.c_[reach * np.cos(angle), reach * np.sin(angle)]

    drawing = Drawing(_WIDTH, float((corners + sizes)[:, 1].max()))
    drawing.add(
        Lines([places[list(link)].tolist() for link in _links(likeness, owners)], "#b9c3cd", 0.5)
    )
    for number, (island, (x, y)) in enumerate(zip(islands, centres.tolist(), strict=True)):
        colour = PALETTE[number % len(PALETTE)] if island.is_theme else FAINT
        for place in np.flatnonzero(owners == number)[::-1]:
            row, (across, down) = rows[place], places[place]
            radius = 5 if place == firsts[number] and island.is_theme else 2.8
            drawing.add(
                Dot(across, down, radius, colour, INK if row.significant else WHITE, hint=row.label)
            )
        _add_name(drawing, island, x, y + island.radius)
    return drawing


def _add_name(drawing: Drawing, island: Island, x: float, top: float) -> None:
    lines = island.lines
    width, height = text_width(lines, _FONT, bold=True), 9.4 * len(lines)
    drawing.add(Box(x - width / 2, top, width, height + 11, WHITE))
    drawing.add_lines(lines, Label(x, top + 1 + height / 2, "", _FONT, True, align="center"))
    count = counted(len(island.rows), "term")
    drawing.add(Label(x, top + height + 6, count, 7, colour=MUTED, align="center"))


def _likeness(rows: Sequence[ResultRow]) -> Floats:
    """For each pair, their shared genes over the geometric mean of their counts."""
    every_gene, members = numbered_genes(rows)
    holds = np.zeros((len(rows), 64 * (len(every_gene) // 64 + 1)), np.bool_)
    for line, genes in zip(holds, members, strict=True):
        line[genes] = True
    words = np.packbits(holds, axis=1).view(np.uint64)
    shared = np.array([np.bitwise_count(words & own).sum(axis=1) for own in words], np.float64)
    counts = np.maximum(shared.diagonal(), 1)
    likeness: Floats = shared / np.sqrt(np.outer(counts, counts))
    return likeness


def _links(likeness: Floats, owners: Ints) -> list[tuple[int, int]]:
    """From each term to the most like in its island, and the closest few between two islands."""
    links, bridges = [], Counter[tuple[int, int]]()
    linked: set[int] = set()
    pairs = np.argwhere(np.triu(likeness, 1) >= SAME_GENES)
    for one, other in pairs[np.argsort(-likeness[*pairs.T], kind="stable")].tolist():
        islands = owners[one], owners[other]
        if islands[0] == islands[1] and not linked >= {one, other}:
            linked |= {one, other}
            links.append((one, other))
        elif islands[0] != islands[1] and bridges[islands] < _MOST_BRIDGES:
            bridges[islands] += 1
            links.append((one, other))
    return links


def _settle(sizes: Floats, likeness: Floats) -> Floats:
    """Top left corners: each box in turn takes the free place nearest to those that it is like."""
    centres = np.array([[_WIDTH / 2, 0.0]])
    for number, size in enumerate(sizes[1:], 1):
        reach = np.abs(centres[:, 1]).max() + sizes[:, 1].max() + 6  # here a place is always free
        spots = np.mgrid[0:_WIDTH:6, -reach:reach:6].reshape(2, -1).T
        free = np.abs(spots[:, 0] - _WIDTH / 2) <= (_WIDTH - size[0]) / 2
        for centre, other in zip(centres, sizes, strict=False):
            apart = np.abs(spots - centre) >= (size + other) / 2
            free &= apart[:, 0] | apart[:, 1]
        pull = np.average(centres, axis=0, weights=likeness[number, :number] ** 2 + 0.01)
        distances = (((spots[free] - pull) * (1, 1.4)) ** 2).sum(axis=1)
        centres = np.vstack([centres, spots[free][distances.argmin()]])
    corners: Floats = centres - sizes / 2
    corners[:, 1] -= corners[:, 1].min()
    return corners
