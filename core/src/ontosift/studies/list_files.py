"""A file of genes: one on each line, all on one line, or in a column of a table."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, compress

import numpy as np

from ontosift.base.arrays import Floats, Mask
from ontosift.base.errors import DataError, NoGenesError, named
from ontosift.files.grid import Grid
from ontosift.files.other_tables import holds_regions
from ontosift.files.tables import Table
from ontosift.index.gene_columns import GeneColumns
from ontosift.index.matching import GeneMatcher
from ontosift.studies import scales, stacking
from ontosift.studies.gene_grids import check_length, list_grid
from ontosift.studies.gene_lists import GivenStudy, joined_name
from ontosift.studies.options import StudyInputs
from ontosift.studies.sources import Context
from ontosift.studies.titles import p_value_titles

_CHOICE_TITLES = (
    "x|v2|(is)?(de|deg|dge|sig|signif|significant|significance|selected|hit|interesting|"
    "diff(erential(ly)?)?exp(r|ressed)?)(genes?|status)?|direction|regulation|regulated|change"
)


def read_measured_genes(table: Table, matcher: GeneMatcher) -> tuple[list[str], list[str]]:
    """A background: every id of the file, but for the rows that a test left out."""
    grid = list_grid(table, StudyInputs())
    if ids := _ids_on_a_line(grid):
        return ids, []
    if grid.width == 1:
        return _ids(grid.cells(0)), []
    remedy = "give the background as one column of genes"
    _check_has_genes(grid, remedy)
    genes = GeneColumns(grid, matcher, of_list=True)
    column = genes.choose()
    for rival in genes.rivals(column):
        if set(grid.cells(rival)) - {"", *grid.cells(column)}:
            raise _side_by_side(grid, column, rival, remedy)
    # In a table of results, those with a p-value in any contrast; in any other table, all.
    tested = np.isfinite(_least_p(grid, _titled_p_values(grid)))
    tested |= not tested.any()
    told = f"{grid.name}: genes from {grid.label(column)!r}"
    if untested := len(grid) - tested.sum():
        told += f"; {untested:,} rows have no p-value, so they were not tested and are left out"
    ids = _ids(compress(grid.cells(column), tested.tolist()))
    return ids, [f"{told}."] if untested or genes.columns[1:] else []


def read_gene_lists(name: str, grid: Grid, context: Context) -> list[GivenStudy]:
    """The genes of interest: one list, or one for each cluster that a column names."""
    wanted, option = context.inputs.gene_column, context.inputs.cluster_column
    remedy = f"name the genes' column with {named('gene_column')}, or put each id on its own line"
    if wanted is None:
        if option in (None, stacking.NO_CLUSTERS) and (ids := _ids_on_a_line(grid)):
            return [GivenStudy(name, ids)]
        _check_has_genes(grid, remedy)
    clusters = stacking.titled_clusters(grid, option, stacking.CLUSTER_TITLES)
    genes = GeneColumns(grid, context.matcher, clusters, wanted, of_list=True)
    column = genes.choose()
    taken = {column, *genes.numbering}
    if wanted is None:
        _check_selected(grid, taken)
        for rival in genes.rivals(column):
            remedy = f"give it as {named('lists')} for a study of each column, {remedy}"
            raise _side_by_side(grid, column, rival, remedy)
    if option is None:
        clusters = stacking.clusters_of_list(grid, column, clusters, taken)
    lists, told = lists_in_rows(grid, column, clusters, taken)
    if told or genes.columns[1:]:
        context.notes.append(f"{grid.name}: genes from {grid.label(column)!r}{told}.")
    return [GivenStudy(joined_name(name, cluster), ids) for cluster, ids in lists.items()]


def lists_in_rows(
    grid: Grid, column: int, clusters: Sequence[int], taken: Collection[int]
) -> tuple[dict[str, list[str]], str]:
    """The genes of a column under each value of the `clusters`, and what to tell of that."""
    cells, taken = grid.cells(column), {*taken, *clusters}
    if not any(cells):
        raise NoGenesError(grid.source)
    chosen, told = _chosen_rows(grid, taken)
    if clusters:
        told = f", clusters from {grid.labels(clusters)}{told}"
    if not told and (pooled := stacking.with_few_values(grid, taken)):
        told = f"; all are one study, whatever their {grid.labels(pooled, 3)}"
    if not told and grid.numeric_but(taken):
        told = f"; all are in the study, as only {named('scores')} ranks genes by their numbers"
    rows_of = stacking.rows_by_cluster(grid, clusters, chosen & grid.is_filled(column))
    return {name: _ids(map(cells.__getitem__, rows)) for name, rows in rows_of.items()}, told


def _ids(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell[:1] not in ("", "#")]


def _ids_on_a_line(grid: Grid) -> list[str]:
    """Those of a file that has only one line, below any title."""
    if len(grid) > 1 or grid.titles[1:] or holds_regions(grid.table):
        return []
    check_length(len(grid.head[0]), grid.source)
    words = re.split(r"[,;]?\s+|;", " ".join(grid.head[0]))
    return _ids(word.strip("\"'[]") for word in words)


def _check_has_genes(grid: Grid, remedy: str) -> None:
    if holds_regions(grid.table):
        regions = f"it has regions, as a BED file does; they go with {named('regions')}"
        raise grid.error(f"{regions}. Or {remedy}")
    is_flagged = set(grid.sample(1)) <= {"0", "1"}
    if not grid.titles and grid.width > 1 + is_flagged and "".join(chain(*grid.head)).isdecimal():
        raise grid.error(f"each column of numbers could hold Entrez ids; {remedy}")


def _side_by_side(grid: Grid, one: int, other: int, remedy: str) -> DataError:
    columns = f"{grid.label(one)!r} and {grid.label(other)!r}"
    return grid.error(f"{columns} hold different genes; {remedy}")


def _chosen_rows(grid: Grid, taken: Collection[int]) -> tuple[Mask, str]:
    """A column may say of each gene whether it is of interest, as goseq's input does."""
    patterns = _CHOICE_TITLES if grid.width > 3 else f"|{_CHOICE_TITLES}"
    for column in filter(grid.sample, grid.columns_but(taken)):
        if grid.is_titled(column, patterns):
            said = scales.flags_or_verdicts(grid.cells(column))
            if said is not None and not said.all():
                return said != 0, f", chosen by {grid.label(column)!r}"
    return np.ones(len(grid), bool), ""


