"""The report on A4 pages: Galaxy shows a PDF, but shows a web page only as its source."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.image import imread

from ontosift.files.figures import figure_style
from ontosift.reporting.blocks import Paragraph, Picture, Table, read_blocks
from ontosift.reporting.drawing import INK, MUTED, RULE, Sheet, text_width
from ontosift.reporting.report import Report

# In points.
_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN, _GAP = 595, 842, 45, 5
_WIDTH, _BOTTOM = _PAGE_WIDTH - 2 * _MARGIN, _PAGE_HEIGHT - _MARGIN
_HEADINGS = {"h1": 17.0, "h2": 13.0, "h3": 10.5, "h4": 9.0}


def write_pdf(report: Report, stream: IO[bytes]) -> None:
    """Typeset the plain page, so that the two always say the same."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        report.save(page, figures=folder, figure_format="png", style="plain")
        with figure_style(), PdfPages(stream, metadata={"CreationDate": None}) as pages:
            typesetter, headings = _Typesetter(pages), list[Paragraph]()
            for block in read_blocks(page.read_text()):
                if isinstance(block, Paragraph) and block.tag in _HEADINGS:
                    headings.append(block)
                    continue
                if isinstance(block, Picture):
                    typesetter.picture(headings, Path(folder, block.file), block.width * 72 / 96)
                elif isinstance(block, Table):
                    typesetter.table(headings, block)
                else:
                    typesetter.paragraph(headings, block)
                headings = []
            typesetter.turn_page()


class _Line(NamedTuple):
    text: str
    size: float
    bold: bool
    colour: str

    @property
    def height(self) -> float:
        return 1.45 * self.size


def _style(paragraph: Paragraph) -> _Line:
    size = _HEADINGS.get(paragraph.tag, 7.5 if paragraph.muted else 8.5)
    bold = paragraph.bold or paragraph.tag in _HEADINGS
    return _Line(paragraph.text, size, bold, MUTED if paragraph.muted else INK)


def _wrap(paragraphs: Sequence[Paragraph], width: float) -> Iterator[_Line]:
    for whole in map(_style, paragraphs):
        start, used = 0, 0.0
        for end, letter in enumerate(whole.text):
            used += text_width([letter], whole.size, whole.bold)
            if used > width and end > start:
                space = whole.text.rfind(" ", start, end + 1)
                yield whole._replace(text=whole.text[start : space if space > start else end])
                start = space + 1 if space > start else end
                used = text_width([whole.text[start : end + 1]], whole.size, whole.bold)
        yield whole._replace(text=whole.text[start:])


def _column_widths(table: Table) -> list[float]:
    """What each column needs; the widest share what the others leave."""
    widths = [0.0] * max(map(len, table.rows), default=0)
    for row in (row for row in table.rows if len(row) == len(widths)):
        for column, cell in enumerate(row):
            needs = (text_width([s.text], s.size, s.bold) + 2 * _GAP + 1 for s in map(_style, cell))
            widths[column] = max([widths[column], *needs])
    room = float(_WIDTH)
    for done, column in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[column] = min(widths[column], room / (len(widths) - done))
        room -= widths[column]
    return widths


class _Typesetter:
    """Each block takes the headings above it, which stay on its page."""

    def __init__(self, pages: PdfPages) -> None:
        self._pages = pages
        self._sheet, self._y = Sheet(_PAGE_WIDTH, _PAGE_HEIGHT), float(_MARGIN)

    def turn_page(self) -> None:
        self._pages.savefig(self._sheet.figure)  # type: ignore[no-untyped-call]
        self._sheet, self._y = Sheet(_PAGE_WIDTH, _PAGE_HEIGHT), float(_MARGIN)

    def paragraph(self, headings: Sequence[Paragraph], paragraph: Paragraph) -> None:
        for number, line in enumerate(_wrap([paragraph], _WIDTH)):
            self._make_room(() if number else headings, line.height)
            self._y = self._write([line], _MARGIN, self._y)
        self._y += _GAP

    def table(self, headings: Sequence[Paragraph], table: Table) -> None:
        widths = _column_widths(table)
        for number, row in enumerate(table.rows):
            spans = [*widths[: len(row) - 1], sum(widths[len(row) - 1 :])]
            cells = [list(_wrap(c, span - 2 * _GAP)) for c, span in zip(row, spans, strict=True)]
            height = _GAP + max(sum(line.height for line in cell) for cell in cells)
            self._make_room(() if number else headings, height)
            if any(each.tag == "th" for cell in row for each in cell):
                sides = [_MARGIN, _MARGIN + sum(widths)]
                self._sheet.page.fill_between(sides, self._y, self._y + height, color=RULE, lw=0)
            for column, cell in enumerate(cells):
                self._write(cell, _MARGIN + _GAP + sum(spans[:column]), self._y + _GAP / 2)
            self._y += height
            self._sheet.page.hlines(self._y, _MARGIN, _MARGIN + sum(widths), RULE, linewidth=0.6)
        self._y += 2 * _GAP

    def picture(self, headings: Sequence[Paragraph], file: Path, width: float) -> None:
        pixels = imread(file)[..., :3]
        shape = pixels.shape[0] / pixels.shape[1]
        width = min(width, _WIDTH, 0.75 * _PAGE_HEIGHT / shape)
        self._make_room(headings, width * shape)
        axes = self._sheet.axes(_MARGIN, self._y, width, width * shape)
        axes.imshow(pixels, interpolation="none")
        axes.set_axis_off()
        self._y += width * shape + _GAP

    def _make_room(self, headings: Sequence[Paragraph], height: float) -> None:
        lines = list(_wrap(headings, _WIDTH))
        if self._y + sum(line.height + 3 * _GAP for line in lines) + height > _BOTTOM:
            self.turn_page()
        if lines:
            self._y = self._write(lines, _MARGIN, self._y + 2 * _GAP) + _GAP

    def _write(self, lines: Sequence[_Line], x: float, y: float) -> float:
        for line in lines:
            weight = "bold" if line.bold else "normal"
            self._sheet.page.text(
                x, y + line.size, line.text, size=line.size, weight=weight, color=line.colour
            )
            y += line.height
        return y
