"""A file of genes: one on each line, all on one line, or in a column of a table."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from ontosift.base import limits
from ontosift.base.arrays import Floats
from ontosift.base.errors import DataError, NoGenesError, listed, named
from ontosift.files.columns import repeats, titled
from ontosift.files.grid import Grid
from ontosift.files.other_tables import holds_regions
from ontosift.files.tables import Table, cell_at
from ontosift.index.matching import GeneMatcher
from ontosift.studies import stacking
from ontosift.studies.gene_columns import GeneColumns, id_columns
from ontosift.studies.gene_lists import GivenStudy, joined_name
from ontosift.studies.headers import is_galaxy_deseq2, list_grid
from ontosift.studies.options import StudyInputs
from ontosift.studies.scales import verdicts
from ontosift.studies.titles import p_value_titles

_CHOICE_TITLES = (
    "|x|v2|(is)?(de|deg|dge|sig|signif|significant|significance|selected|hit|interesting|"
    "diff(erential(ly)?)?exp(r|ressed)?)(genes?|status)?|direction|regulation|regulated|change"
)
_GROUP_TITLES = (
    "(gene)?(group|condition|label|treatment|time(point)?|day|tissue|genotype|leiden|louvain|ident"
    "|set|list|signature|sample|experiment|dataset|category|class|pathway|study|stage)s?(id|name)?"
)


class Lists(NamedTuple):
    """The ids under each cluster's name, which is empty for a single list."""

    ids: dict[str, list[str]]
    notes: Sequence[str] = ()
    are_modules: bool = False

    def studies(self, name: str, notes: list[str]) -> Iterator[GivenStudy]:
        """Each list under this name. `notes` is told how they were read."""
        notes += self.notes
        return (GivenStudy(joined_name(name, cluster), ids) for cluster, ids in self.ids.items())


def read_measured_genes(table: Table, matcher: GeneMatcher) -> tuple[list[str], list[str]]:
    """A background: every id of the file, but for the rows that a test left out."""
    grid = gene_grid(table, StudyInputs())
    remedy = "give the background as one column of genes"
    if (ids := _ids_on_a_line(grid)) or grid.width == 1:
        return ids or _ids(grid.cells(0)), []
    _check_has_genes(table, grid, remedy)
    genes = GeneColumns(grid, matcher, id_columns(grid, of_list=True) or [0])
    column = genes.choose()
    for rival in genes.rivals(column):
        if set(grid.cells(rival)) - {"", *grid.cells(column)}:
            raise _side_by_side(grid, column, rival, remedy)
    # In a table of results, those with a p-value in any contrast; in any other table, all.
    tested = np.asarray(np.isfinite(list(_p_values(grid, ()).values())).any(axis=0))
    tested = tested if tested.any() else np.ones(len(grid), bool)
    untested = len(grid) - tested.sum()
    told = f"; {untested:,} rows have no p-value, so they were not tested and are left out"
    ids = _ids(list(compress(grid.cells(column), tested.tolist())))
    return ids, _column_note(grid, genes, column, told * bool(untested))


def _check_has_genes(table: Table, grid: Grid, remedy: str) -> None:
    if holds_regions(table):
        raise DataError(
            f"it has regions, as a BED file does; they go with {named('regions')}. Or {remedy}",
            place=grid.source,
        )
    is_flagged = grid.width == 2 and set(grid.sample(1)) <= {"0", "1"}
    are_numbers = "".join(chain(*grid.head)).isdecimal()
    if are_numbers and grid.width > 1 + is_flagged and not grid.titles:
        raise DataError(
            f"each column of numbers could hold Entrez ids; {remedy}", place=grid.source
        )


def _side_by_side(grid: Grid, one: int, other: int, remedy: str) -> DataError:
    columns = f"{grid.label(one)!r} and {grid.label(other)!r}"
    return DataError(f"{columns} hold different genes; {remedy}", place=grid.source)


