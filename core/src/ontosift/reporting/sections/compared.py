"""What the studies share, and what is particular to each."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from ontosift.reporting import drawing, wording
from ontosift.reporting.comparison import Comparison, side_of
from ontosift.reporting.content import Block, Fold, Paragraph, Plot, Span, Tabulation, Words
from ontosift.reporting.drawing import FAINT, INK, MUTED, RULE, Colours, sample_dot
from ontosift.reporting.run import ReportedRun
from ontosift.results.columns import ResultRow

_PLOTTED_TERMS, _PLOTTED_FOR_FEW = 50, 24
_SHARED_GROUPS, _NAMED_TERMS = 12, 4
_PARTICULAR, _UNCLEAR = "Particular to {}", "Enriched in {} alone, but not clearly more there"
_STRONGEST = 20  # -log10 p of the largest dot


def lists(run: ReportedRun, comparison: Comparison | None) -> Iterator[Block]:
    if not (comparison and comparison.terms):
        return
    studies, count = comparison.studies, len(comparison.terms)
    label = dict(zip(studies, wording.distinct_labels(studies, 28), strict=True))
    shared, particular, unclear = _groups(comparison, label)
    where = f"the first {len(studies)} lists" if len(studies) < len(run.studies) else "any list"
    yield Paragraph(
        f"{wording.some_of(count, comparison.finding_count, 'term')} found in {where}: "
        f"{sum(map(len, shared.values()))} shared, "
        f"{sum(map(len, particular.values()))} particular to one list.",
        "lead",
    )
    terms = comparison.arranged_terms(_PLOTTED_TERMS if len(studies) > 3 else _PLOTTED_FOR_FEW)
    caption = (
        f"{wording.some_of(len(terms), count)}, each tested in every list, whether or not it is a "
        "finding there. The p-values are not adjusted, and are the plain test's or, if smaller, "
        "a finding's own."
    )
    if any(len(comparison.cells(row)) < len(studies) for row in terms):
        caption += " A question mark stands where the saved results cannot tell."
    yield Plot("dotplot", "", caption, _dot_plot(comparison, terms))
    lines, folds = list[list[Words]](), list[Fold]()
    columns = [("Term", 1), *((name, 0.3) for name in label.values())]
    for title, rows in (shared | particular | unclear).items():
        if rows:
            lines.append([Span(title, "strong"), wording.some_terms(rows, _NAMED_TERMS)])
            cells = [[row.label, *_amounts(comparison, row)] for row in rows]
            folds.append(Fold(title, [Tabulation(columns, cells, len(studies))], on_paper=False))
    yield Tabulation([("Lists", 2), ("Terms", 5)], lines, folds=folds)
    yield Paragraph(
        "A term is enriched where it is a finding, or its p-value is at most "
        f"{wording.p_value(comparison.cutoff)}. It is particular to a list only if it is more "
        "enriched there than in the next best list, by a test with the same bound. "
        "The spreadsheet has every term's numbers.",
        "note",
    )


def _groups(comparison: Comparison, label: dict[str, str]) -> list[dict[str, list[ResultRow]]]:
    """The shared, the particular and the other terms, by title. Each term is in one group."""
    shared: dict[str, list[ResultRow]] = {}
    particular = {_PARTICULAR.format(name): list[ResultRow]() for name in label.values()}
    unclear = {_UNCLEAR.format(name): list[ResultRow]() for name in label.values()}
    for row in comparison.terms:
        names = [label[study] for study in comparison.enriched_in(row) or [row.study]]
        if own := comparison.particular(row):
            particular[_PARTICULAR.format(label[own])].append(row)
        elif len(names) > 1:
            title = f"Shared by {wording.listed(names)}"
            fits = title in shared or len(shared) < _SHARED_GROUPS
            shared.setdefault(title if fits else "Shared by other lists", []).append(row)
        else:
            unclear[_UNCLEAR.format(*names)].append(row)
    return [shared, particular, unclear]


def _amounts(comparison: Comparison, row: ResultRow) -> Iterator[Words]:
    for study in comparison.studies:
        if cell := comparison.cells(row).get(study):
            amount = f"{cell.fold:+.2f}" if cell.hits is None else wording.times(cell.fold)
            genes, p = wording.share(cell.hits, cell.size), wording.p_value(10**cell.log10_p)
            change = _signed(study, cell.effect) if comparison.is_enriched(cell) else None
            hint = f"{genes} genes, p = {p}"
            yield Span(amount, "strong" if cell.finding else "", hint=hint, change=change)
        else:
            yield "?"


def _signed(study: str, effect: float) -> float:
    """What is enriched among lowered genes is blue. Scarcity there is not a rise."""
    return side_of(study) * max(effect, 0) if side_of(study) else effect


def _dot_plot(comparison: Comparison, terms: Sequence[ResultRow]) -> Figure:
    """Terms against lists, in their given order. A contrast's up and down share a column."""
    contrasts: dict[str, list[str]] = {}
    for study in comparison.studies:
        name = study.rpartition(".")[0] if side_of(study) else study
        contrasts.setdefault(study if name in comparison.studies else name, []).append(study)
    labels, colours = wording.distinct_labels(list(contrasts), 28), _colours(comparison)
    longest, count = drawing.text_width(labels, drawing.FONT), len(labels)
    least = 16 if count == len(comparison.studies) else 30
    level = longest + 3 <= least or count * (longest + 8) <= 260
    step = max(longest + 8, least) if level and count < 12 else least
    figure, axes, places = drawing.term_frame(terms, step * count, 18 if level else longest + 12, 4)
    axes.tick_params("x", length=0, labeltop=True, labelbottom=False)
    axes.set_xticks(range(count), labels, rotation=0 if level else 90)
    axes.set_xlim(-0.5, count - 0.5)
    axes.grid(axis="x", color=RULE)
    axes.spines["bottom"].set_visible(False)
    dots: list[tuple[float, float, float, float, bool]] = []
    for x, studies in enumerate(contrasts.values()):
        for y, row in zip(places, terms, strict=True):
            cells = comparison.cells(row)
            if not (known := [study for study in studies if study in cells]):
                axes.text(x, y, "?", color=MUTED, ha="center", va="center")
                continue
            # The stronger side, or both if the term is enriched in both.
            shown = [study for study in known if comparison.is_enriched(cells[study])]
            shown = shown or [max(known, key=lambda study: cells[study].strength)]
            for number, study in enumerate(shown):
                cell, aside = cells[study], (number - (len(shown) - 1) / 2) * 14 / step
                # A term with genes at both ends of a ranking can be a finding and have no shift.
                area = _area(min(cell.log10_p, (cell.finding or cell).log10_p))
                dots.append((x + aside, y, area, _signed(study, cell.effect), bool(cell.finding)))
    *numbers, found = np.reshape(dots, (-1, 5)).T
    marks = axes.scatter(*numbers, cmap=colours.cmap, norm=colours.norm)
    marks.set(edgecolor=np.where(found, INK, FAINT), linewidth=np.where(found, 1.3, 0.4))
    samples = {text: sample_dot(_area(math.log10(float(text)))) for text in ("1", "1e-5", "1e-20")}
    samples["A finding there"] = sample_dot(100, color="white", mec=INK, mew=1.3)
    drawing.add_keys(figure, colours, "p-value", samples)
    return figure


def _area(log10_p: float) -> float:
    return (3.2 + 10.8 * math.sqrt(min(-log10_p / _STRONGEST, 1))) ** 2


def _colours(comparison: Comparison) -> Colours:
    """They end at an effect that nine in ten findings stay under."""
    cells = (cell for row in comparison.terms for cell in comparison.cells(row).values())
    strong = np.quantile([abs(cell.effect) for cell in cells if cell.finding] or [0], 0.9)
    sided = min(map(side_of, comparison.studies)) < 0
    if comparison.ranked:
        sides = ("down", "up") if sided else ("low", "high")
        return drawing.change_colours("Shift in rank", math.ceil(10 * strong + 0.01) / 10, sides)
    top = math.ceil(strong + 0.01)
    if sided:
        return drawing.change_colours("log2 enrichment", top)
    return Colours("log2 enrichment", drawing.WHITE_TO_RED, Normalize(0, top), ("0", f"≥ {top}"))
