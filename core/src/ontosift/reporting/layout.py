"""Placing a graph's boxes in layers, with parents above their children.

The layers and the places within them are those that keep the links shortest, by kiwisolver.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from kiwisolver import Solver, Variable

Point = tuple[float, float]
_Link = tuple[Hashable, Hashable]

_GAP_ACROSS, _GAP_DOWN, _SWEEPS = 6, 20, 8


class Placement(NamedTuple):
    width: float
    height: float
    centres: dict[int, Point]
    # By (parent, child): where a link passes the top and the bottom of each layer.
    routes: dict[tuple[int, int], list[Point]]


def lay_out(sizes: Mapping[int, Point], links: Sequence[tuple[int, int]]) -> Placement:
    depths = _solve(sizes, [(*link, 1) for link in links], links)
    depth = {node: round(value) for node, value in depths.items()}
    # A link has a stop, which takes no room, in each layer that it passes.
    chains: dict[tuple[int, int], list[Hashable]] = {}
    for link in links:
        stops = {(link, level): level for level in range(depth[link[0]] + 1, depth[link[1]])}
        depth.update(stops.items())
        chains[link] = [link[0], *stops, link[1]]
    steps = [step for chain in chains.values() for step in pairwise(chain)]
    layers = _untangled(depth, steps)

    size: dict[Hashable, Point] = defaultdict(lambda: (0, 0), sizes.items())
    neighbours = [pair for layer in layers for pair in pairwise(layer)]
    gaps = [(a, b, (size[a][0] + size[b][0]) / 2 + _GAP_ACROSS) for a, b in neighbours]
    across = _solve(depth, gaps, steps)
    left = min(x - size[node][0] / 2 for node, x in across.items())
    ends: dict[Hashable, list[Point]] = {}
    y = 0.0
    for layer in layers:
        tallest = max(size[node][1] for node in layer)
        ends |= {n: [(across[n] - left, y), (across[n] - left, y + tallest)] for n in layer}
        y += tallest + _GAP_DOWN
    centres = {n: (across[n] - left, (ends[n][0][1] + ends[n][1][1]) / 2) for n in sizes}
    routes = {}
    for (parent, child), chain in chains.items():
        passed = [end for node in chain for end in ends[node]]
        routes[parent, child] = [centres[parent], *passed[1:-1], centres[child]]
    width = max(x + size[node][0] / 2 for node, x in across.items()) - left
    return Placement(width, y - _GAP_DOWN, centres, routes)


def _solve(
    nodes: Iterable[Hashable],
    gaps: Iterable[tuple[Hashable, Hashable, float]],
    links: Iterable[_Link],
) -> dict[Hashable, float]:
    """Places on a line: each gap's second node that far past its first, and linked ones near."""
    solver, places = Solver(), {node: Variable() for node in nodes}
    for place in places.values():
        solver.addConstraint(place >= 0)
    for first, second, gap in gaps:
        solver.addConstraint(places[second] >= places[first] + gap)
    for first, second in links:
        solver.addConstraint((places[first] == places[second]) | "weak")
    solver.updateVariables()
    return {node: place.value() for node, place in places.items()}


def _untangled(depth: Mapping[Hashable, int], steps: Sequence[_Link]) -> list[list[Hashable]]:
    """Each layer's nodes, in an order in which few links cross."""
    layers = [[n for n in depth if depth[n] == level] for level in sorted(set(depth.values()))]
    above, below = defaultdict(list), defaultdict(list)
    for upper, lower in steps:
        above[lower].append(upper)
        below[upper].append(lower)
    place = {node: (n + 0.5) / len(layer) for layer in layers for n, node in enumerate(layer)}
    for sweep in range(_SWEEPS):
        # Down and up in turn, each node moves to the middle of those that it is linked to.
        linked, turn = (below, layers[::-1]) if sweep % 2 else (above, layers)
        for layer in turn:
            layer.sort(key=lambda node: fmean([place[each] for each in linked[node] or [node]]))
            place |= {node: (n + 0.5) / len(layer) for n, node in enumerate(layer)}
    return layers
