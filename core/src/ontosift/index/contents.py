"""Annotations, id maps and gene sets as they were read, before they meet an index."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, count, islice

from ontosift.base import limits
from ontosift.base.errors import DataError, named
from ontosift.files.opening import StrPath
from ontosift.index.entries import Entry
from ontosift.index.ontology import Term

Annotation = tuple[str | Entry, str, str, str]  # gene, term id, evidence code, qualifier
NO_ID = frozenset(["", "-", ".", "NA", "N/A", "#N/A", "NaN", "<NA>", "---"])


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


@dataclass
class IdMap:
    """A row has the ids of one gene, and its looser synonyms.

    `gene_of` gives the gene of a product or an isoform; a table only suggests that.
    """

    format: str
    path: StrPath
    rows: list[tuple[list[str], list[str]]] = field(default_factory=list)
    gene_of: dict[str, str] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)  # of a GPI, by id

    def add(self, ids: list[str], synonyms: list[str]) -> None:
        check_row_count(len(self.rows) + 1, self.path)
        ids = [id_ for id_ in ids if id_ not in NO_ID]
        self.rows.append((ids, [id_ for id_ in synonyms if id_ not in NO_ID]))


@dataclass
class Collection:
    """`members` has the gene ids of each set, by the set's id. The sets may form a graph."""

    path: StrPath
    format: str
    terms: list[Term]
    members: dict[str, list[str]]
    source: str = ""  # where they are from, if the name of the file does not say

    def gene_ids(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(self.members.values())))


def check_row_count(count: int, path: StrPath) -> None:
    """For the files whose rows are all kept in memory as they are."""
    if count > limits.TABLE_LINES:
        raise DataError(f"the file is over the limit of {limits.TABLE_LINES:,} rows", place=path)
