"""A drawing is a list of shapes, measured in points from its top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

INK, MUTED, FAINT, RULE, WHITE = "#1c2733", "#5d6b7a", "#aab4be", "#e3e8ed", "#ffffff"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a68a6", "#b8ae2c")

Point = tuple[float, float]


class Label(NamedTuple):
    """One line of text. `y` is the middle of its letters."""

    x: float
    y: float
    text: str
    size: float = 8
    bold: bool = False
    colour: str = INK
    align: Literal["left", "center", "right"] = "left"
    angle: float = 0  # anticlockwise, in degrees
    url: str = ""

    @property
    def drop(self) -> float:
        """From the middle of the letters to their baseline."""
        return 0.35 * self.size


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    edge: str | None = None
    edge_width: float = 0.7
    rounding: float = 0


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    edge: str | None = None
    edge_width: float = 0.6
    hint: str = ""  # what a pointer that rests on it is told


class Lines(NamedTuple):
    """Strokes of one style, each through its points."""

    strokes: Sequence[Sequence[Point]]
    colour: str
    width: float = 0.6
    dashes: tuple[float, ...] = ()


Shape = Label | Box | Dot | Lines


@dataclass
class Drawing:
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def add_lines(self, lines: Sequence[str], middle: Label) -> None:
        """Several lines of text, around the place of `middle` and in its style."""
        for number, line in enumerate(lines):
            shift = 1.17 * middle.size * (number - (len(lines) - 1) / 2)
            self.add(middle._replace(text=line, y=middle.y + shift))
