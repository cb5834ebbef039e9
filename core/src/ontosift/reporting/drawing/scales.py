"""From numbers to colours and places, each with its key."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from ontosift.reporting.drawing.shapes import MUTED, Box, Label, Lines, Shape
from ontosift.results.columns import ResultRow

# Both read the same with any colour vision.
_YELLOW_TO_BLUE = ("f0f9b7", "a0dab8", "41b6c4", "2076b3", "21318c")
BLUE_TO_RED = ("3b7fb9", "a6cbe2", "f7f7f7", "f4a582", "c7333a")


@dataclass(frozen=True)
class Colours:
    """Colours for the numbers from `low` to `high`, and for those beyond as for the ends."""

    title: str
    low: float
    high: float
    stops: tuple[str, ...] = _YELLOW_TO_BLUE
    clipped: bool = False

    def of(self, value: float) -> str:
        place = (len(self.stops) - 1) * min(max((value - self.low) / (self.high - self.low), 0), 1)
        step = min(int(place), len(self.stops) - 2)
        pairs = zip(*map(bytes.fromhex, self.stops[step : step + 2]), strict=True)
        return "#" + bytes(round(a + (place - step) * (b - a)) for a, b in pairs).hex()

    def is_dark(self, value: float) -> bool:
        return value > 0.62 * self.high

    def key(self, left: float, top: float) -> list[Shape]:
        """It takes 80 by 32 points."""
        values = [self.low + (self.high - self.low) * n / 15 for n in range(16)]
        highest = "\N{GREATER-THAN OR EQUAL TO}" * self.clipped + f"{self.high:g}"
        return [
            Label(left, top + 5, self.title, bold=True),
            *(
                Box(left + 5 * n, top + 13, 5.2, 7, self.of(value))
                for n, value in enumerate(values)
            ),
            Label(left, top + 27, f"{self.low:g}", 7),
            Label(left + 80, top + 27, highest, 7, align="right"),
        ]


def strength(row: ResultRow) -> float:
    """What a row's colour shows: a probability, or else the p-value. A lead has its signal's."""
    if row.posterior is None:
        return -row.log10_p
    return row.signal_probability if row.significant and row.signal_probability else row.posterior


def colours_for(rows: Sequence[ResultRow]) -> Colours:
    if rows[0].posterior is not None:
        return Colours("Probability", 0, 1)
    values = list(map(strength, rows))
    strong = [strength(row) for row in rows if row.significant]
    # A few extreme p-values would leave all the others equally pale.
    top = math.ceil(max(5.0, min(max(values), 4 * median(strong or values))))
    return Colours("\N{MINUS SIGN}log10 p", 0, top, clipped=max(values) > top)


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
            least = (self.high - self.low) * 28 / abs(self.end - self.start)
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

    def beside(self, x: float) -> list[Shape]:
        """The axis drawn upward at `x`. It takes 40 points to the left of that."""
        marks = [[(x - 3, self.place(tick)), (x, self.place(tick))] for tick in self.ticks]
        return [
            Lines([[(x, self.start), (x, self.end)], *marks], MUTED),
            *(Label(x - 5, self.place(t), f"{t:,g}", 7.5, align="right") for t in self.ticks),
            Label(x - 32, (self.start + self.end) / 2, self.title, align="center", angle=90),
        ]
