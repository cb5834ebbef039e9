"""A drawing as a matplotlib figure, for its own file or for a user to edit."""

import io

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch

from ontosift.files.figures import figure_style, save_figure
from ontosift.reporting.drawing.shapes import Box, Dot, Drawing, Label, Lines, Shape
from ontosift.reporting.formats.markup import Markup


def as_figure(drawing: Drawing) -> Figure:
    """Its one axes count points from the top left corner."""
    with figure_style():
        figure = Figure(figsize=(drawing.width / 72, drawing.height / 72))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
        axes.set_axis_off()
        for layer, shape in enumerate(drawing.shapes):
            _draw(axes, shape, layer)
    return figure


def figure_svg(figure: Figure) -> Markup:
    save_figure(figure, stream := io.BytesIO(), "svg")
    return Markup("<svg" + stream.getvalue().decode().partition("<svg")[2])


def _draw(axes: Axes, shape: Shape, layer: int) -> None:
    match shape:
        case Label(x, y, text, size, bold, colour, align, angle, url):
            label = axes.text(x, y, text, size=size, color=colour, ha=align, va="center_baseline")
            label.set(weight="bold" if bold else "normal", url=url or None, zorder=layer)
            label.set(rotation=angle, rotation_mode="anchor")
        case Box(x, y, width, height, fill, edge, edge_width, rounding):
            style = f"round,pad=0,rounding_size={rounding}"
            box = FancyBboxPatch((x, y), width, height, style, fc=fill, ec=edge or "none")
            axes.add_artist(box).set(linewidth=edge_width, zorder=layer)
        case Dot(x, y, radius, fill, edge, edge_width):
            dot = Circle((x, y), radius, fc=fill, ec=edge or "none")
            axes.add_artist(dot).set(linewidth=edge_width, zorder=layer)
        case Lines(strokes, colour, width, dashes):
            lines = LineCollection(strokes, colors=colour, linewidths=width, zorder=layer)
            if dashes:
                lines.set_linestyle((0, [dash / width for dash in dashes]))
            axes.add_collection(lines, autolim=False)
