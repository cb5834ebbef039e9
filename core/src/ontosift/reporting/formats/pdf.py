"""The report on A4 pages: Galaxy shows a PDF, but shows a web page only as its source."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import groupby, repeat
from typing import IO, Any

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.path import Path
from PIL import Image
from reportlab import platypus
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import cidfonts, pdfmetrics, ttfonts

from ontosift.files.figures import figure_style
from ontosift.reporting import content
from ontosift.reporting.content import Block, Fold, Paragraph, Plot, Span, Tabulation, Words
from ontosift.reporting.drawing import FAINT, INK, MUTED, RULE

# Standard fonts of PDF, which a viewer supplies, with the letters of each.
_EAST_ASIAN = {"STSong-Light": "gbk", "HeiseiKakuGo-W5": "euc_jp", "HYGothic-Medium": "euc_kr"}
_MARGIN = 42
_WIDTH = A4[0] - 2 * _MARGIN - 12  # a frame pads its content by 6 points
_TALLEST, _FIRST_LINES = 0.7 * A4[1], 64
_HEADINGS = {"title": 17, "section": 12.5, "heading": 10, "fold": 8.5}
_BOXED = {"borderPadding": 5, "spaceBefore": 9, "spaceAfter": 10, "leftIndent": 5, "rightIndent": 5}
_STYLES: dict[str, dict[str, Any]] = {
    **{role: {"fontSize": size, "spaceBefore": size} for role, size in _HEADINGS.items()},
    "": {},
    "lead": {"fontSize": 10.5},
    "note": {"fontSize": 7, "textColor": MUTED, "spaceBefore": 3},
    "help": {"fontSize": 7, "backColor": "#f3f6f9", **_BOXED},
    "warning": {"backColor": "#fdf0d5", **_BOXED},
    "genes": {"fontSize": 6.8},
    "cell": {"fontSize": 7.5},
    "column": {"fontSize": 7, "textColor": MUTED},
}
_TABULATION = [
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ("LINEBELOW", (0, 0), (-1, -1), 0.5, RULE),
    ("LINEBELOW", (0, 0), (-1, 0), 0.5, FAINT),
    ("LEFTPADDING", (0, 0), (-1, -1), 0),
    ("TOPPADDING", (0, 0), (-1, -1), 2),
    ("BOTTOMPADDING", (0, 0), (-1, -1), 2),
]


@figure_style()
def write_pdf(document: content.Document, every_finding: list[Block], stream: IO[bytes]) -> None:
    story = [_paragraph(document.title, "title"), _paragraph(document.facts, "note")]
    details: list[Fold] = []
    printed = [(each.title, each.blocks) for each in document.sections if each.anchor != "table"]
    for title, blocks in (*printed, ("In detail", details), ("Every finding", every_finding)):
        if blocks:
            story += [_paragraph(title, "section"), *_flowables(blocks, details)]
    story.append(_paragraph(document.footer, "note"))
    margins = {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
    pdf = platypus.SimpleDocTemplate(
        stream, pagesize=A4, title=document.title, creator="ontosift", invariant=True, **margins
    )
    pdf.build(story, onLaterPages=_number_page)


def _number_page(canvas: Any, pdf: Any) -> None:
    canvas.setFont(_main_font(False), 7)
    canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(pdf.page))


def _flowables(blocks: Iterable[Block], details: list[Fold]) -> Iterator[Any]:
    """What a table's lines open to goes into `details`, so that the answer has the first page."""
    for block in blocks:
        match block:
            case Paragraph(words, role):
                yield _paragraph(words, role)
            case Tabulation():
                details += [fold for fold in block.folds if fold.on_paper]
                # A heading is kept with room for the first lines, and not with the whole table.
                yield from [platypus.Spacer(0, _FIRST_LINES), platypus.Spacer(0, -_FIRST_LINES)]
                yield _tabulation(block)
            case Fold(title, inside, on_paper=True):
                yield _paragraph(title, "fold")
                yield from _flowables(inside, details)
            case Fold(title):
                yield _paragraph(title, "note")
            case Plot(_, title, caption, figure):
                if title:
                    yield _paragraph(title, "fold")
                yield _Drawing(figure)
                yield _paragraph(caption, "note")


def _tabulation(tabulation: Tabulation) -> Any:
    def line(cells: Iterable[Words], role: str) -> list[Any]:
        return list(map(_paragraph, cells, repeat(role), tabulation.numeric))

    titles = line((title for title, _ in tabulation.columns), "column")
    return platypus.LongTable(
        [titles, *(line(cells, "cell") for cells in tabulation.cells)],
        [_WIDTH * width for width in tabulation.widths],
        style=_TABULATION,
        repeatRows=1,
        splitInRow=1,
        spaceAfter=6,
    )


