"""Where genes start, and the territory of each: the bases that are nearer to it than to another."""

import re
from collections.abc import Sequence
from itertools import count

import numpy as np

from ontosift.base.arrays import Bases, Floats, Ints, picked
from ontosift.base.errors import DataError
from ontosift.base.limits import LONGEST_CHROMOSOME
from ontosift.files.opening import StrPath
from ontosift.files.tables import open_table
from ontosift.index.readers.formats import as_fixed
from ontosift.index.readers.genome_features import Placed, placed_features

# All chromosomes lie on one line, so far apart that the nearest start is never on another.
_SPACING = 4 * LONGEST_CHROMOSOME


def _plain_chromosome(name: str) -> str:
    """`chr1` is `1`, and `chrM` is `MT`."""
    return re.sub(r"^chr|(?<=^m)t$|(?<=^chrm)t$", "", name.casefold())


class Territories:
    """Genes in the order of their starts. Bases count from 0."""

    def __init__(self, path: StrPath) -> None:
        ids, names, _, chromosomes, strands, first, last = zip(*_read_genes(path), strict=True)
        self.chromosomes = list(dict.fromkeys(chromosomes))
        self._number = dict(zip(map(_plain_chromosome, self.chromosomes), count()))
        signs = np.where(np.array(strands) == "-", -1, 1)
        places = self.numbers_of(chromosomes) * _SPACING + np.where(signs < 0, last, first) - 1
        # Of genes with one start, the file's first has the territory.
        self._starts, kept = np.unique(places, return_index=True)
        self._signs = signs[kept]
        self.ids, self.names = picked(ids, kept), picked(names, kept)
        self._borders = (self._starts[:-1] + self._starts[1:]) // 2

    def numbers_of(self, chromosomes: Sequence[str]) -> Bases:
        """-1 for a chromosome without genes."""
        number = {name: self._number.get(_plain_chromosome(name), -1) for name in set(chromosomes)}
        return np.fromiter(map(number.__getitem__, chromosomes), np.int64, len(chromosomes))

    def nearest(self, chromosomes: Sequence[str], bases: Bases) -> tuple[Ints, Bases]:
        """Each base's gene, or -1, and its distance, which is negative upstream of the start."""
        numbers = self.numbers_of(chromosomes)
        places = numbers * _SPACING + bases
        genes = self._borders.searchsorted(places)
        distances = (places - self._starts[genes]) * self._signs[genes]
        return np.where(numbers < 0, -1, genes).astype(np.int32), distances

    def lengths(self, reach: float) -> Floats:
        """The bases of each territory that are within `reach` of the start."""
        halves = np.diff(self._starts, prepend=-_SPACING, append=self._starts[-1] + _SPACING) / 2
        before, after, is_gap = halves[:-1], halves[1:], halves > LONGEST_CHROMOSOME
        before = np.where(is_gap[:-1], self._starts % _SPACING, before)
        after = np.where(is_gap[1:], before, after)  # where a chromosome ends is not known
        return np.minimum(before, reach) + np.minimum(after, reach)


def _read_genes(path: StrPath) -> list[Placed]:
    """Each gene, from the first base of its rows to the last."""
    genes: dict[tuple[str, ...], Placed] = {}
    with open_table(path) as table:
        for each in placed_features(file) if (file := as_fixed(table)) else ():
            key = each.chromosome, each.strand, each.gene, each.name
            gene = genes.setdefault(key, each)
            if each.first < gene.first or each.last > gene.last:
                first, last = min(gene.first, each.first), max(gene.last, each.last)
                genes[key] = gene._replace(first=first, last=last)
    if not genes:
        raise DataError("no gene's position was found; give a GTF or a GFF3 of genes", place=path)
    return list(genes.values())
