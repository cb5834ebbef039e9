"""From numbers to colours and places, each with its key."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from ontosift.reporting.drawing.shapes import MUTED, Box, Label, Lines, Shape
from ontosift.results.columns import ResultRow

# It darkens steadily, so it reads the same with any colour vision and in grey.
_YELLOW_TO_BLUE = np.array(
    [(240, 249, 183), (160, 218, 184), (65, 182, 196), (32, 118, 179), (33, 49, 140)]
)


@dataclass(frozen=True)
class Colours:
    """Colours for the numbers from 0 to `top`."""

    title: str
    top: float
    clipped: bool = False  # some numbers lie above the top

    def of(self, value: float) -> str:
        stops = np.linspace(0, self.top, len(_YELLOW_TO_BLUE))
        return "#" + "".join(f"{round(np.interp(value, stops, c)):02x}" for c in _YELLOW_TO_BLUE.T)

    def is_dark(self, value: float) -> bool:
        return value > 0.62 * self.top

    def key(self, left: float, top: float) -> list[Shape]:
        """It takes 80 by 32 points."""
        steps = [Box(left + 5 * n, top + 13, 5.2, 7, self.of(self.top * n / 15)) for n in range(16)]
        highest = "\N{GREATER-THAN OR EQUAL TO}" * self.clipped + f"{self.top:g}"
        return [
            Label(left, top + 5, self.title, bold=True),
            *steps,
            Label(left, top + 27, "0", 7),
            Label(left + 80, top + 27, highest, 7, align="right"),
        ]


def strength(row: ResultRow) -> float:
    """What a row's colour shows: a probability, or else the p-value. A lead has its signal's."""
    if row.posterior is None:
        return -row.log10_p
    return row.signal_probability if row.significant and row.signal_probability else row.posterior


def colours_for(rows: Sequence[ResultRow]) -> Colours:
    if rows[0].posterior is not None:
        return Colours("Probability", 1)
    values = list(map(strength, rows))
    strong = [strength(row) for row in rows if row.significant]
    # A few extreme p-values would leave all the others equally pale.
    top = math.ceil(max(5.0, min(max(values), 4 * median(strong or values))))
    return Colours("\N{MINUS SIGN}log10 p", top, max(values) > top)


@dataclass(frozen=True)
class Axis:
    """Places the numbers from `low` to `high` between `start` and `end`."""

    title: str
    low: float
    high: float
    start: float
    end: float
    logarithmic: bool = False

    def place(self, value: float) -> float:
        scale = math.log if self.logarithmic else float
        share = (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low))
        return self.start + share * (self.end - self.start)

    @property
    def ticks(self) -> list[float]:
        if self.logarithmic:
            ratio = self.high / self.low
            steps = (1, 1.5, 2, 3, 5, 7) if ratio < 8 else (1, 2, 5) if ratio < 100 else (1,)
            ticks = [step * 10.0**power for power in range(-6, 10) for step in steps]
        else:
            least = (self.high - self.low) * 35 / abs(self.end - self.start)
            power = 10 ** math.floor(math.log10(least))
            step = next(power * each for each in (1, 2, 5, 10) if power * each >= least)
            ticks = [step * n for n in range(int(self.low / step), int(self.high / step) + 1)]
        return [tick for tick in ticks if self.low <= tick <= self.high]

    def below(self, y: float) -> list[Shape]:
        """The axis drawn across at `y`. It takes 30 points under that."""
        marks = [[(self.place(tick), y), (self.place(tick), y + 3)] for tick in self.ticks]
        return [
            Lines([[(self.start, y), (self.end, y)], *marks], MUTED),
            *(Label(self.place(t), y + 10, f"{t:,g}", 7.5, align="center") for t in self.ticks),
            Label((self.start + self.end) / 2, y + 23, self.title, align="center"),
        ]
