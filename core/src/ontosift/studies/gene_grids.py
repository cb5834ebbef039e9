"""The header of a table of genes, and what kind of table it heads."""

from collections.abc import Sequence

from ontosift.base import limits
from ontosift.base.errors import DataError, NoGenesError
from ontosift.files.cells import GENE_TITLES, cell_at, has_number, is_decimal, titled, to_number
from ontosift.files.grid import Grid
from ontosift.files.headers import Headed, find_header
from ontosift.files.other_tables import holds_results, refuse_results
from ontosift.files.tables import Table
from ontosift.studies.options import StudyInputs
from ontosift.studies.stacking import CLUSTER_TITLES
from ontosift.studies.titles import p_value_titles, read_titles

_GALAXY_TITLES = ("gene", "baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj")


def gene_grid(table: Table, *wanted: str | None, strict: bool = False) -> Grid:
    """`wanted` are the columns that the user named."""
    refuse_results(table)
    grid = Grid(table, *_header(table, wanted), strict=strict)
    grid.titles = _titles(grid)
    return grid


def list_grid(table: Table, inputs: StudyInputs) -> Grid:
    grid = gene_grid(table, inputs.gene_column, inputs.cluster_column)
    if not len(grid):
        raise NoGenesError(table.source)
    check_length(len(grid), grid.source)
    return grid


def check_length(count: int, source: str) -> None:
    if count > limits.LIST_IDS:
        raise DataError(f"the list is over the limit of {limits.LIST_IDS:,} ids", place=source)


def looks_like_ids(table: Table) -> bool:
    return 2 * sum(" " not in cells[0] for cells in table.first_rows) > len(table.head) > 1


def has_numbers(table: Table) -> bool:
    return any(map(has_number, table.first_rows))


def has_p_values(table: Table) -> bool:
    titles = _titles(Headed(table, *_header(table, ())))
    return has_numbers(table) and _names_p(titles) and not holds_results(table)


def _header(table: Table, wanted: Sequence[str | None]) -> tuple[int, bool]:
    own = {title for title in filter(None, wanted) if not title.isdecimal()}

    def count_titles(cells: list[str]) -> int:
        if cells == ["row"] or any(map(is_decimal, cells)):  # the fly has such a gene
            return 0
        if _names_p(cells):
            return 1 + len(read_titles(cells[:200]))
        if len(cells) > 3 and cells == table.first_rows[-1]:  # ids on a line, such as ID or orf
            return 0
        clusters = CLUSTER_TITLES if cells[1:] else []
        return len(titled(cells, [*GENE_TITLES, *clusters])) + len(own.intersection(cells))

    return find_header(table, count_titles)


def _names_p(cells: Sequence[str]) -> bool:
    """Among a few cells, a lone P or Q is more likely a gene."""
    meanings = p_value_titles(cells[:200]) if cells[1:] else []
    return any(len(each.words) > 1 or len(cells) > 2 for each in meanings)


def _titles(table: Headed) -> Sequence[str]:
    """Galaxy's DESeq2 writes no header. Its numbers tell it: a mean, a fold change, and so on."""
    if table.titles or table.width < len(_GALAXY_TITLES):
        return table.titles
    return _GALAXY_TITLES if all(map(_is_deseq2, table.head)) else []


def _is_deseq2(cells: Sequence[str]) -> bool:
    """A missing number, which is NaN, fails no comparison."""
    values = [to_number(cell_at(cells, column)) for column in range(1, 7)]
    if len(known := [value for value in values if value is not None]) < len(values):
        return False
    mean, _fold, error, _statistic, p, padj = known
    return not any([mean < 0, error < 0, p < 0, padj > 1, padj < 0.99 * p])
