"""The ontology's graph above the top terms. Graphviz places the boxes and matplotlib draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.path import Path

from ontosift.base.arrays import Floats
from ontosift.index.ontology import Ontology
from ontosift.reporting.drawing import INK, Scale, Sheet, text_width, wrapped
from ontosift.reporting.findings import Row
from ontosift.reporting.layout import lay_out
from ontosift.reporting.subgraph import SKIPS_TERMS, Edge, Hierarchy
from ontosift.reporting.wording import term_url

MOST_NODES = 60
_READABLE_WIDTH = 900  # in points; a page would shrink a wider graph's labels too far

_FONT, _LINE = 7.5, 8.8
_MARGIN, _KEY_HEIGHT, _KEY_WIDTH = 8, 50, 440
_EDGE_STYLES: dict[str, tuple[str, Any]] = {
    "is a": ("#8794a1", "solid"),
    "part of, or another relation": ("#D55E00", (0, (4, 1.5))),
    "through terms not shown": ("#5d6b7a", (0, (1.2, 1.4))),
}


@dataclass
class _Box:
    term: str
    lines: list[str]
    row: Row | None
    is_top: bool

    @property
    def is_finding(self) -> bool:
        return self.is_top and self.row is not None and self.row.significant

    @property
    def size(self) -> tuple[float, float]:
        return text_width(self.lines, _FONT, self.is_finding) + 9, _LINE * len(self.lines) + 7


def graph_plot(hierarchy: Hierarchy, top: Sequence[Row], scored: Mapping[str, Row]) -> Figure:
    """`top` and their ancestors, coloured by the rows that `scored` holds for them."""
    ontology = hierarchy.ontology
    tops = list(dict.fromkeys(ontology.number_of[row.term] for row in top))
    rows = {ontology.number_of[term]: row for term, row in scored.items()}
    for most in range(MOST_NODES, 20, -10):
        terms, edges = hierarchy.subgraph(tops, rows, most)
        boxes = {
            term: _Box(
                ontology.ids[term],
                wrapped(_name(ontology, term), 15, 10),
                rows.get(term),
                term in tops,
            )
            for term in terms
        }
        sizes = {term: box.size for term, box in boxes.items()}
        layout = lay_out(sizes, [(edge.parent, edge.child) for edge in edges])
        width, height = layout.width, layout.height
        if width <= _READABLE_WIDTH:
            break
    sheet = Sheet(max(width, _KEY_WIDTH) + 2 * _MARGIN, height + 2 * _MARGIN + _KEY_HEIGHT)

    def places(points: Floats) -> Floats:
        return points * (1, -1) + ((sheet.width - width) / 2, height + _MARGIN)

    curves: dict[str, list[Path]] = {}
    for edge in edges:
        points = places(layout.curves[edge.parent, edge.child])
        curve = Path(points, [Path.MOVETO] + [Path.CURVE4] * (len(points) - 1))
        curves.setdefault(_style_name(edge), []).append(curve)
    for name, paths in curves.items():
        colour, dashes = _EDGE_STYLES[name]
        lines = PathCollection(paths, facecolors="none", edgecolors=colour, linewidths=0.8)
        lines.set_linestyle(dashes)
        sheet.page.add_collection(lines, autolim=False)
    scale = Scale([box.row for box in boxes.values() if box.row])
    for term, box in boxes.items():
        x, y = places(layout.centres[term])
        _draw_box(sheet, box, x, y, scale)
    _draw_key(sheet, scale, [name for name in _EDGE_STYLES if name in curves], boxes)
    return sheet.figure


def _name(ontology: Ontology, term: int) -> str:
    name = ontology.names[term] or ontology.ids[term]
    return name.replace("_", " ") if ontology.roots[term] else name


def _style_name(edge: Edge) -> str:
    is_a, other, skipping = _EDGE_STYLES
    return {"is_a": is_a, SKIPS_TERMS: skipping}.get(edge.relation, other)


def _draw_box(sheet: Sheet, box: _Box, x: float, y: float, scale: Scale) -> None:
    width, height = box.size
    patch = FancyBboxPatch(
        (x - width / 2, y - height / 2),
        width,
        height,
        boxstyle="square,pad=0" if box.is_top else "round,pad=0,rounding_size=6",
        facecolor=scale.colour(box.row) if box.row else "white",
        edgecolor=INK if box.is_top else "#aab4be",
        linewidth=1.8 if box.is_finding else 0.7,
        zorder=2,
    )
    sheet.page.add_artist(patch)
    dark = box.row is not None and scale.is_dark(box.row)
    for number, line in enumerate(box.lines):
        sheet.page.text(
            x,
            y + _LINE * (number - (len(box.lines) - 1) / 2) + 0.35 * _FONT,
            line,
            size=_FONT,
            weight="bold" if box.is_finding else "normal",
            color="white" if dark else INK if box.row else "#3d4b5a",
            ha="center",
            url=term_url(box.term) or None,
        )


def _draw_key(
    sheet: Sheet, scale: Scale, edge_styles: Sequence[str], boxes: Mapping[int, _Box]
) -> None:
    left, top = (sheet.width - _KEY_WIDTH) / 2, sheet.height - _KEY_HEIGHT + 8
    scale.draw(sheet, left, top)
    kinds = {
        "finding": any(box.is_finding for box in boxes.values()),
        "other top term": any(box.is_top and not box.is_finding for box in boxes.values()),
        "no score in the table": any(box.row is None for box in boxes.values()),
    }
    for number, kind in enumerate(kind for kind, shown in kinds.items() if shown):
        y, unscored = top + 5 + 13 * number, kind == "no score in the table"
        swatch = FancyBboxPatch(
            (left + 125, y - 4),
            16,
            8,
            boxstyle="round,pad=0,rounding_size=3" if unscored else "square,pad=0",
            facecolor="white",
            edgecolor="#aab4be" if unscored else INK,
            linewidth=1.8 if kind == "finding" else 0.7,
        )
        sheet.page.add_artist(swatch)
        sheet.text(left + 147, y, kind)
    for number, name in enumerate(edge_styles):
        y, (colour, dashes) = top + 5 + 13 * number, _EDGE_STYLES[name]
        sheet.page.plot([left + 270, left + 292], [y, y], color=colour, ls=dashes, linewidth=0.8)
        sheet.text(left + 298, y, name)
