"""A drawing on a page of the PDF, as vectors."""

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from ontosift.reporting.drawing.shapes import Box, Dot, Drawing, Label, Lines
from ontosift.reporting.formats.pdf_fonts import font_stretches


class DrawingFlowable(Flowable):  # type: ignore[misc]
    def __init__(self, drawing: Drawing, most_width: float, most_height: float) -> None:
        super().__init__()
        self._drawing = drawing
        self._scale = min(0.75, most_width / drawing.width, most_height / drawing.height)
        self.width, self.height = self._scale * drawing.width, self._scale * drawing.height

    def draw(self) -> None:
        self.canv.transform(self._scale, 0, 0, -self._scale, 0, self.height)
        for shape in self._drawing.shapes:
            self.canv.saveState()
            if isinstance(shape, Label):
                self._label(shape)
            elif isinstance(shape, Lines):
                self._lines(shape)
            else:
                self._area(shape)
            self.canv.restoreState()

    def _label(self, label: Label) -> None:
        stretches = font_stretches(label.text, label.bold)
        width = sum(stringWidth(text, font, label.size) for font, text in stretches)
        self.canv.transform(1, 0, 0, -1, label.x, label.y)
        self.canv.rotate(label.angle)
        self.canv.setFillColor(label.colour)
        start = {"left": 0, "center": -width / 2, "right": -width}[label.align]
        words = self.canv.beginText(start, -label.drop)
        for font, text in stretches:
            words.setFont(font, label.size)
            words.textOut(text)
        self.canv.drawText(words)

    def _lines(self, lines: Lines) -> None:
        self.canv.setStrokeColor(lines.colour)
        self.canv.setLineWidth(lines.width)
        self.canv.setDash(list(lines.dashes))
        path = self.canv.beginPath()
        for first, *others in lines.strokes:
            path.moveTo(*first)
            for point in others:
                path.lineTo(*point)
        self.canv.drawPath(path)

    def _area(self, shape: Box | Dot) -> None:
        self.canv.setFillColor(shape.fill)
        self.canv.setStrokeColor(shape.edge or shape.fill)
        self.canv.setLineWidth(shape.edge_width)
        paint = {"fill": True, "stroke": shape.edge is not None}
        if isinstance(shape, Dot):
            self.canv.circle(shape.x, shape.y, shape.radius, **paint)
        else:
            self.canv.roundRect(
                shape.x, shape.y, shape.width, shape.height, shape.rounding, **paint
            )
