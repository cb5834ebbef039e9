"""From a matrix of expression, dense or sparse, to a term's score in each sample or cell."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontosift.base.arrays import Floats, Ints
from ontosift.base.errors import DataError
from ontosift.base.rows import Rows, frozen_rows

_BLOCK_VALUES, _BLOCK_ROWS = 4_000_000, 2000
_LARGEST_LOG = 50
_ENOUGH_FOR_RATIOS = 100  # genes that every sample has
_TREND_STEPS, _GENES_IN_A_STEP = 40, 50


@dataclass(frozen=True, eq=False)
class Matrix:
    source: str
    ids: Sequence[str]  # of the genes, as the user spelled them
    names: Sequence[str]  # of the samples or cells
    values: Any  # a row for each name, and a column for each id
    cells: Any = None  # an AnnData's `obs`
    remark: str = ""  # for the user, on how it was read

    def blocks(self) -> Iterator[tuple[slice, Any]]:
        """A few rows at a time, as an array or as compressed sparse rows."""
        stored = getattr(self.values, "nnz", len(self.names) * len(self.ids))
        step = min(_BLOCK_ROWS, 1 + _BLOCK_VALUES * len(self.names) // (stored + 1))
        for first in range(0, len(self.names), step):
            rows = slice(first, first + step)
            yield rows, _rows_of(self.values, rows)

    @cached_property
    def holds_counts(self) -> bool:
        """Logarithms are small, and are negative or have fractions. TPMs pass for counts."""
        low, high, whole = 0.0, 0.0, True
        for _, block in self.blocks():
            stored = block.data if hasattr(block, "nnz") else block
            low, high = stored.min(initial=low), stored.max(initial=high)
            whole = whole and bool((stored == np.rint(stored)).all())
        if not np.isfinite([low, high]).all():
            raise DataError("a value is missing or infinite; drop such genes", place=self.source)
        return bool(low >= 0 and (whole or high > _LARGEST_LOG))

    @cached_property
    def detections(self) -> Floats:
        """For each gene, the number of samples in which it is not 0."""
        each = (column_sums(_mapped(block, np.bool_)) for _, block in self.blocks())
        return sum(each, np.zeros(len(self.ids)))

    def logs(self) -> Iterator[tuple[slice, Any]]:
        """As `blocks`. A count becomes log2(count / depth + 0.5) + 1, so that 0 stays 0."""
        for rows, block in self.blocks():
            if self.holds_counts:
                block = _mapped(block, lambda each: np.log2(each + 1), 2 / self._depths[rows])
            yield rows, block

    @cached_property
    def _depths(self) -> Floats:
        """Each sample's median ratio to the others; among cells, which share few genes, its sum."""
        common = np.flatnonzero(self.detections == len(self.names))
        if len(common) < _ENOUGH_FOR_RATIOS:
            sums = np.concatenate([block @ np.ones(len(self.ids)) for _, block in self.blocks()])
            return np.where(sums > 0, sums / (sums.mean() or 1), 1.0)
        shared = np.vstack([_dense(block[:, common]) for _, block in self.blocks()])
        logs = np.log(shared, dtype=float)
        return np.asarray(np.exp(np.median(logs - logs.mean(axis=0), axis=1)))


class TermScorer:
    """A score is the mean over a term's genes of their logarithms, centred and scaled.

    `genes` has, for each of the matrix's ids, its number among `gene_count` genes, or -1.
    """

    def __init__(self, matrix: Matrix, genes: Ints, gene_count: int) -> None:
        self.matrix = matrix
        means, squares = np.zeros((2, len(genes)))
        for _, block in matrix.logs():
            means += column_sums(block) / len(matrix.names)
            squares += column_sums(_mapped(block, np.square)) / len(matrix.names)
        variances = squares - means**2
        usable = np.flatnonzero((genes >= 0) & (variances > 1e-12 * squares))
        if not len(usable):
            raise DataError("no known gene varies between the samples", place=matrix.source)
        # Rounded, so that the order of summing cannot break a tie.
        rising = usable[np.argsort(means[usable].round(9), kind="stable")]
        self.column_of = np.full(gene_count, -1, np.int32)
        self.column_of[genes[rising]] = rising  # of several rows, a gene has the most expressed
        used = rising[self.column_of[genes[rising]] == rising]
        # A gene that hardly varies in a few samples would otherwise outweigh the others.
        usual = _trend(means[used].round(9), variances[used])
        self._means, self._weights = means, np.zeros(len(genes))
        self._weights[used] = ((variances[used] + usual) / 2) ** -0.5

    def measured(self, term_genes: Rows, genes: Ints) -> Rows:
        """Each term's columns of the matrix. `genes` gives the rows' items their numbers."""
        columns = self.column_of.take(genes).take(term_genes.items)
        before = np.flatnonzero(columns < 0).searchsorted(term_genes.start)
        return frozen_rows(term_genes.start - before, columns[columns >= 0])

    def scores(self, members: Rows, dtype: type = np.float64) -> NDArray[Any]:
        """Samples by terms, for `members` from `measured`. A term without any has 0."""
        from scipy.sparse import csc_array

        (start, items), sizes = members, members.sizes()
        shares = self._weights.take(items) / sizes.repeat(sizes)
        shape = len(self._weights), len(sizes)
        averaging = csc_array((shares, items, start.astype(np.int32)), shape).tocsr()
        # Centring after the product leaves a sparse block sparse.
        offsets = np.array([self._means, np.ones(len(self._means))]) @ averaging
        scores: NDArray[Any] = np.empty((len(self.matrix.names), offsets.shape[1]), dtype)
        for rows, block in self.matrix.logs():
            centring = np.column_stack([np.ones(block.shape[0]), self.levels(block)]) @ offsets
            np.subtract(_dense(block @ averaging), centring, out=scores[rows])
        return scores

    def levels(self, logs: Any) -> Floats:
        """How far each sample lies above the others over all genes, which no term should show."""
        weights = self._weights
        return np.asarray((logs @ weights - self._means @ weights) / weights.sum())


def _trend(means: Floats, variances: Floats) -> Floats:
    """The variance that is usual at each of these ascending means."""
    steps = min(_TREND_STEPS, 1 + len(means) // _GENES_IN_A_STEP)
    x, y = ([part.mean() for part in np.array_split(each, steps)] for each in (means, variances))
    return np.asarray(np.interp(means, x, y))


def _rows_of(values: Any, rows: slice) -> Any:
    if hasattr(values, "nnz") and values.format == "csr":  # scipy's slicing checks every entry
        start = values.indptr[rows.start : rows.stop + 1]
        own = slice(start[0], start[-1])
        parts = values.data[own], values.indices[own], start - start[0]
        return type(values)(parts, (len(start) - 1, values.shape[1]))
    block = values[rows]
    return block.tocsr() if hasattr(block, "nnz") else np.asarray(block)


def _mapped(block: Any, function: Callable[[Any], Any], factors: Floats | None = None) -> Any:
    """`function`, which must keep 0 at 0, of each value times its row's factor."""
    if not hasattr(block, "nnz"):
        return function(block.astype(float) if factors is None else block * factors[:, None])
    data = block.data.astype(float)
    if factors is not None:
        data *= factors.repeat(np.diff(block.indptr))
    return type(block)((function(data), block.indices, block.indptr), block.shape)


def column_sums(block: Any) -> Floats:
    return np.asarray(np.ones(block.shape[0]) @ block)


def _dense(block: Any) -> Floats:
    return np.asarray(block.toarray() if hasattr(block, "nnz") else block)