def _paragraph(words: Words, role: str, numeric: bool = False) -> Any:
    settings: dict[str, Any] = {"fontSize": 8, "textColor": INK, "spaceAfter": 4} | _STYLES[role]
    bold, side = role in _HEADINGS, TA_RIGHT if numeric else TA_LEFT
    style = ParagraphStyle(role, fontName=_main_font(False), alignment=side, **settings)
    style.leading, style.keepWithNext = 1.35 * style.fontSize, bold or role == "lead"
    return platypus.Paragraph(_markup(words, bold), style)


def _markup(words: Words, bold: bool) -> str:
    match words:
        case str():
            marked = ""
            for font, text in _stretches(words, bold):
                is_plain = font == _main_font(False)
                marked += escape(text) if is_plain else f'<font name="{font}">{escape(text)}</font>'
            return marked
        case Span(text, "muted" | "aside" | "tag" as style):
            small = f'<font color="{MUTED}" size="6.5">{_markup(text, False)}</font>'
            return "<br/>" + small if style == "aside" else small
        case Span(text, style, url):
            inner = _markup(text, bold or style == "strong")
            return f'<a href="{escape(url)}">{inner}</a>' if url else inner
        case _:
            return "".join(_markup(part, bold) for part in words)


def _stretches(text: str, bold: bool) -> list[tuple[str, str]]:
    """The text in stretches, each with the name of a font that has its letters."""
    return [(font, "".join(part)) for font, part in groupby(text, lambda c: _font_for(c, bold))]


@cache
def _font_for(letter: str, bold: bool) -> str:
    if ord(letter) not in pdfmetrics.getFont(_main_font(bold)).face.charToGlyph:
        for name, letters in _EAST_ASIAN.items():
            if not letter.isascii() and letter.encode(letters, "ignore"):
                pdfmetrics.registerFont(cidfonts.UnicodeCIDFont(name))
                return name
    return _main_font(bold)


@cache
def _main_font(bold: bool) -> str:
    """The one that matplotlib ships."""
    weight = "bold" if bold else "normal"
    file = findfont(FontProperties(family="DejaVu Sans", weight=weight))
    pdfmetrics.registerFont(ttfonts.TTFont(f"DejaVu-{weight}", str(file)))
    return f"DejaVu-{weight}"


class _Drawing(platypus.Flowable):  # type: ignore[misc]
    """A figure as vectors, and with its text in the PDF's fonts."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._figure, self.keepWithNext = figure, True
        width, height = 72 * figure.get_size_inches()
        scale = min(0.75, _WIDTH / width, _TALLEST / height)
        self.width, self.height = scale * width, scale * height

    def draw(self) -> None:
        scale = self.width / self._figure.bbox.width
        self.canv.scale(scale, scale)
        self._figure.draw(_OnCanvas(self.canv, self._figure))


class _OnCanvas(RendererBase):
    """Hands what matplotlib draws to ReportLab's canvas."""

    def __init__(self, canvas: Any, figure: Figure) -> None:
        super().__init__()
        self._canvas, self._figure = canvas, figure

    def flipy(self) -> bool:
        return False

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._figure.dpi / 72

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        canvas, outline = self._canvas, self._canvas.beginPath()
        steps = {Path.MOVETO: outline.moveTo, Path.LINETO: outline.lineTo}
        for points, code in path.iter_segments(transform, simplify=False):
            if code == Path.CLOSEPOLY:
                outline.close()
            else:  # a quadratic curve is drawn as a cubic one, nearly alike
                extra = points[:2] if code == Path.CURVE3 else ()
                steps.get(code, outline.curveTo)(*extra, *points)
        canvas.saveState()
        if box := gc.get_clip_rectangle():
            (window := canvas.beginPath()).rect(*box.bounds)
            canvas.clipPath(window, stroke=False)
        canvas.setStrokeColorRGB(*gc.get_rgb())
        canvas.setFillColorRGB(*((0, 0, 0) if rgbFace is None else rgbFace))
        canvas.setLineWidth(self.points_to_pixels(gc.get_linewidth()))
        canvas.setDash([self.points_to_pixels(dash) for dash in gc.get_dashes()[1] or ()])
        canvas.drawPath(outline, stroke=gc.get_linewidth() > 0, fill=rgbFace is not None)
        canvas.restoreState()

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        self._canvas.drawImage(ImageReader(Image.fromarray(im[::-1])), x, y, mask="auto")

    def draw_text(  # type: ignore[override]
        self, gc: Any, x: float, y: float, s: str, prop: FontProperties, angle: float, **_: Any
    ) -> None:
        canvas, size = self._canvas, self.points_to_pixels(prop.get_size())
        canvas.saveState()
        canvas.translate(x, y)
        canvas.rotate(angle)
        canvas.setFillColorRGB(*gc.get_rgb())
        for font, text in _stretches(s, prop.get_weight() == "bold"):
            canvas.setFont(font, size)
            canvas.drawString(0, 0, text)
            canvas.translate(pdfmetrics.stringWidth(text, font, size), 0)
        canvas.restoreState()
