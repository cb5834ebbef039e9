"""A study's ranking, fold changes and covariates, for each gene of the index."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.base.errors import DataError, named
from ontosift.scoring.study import ROW_COUNT
from ontosift.studies.background import Background, PlacedList
from ontosift.studies.covariates import Covariates, mean_by_gene
from ontosift.studies.gene_lists import GivenStudy, Measured


class GeneValues(NamedTuple):
    """NaN stands for no value. A gene that was measured several times has its best row's."""

    signed: Floats | None = None
    fold_changes: Floats | None = None
    covariates: Mapping[str, Floats] = {}
    ids: Sequence[str] = ()  # of the measured rows
    row: Ints | None = None  # each gene's best row, or -1
    unused: Sequence[str] = ()  # covariates that are known mainly for the study's own genes


class ValueFinder:
    """Finds the values of the lists of one background.

    `covariates` are those that the user gave, or else whether to take a table's own.
    """

    def __init__(self, background: Background, covariates: Covariates | bool) -> None:
        self._matcher, self._background = background.matcher, background.mask
        self._gene_count = len(background.mask)
        self._takes_own, self._counts_rows = covariates is True, covariates is not False
        self._given: Mapping[str, Floats] = {}
        if isinstance(covariates, Covariates):
            self._given = covariates.by_gene(self._matcher)
            for name, each in self._given.items():
                if (known := np.isfinite(each[background.mask]).sum()) < 0.1 * background.size:
                    raise DataError(
                        f"{covariates.source} gives {name!r} for only {known:,} of the "
                        f"{background.size:,} background genes; give {named('covariates')} with "
                        f"the same kind of ids, or {named('id_map')}"
                    )
        # Each further gene with the same orthologue is a further chance for it to be in a list.
        self._copies: Mapping[str, Floats] = {}
        if self._matcher.own_genes and background.copies.max() > 1:
            self._copies = {"number of orthologues": background.copies.astype(np.float64)}
        self._last: tuple[Sequence[str], Ints] = (), np.empty(0, np.int32)

    def values(self, gene_list: GivenStudy, placed: PlacedList) -> GeneValues:
        measured = gene_list.measured
        values = self._of_rows(measured) if measured else GeneValues(covariates=self._given)
        if self._counts_rows:
            chances = gene_list.regions.covariates if gene_list.regions else self._copies
            values = values._replace(covariates={**chances, **values.covariates})
        usable = {
            name: each
            for name, each in values.covariates.items()
            if not self._marks_the_study(each, placed)
        }
        unused = [name for name in values.covariates if name not in usable]
        return values._replace(covariates=usable, unused=unused)

    def _marks_the_study(self, covariate: Floats, placed: PlacedList) -> bool:
        """Known for most study genes and few others, it would explain any finding away."""
        known, in_study = np.isfinite(covariate), placed.position >= 0
        own, others = known[self._background & in_study], known[self._background & ~in_study]
        return bool(2 * own.sum() > len(own) and 2 * others.sum() < len(others))

    def _of_rows(self, measured: Measured) -> GeneValues:
        if measured.ids is not self._last[0]:  # up and down share their ids
            self._last = measured.ids, self._matcher.match(measured.ids).genes
        genes = self._last[1]
        rising = np.argsort(np.nan_to_num(measured.signed, nan=-np.inf), kind="stable")
        row = np.full(self._gene_count + 1, -1, np.int32)  # the last place is for unknown ids
        row[genes.take(rising)] = rising
        row = row[:-1]
        own = measured.covariates if self._takes_own else {}
        means = {name: mean_by_gene(genes, each, self._gene_count) for name, each in own.items()}
        covariates = dict(self._given or means)
        # A gene has its best row's value, so each further row is a further chance.
        row_counts = np.bincount(genes[genes >= 0], minlength=self._gene_count)
        are_copies = self._copies and len(set(measured.ids)) == len(measured.ids)
        if self._counts_rows and not are_copies and len(np.unique(row_counts[row_counts > 0])) > 1:
            covariates[ROW_COUNT] = np.where(row_counts, row_counts, np.nan)
        signed = np.append(measured.signed, np.nan).take(row)
        lfc = None if measured.lfc is None else np.append(measured.lfc, np.nan).take(row)
        return GeneValues(signed, lfc, covariates, measured.ids, row)