def _check_selected(grid: Grid, taken: set[int]) -> None:
    """Refuse a table of all tested genes, with or without its header."""
    clusters = stacking.titled_clusters(grid, None, stacking.CLUSTER_TITLES)
    rows, _ = _chosen_rows(grid, taken.union(clusters))
    numeric, p_values = grid.numeric_but(taken), _titled_p_values(grid)
    if not grid.titles:
        found = [column for column in numeric if _are_p_values(grid.numbers(column))]
        p_values = dict.fromkeys(found[-1:], "p")
    least = _least_p(grid, p_values)[rows]
    if 4 * (least > 0.25).sum() > np.isfinite(least).sum():
        raise _whole_table(grid, "genes that are not significant", min(p_values))
    # Chosen genes, too, may hardly change in one sample or cluster of several.
    fewest = 20 if len(numeric) == 1 and not clusters else 3000
    for column in () if p_values else numeric:
        if _are_all_changes(grid.numbers(column)[rows], fewest):
            raise _whole_table(grid, f"{rows.sum():,} genes, many of which hardly change", column)


def _whole_table(grid: Grid, sign: str, column: int) -> DataError:
    return grid.error(
        f"it has {sign} by {grid.label(column)!r}; give it as {named('table')} or "
        f"{named('scores')} or, to take all its genes, name the {named('gene_column')}"
    )


def _titled_p_values(grid: Grid) -> dict[int, str]:
    """The columns of adjusted p-values, or else of raw ones, with their titles' words."""
    meanings = p_value_titles(grid.titles)
    adjusted = [each for each in meanings if each.role == "padj"]
    return {each.column: each.words for each in adjusted or meanings}


def _least_p(grid: Grid, columns: dict[int, str]) -> Floats:
    """Of contrasts side by side, a gene needs to be tested or significant in one."""
    least = np.full(len(grid), np.nan)
    for column, words in columns.items():
        least = np.fmin(least, scales.p_values(grid, column, words, strict=False))
    return least


def _are_p_values(values: Floats) -> bool:
    return not ((values < 0) | (values > 1)).any() and bool(((values > 0) & (values < 1e-3)).any())


def _are_all_changes(values: Floats, fewest: int) -> bool:
    """Signed numbers with no gap around zero are of every gene.

    In real tables a seventh of them are under a quarter of the median size, and hardly any of the
    significant genes' are.
    """
    if len(values := values[np.isfinite(values)]) < fewest or not 0.1 < (values < 0).mean() < 0.9:
        return False
    sizes = np.abs(values)
    return bool((sizes < np.median(sizes) / 4).mean() > 0.05)
