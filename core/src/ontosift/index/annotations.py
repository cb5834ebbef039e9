"""Annotations as they were read, before they meet the ontology and the filters."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice

from ontosift.base import limits
from ontosift.base.errors import DataError, named
from ontosift.files.opening import StrPath
from ontosift.index.entries import Entry

Annotation = tuple[str | Entry, str, str, str]  # gene, term id, evidence code, qualifier


class Annotations:
    """What the readers fill, from any number of files. Each distinct value is stored once."""

    def __init__(self) -> None:
        self.genes: dict[str | Entry, int] = defaultdict(count().__next__)
        self.terms: dict[str, int] = defaultdict(count().__next__)
        self.support: dict[tuple[str, str], int] = defaultdict(count().__next__)
        self.codes = array("i")  # for each row its number in each of those three
        self.taxa: Counter[str] = Counter()

    def add_rows(self, rows: Iterator[Annotation], path: StrPath) -> int:
        """Add the rows of a file, and return their number."""
        before = len(self.codes) // 3
        for gene, term, code, qualifier in islice(rows, limits.ANNOTATION_ROWS + 1 - before):
            self.codes.fromlist([self.genes[gene], self.terms[term], self.support[code, qualifier]])
        if len(self.codes) // 3 > limits.ANNOTATION_ROWS:
            raise DataError(
                f"the annotations are over the limit of {limits.ANNOTATION_ROWS:,} "
                f"rows; choose one organism with {named('taxon')}",
                place=path,
            )
        return len(self.codes) // 3 - before

    def add_gene(self, gene: str) -> None:
        """Know a gene that may have no row, so that it is `unannotated` and not `unknown`."""
        self.genes[gene]


def check_row_count(count: int, path: StrPath) -> None:
    """For the files whose rows are all kept in memory as they are."""
    if count > limits.TABLE_LINES:
        raise DataError(f"the file is over the limit of {limits.TABLE_LINES:,} rows", place=path)
