"""What a report says, apart from how it looks: the page and the PDF are both made from this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ontosift.reporting.drawing.shapes import Drawing
from ontosift.results.columns import ResultRow


class Span(NamedTuple):
    """Words with a look of their own. An `aside` is muted, and has a line to itself."""

    text: str
    style: Literal["", "strong", "muted", "aside", "tag", "code"] = ""
    url: str = ""
    hint: str = ""  # what a pointer that rests on it is told


class Bar(NamedTuple):
    share: float  # of its full length


Words = str | Span | Bar | Sequence["Words"]


class Heading(NamedTuple):
    words: Words


class Paragraph(NamedTuple):
    words: Words
    role: Literal["", "lead", "note", "help", "warning"] = ""


class Column(NamedTuple):
    title: str
    share: float = 1  # of the width, against the other columns'
    numeric: bool = False


class Grid(NamedTuple):
    columns: Sequence[Column]
    cells: Sequence[Sequence[Words]]


class Fold(NamedTuple):
    """Shut on a screen until it is clicked."""

    title: Words
    blocks: Sequence[Block]
    open: bool = False


class Quotation(NamedTuple):
    """Paragraphs for the reader to copy."""

    paragraphs: Sequence[Paragraph]


@dataclass(frozen=True)
class Plot:
    name: str  # safe as a file's name
    title: str
    caption: str
    draw: Callable[[], Drawing]

    @cached_property
    def drawing(self) -> Drawing:
        return self.draw()


class Searchable(NamedTuple):
    """Rows to search and sort, and what stands for them where no script runs."""

    rows: Sequence[ResultRow]
    stand_in: Sequence[Block]


Block = Heading | Paragraph | Grid | Fold | Quotation | Plot | Searchable


class Section(NamedTuple):
    anchor: str
    short_title: str
    title: str
    blocks: Sequence[Block]
    on_paper: bool = True


class Document(NamedTuple):
    title: str
    facts: str
    sections: Sequence[Section]
    footer: Words


def plots_in(blocks: Iterable[Block]) -> Iterator[Plot]:
    for block in blocks:
        if isinstance(block, Plot):
            yield block
        elif isinstance(block, Fold):
            yield from plots_in(block.blocks)
