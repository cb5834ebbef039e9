"""Regions as gene lists: each goes to the nearest start, and a gene's territory is a covariate."""

import math
from collections import Counter
from itertools import compress
from pathlib import PurePath

import numpy as np

from ontosift.base import limits
from ontosift.base.arrays import Floats, picked
from ontosift.base.errors import DataError, listed, named
from ontosift.files.cells import cell_at
from ontosift.files.headers import titles_at
from ontosift.files.other_tables import holds_regions
from ontosift.files.tables import Table, is_table, open_table
from ontosift.index.matching import GeneMatcher
from ontosift.index.species import check_known, check_species
from ontosift.studies.gene_grids import looks_like_ids
from ontosift.studies.gene_lists import (
    ALL,
    Assignment,
    BackgroundIds,
    GivenRegions,
    GivenStudy,
    ListGroup,
    Reading,
    RegionCounts,
)
from ontosift.studies.list_files import read_measured_genes
from ontosift.studies.options import StudyInputs
from ontosift.studies.reading import is_all, read_background
from ontosift.studies.region_files import find_regions, read_regions
from ontosift.studies.sources import named_sources, tables_of
from ontosift.studies.territories import Territories

_BANDS = ["under 1", "1-5", "5-20", "20-100", "100-500", "over 500"]
_EDGES = [0, 1e3, 5e3, 2e4, 1e5, 5e5, math.inf]


def read_region_studies(
    inputs: StudyInputs, territories: Territories, matcher: GeneMatcher, any_species: bool
) -> Reading:
    genome = _Genome(inputs, territories, matcher, any_species)
    lists: list[GivenStudy] = []
    for own_name, given in named_sources(inputs, "regions"):
        with tables_of(own_name, given, inputs.sheet, find_regions) as tables:
            lists += (genome.study(name, table) for name, table in tables.items())
    return Reading([ListGroup(lists, genome.background)], genome.notes)


class _Genome:
    """The genes that a region could go to, and how likely each is to get one by chance."""

    def __init__(
        self, inputs: StudyInputs, genes: Territories, matcher: GeneMatcher, any_species: bool
    ) -> None:
        self._genes, self._max_distance = genes, inputs.max_distance
        self._reach = math.inf if inputs.max_distance is None else inputs.max_distance
        file = PurePath(str(inputs.gene_positions)).name
        by_name = matcher.match(genes.names).how <= matcher.match(genes.ids).how
        choices = zip(genes.names, genes.ids, by_name.tolist(), strict=True)
        self._ids = [name if name and is_better else id_ for name, id_, is_better in choices]
        match, size = matcher.match(self._ids), len(matcher.index.genes)
        # Most of a genome's genes are RNAs that no set could hold, so unknown ones do not count.
        self._is_known = match.genes >= 0
        known = int(self._is_known.sum())
        check_known(matcher.index, file, known, min(len(self._ids), size), self._ids)
        if not any_species:
            check_species(matcher, match, file)

        self.notes: list[str] = []
        self._background_regions: int | None = None
        name, weights = "territory", genes.lengths(self._reach)
        self._by_chance = np.diff([genes.lengths(edge).sum() for edge in _EDGES])
        given = self._read_background(inputs, matcher)
        if isinstance(given, Assignment):
            name = "number of background regions"
            weights = np.bincount(given.genes[given.is_near], minlength=len(weights)).astype(float)
            self._background_regions, self._by_chance = len(given.genes), _by_band(given)
        elif given != ALL:
            weights *= np.isin(match.genes, matcher.match(given).genes)
        counted = self._is_known & (weights > 0)
        if not counted.any():
            raise DataError(f"{named('background')} has no gene of {file}; check its ids")
        self.background = list(dict.fromkeys(compress(self._ids, counted.tolist())))
        sums = np.bincount(match.genes[counted], weights[counted], size)
        self._covariates = {name: sums.astype(np.float64)}

    def _read_background(
        self, inputs: StudyInputs, matcher: GeneMatcher
    ) -> Assignment | BackgroundIds:
        if is_all(given := inputs.background) or not is_table(given):
            return read_background(given, matcher)[0]
        with open_table(given, looks_like_ids, size_limit=limits.LIST_SIZE) as table:
            # A table of genes may have numbers or positions too, but after its ids.
            start, (column, *_) = find_regions(table) or (len(table.head), [0])
            numbers = self._genes.numbers_of([cell_at(r, column) for r in table.first_rows[start:]])
            is_first = column == 0 or (column == 1 and not titles_at(table, start - 1)[0])
            if holds_regions(table) or (is_first and 2 * (numbers >= 0).sum() > len(numbers)):
                return self._assign(table)
            ids, notes = read_measured_genes(table, matcher)
        self.notes += notes
        return ids

    def _assign(self, table: Table) -> Assignment:
        regions = read_regions(table)
        middles = (regions.starts + regions.ends) // 2
        genes, distances = self._genes.nearest(regions.chromosomes, middles)
        lost = Counter(compress(regions.chromosomes, (genes < 0).tolist()))
        if 2 * lost.total() > len(genes):
            raise DataError(
                f"most regions are on chromosomes that {named('gene_positions')} lacks; give genes "
                f"of the same assembly and naming. The regions have {listed(lost, 3)}, and the "
                f"genes {listed(self._genes.chromosomes, 3)}",
                place=table.source,
            )
        is_near = (genes >= 0) & (np.abs(distances) <= self._reach)
        return Assignment(regions, self._ids, genes, distances, is_near)

    def study(self, name: str, table: Table) -> GivenStudy:
        assigned = self._assign(table)
        genes, total = np.unique(assigned.genes[assigned.is_near]), len(assigned.genes)
        ids = list(dict.fromkeys(picked(self._ids, genes[self._is_known[genes]])))
        found, by_chance = _shares(_by_band(assigned)), _shares(self._by_chance)
        counts = RegionCounts(
            regions=total,
            assigned=int(assigned.is_near.sum()),
            max_distance=self._max_distance,
            background_regions=self._background_regions,
            kilobases=dict(zip(_BANDS, zip(found, by_chance, strict=True), strict=True)),
        )
        self.notes.append(
            f"Regions of {name}: {counts.assigned:,} of {total:,} go to {len(genes):,} genes, of "
            f"which the index has {len(ids):,}; {found[0]:.1%} are within 1 kb of a start, and "
            f"{by_chance[0]:.1%} by chance."
        )
        return GivenStudy(name, ids, regions=GivenRegions(assigned, counts, self._covariates))


def _by_band(assigned: Assignment) -> Floats:
    counts, _ = np.histogram(np.abs(assigned.distances[assigned.genes >= 0]), _EDGES)
    return np.asarray(counts, np.float64)


def _shares(amounts: Floats) -> list[float]:
    return [round(each, 4) for each in (amounts / (amounts.sum() or 1)).tolist()]
