"""What a report says, apart from how it looks: the page and the PDF are both made from this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Span(NamedTuple):
    """Words with a look of their own. An `aside` has a small line to itself."""

    text: str
    style: Literal["", "strong", "muted", "aside", "tag"] = ""
    url: str = ""
    hint: str = ""  # what a pointer that rests on it is told
    change: float | None = None  # a log2 ratio, which tints it red or blue
    bar: float | None = None  # the length, up to 1, of a bar before it


Words = str | Span | Sequence["Words"]


class Paragraph(NamedTuple):
    words: Words
    role: Literal["", "heading", "lead", "note", "help", "warning", "genes"] = ""


class Tabulation(NamedTuple):
    columns: Sequence[tuple[str, float]]  # each title, with its share of the width
    cells: Sequence[Sequence[Words]]
    numbers: int = 0  # how many of the last columns hold numbers
    folds: Sequence[Fold] = ()  # what each line opens to
    searchable: Mapping[str, Any] | None = None  # where a script runs, it shows this data instead

    @property
    def numeric(self) -> list[bool]:
        return [False] * (len(self.columns) - self.numbers) + [True] * self.numbers

    @property
    def widths(self) -> list[float]:
        whole = sum(share for _, share in self.columns)
        return [share / whole for _, share in self.columns]


class Fold(NamedTuple):
    """Opens at a click. Paper shows it open, or else only its title."""

    title: Words
    blocks: Sequence[Block]
    open: bool = False
    on_paper: bool = True


class Plot(NamedTuple):
    name: str  # safe as a file's name
    title: str
    caption: str
    figure: Figure


Block = Paragraph | Tabulation | Fold | Plot


class Section(NamedTuple):
    anchor: str
    title: str
    blocks: Sequence[Block]


class Document(NamedTuple):
    title: str
    facts: str
    sections: Sequence[Section]
    footer: str
    has_own_ids: bool  # the user's ids are not the genes' symbols
