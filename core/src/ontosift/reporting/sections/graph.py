"""The ontology's graph above the best findings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from kiwisolver import Solver, Variable
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch

from ontosift.reporting import drawing, wording
from ontosift.reporting.comparison import Comparison
from ontosift.reporting.content import Fold, Plot
from ontosift.reporting.drawing import FAINT, INK, MUTED, SMALL_FONT, Colours, strength
from ontosift.reporting.findings import group_rows
from ontosift.reporting.hierarchy import Hierarchy
from ontosift.reporting.run import ReportedRun
from ontosift.results.columns import ResultRow
from ontosift.scoring.universe import is_flat

_STUDIES_WITH_OWN_GRAPHS, _MOST_FINDINGS, _PADDING = 2, 8, 3.5
_READABLE_WIDTH = 760  # a page would shrink a wider graph's labels too far
_GAP_ACROSS, _GAP_DOWN, _SWEEPS = 6, 20, 8
_DARK = 0.56  # from this place on the colour bar, letters are white
_IS_A, _OTHER, _SKIPPING = "is a", "part of, or another relation", "through terms not shown"
_LINKS = {_IS_A: ("#8794a1", "-"), _OTHER: ("#d55e00", "--"), _SKIPPING: (MUTED, ":")}
_FINDING: dict[str, Any] = {"edgecolor": INK, "linewidth": 1.8, "facecolor": "white"}
_ANCESTOR: dict[str, Any] = {"edgecolor": FAINT, "linewidth": 0.7, "facecolor": "white"}

Point = tuple[float, float]
_Link = tuple[Hashable, Hashable]


class Placement(NamedTuple):
    width: float
    height: float
    centres: dict[int, Point]
    # By (parent, child): where a link passes the top and the bottom of each layer.
    routes: dict[tuple[int, int], list[Point]]


def graphs(run: ReportedRun, comparison: Comparison | None) -> Iterator[Fold]:
    """A graph for each namespace with a finding: of each study, or of all if there are many."""
    if comparison and len(run.studies) > _STUDIES_WITH_OWN_GRAPHS:
        rows = [row for each in run.answers(len(comparison.studies)) for row in each.rows]
        sources = [("graph", "", comparison.terms, sorted(rows, key=lambda row: row.score))]
        colouring = " Other terms have the colour of their best score in any list."
    else:
        answers, colouring = run.answers(), ""
        sources = [(a.figure_name("graph"), a.titled(""), a.findings, a.rows) for a in answers]
    every_finding = [row for _, _, findings, _ in sources for row in findings]
    is_first = True
    for name, study, findings, rows in sources:
        for namespace, leads in group_rows(findings, "namespace").items():
            if not run.knows(namespace) or is_flat(run.index.ontology, namespace):
                continue
            top = leads[:_MOST_FINDINGS]
            scored = [row for row in rows if row.namespace == namespace]
            figure = _graph(run.hierarchy, top, scored, drawing.strength_colours(every_finding))
            caption = f"{wording.some_of(len(top), len(leads))}, below more general terms."
            plot = Plot(f"{name}-{wording.file_name(namespace)}", "", caption + colouring, figure)
            yield Fold(study + wording.namespace_title(namespace), [plot], open=is_first)
            is_first = False


def _graph(
    hierarchy: Hierarchy, top: Sequence[ResultRow], scored: Sequence[ResultRow], colours: Colours
) -> Figure:
    """`top` and their ancestors, each in the colour of its last row among `scored`."""
    ontology, number_of = hierarchy.ontology, hierarchy.terms_in(top[0].namespace)
    findings = [number_of[row.term] for row in top]
    rows = {number_of[row.term]: row for row in (*scored, *top)}
    for most in (32, 24, 16):
        terms, links = subgraph(hierarchy, findings, rows, most)
        labels = {n: wording.wrapped(ontology.names[n] or ontology.ids[n], 15, 120) for n in terms}
        weights = {term: "bold" if term in findings else "normal" for term in terms}
        layout = lay_out({term: _size(labels[term], weights[term]) for term in terms}, list(links))
        if layout.width <= _READABLE_WIDTH:
            break
    spare = max(0, drawing.WIDTH_FOR_KEYS - layout.width) / 2
    foot = 8 + drawing.KEY_HEIGHT
    figure, axes = drawing.framed(layout.width + 2 * spare, layout.height, foot=foot)
    axes.set(xlim=(-spare, layout.width + spare), ylim=(layout.height, 0))
    axes.set_axis_off()

    samples: dict[str, Artist] = {"finding": Patch(**_FINDING)}
    if any(term not in rows for term in terms):
        samples["no score in the table"] = Patch(**_ANCESTOR)
    for kind, (colour, line) in _LINKS.items():
        style: dict[str, Any] = {"color": colour, "linestyle": line, "linewidth": 0.8}
        if routes := [route for link, route in layout.routes.items() if links[link] == kind]:
            axes.add_artist(PathPatch(drawing.curves(routes), fill=False, **style))
            samples[kind] = Line2D([], [], **style)
    for term, (x, y) in layout.centres.items():
        box = (_FINDING if term in findings else _ANCESTOR) | {"pad": _PADDING}
        label = axes.text(x, y, labels[term], size=SMALL_FONT, ha="center", va="center")
        if row := rows.get(term):
            box["facecolor"] = colours.of(strength(row))
            label.set_color("white" if colours.norm(strength(row)) > _DARK else INK)
        url = wording.term_url(ontology.ids[term])
        label.set(bbox=box, weight=weights[term], linespacing=1.15, url=url or None)
    drawing.add_keys(figure, colours, "", samples)
    return figure


def subgraph(
    hierarchy: Hierarchy, terms: Sequence[int], scored: Collection[int], most: int
) -> tuple[list[int], dict[tuple[int, int], str]]:
    """`terms` and their ancestors, thinned to `most`; and the kind of each (parent, child)."""
    below = Counter(above for term in terms for above in hierarchy.ancestors(term))
    parents = {parent for term in terms for parent in hierarchy.parents(term)}

    def worth(term: int) -> tuple[bool, int, int, int]:
        merits = (below[term] > 1) + (term in parents) + (term in scored)
        return bool(hierarchy.ontology.roots[term]), merits, below[term], term

    others = sorted(below.keys() - set(terms), key=worth, reverse=True)
    kept, links = sorted([*terms, *others][:most]), {}
    for term in kept:
        above = hierarchy.ancestors(term).intersection(kept)
        for parent in sorted(above.difference(*map(hierarchy.ancestors, above))):
            relation = hierarchy.parents(term).get(parent)
            links[parent, term] = {"is_a": _IS_A, None: _SKIPPING}.get(relation, _OTHER)
    return kept, links


def _size(label: str, weight: str) -> Point:
    height = 1.2 * SMALL_FONT * (1 + label.count("\n"))
    return drawing.text_width([label], SMALL_FONT, weight) + 2 * _PADDING, height + 2 * _PADDING


def lay_out(sizes: Mapping[int, Point], links: Sequence[tuple[int, int]]) -> Placement:
    """In layers, with parents above children, at the places that keep the links shortest."""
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
