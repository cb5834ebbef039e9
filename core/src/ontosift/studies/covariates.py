"""What may bias the choice of genes, such as their length: a table of numbers, or a GTF."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files import columns
from ontosift.files.tables import Table, cell_at, frame_table, listed, open_table
from ontosift.index.matching import GeneMatcher
from ontosift.scoring.hookspec import Method
from ontosift.studies.gene_columns import GeneColumns
from ontosift.studies.gene_lists import Reading
from ontosift.studies.options import StudyInputs

_MOST = 5
_NO_COVARIATES = [
    *columns.GENE_TITLES,
    r"(chr(om(osome)?)?|seq)(names?)?|strand|(gene|tx|chrom)?(start|end)(position|bp)?",
    "x?",  # above row numbers
]
_GTF_IDS = {key: re.compile(rf'\b{key} "?([^";]+)') for key in ("gene_id", "gene_name")}


@dataclass(frozen=True, eq=False)
class Covariates:
    """Each covariate's value for each of `genes`, which are numbers in the index or -1."""

    source: str
    genes: Ints
    values: Mapping[str, Floats]

    def by_gene(self, gene_count: int) -> dict[str, Floats]:
        return {name: mean_by_gene(self.genes, v, gene_count) for name, v in self.values.items()}


def mean_by_gene(genes: Ints, values: Floats, gene_count: int) -> Floats:
    """For each gene of the index, the mean of its values; NaN if it has none."""
    usable = (genes >= 0) & np.isfinite(values)
    counts = np.bincount(genes[usable], minlength=gene_count)
    sums = np.bincount(genes[usable], values[usable], gene_count)
    return sums / np.where(counts, counts, np.nan)


def choose_covariates(
    inputs: StudyInputs, reading: Reading, methods: Mapping[str, Method], matcher: GeneMatcher
) -> tuple[Covariates | bool, list[str]]:
    """Those that the user gave, or whether to take a table's own; and what to tell the user."""
    given = inputs.covariates
    readers = " and ".join(label for label, method in methods.items() if method.reads_covariates)
    if isinstance(given, str) and given == "none":
        return False, []
    if given is not None:
        if not readers:
            raise UsageError(
                f"{named('covariates')} has no effect on {', '.join(methods)}; "
                "choose a method that allows for them, such as sift or goseq"
            )
        covariates = read_covariates(given, matcher)
        what = f"{listed(covariates.values)} from {covariates.source}"
        return covariates, [f"Covariates: {readers} allowed for {what}."]
    lists = (each for group in reading.groups for each in group.lists) if reading.table else ()
    if not (readers and any(each.measured and each.measured.covariates for each in lists)):
        return False, []
    off = named("covariates", "none")
    return True, [f"Covariates: {readers} allowed for mean expression; {off} turns that off."]


def read_covariates(given: Any, matcher: GeneMatcher) -> Covariates:
    """From a path, a DataFrame, a Series, or a mapping of genes to numbers."""
    if isinstance(given, str | os.PathLike):
        with open_table(given) as table:
            is_gtf = table.find_row(lambda cells: "gene_id " in cell_at(cells, 8)) is not None
            return (_gene_lengths if is_gtf else _from_table)(table, matcher)
    import pandas as pd

    if isinstance(given, Mapping | pd.Series):
        series = pd.Series(given)
        given = series.to_frame(series.name or "covariate").rename_axis("gene")
    if not isinstance(given, pd.DataFrame):
        raise UsageError(f"{named('covariates')} takes a path, a DataFrame, a Series or a dict")
    return _from_table(frame_table(given), matcher)


def _from_table(table: Table, matcher: GeneMatcher) -> Covariates:
    start = table.find_row(lambda cells: any(map(_is_number, cells[1:])))
    if start is None:
        raise DataError(f"{table.source}: no row has a gene and a number, such as its length")
    has_header = start > 0 and len(table.head[start - 1][1]) >= len(table.head[start][1]) - 1
    titles = table.titles(start - 1) if has_header else []
    id_places = columns.gene_columns(table, titles, start)
    no_covariates = {*id_places.values(), *columns.titled(titles, _NO_COVARIATES)}
    places = [
        place
        for place in range(max(len(cells) for _, cells in table.head[start:]))
        if place not in no_covariates and _varies(columns.sample(table, start, place))
    ]
    names = [columns.label(titles, place) for place in places]
    if not id_places or not 1 <= len(places) <= _MOST:
        raise DataError(
            f"{table.source} must have a column of genes and 1 to {_MOST} of numbers, such as "
            f"their length; it has {len(places)} of numbers{': ' * bool(names)}{listed(names)}"
        )
    lines, rows = zip(*table.rows(start), strict=True)
    values = {
        name: np.array(
            columns.numbers([cell_at(r, place) for r in rows], lines, table.source, name)
        )
        for name, place in zip(names, places, strict=True)
    }
    ids = {name: [cell_at(row, place) for row in rows] for name, place in id_places.items()}
    return Covariates(table.source, matcher.match(GeneColumns(ids, matcher).ids).genes, values)


def _is_number(cell: str) -> bool:
    return cell.casefold() not in columns.MISSING and columns.to_number(cell) is not None


def _varies(cells: list[str]) -> bool:
    return columns.is_numeric(cells) and not columns.counts_rows(cells) and len(set(cells)) > 1


def _gene_lengths(table: Table, matcher: GeneMatcher) -> Covariates:
    """The bases that any exon of a gene covers, as featureCounts counts them."""
    exons: dict[tuple[str, ...], set[tuple[int, int]]] = {}
    for line, cells in table.rows():
        if cell_at(cells, 2) == "exon":
            found = [pattern.search(cell_at(cells, 8)) for pattern in _GTF_IDS.values()]
            if not (found[0] and cells[3].isdecimal() and cells[4].isdecimal()):
                raise DataError(f"{table.source}, line {line}: an exon lacks its place or gene_id")
            gene = (*(each[1] if each else "" for each in found), cells[0])
            exons.setdefault(gene, set()).add((int(cells[3]), int(cells[4])))
    if not exons:
        raise DataError(f"{table.source}: the GTF has no exon, so it gives no gene's length")
    ids = {key: [gene[place] for gene in exons] for place, key in enumerate(_GTF_IDS)}
    lengths = np.array([sum(_covered(spans)) for spans in exons.values()], np.float64)
    genes = matcher.match(GeneColumns(ids, matcher).ids).genes
    return Covariates(table.source, genes, {"length": lengths})


def _covered(spans: Iterable[tuple[int, int]]) -> Iterator[int]:
    reached = 0
    for first, last in sorted(spans):
        yield max(0, last - max(first - 1, reached))
        reached = max(reached, last)
