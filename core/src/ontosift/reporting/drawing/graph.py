"""The ontology's graph above the top terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ontosift.index.ontology import Ontology
from ontosift.reporting.drawing.layout import lay_out
from ontosift.reporting.drawing.lettering import text_width, wrapped
from ontosift.reporting.drawing.scales import Colours, colours_for, strength
from ontosift.reporting.drawing.shapes import (
    FAINT,
    INK,
    MUTED,
    WHITE,
    Box,
    Drawing,
    Label,
    Lines,
    Point,
)
from ontosift.reporting.subgraph import SKIPS_TERMS, Hierarchy
from ontosift.reporting.wording import term_url
from ontosift.results.columns import ResultRow

_READABLE_WIDTH = 760  # a page would shrink a wider graph's labels too far
_FONT, _MARGIN, _KEY_HEIGHT, _KEY_WIDTH = 7.5, 8, 50, 440
_IS_A, _OTHER, _SKIPPING = "is a", "part of, or another relation", "through terms not shown"
_EDGES = {
    _IS_A: Lines([], "#8794a1", 0.8),
    _OTHER: Lines([], "#d55e00", 0.8, (3.2, 1.2)),
    _SKIPPING: Lines([], MUTED, 0.8, (1, 1.2)),
}
_FINDING, _UNSCORED = "finding", "no score in the table"
_FRAMES = {
    _FINDING: Box(0, 0, 16, 8, WHITE, INK, 1.8),
    _UNSCORED: Box(0, 0, 16, 8, WHITE, FAINT, rounding=4),
}


@dataclass
class _Node:
    term: str
    lines: list[str]
    row: ResultRow | None
    frame: str

    @property
    def size(self) -> tuple[float, float]:
        width = text_width(self.lines, _FONT, self.frame == _FINDING)
        return width + 7, 1.17 * _FONT * len(self.lines) + 7


def graph_plot(
    hierarchy: Hierarchy, top: Sequence[ResultRow], scored: Mapping[str, ResultRow]
) -> Drawing:
    """`top` and their ancestors, coloured by the rows that `scored` holds for them."""
    ontology = hierarchy.ontology
    number_of = ontology.terms_in(top[0].namespace)
    frames = {number_of[row.term]: _FINDING for row in top}
    rows = {number_of[term]: row for term, row in scored.items()}
    for most in (40, 32, 24, 16):
        terms, edges = hierarchy.subgraph(list(frames), rows, most)
        nodes = {
            term: _Node(
                ontology.ids[term],
                _lines(ontology, term),
                rows.get(term),
                frames.get(term, _UNSCORED),
            )
            for term in terms
        }
        sizes = {term: node.size for term, node in nodes.items()}
        layout = lay_out(sizes, [(edge.parent, edge.child) for edge in edges])
        if layout.width <= _READABLE_WIDTH:
            break
    width = max(layout.width, _KEY_WIDTH) + 2 * _MARGIN
    drawing = Drawing(width, layout.height + 2 * _MARGIN + _KEY_HEIGHT)
    left = (width - layout.width) / 2
    curves: dict[str, list[list[Point]]] = {}
    for edge in edges:
        route = [(x + left, y + _MARGIN) for x, y in layout.routes[edge.parent, edge.child]]
        style = {"is_a": _IS_A, SKIPS_TERMS: _SKIPPING}.get(edge.relation, _OTHER)
        curves.setdefault(style, []).append(_curve(route))
    drawing.add(*(_EDGES[style]._replace(strokes=strokes) for style, strokes in curves.items()))
    colours = colours_for([node.row for node in nodes.values() if node.row])
    for term, (x, y) in layout.centres.items():
        _draw_node(drawing, nodes[term], x + left, y + _MARGIN, colours)
    used = {
        *curves,
        *(node.frame for node in nodes.values() if node.frame != _UNSCORED or not node.row),
    }
    _draw_key(drawing, colours, used)
    return drawing


def _lines(ontology: Ontology, term: int) -> list[str]:
    name = ontology.names[term] or ontology.ids[term]
    return wrapped(name.replace("_", " ") if ontology.roots[term] else name, 15, 10)


def _curve(route: Sequence[Point]) -> list[Point]:
    """Bends each step of a route into an S that starts and ends upright."""
    points = [route[0]]
    for (x0, y0), (x1, y1) in pairwise(route):
        for t in [1.0] if x0 == x1 else [step / 10 for step in range(1, 11)]:
            across, down = t * t * (3 - 2 * t), t * (1.5 - 1.5 * t + t * t)
            points.append((x0 + across * (x1 - x0), y0 + down * (y1 - y0)))
    return points


def _draw_node(drawing: Drawing, node: _Node, x: float, y: float, colours: Colours) -> None:
    width, height = node.size
    fill = colours.of(strength(node.row)) if node.row else WHITE
    ink = WHITE if node.row and colours.is_dark(strength(node.row)) else INK
    frame = _FRAMES[node.frame]._replace(x=x - width / 2, y=y - height / 2, fill=fill)
    drawing.add(frame._replace(width=width, height=height))
    bold, url = node.frame == _FINDING, term_url(node.term)
    drawing.add_lines(node.lines, Label(x, y, "", _FONT, bold, ink, "center", url=url))


def _draw_key(drawing: Drawing, colours: Colours, used: set[str]) -> None:
    left, top = (drawing.width - _KEY_WIDTH) / 2, drawing.height - _KEY_HEIGHT + 8
    drawing.add(*colours.key(left, top))
    for number, name in enumerate(name for name in _FRAMES if name in used):
        y = top + 5 + 13 * number
        drawing.add(_FRAMES[name]._replace(x=left + 125, y=y - 4), Label(left + 147, y, name))
    for number, name in enumerate(name for name in _EDGES if name in used):
        y = top + 5 + 13 * number
        sample = _EDGES[name]._replace(strokes=[[(left + 270, y), (left + 292, y)]])
        drawing.add(sample, Label(left + 298, y, name))
