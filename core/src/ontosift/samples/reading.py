"""Reading a matrix of expression: a table, a DataFrame or an AnnData."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.cells import GENE_TITLES, is_numeric, titled
from ontosift.files.grid import Grid
from ontosift.files.headers import is_comment
from ontosift.files.opening import is_path
from ontosift.files.tables import cell_text, is_table, open_table
from ontosift.index.gene_columns import SAYS_NOTHING, GeneColumns
from ontosift.index.matching import GeneMatcher, Match
from ontosift.index.species import check_known
from ontosift.samples.cells import as_anndata, matrix_of_cells
from ontosift.samples.matrix import Matrix

_ABOUT_GENES = [*GENE_TITLES, r"(gene|effective)?(start|end|length|width)|chr(om(osome)?)?|strand"]
_OF_IDS = re.compile(r"(?i:entrez|gene.?id|(^|[^a-z])(ids?|no)\W*$)|[a-z]I[Dd]$")  # not `myeloid`
_GENES_AS_TITLES = 20


def read_matrix(given: Any, matcher: GeneMatcher) -> Matrix:
    if (adata := as_anndata(given)) is not None:
        return matrix_of_cells(adata, str(given) if is_path(given) else "the AnnData")
    if hasattr(given, "columns") and given.index.dtype.kind == "O" and _holds_only_samples(given):
        ids, names = (list(map(cell_text, each)) for each in (given.index, given.columns))
        _check_not_transposed("the matrix", names, ids, matcher)
        return _complete("the matrix", ids, names, given.to_numpy(float, na_value=np.nan).T)
    grid = read_grid(given, "matrix")
    titles = grid.titles
    _check_not_transposed(grid.source, titles, grid.sample(0), matcher)
    if is_numeric(titles[1:]) and matcher.match(titles[:1]).genes[0] >= 0:
        raise grid.error("the matrix has no header; name its samples there")
    genes = GeneColumns(grid, matcher)
    gene_column = genes.choose()
    others = {gene_column, *grid.titled(*_ABOUT_GENES)}
    others |= {c for c in {*genes.columns, *genes.numbering} - others if _holds_ids(grid, c)}
    columns = grid.numeric_but(others, among=len(titles))
    values = np.array([grid.numbers(column, strict=True) for column in columns])
    return _complete(grid.source, grid.cells(gene_column), [titles[c] for c in columns], values)


def _holds_ids(grid: Grid, column: int) -> bool:
    """Whole numbers in the first column may be a sample's counts, which repeat as probes do not."""
    title = grid.label(column)
    if not grid.is_whole(column) or grid.is_titled(column, SAYS_NOTHING) or _OF_IDS.search(title):
        return True
    if grid.count_values(column) < len(grid):
        return False
    if grid.is_whole(column + 1) and grid.count_values(column + 1) > 0.9 * len(grid):
        raise grid.error(f"{title!r} may be ids or a sample; title it ID, or put the genes first")
    return True


def _holds_only_samples(frame: Any) -> bool:
    numeric = all(dtype.kind in "iuf" for dtype in frame.dtypes)
    return numeric and not titled(list(map(str, frame.columns[:10])), _ABOUT_GENES)


def read_grid(given: Any, option: str, row_names: Collection[str] = ()) -> Grid:
    """A table whose header is its first row of full width, or stands above its `row_names`."""
    if not is_table(given):
        raise UsageError(f"{named(option)} takes a path or a DataFrame, not {type(given).__name__}")
    with open_table(given, label=f"the {option}") as table:
        if not table.head:
            raise DataError("the table is empty", place=table.source)
        widths = np.array(list(map(len, table.first_rows)))
        header = int((widths >= max(2, np.median(widths) - 1)).argmax())
        rows, names = table.first_rows, set(row_names)
        body = next((n for n, cells in enumerate(rows) if not names.isdisjoint(cells)), 0)
        if body and (body <= header or is_comment(rows[header])):
            header = body - 1
        return Grid(table, header + 1, has_header=True, strict=True)


def _check_not_transposed(
    source: str, titles: Sequence[str], row_names: Sequence[str], matcher: GeneMatcher
) -> None:
    across, down = (int((matcher.match(ids).genes >= 0).sum()) for ids in (titles, row_names))
    if across >= _GENES_AS_TITLES and across > down and len(titles) > len(row_names):
        raise DataError(
            "the matrix has genes as its columns; transpose it, so that each row is a gene",
            place=source,
        )


def _complete(source: str, ids: Sequence[str], names: Sequence[str], values: Any) -> Matrix:
    """Without the genes that lack a value in some sample."""
    if len(names) < 2:
        raise DataError("a matrix needs a column of numbers for each sample", place=source)
    if len(set(names)) < len(names):
        twice = listed(dict.fromkeys(name for name in names if names.count(name) > 1), 3)
        raise DataError(f"give each sample its own name; several are named {twice}", place=source)
    whole = np.isfinite(values).all(axis=0)
    if whole.all():
        return Matrix(source, ids, names, values)
    remark = f"; rows left out for a missing value: {(~whole).sum():,}"
    return Matrix(
        source, np.array(ids, object)[whole].tolist(), names, values[:, whole], None, remark
    )


def match_genes(matrix: Matrix, matcher: GeneMatcher) -> Match:
    match = matcher.match(matrix.ids)
    known = int((match.genes >= 0).sum())
    # A small collection knows few of the measured genes, even when they fit it.
    if known < 0.1 * len(matcher.index.genes):
        check_known(matcher.index, "the matrix", known, len(matrix.ids), matrix.ids)
    return match


def describe(matrix: Matrix) -> str:
    unit = "samples" if matrix.cells is None else "cells"
    scale = "counts" if matrix.holds_counts else "logarithms"
    size = f"{len(matrix.ids):,} genes in {len(matrix.names):,} {unit}"
    return f"Matrix: {size}, taken for {scale}{matrix.remark}."