def read_gene_lists(table: Table, inputs: StudyInputs, matcher: GeneMatcher) -> Lists:
    """The genes of interest: one list, or one for each cluster that a column names."""
    grid = gene_grid(table, inputs)
    is_plain = inputs.gene_column is None and inputs.cluster_column in (None, stacking.NO_CLUSTERS)
    if is_plain and not holds_regions(table) and (ids := _ids_on_a_line(grid)):
        return Lists({"": ids})
    remedy = f"name the genes' column with {named('gene_column')}, or put each id on its own line"
    if inputs.gene_column is None:
        _check_has_genes(table, grid, remedy)
    clusters = stacking.titled_clusters(grid, inputs.cluster_column, of_list=True)
    candidates = id_columns(grid, clusters, of_list=True) or [0]
    genes = GeneColumns(grid, matcher, candidates, inputs.gene_column)
    column = genes.choose()
    taken = {column, *genes.numbering}
    if inputs.gene_column is None:
        _check_selected(grid, taken)
        if rivals := genes.rivals(column):
            remedy = f"give it as {named('lists')} for a study of each column, {remedy}"
            raise _side_by_side(grid, column, rivals[0], remedy)
    if inputs.cluster_column is None:
        clusters = _varying([each for each in clusters if each not in taken], grid)
        _check_not_grouped(grid, column, clusters)
    read = lists_in_rows(grid, column, clusters, taken)
    return read._replace(notes=read.notes or _column_note(grid, genes, column, ""))


def _varying(columns: Sequence[int], grid: Grid) -> list[int]:
    """Without those that part no rows, as a module's colour does not after its number."""
    kept: list[int] = []
    for column in columns:
        if stacking.count_keys(grid, [*kept, column]) > max(1, stacking.count_keys(grid, kept)):
            kept.append(column)
    return kept


def _groupings(grid: Grid, taken: Collection[int]) -> list[int]:
    """The columns with a few values, each on several rows."""
    few = (c for c in grid.columns_but(taken, 50) if repeats(grid.sample(c)))
    return [column for column in few if len(set(grid.cells(column))) > 1]


def _check_not_grouped(grid: Grid, genes: int, clusters: Sequence[int]) -> None:
    """Ask about a column that may part the list, by its title or because genes recur under it."""
    titles = titled(grid.titles, [_GROUP_TITLES])
    before = stacking.count_keys(grid, [*clusters, genes])
    for column in _groupings(grid, {genes, *clusters}):
        parts = _varying([*clusters, column], grid) != list(clusters)
        recur = stacking.count_keys(grid, [*clusters, column, genes]) >= 1.1 * before
        if recur or (parts and column in titles and not clusters):
            name = cell_at(grid.titles, column) or str(column + 1)
            raise DataError(
                f"{grid.label(column)!r} may part the genes into studies; give "
                f"{named('cluster_column', name)} for a study of each value, or "
                f"{named('cluster_column', stacking.NO_CLUSTERS)} for one of all",
                place=grid.source,
            )


def lists_in_rows(grid: Grid, column: int, clusters: Sequence[int], taken: set[int]) -> Lists:
    """The genes of a column, under each value of the `clusters`' columns."""
    cells, taken = grid.cells(column), {*taken, *clusters}
    told = f", clusters from {listed(map(grid.label, clusters))}" * bool(clusters)
    usable = np.fromiter(map(bool, cells), bool)
    if (choice := _choice_column(grid, taken)) is not None:
        usable, told = usable & choice[1], f"{told}, chosen by {grid.label(choice[0])!r}"
    if not told and (pooled := _groupings(grid, taken)):
        told = f"; all are one study, whatever their {listed(map(grid.label, pooled), 3)}"
    if not told and grid.numeric_but(taken):
        told = f"; all are in the study, as only {named('scores')} ranks genes by their numbers"
    ids = {
        cluster: _ids([cells[row] for row in rows.tolist()])
        for cluster, rows in stacking.rows_by_cluster(grid, clusters, usable).items()
    }
    are_modules = any(re.fullmatch(stacking.MODULE_TITLES, grid.plain_title(c)) for c in clusters)
    notes = [f"{grid.name}: genes from {grid.label(column)!r}{told}."] * bool(told)
    return Lists(ids, notes, are_modules)


