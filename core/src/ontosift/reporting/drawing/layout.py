"""Placing a graph's boxes in layers, with parents above their children."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grandalf.graphs import Edge, Graph, Vertex
from grandalf.layouts import SugiyamaLayout, VertexViewer

from ontosift.reporting.drawing.shapes import Point

_GAP_ACROSS, _GAP_DOWN = 6, 20


class Placement(NamedTuple):
    width: float
    height: float
    centres: dict[int, Point]
    # By (parent, child): where a link passes the top and the bottom of each layer.
    routes: dict[tuple[int, int], list[Point]]


def lay_out(
    sizes: Mapping[int, tuple[float, float]], links: Iterable[tuple[int, int]]
) -> Placement:
    vertices = {node: Vertex(node) for node in sizes}
    for node, vertex in vertices.items():
        vertex.view = VertexViewer(*sizes[node])
    edges = [Edge(vertices[parent], vertices[child]) for parent, child in links]
    # A root above the roots joins an ontology's separate parts.
    summit = Vertex()
    summit.view = VertexViewer(0, 0)
    children = {edge.v[1] for edge in edges}
    joints = [Edge(summit, vertex) for vertex in vertices.values() if vertex not in children]
    layered = SugiyamaLayout(Graph([summit, *vertices.values()], joints + edges).C[0])
    layered.xspace, layered.yspace, layered.dw, layered.dh = _GAP_ACROSS, _GAP_DOWN, 0, 0
    layered.init_all()
    layered.draw(4)

    views = [vertex.view for layer in layered.layers[1:] for vertex in layer]
    left = min(view.xy[0] - view.w / 2 for view in views)
    reach = {v: max(each.view.h for each in layer) / 2 for layer in layered.layers for v in layer}

    def place(vertex: Vertex, down: float = 0) -> Point:
        return vertex.view.xy[0] - left, vertex.view.xy[1] - _GAP_DOWN + down

    routes = {}
    for edge in edges:
        stops = sorted(layered.ctrls.get(edge, dict(enumerate(edge.v))).items())
        route = [place(stop, side * reach[stop]) for _, stop in stops for side in (-1, 1)]
        routes[edge.v[0].data, edge.v[1].data] = [place(edge.v[0]), *route[1:-1], place(edge.v[1])]
    return Placement(
        max(view.xy[0] + view.w / 2 for view in views) - left,
        max(view.xy[1] + view.h / 2 for view in views) - _GAP_DOWN,
        {node: place(vertex) for node, vertex in vertices.items()},
        routes,
    )
