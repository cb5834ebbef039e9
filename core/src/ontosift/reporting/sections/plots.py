"""The figures of one study's findings: their sizes, genes, ranks and scores in the samples."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import LogLocator, NullLocator

from ontosift.base.arrays import Floats
from ontosift.files.figures import PALETTE
from ontosift.reporting import drawing, wording
from ontosift.reporting.content import Block, Fold, Paragraph, Plot, Tabulation
from ontosift.reporting.drawing import DASHED, FAINT, INK, MUTED, SMALL_FONT, text_width
from ontosift.reporting.findings import best_of_namespaces
from ontosift.reporting.run import UNNAMED_EFFECT, Gene, ReportedRun, StudyAnswer
from ontosift.results.columns import ResultRow
from ontosift.results.record import ComparisonRecord
from ontosift.scoring.weights import ranking_weights

_PLOTTED_FINDINGS, _NETWORK_FINDINGS, _NETWORK_GENES, _STUDIES_WITH_SAMPLES = 24, 6, 36, 12
_BARCODES, _RUNNING_SCORES, _BINS = 10, 4, 25
_SMALLEST_DOT, _LARGEST_DOT = 25, 225  # in square points
_GENE_ROW, _LINK_LENGTH = 12, 85
_GROUP_STYLES = ("#c7333a", "o", -0.14), ("#2076b3", "s", 0.14)  # colour, marker and offset
_ABOUT_SCORES = (
    "A term's score is the mean of its genes' expression, each centred and in units of its spread. "
    "Every finding also differs in its score between the groups, so it is more than genes that "
    "merely move together."
)


def of_findings(run: ReportedRun) -> Iterator[Plot]:
    """The studies share their scales."""
    answers = [each for each in run.answers() if each.findings] if run.is_small else []
    among = [row for each in answers for row in each.best(_PLOTTED_FINDINGS)[0]]
    changes = [abs(gene.change) for each in answers for gene in _network_genes(each) if gene.change]
    for answer in answers:
        rows, caption = answer.best(_PLOTTED_FINDINGS)
        if answer.effect != UNNAMED_EFFECT:
            caption += " The dashed line marks no enrichment."
        figure = _dot_plot(rows, among, answer.effect)
        yield Plot(answer.figure_name("dotplot"), answer.titled("Best findings"), caption, figure)
        if genes := _network_genes(answer):
            rows, caption = answer.best(_NETWORK_FINDINGS)
            caption += f" Each has {'its most changed' if changes else 'some of its'} genes here."
            figure = _network(rows, genes, math.ceil(np.quantile(changes or [0], 0.9)))
            title = answer.titled("Findings and their genes")
            yield Plot(answer.figure_name("network"), title, caption, figure)


def _dot_plot(rows: Sequence[ResultRow], among: Sequence[ResultRow], effect: str) -> Figure:
    """`among` sets the scales. `effect` names that column, if it is to place the dots."""
    figure, axes, places = drawing.term_frame(rows, 190, top=2, foot=32)
    title, values, chance = _measure(among, effect)
    if chance is not None:
        axes.axvline(chance, **DASHED)
        values += [chance, chance + 1]
    low, high = min(values), max(values)
    if chance and low > 0:
        axes.set_xscale("log")
        steps = (1, 1.5, 2, 3, 5, 7) if high < 8 * low else (1, 2, 5) if high < 100 * low else (1,)
        axes.xaxis.set(major_locator=LogLocator(subs=steps), minor_locator=NullLocator())
        axes.xaxis.set_major_formatter("{x:,g}")
    axes.set_xlabel(title)
    axes.update_datalim([(low, 0), (high, 0)])
    least, most = min(map(_gene_count, among)), max(1, *map(_gene_count, among))
    areas = [_area(_gene_count(row) / most) for row in rows]
    colours = drawing.strength_colours(among)
    dots = axes.scatter(_measure(rows, effect)[1], places, areas, list(map(drawing.strength, rows)))
    dots.set(cmap=colours.cmap, norm=colours.norm, edgecolor=INK, linewidth=0.6, zorder=3)
    counts = sorted({least, round(math.sqrt(least * most)), most})
    samples = {f"{count:,}": drawing.sample_dot(_area(count / most)) for count in counts}
    drawing.add_keys(figure, colours, "Term size" if rows[0].hits is None else "Genes", samples)
    return figure


def _measure(rows: Sequence[ResultRow], effect: str) -> tuple[str, list[float], int | None]:
    """The axis's title, each row's value on it, and the value that chance would give, if known."""
    if effect:
        chance = None if effect == UNNAMED_EFFECT else int("fold" in effect.lower().split())
        return wording.capitalised(effect), [row.effect or 0 for row in rows], chance
    if rows[0].fold_enrichment is not None:
        return "Fold enrichment", [row.fold_enrichment or 0 for row in rows], 1
    return "\N{MINUS SIGN}log10 p", [-row.log10_p for row in rows], 0


def _gene_count(row: ResultRow) -> int:
    return row.term_size if row.hits is None else row.hits


def _area(share: float) -> float:
    return _SMALLEST_DOT + (_LARGEST_DOT - _SMALLEST_DOT) * math.pow(share, 0.75)


def _network_genes(answer: StudyAnswer) -> list[Gene]:
    rows = answer.best(_NETWORK_FINDINGS)[0]
    each = (answer.genes_of(row)[: _NETWORK_GENES // len(rows)] for row in rows)
    return list(dict.fromkeys(gene for genes in each for gene in genes))


def _network(rows: Sequence[ResultRow], genes: Sequence[Gene], reach: float) -> Figure:
    """The findings in the middle, linked to their genes on both sides. Colours end at ±`reach`."""
    names = [f"{wording.wrapped(row.label, 24, 90)}\n({len(row.genes):,} genes)" for row in rows]
    holders = {gene: [n for n, row in enumerate(rows) if gene.id in row.genes] for gene in genes}
    genes = sorted(genes, key=lambda gene: fmean(holders[gene]))
    labels = [wording.shortened(gene.label, 30) for gene in genes]
    across, lines = text_width(names, SMALL_FONT) / 2 + _LINK_LENGTH, math.ceil(len(genes) / 2)
    tallest = 24 + 10 * max(name.count("\n") for name in names)
    height = max(_GENE_ROW * lines, tallest * len(rows))
    edge = across + 8 + text_width(labels, SMALL_FONT)
    figure, axes = drawing.framed(2 * edge, height, foot=8 + drawing.KEY_HEIGHT if reach else 8)
    axes.set(xlim=(-edge, edge), ylim=(height, 0))
    axes.set_axis_off()
    sides = np.resize([-1, 1], len(genes))
    downs = (np.arange(len(genes)) // 2 + 0.5) * height / lines
    for number, (name, colour) in enumerate(zip(names, PALETTE, strict=False)):
        y, box = (number + 0.5) * height / len(rows), {"fc": "white", "ec": colour, "lw": 1.5}
        axes.text(0, y, name, size=SMALL_FONT, ha="center", va="center", bbox=box)
        half = text_width([name], SMALL_FONT) / 2 + 4
        own = [n for n, gene in enumerate(genes) if number in holders[gene]]
        # Curves start and end upright, so they are made with x and y exchanged.
        links = drawing.curves([(y, sides[n] * half), (downs[n], sides[n] * across)] for n in own)
        path = Path(np.flip(links.vertices, axis=1), links.codes)
        axes.add_artist(PathPatch(path, fill=False, color=colour, linewidth=0.7, alpha=0.7))
    for side, y, label in zip(sides, downs, labels, strict=True):
        align = "left" if side > 0 else "right"
        axes.text(side * (across + 8), y + 2.7, label, size=SMALL_FONT, ha=align)
    colours = drawing.change_colours("log2 fold change", reach or 1)
    fills = [FAINT if gene.change is None else colours.of(gene.change) for gene in genes]
    axes.scatter(sides * across, downs, 70, fills, edgecolors=MUTED, linewidths=0.5, zorder=3)
    if reach:
        unknown = {"not known": drawing.sample_dot(70)} if FAINT in fills else {}
        drawing.add_keys(figure, colours, "", unknown)
    return figure


def of_rankings(run: ReportedRun) -> Iterator[Plot]:
    if not (run.is_small and run.record):
        return
    methods = run.record.methods
    gsea = [label for label in run.methods if methods[label].name == "gsea"]
    for answer in run.answers():
        if answer.ranked:
            yield from _barcodes(answer)
    for answer in run.answers(method=gsea[0]) if gsea else ():
        for number, row in enumerate(answer.best(_RUNNING_SCORES)[0], 1):
            if len(answer.term_places(row)):
                figure = _running_score(answer, row, methods[answer.method].options["power"])
                caption = "The curve rises at each of the term's genes, which the strokes mark."
                name = answer.figure_name("running", str(number))
                yield Plot(name, answer.titled("Running score"), caption, figure)


def _barcodes(answer: StudyAnswer) -> Iterator[Plot]:
    rows, caption = answer.best(_BARCODES)
    if not (rows := [row for row in rows if len(answer.term_places(row))]):
        return
    assert answer.record
    figure, axes = drawing.framed(390, 57 * len(rows), left=10, right=18, top=2, foot=34)
    order = answer.ranking_order
    axes.set(xlim=(0, 100), ylim=(-len(rows), 0), yticks=[])
    axes.set_xlabel(f"Place in the ranking, {order}")
    axes.xaxis.set_major_formatter("{x:g}%")
    axes.spines["left"].set_visible(False)
    for number, row in enumerate(rows):
        places = 100 * answer.term_places(row)
        counts, edges = np.histogram(places, _BINS, (0, 100))
        even, floor = len(places) / _BINS, -number - 0.7
        unit = 0.42 / max(counts.max(), 3 * even)
        axes.text(0, floor + 0.48, wording.shortened(row.label, 66), size=8, weight="bold")
        axes.stairs(floor + unit * counts, edges, baseline=floor, fill=True, color="#7db8da")
        axes.axhline(floor + unit * even, **DASHED)
        _strokes(axes, places.round(1), floor - 0.04, floor - 0.22)
    caption += " Strokes are genes, bars count them, and chance gives the dashed line."
    title = answer.titled("Places in the ranking")
    yield Plot(answer.figure_name("barcodes"), title, caption, figure)


def _running_score(answer: StudyAnswer, row: ResultRow, power: float) -> Figure:
    """With the raised genes on the left, so a lowered term's curve dips to its negative `es`."""
    assert answer.record and answer.details and answer.details.signed is not None
    direction, order = answer.record.direction, answer.ranking(row.namespace)
    sign = -1 if direction == "down" else 1
    scores = sign * answer.details.signed[order[::sign]]
    weights, _ = ranking_weights(scores, power, bool(direction))
    steps = weights * np.isin(order[::sign], answer.run.term_genes(row))
    members = steps > 0
    sums = np.append(0, (steps / steps.sum() - ~members / (~members).sum()).cumsum())
    # The sum is read only between groups of tied genes, and is straight between the term's.
    ends = [np.searchsorted(-scores, -scores[members], side) for side in ("left", "right")]
    corners = np.unique([0, *ends[0], *ends[1], len(scores)])

    title = wording.wrapped(row.label, 56, 110)
    figure, axes = drawing.framed(
        320, 150, left=52, right=22, top=28 + 11 * title.count("\n"), foot=36
    )
    axes.plot(corners, sums[corners], color=PALETTE[2], linewidth=1.5)
    axes.axhline(0, **DASHED)
    low, span = sums[corners].min(), np.ptp(sums[corners])
    axes.set_yticks([tick for tick in axes.get_yticks() if low <= tick <= low + span])
    _strokes(axes, np.flatnonzero(members).astype(float) + 0.5, low - 0.06 * span, low - 0.2 * span)
    axes.set(xlim=(0, len(scores)), ylabel="Running enrichment score")
    axes.set_xlabel("Rank, from most up to most down" if direction else "Rank, from first to last")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.set_title(title, loc="left", size="medium", weight="bold", y=1, pad=16)
    numbers = f"NES = {sign * (row.effect or 0):.2f}, adjusted p = "
    axes.text(0, 1.025, numbers + wording.p_value(row.p_adjusted), transform=axes.transAxes)
    return figure


