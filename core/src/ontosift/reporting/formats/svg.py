"""A drawing as SVG, for the page."""

from ontosift.reporting.drawing.shapes import INK, Box, Dot, Drawing, Label, Lines, Shape
from ontosift.reporting.formats.markup import Markup, link, tag

_ANCHORS = {"left": None, "center": "middle", "right": "end"}


def as_svg(drawing: Drawing) -> Markup:
    return tag(
        "svg",
        map(_element, drawing.shapes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {drawing.width:.1f} {drawing.height:.1f}",
        font_family="Arial, Helvetica, 'Liberation Sans', sans-serif",
        fill=INK,
    )


def _element(shape: Shape) -> Markup:
    match shape:
        case Label(x, y, text, size, bold, colour, align, angle, url):
            words = tag(
                "text",
                text,
                x=x,
                y=y + shape.drop,
                font_size=size,
                font_weight="bold" if bold else None,
                fill=None if colour == INK else colour,
                text_anchor=_ANCHORS[align],
                transform=f"rotate({-angle} {x:.1f} {y:.1f})" if angle else None,
            )
            return link(url, words)
        case Box(x, y, width, height, _, _, _, rounding):
            return tag(
                "rect", x=x, y=y, width=width, height=height, rx=rounding or None, **_paint(shape)
            )
        case Dot(x, y, radius):
            hint = tag("title", shape.hint) if shape.hint else ""
            return tag("circle", hint, cx=x, cy=y, r=radius, **_paint(shape))
        case Lines(strokes, colour, width, dashes):
            return tag(
                "path",
                d="".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in each) for each in strokes),
                fill="none",
                stroke=colour,
                stroke_width=width,
                stroke_dasharray=" ".join(map(str, dashes)),
            )


def _paint(shape: Box | Dot) -> dict[str, str | float | None]:
    return {
        "fill": shape.fill,
        "stroke": shape.edge,
        "stroke_width": shape.edge and shape.edge_width,
    }
