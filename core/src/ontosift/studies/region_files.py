"""BED, narrowPeak, broadPeak, and tables whose titles name a chromosome, a start and an end."""

import re
from itertools import compress

import numpy as np

from ontosift.base.errors import DataError
from ontosift.base.limits import LONGEST_CHROMOSOME
from ontosift.files.cells import cell_at, titled
from ontosift.files.grid import Grid
from ontosift.files.headers import titles_at
from ontosift.files.tables import Table
from ontosift.studies.gene_lists import Regions

_TITLES = [r"(chr(om(osome)?)?|seq)(names?)?", r"(chrom)?start", r"(chrom)?(end|stop)"]
_REMARK = re.compile(r"#|(track|browser)\b")
_POSITION = re.compile(r"\d[\d.,]*([eE]\+?\d+)?")  # R writes 1e+05


def find_regions(table: Table) -> tuple[int, list[int]] | None:
    """The row of the head at which regions begin, and their three columns."""
    firsts = [cells[0] for cells in table.first_rows]
    for place, cells in enumerate(table.first_rows):
        if all(_POSITION.fullmatch(cell_at(cells, n)) for n in (1, 2)) and cells[0][:1] != "#":
            # A row above that starts with a chromosome is a damaged region, not a title.
            return min(map(firsts.index, firsts[place:])), [0, 1, 2]
        if all(columns := [titled(titles_at(table, place), [each]) for each in _TITLES]):
            return place + 1, [found[0] for found in columns]
    return None


def read_regions(table: Table) -> Regions:
    """A file of nothing but remarks has no region, as when no peak was called."""
    layout = find_regions(table)
    if not layout and not all(_REMARK.match(cells[0]) for cells in table.first_rows):
        raise DataError(
            "no row starts with a chromosome, a start and an end; give a BED, narrowPeak or "
            "broadPeak file",
            place=table.source,
        )
    start, columns = layout or (len(table.head), [0, 1, 2])
    grid = Grid(table, start, has_header=False)
    chromosomes, (starts, ends) = grid.cells(columns[0]), map(grid.numbers, columns[1:])
    fit = (starts >= 0) & (starts <= ends) & (ends < LONGEST_CHROMOSOME)
    fit &= (starts == starts.round()) & (ends == ends.round())
    for row in np.flatnonzero(~fit).tolist():
        # Files that were joined keep their track lines and headers.
        if not (_REMARK.match(chromosomes[row]) or titled([chromosomes[row]], _TITLES)):
            raise DataError(
                "a region needs a chromosome, a start and an end: whole numbers, the lower first",
                place=f"{table.source}, line {grid.lines[row]}",
            )
    chromosomes = list(compress(chromosomes, fit.tolist()))
    return Regions(chromosomes, starts[fit].astype(np.int64), ends[fit].astype(np.int64))