def _strokes(axes: Axes, places: Floats, top: float, bottom: float) -> None:
    """One line with gaps is far lighter in a file than a line for each gene."""
    places = np.unique(places)
    heights = np.tile([top, bottom, np.nan], len(places))
    axes.plot(places.repeat(3), heights, color=INK, linewidth=0.4, snap=False)


def in_samples(run: ReportedRun) -> list[Block]:
    blocks: list[Block] = []
    for answer in run.answers(_STUDIES_WITH_SAMPLES):
        if answer.findings and answer.record and (compared := answer.record.comparison):
            blocks.append(Fold(answer.name, list(_scores(answer, compared)), open=run.is_small))
    if blocks and len(run.studies) > _STUDIES_WITH_SAMPLES:
        blocks.append(Paragraph(f"These are of the first {_STUDIES_WITH_SAMPLES} lists.", "note"))
    return [Paragraph(_ABOUT_SCORES), *blocks] if blocks else []


def _scores(answer: StudyAnswer, compared: ComparisonRecord) -> Iterator[Block]:
    scores = {namespace: each.sample_scores for namespace, each in answer.recorded.items()}
    kept = [row for row in answer.findings if row.term in scores[row.namespace]]
    if not (rows := best_of_namespaces(kept, _PLOTTED_FINDINGS)):
        return
    figure, axes, places = drawing.term_frame(rows, 190, top=2, foot=8)
    matrix = np.array([scores[row.namespace][row.term] for row in rows])
    groups = np.split(matrix, [compared.first_count], axis=1)
    for own, (colour, marker, offset) in zip(groups, _GROUP_STYLES, strict=True):
        heights = np.repeat(places, own.shape[1]) + offset
        axes.plot(own.ravel(), heights, marker, color=colour, ms=4, mew=0, alpha=0.7)
    axes.set_xlabel("Score in each sample")
    names = [wording.shortened(group, 30) for group in compared.groups]
    figure.legend(axes.lines, names, loc="lower right", ncols=2)
    caption = f"{wording.some_of(len(rows), len(answer.findings))}, in {compared.words}."
    if compared.block:
        caption += " The dots still hold the differences between blocks."
    if answer.vetoed:
        caption += f" The samples do not confirm {wording.counted(answer.vetoed, 'other term')}."
    yield Plot(answer.figure_name("samples"), "", caption, figure)
    columns = [("Finding", 5), ("Difference in score", 2), ("Adjusted p in the samples", 2)]
    cells = []
    for row in rows:
        p = wording.p_value(row.sample_p_adjusted or 0)
        cells.append([row.label, f"{row.sample_difference or 0:+.2f}", p])
    yield Tabulation(columns, cells, numbers=2)
