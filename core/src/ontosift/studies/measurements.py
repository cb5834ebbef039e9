"""A table's genes with their numbers, for each contrast that it holds side by side."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.columns import plain, titled
from ontosift.files.grid import Grid
from ontosift.files.tables import cell_at, listed
from ontosift.index.matching import GeneMatcher
from ontosift.studies import scales, stacking
from ontosift.studies.contrasts import Contrast, Roles
from ontosift.studies.gene_columns import GeneColumns, id_columns
from ontosift.studies.layouts import Layout, Scale
from ontosift.studies.options import StudyInputs

_LEVELS = "f|lr|(lfc)?se|.*(mean|expr|cpm|pkm|tpm|count|var|sigma|disp).*"


@dataclass(frozen=True, eq=False)
class Measurements:
    """One value for each row of `grid`; NaN where it is missing."""

    grid: Grid
    layout: Layout
    name: str  # of the contrast, if there are several
    ids: list[str]
    lead: Floats  # adjusted p-values, or scores
    p: Floats | None  # raw where the table has them, and else adjusted
    lfc: Floats | None  # as log2
    lfc_scale: Scale | None  # as it was written
    effect: Floats | None  # whose sign is the direction: the fold change, or else a statistic
    mean: Floats | None
    rows_of: dict[str, np.ndarray]  # the rows of each cluster that have an id and a lead
    titles: dict[str, str]  # by role
    has_finer_ids: bool


def read_measurements(
    grid: Grid, inputs: StudyInputs, matcher: GeneMatcher, *, scored: bool
) -> Iterator[Measurements]:
    if not len(grid):
        raise DataError(f"{grid.source}: the table has a header and no rows")
    roles = Roles(grid, inputs)
    contrasts = [] if scored else roles.tested_contrasts()
    taken = roles.measure_columns()
    genes = GeneColumns(
        grid, matcher, id_columns(grid, taken, roles.layout.gene), inputs.gene_column
    )
    if scored:
        aside = {*genes.columns, *genes.numbering, genes.choose()}
        aside.update(stacking.titled_clusters(grid, inputs.cluster_column))
        contrasts = roles.scored_contrasts(aside)
    siblings = roles.siblings(contrasts)
    own = [[each.column for each in roles.of("gene") if each.key == lead.key] for lead in siblings]
    own = [[column for column in columns if column in genes.columns] for columns in own]
    leads = [lead.column for lead in siblings]
    column_of = dict(zip(leads, genes.of_contrasts(leads, own), strict=True))
    for contrast in contrasts:
        column = column_of[contrast.lead.column]
        if genes.named is not None and (
            len(contrasts) == 1 or not genes.rivals(genes.named, [column])
        ):
            column = genes.named
        elif genes.named is not None:
            raise DataError(
                f"{grid.source}: each contrast has its own column of genes; leave out "
                f"{named('gene_column')}, or choose one contrast with {named('padj_column')}"
            )
        if genes.named is None:
            stacking.check_not_renamed(grid, grid.cells(column), matcher)
        yield _measure(roles, contrast, genes, column, inputs)


def _measure(
    roles: Roles, contrast: Contrast, genes: GeneColumns, gene_column: int, inputs: StudyInputs
) -> Measurements:
    grid, others = roles.grid, contrast.others
    ids = grid.cells(gene_column)
    columns = {"gene": gene_column, contrast.lead.role: contrast.lead.column}
    lead, p = _lead_and_p(grid, contrast, columns)
    taken = {gene_column, *roles.measure_columns(), *genes.numbering}
    lfc, scale = _fold_changes(roles, contrast, p, inputs)
    columns |= {"lfc": others["lfc"].column} if lfc is not None else {}
    effect = lfc
    if contrast.lead.role == "padj":
        effect = _effect(grid, contrast, lfc, lead, columns)
        if effect is None and inputs.needs_folds and roles.layout.has_direction:
            _check_no_effect_is_left(grid, taken, lead if p is None else p)
    mean = grid.numbers(others["mean"].column) if "mean" in others else None

    usable = ~np.isnan(lead) & np.fromiter(map(bool, ids), bool)
    if tested := roles.layout.tested:
        for column in titled(grid.titles, [plain(tested[0])]):
            usable &= np.array(grid.cells(column)) == tested[1]
    if not usable.any():
        title = grid.label(contrast.lead.column)
        raise DataError(f"{grid.source}: no gene has a value in {title!r}")
    differing = genes_count = len(set(ids))
    if genes_count < len(ids):
        numbers = (np.nan_to_num(each).tolist() for each in (lead, effect) if each is not None)
        differing = len(set(zip(ids, *numbers, strict=True)))
    clusters = stacking.cluster_columns(
        grid,
        ids,
        taken,
        inputs.cluster_column,
        roles.layout.clusters,
        measurements=differing,
        selected=p is not None and not (p > 0.2).any(),
    )
    rows_of = stacking.rows_by_cluster(grid, clusters, usable)
    recur = differing > 1.1 * genes_count
    has_finer_ids = genes_count < len(ids) and genes.has_finer_ids(gene_column)
    if recur and inputs.cluster_column is None:
        for rows in rows_of.values():
            stacking.check_one_contrast(grid, [ids[row] for row in rows], has_finer_ids)
    titles = {role: grid.label(column) for role, column in columns.items()}
    titles |= {"cluster": ", ".join(map(grid.label, clusters))} if clusters else {}
    titles |= {"mean": grid.label(others["mean"].column)} if mean is not None else {}
    return Measurements(
        grid=grid,
        layout=roles.layout,
        name=contrast.name,
        ids=ids,
        lead=lead,
        p=p,
        lfc=lfc,
        lfc_scale=scale,
        effect=effect,
        mean=mean,
        rows_of=rows_of,
        titles=titles,
        has_finer_ids=has_finer_ids,
    )


def _lead_and_p(
    grid: Grid, contrast: Contrast, columns: dict[str, int]
) -> tuple[Floats, Floats | None]:
    lead, raw = contrast.lead, contrast.others.get("p")
    if lead.role == "score":
        known = [each for each in (raw, contrast.others.get("padj")) if each and each.words]
        found = [grid.numbers(each.column) for each in known if "log" not in each.words]
        return grid.numbers(lead.column, strict=True), next(iter(found), None)
    words = lead.words or grid.plain_title(lead.column)
    padj = scales.p_values(grid, lead.column, words, "padj_column")
    if raw is None or raw.column == lead.column:
        return padj, padj
    p = scales.p_values(grid, raw.column, raw.words, None, like=padj)
    if not np.nanmax(p, initial=0) > np.nanmin(p, initial=1):
        return padj, padj  # one value throughout says nothing
    columns["p"] = raw.column
    significant = padj < 0.05
    if 2 * (padj < p / 2)[significant].sum() > significant.sum() and (p[significant] > 0.05).any():
        raise DataError(
            f"{grid.source}: {grid.label(lead.column)!r} is smaller than "
            f"{grid.label(raw.column)!r}, which an adjusted p-value is not; mend the header"
        )
    return padj, np.where(np.isnan(p), padj, p)


def _fold_changes(
    roles: Roles, contrast: Contrast, p: Floats | None, inputs: StudyInputs
) -> tuple[Floats | None, Scale | None]:
    grid, fold = roles.grid, contrast.others.get("lfc")
    if fold is None:
        if inputs.lfc_cutoff or inputs.lfc_scale:
            option = named("lfc_cutoff" if inputs.lfc_cutoff else "lfc_scale")
            raise DataError(
                f"{grid.source}: {option} needs fold changes; give {named('lfc_column')}"
            )
        return None, None
    is_needed = inputs.needs_folds and contrast.lead.role == "padj"
    values = grid.numbers(fold.column, strict=is_needed)
    scale = inputs.lfc_scale or scales.fold_scale(
        values,
        cell_at(grid.titles, fold.column),
        roles.layout.lfc_scale if fold.column not in roles.named.values() or fold.words else None,
        np.zeros(len(values)) if p is None else p,
        size_matters=bool(inputs.lfc_cutoff),
    )
    if scale is None and is_needed:
        raise DataError(
            f"{grid.source}: {grid.label(fold.column)!r} could hold ratios or logarithms; "
            f"say which with {named('lfc_scale', 'ratio')} or {named('lfc_scale', 'log2')}"
        )
    if scale is None:
        return None, None
    lfc = scales.as_log2(values, scale)
    # Some tables give a change's size, and say beside it which way it goes.
    if not (lfc < 0).any() and (way := _ways(grid, contrast)) is not None:
        lfc = np.where(way[1] < 0, -lfc, lfc)
    return lfc, scale


def _ways(grid: Grid, contrast: Contrast) -> tuple[int, Floats] | None:
    """The only column that says up or down in words, as 1 and -1."""
    found = []
    for column in grid.columns_but():
        first = grid.sample(column)
        is_own = not contrast.name or contrast.lead.key in grid.plain_title(column)
        if first and is_own and scales.verdicts(first) is not None:
            said = scales.verdicts(grid.cells(column))
            if said is not None and (np.abs(said) == 1).any():
                found.append((column, np.where(np.abs(said) == 1, said, 0.0)))
    return found[0] if len(found) == 1 else None


def _effect(
    grid: Grid, contrast: Contrast, lfc: Floats | None, padj: Floats, columns: dict[str, int]
) -> Floats | None:
    """Where the fold change is missing, a signed statistic or a word may give the direction."""
    if lfc is not None and not np.isnan(lfc[~np.isnan(padj)]).any():
        return lfc
    if statistic := contrast.others.get("statistic"):
        values = grid.numbers(statistic.column)
        both = np.zeros(0) if lfc is None else (lfc * values)[np.isfinite(lfc) & (padj < 0.05)]
        # The statistic of a likelihood ratio test has no sign.
        is_signed = (values < 0).any() or statistic.words == "scores"
        if is_signed and (both < 0).sum() <= 0.2 * len(both):
            columns["direction"] = statistic.column
            return values if lfc is None else np.where(np.isnan(lfc), values, lfc)
    if lfc is None and (way := _ways(grid, contrast)):
        columns["direction"] = way[0]
        return way[1]
    return lfc


def _check_no_effect_is_left(grid: Grid, taken: set[int], p: Floats) -> None:
    """Up and down are not pooled just because the title of the fold changes is unknown."""
    found = []
    for column in grid.numeric_but(taken, among=200):
        values = grid.numbers(column)
        is_signed = (values < 0).any()
        changes = values if is_signed else scales.as_log2(values, "ratio")
        sides = changes < 0, changes > 0
        if min(side.sum() for side in sides) <= 0.1 * np.isfinite(values).sum():
            continue
        # Levels of expression may also lie on both sides, but their size says nothing of p.
        is_level = re.fullmatch(_LEVELS, grid.plain_title(column))
        could_be = not is_level and (is_signed or scales.is_around_one(values[p > 0.5]))
        if could_be or all(
            len(set(p[side])) >= 10 and scales.agreement(-np.abs(changes[side]), p[side]) > 0.7
            for side in sides
        ):
            found.append(grid.label(column))
    if found:
        raise DataError(
            f"{grid.source}: no column of fold changes found, but {listed(found)} may give the "
            f"direction; name one with {named('lfc_column')}, or give {named('pool_directions')}"
        )
