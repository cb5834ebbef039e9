"""What may bias the choice of genes, such as their length: a table of numbers, or a GTF."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.cells import GENE_TITLES, counts_rows
from ontosift.files.tables import Table, is_table, open_table
from ontosift.index.gene_columns import GeneColumns
from ontosift.index.matching import GeneMatcher
from ontosift.scoring.hookspec import Method
from ontosift.studies.gene_grids import gene_grid, has_numbers
from ontosift.studies.options import StudyInputs

_MOST = 5
_NO_COVARIATES = [
    *GENE_TITLES,
    r"(chr(om(osome)?)?|seq)(names?)?|strand|(gene|tx|chrom)?(start|end)(position|bp)?",
    "x?",  # above row numbers
]


class Covariates(NamedTuple):
    """Each covariate's value for each row."""

    source: str
    ids: Sequence[Sequence[str]]  # columns; the first that is known names a row's gene
    values: Mapping[str, Floats]

    def by_gene(self, matcher: GeneMatcher) -> dict[str, Floats]:
        """It takes the background's matcher, which may know more genes than the index."""
        genes, gene_count = np.full(len(self.ids[0]), -1, np.int32), len(matcher.index.genes)
        for column in self.ids:
            genes = np.where(genes >= 0, genes, matcher.match(column).genes)
        return {name: mean_by_gene(genes, v, gene_count) for name, v in self.values.items()}


def mean_by_gene(genes: Ints, values: Floats, gene_count: int) -> Floats:
    """For each gene of the index, the mean of its values; NaN if it has none."""
    usable = (genes >= 0) & np.isfinite(values)
    counts = np.bincount(genes[usable], minlength=gene_count)
    sums = np.bincount(genes[usable], values[usable], gene_count)
    return sums / np.where(counts, counts, np.nan)


def choose_covariates(
    inputs: StudyInputs, methods: Mapping[str, Method], matcher: GeneMatcher
) -> tuple[Covariates | bool, list[str]]:
    """Those that the user gave, or whether to take a table's own; and what to tell the user."""
    given = inputs.covariates
    readers = any(method.reads_covariates for method in methods.values())
    if isinstance(given, str) and given == "none":
        return False, []
    if given is None:
        return readers, []
    if not readers:
        raise UsageError(
            f"{named('covariates')} has no effect on {', '.join(methods)}; "
            "choose a method that allows for them, such as sift or goseq"
        )
    covariates = read_covariates(given, matcher)
    return covariates, [f"Covariates: {listed(covariates.values)} from {covariates.source}."]


def read_covariates(given: Any, matcher: GeneMatcher) -> Covariates:
    """From a path, a DataFrame, a Series, or a mapping of genes to numbers."""
    from ontosift.index.readers.formats import as_fixed
    from ontosift.index.readers.genome_features import gene_lengths

    if hasattr(given, "items") and not is_table(given):
        import pandas as pd

        series = pd.Series(given)
        given = series.to_frame(series.name or "covariate").rename_axis("gene")
    if not is_table(given):
        raise UsageError(f"{named('covariates')} takes a path, a DataFrame, a Series or a dict")
    with open_table(given, has_numbers, label="the covariates") as table:
        if not (file := as_fixed(table)):
            return _from_table(table, matcher)
        ids, names, lengths = zip(*gene_lengths(file), strict=True)
    return Covariates(table.name, [ids, names], {"length": np.array(lengths, np.float64)})


def _from_table(table: Table, matcher: GeneMatcher) -> Covariates:
    if not has_numbers(table):
        raise DataError("no row has a gene and a number, such as its length", place=table.source)
    grid = gene_grid(table, strict=True)
    ids = GeneColumns(grid, matcher)
    numeric = grid.numeric_but({*ids.columns, *ids.numbering, *grid.titled(*_NO_COVARIATES)}, 200)
    places = [column for column in numeric if _varies(grid.sample(column))]
    if not 1 <= len(places) <= _MOST:
        raise grid.error(
            f"it must have a column of genes and 1 to {_MOST} of numbers, such as their length; "
            f"it has {len(places)} of numbers: {grid.labels(places)}".rstrip(": ")
        )
    values = {grid.label(place): grid.numbers(place, strict=True) for place in places}
    return Covariates(table.name, [grid.cells(ids.choose())], values)


def _varies(cells: list[str]) -> bool:
    return len(set(cells)) > 1 and not counts_rows(cells)
