"""The ontology's graph above the best findings."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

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
from ontosift.reporting.layout import lay_out
from ontosift.reporting.run import ReportedRun
from ontosift.results.columns import ResultRow
from ontosift.scoring.universe import is_flat

_STUDIES_WITH_OWN_GRAPHS, _MOST_FINDINGS, _PADDING = 2, 8, 3.5
_READABLE_WIDTH = 760  # a page would shrink a wider graph's labels too far
_DARK = 0.56  # from this place on the colour bar, letters are white
_IS_A, _OTHER, _SKIPPING = "is a", "part of, or another relation", "through terms not shown"
_LINKS = {_IS_A: ("#8794a1", "-"), _OTHER: ("#d55e00", "--"), _SKIPPING: (MUTED, ":")}
_FINDING: dict[str, Any] = {"edgecolor": INK, "linewidth": 1.8, "facecolor": "white"}
_ANCESTOR: dict[str, Any] = {"edgecolor": FAINT, "linewidth": 0.7, "facecolor": "white"}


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
            caption = f"{wording.some_of(len(top), len(leads))}, below their more general terms."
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


def _size(label: str, weight: str) -> tuple[float, float]:
    height = 1.2 * SMALL_FONT * (1 + label.count("\n"))
    return drawing.text_width([label], SMALL_FONT, weight) + 2 * _PADDING, height + 2 * _PADDING