def gene_grid(table: Table, inputs: StudyInputs) -> Grid:
    grid = list_grid(table, [inputs.gene_column, inputs.cluster_column])
    # R saves a vector of no genes as its title alone.
    if not len(grid) or [list(filter(None, cells)) for cells in grid.head] == [["x"]]:
        raise NoGenesError(table.source)
    check_length(len(grid), grid.source)
    return grid


def check_length(count: int, source: str) -> None:
    if count > limits.LIST_IDS:
        raise DataError(f"the list is over the limit of {limits.LIST_IDS:,} ids", place=source)


def looks_like_ids(table: Table) -> bool:
    return 2 * sum(" " not in cells[0] for _, cells in table.head) > len(table.head) > 1


def _ids(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell and cell[0] != "#"]


def _column_note(grid: Grid, genes: GeneColumns, column: int, more: str) -> list[str]:
    had_choice = len(genes.columns) > 1 or more
    return [f"{grid.name}: genes from {grid.label(column)!r}{more}."] if had_choice else []


def _ids_on_a_line(grid: Grid) -> list[str]:
    """Those of a file that has only one line, below any title."""
    if len(grid) > 1 or len(grid.titles) > 1:
        return []
    check_length(len(grid.head[0]), grid.source)
    words = re.split(r"[,;]?\s+|;", " ".join(grid.head[0]))
    return _ids([word.strip("\"'[]") for word in words])


def _choice_column(grid: Grid, taken: set[int]) -> tuple[int, np.ndarray] | None:
    """A column that says of each gene whether it is of interest, as goseq's input does."""
    for column in grid.columns_but(taken):
        title = grid.plain_title(column)
        if not re.fullmatch(_CHOICE_TITLES, title) or (not title and grid.width > 3):
            continue
        cells = grid.cells(column)
        is_flag = set(cells) <= {"0", "1", "-1", "", "NA"}
        said = np.isin(cells, ["1", "-1"]) if is_flag else verdicts(cells)
        if said is not None and not said.all() and grid.sample(column):
            return column, said != 0
    return None


def _check_selected(grid: Grid, taken: set[int]) -> None:
    """Refuse a table of all tested genes, with or without its header."""
    clusters = set(stacking.titled_clusters(grid, None, of_list=True))
    choice = _choice_column(grid, taken | clusters)
    rows = choice[1] if choice else np.ones(len(grid), bool)
    numeric = grid.numeric_but(taken)
    if p_values := _p_values(grid, numeric):
        # Of contrasts side by side, a gene needs to be significant in one.
        least = np.fmin.reduce(list(p_values.values()))[rows]
        if 4 * (least > 0.25).sum() > np.isfinite(least).sum():
            raise _whole_table(grid, "genes that are not significant", min(p_values))
        return
    # Chosen genes, too, may hardly change in one sample or cluster of several.
    fewest = 20 if len(numeric) == 1 and not clusters else 3000
    for column in numeric:
        if _are_all_changes(grid.numbers(column)[rows], fewest):
            raise _whole_table(grid, f"{rows.sum():,} genes, many of which hardly change", column)


def _whole_table(grid: Grid, sign: str, column: int) -> DataError:
    return DataError(
        f"it has {sign} by {grid.label(column)!r}; give it as {named('table')} or "
        f"{named('scores')} or, to take all its genes, name the {named('gene_column')}",
        place=grid.source,
    )


def _p_values(grid: Grid, numeric: Sequence[int]) -> dict[int, Floats]:
    """By their columns: the adjusted ones, or else the raw, or else those given as logarithms."""
    if not grid.titles:
        found = [c for c in numeric if _are_p_values(grid.numbers(c))]
        return {c: grid.numbers(c) for c in ([6] if is_galaxy_deseq2(grid.head) else found[-1:])}
    meanings = p_value_titles(grid.titles)
    linear = [each for each in meanings if "log" not in each.words]
    if best := [each for each in linear if each.role == "padj"] or linear:
        return {each.column: grid.numbers(each.column) for each in best}
    return {each.column: 10 ** -np.abs(grid.numbers(each.column)) for each in meanings}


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
