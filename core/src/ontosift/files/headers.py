"""Finding a table's header below any titles and comments, and its columns under that."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import filterfalse

from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.cells import (
    GENE_TITLES,
    MISSING,
    cell_at,
    counts_rows,
    has_number,
    is_decimal,
    is_numeric,
    plain,
    titled,
    to_number,
)
from ontosift.files.tables import TITLE_ROWS, NumberedCells, Table

_WIDEST = 2000  # the cells by which a header is told
_FULL_ROWS_ABOVE = 5  # headings, or titles that a comma has split
_R_TITLES = (["x"], ["V1"], ["", "x"], ["", "V1"], ["", "0"])
# #N/A and its like stand for an id that a spreadsheet could not look up. ``` is Markdown.
_COMMENT = re.compile(r"#(?!(N/A|NV|[A-Z/0]+[!?])$)|```")
_MISTYPED = re.compile(r"(^|\s)\W*\d+[.,]\d")


def find_header(table: Table, count_titles: Callable[[list[str]], int]) -> tuple[int, bool]:
    """The first row of the body, and whether a header stands above it.

    That is the row in which the reader counts most titles that it knows. Without any, it is a
    row that R or pandas wrote, or one of text above numbers.
    """
    rows = [cells[:_WIDEST] for cells in table.first_rows[:TITLE_ROWS]]
    widths = sorted([1, *map(len, table.first_rows)])
    width = widths[len(widths) // 2]
    filled = [place for place, cells in enumerate(rows) if not _is_prose(cells, width)]
    full = [place for place in filled if len(rows[place]) >= width - 1]
    if not full:
        return min(filled, default=0), False
    counts = {
        place: count_titles(cells)
        for place, cells in enumerate(rows[: full[0] + 1 + _FULL_ROWS_ABOVE])
        if (len(cells) > 1 or width == 1) and not _is_like_the_next(rows, place)
    }
    best = max(counts, key=lambda n: (counts[n], min(len(rows[n]), width)), default=0)
    # Below a row that is as long, a single word such as ID or orf is a gene.
    if counts.get(best, 0) > any(len(rows[n]) >= len(rows[best]) for n in full if n < best):
        return best + 1, True
    first = rows[filled[0]]
    if first in _R_TITLES or (len(first) > 2 and counts_rows(first[not first[0] :])):
        return filled[0] + 1, True
    numeric = [place for place in full if has_number(rows[place])]
    above = [place for place in full if place < min(numeric, default=0)]
    headers = [place for place in above if not _lacks_its_number(rows[place], width)]
    if headers and width > 1 and 2 * len(numeric) > len(full) - len(above):
        return headers[-1] + 1, True
    return filled[0], False


def _is_prose(cells: Sequence[str], width: int) -> bool:
    """Is this a comment or a title, such as `Genes up in tumours`? `18S rRNA` is a gene."""
    is_title = len(cells) == 1 and (" " in cells[0] or cells[0].endswith(":") or width > 2)
    is_remark = cells[0].startswith(("#", "sep=", "```"))
    return is_remark or (is_title and not re.match(r"[\d.]+S ", cells[0]))


def _is_like_the_next(rows: Sequence[list[str]], place: int) -> bool:
    """Rows of data may share a word such as `gene` or `P`, as a header and a row never do."""
    own, below = [*rows, []][place : place + 2]
    return own != below and any(
        cell and cell == other for cell, other in zip(own, below, strict=False)
    )


def _lacks_its_number(cells: Sequence[str], width: int) -> bool:
    """Is this a gene whose number is missing or mistyped, and so not the header?"""
    if len(cells) != width:
        return len(cells) == 1 and to_number(cells[0]) is None and cells[0] not in _R_TITLES[0]
    return to_number(cells[-1]) is not None or bool(width == 2 and _MISTYPED.search(cells[1][:100]))


def is_comment(cells: Sequence[str]) -> bool:
    return bool(cells and _COMMENT.match(cells[0]))


def titles_at(table: Table, place: int) -> list[str]:
    """A header's titles. R leaves out that of its row names, which only longer rows show."""
    written, *rows = table.first_rows[place:]
    titles = [written[0].lstrip("# "), *written[1:]]
    beyond = [cells[-1] for cells in rows if len(cells) == len(titles) + 1]
    if not titles[0] or not beyond:
        return titles
    # Under a title of genes the second cells would be those genes; the first are never decimals.
    is_of_genes = bool(titled(titles[:1], GENE_TITLES))
    if any(is_decimal(cell_at(cells, is_of_genes)) for cells in rows):
        return titles
    # Rows whose last number is missing look no longer, while a few may have a remark.
    share = 0.1 if is_numeric(beyond) and titles[1:] and not is_of_genes else 0.5
    return ["", *titles] if len(beyond) > share * len(rows) else titles


class Headed:
    """A table's columns, as its header and the rows of its `head` show them."""

    def __init__(self, table: Table, start: int, has_header: bool) -> None:
        self.table, self.start = table, start
        self.source, self.name = table.source, table.name
        self.titles: Sequence[str] = titles_at(table, start - 1) if has_header else []
        self._header = table.first_rows[start - 1] if has_header else None
        self.head = list(filter(self._is_data, table.first_rows[start:]))
        self.width = max([len(self.titles), *map(len, self.head)])
        self._samples: dict[int, list[str]] = {}

    @property
    def headings(self) -> list[str]:
        """The row above the header, unless that is a title."""
        above = self.table.first_rows[self.start - 2] if self.titles and self.start > 1 else []
        return above if sum(map(bool, above)) > 1 else []

    def _is_data(self, cells: list[str]) -> bool:
        """Files that were joined repeat their header."""
        return bool(cells) and cells != self._header and not is_comment(cells)

    def rows(self) -> Iterator[NumberedCells]:
        return (row for row in self.table.rows(self.start) if self._is_data(row[1]))

    def error(self, problem: str) -> DataError:
        return DataError(problem, place=self.source)

    def label(self, column: int) -> str:
        title = cell_at(self.titles, column)
        return title if title and self.titles.count(title) == 1 else f"column {column + 1}"

    def labels(self, columns: Iterable[int], most: int = 12) -> str:
        return listed(map(self.label, columns), most)

    def plain_title(self, column: int) -> str:
        return plain(cell_at(self.titles, column)[:200])

    def is_titled(self, column: int, *patterns: str) -> bool:
        return bool(re.fullmatch("|".join(patterns), self.plain_title(column)))

    def titled(self, *patterns: str, but: Collection[int] = ()) -> list[int]:
        """The columns with such titles, by the order of the patterns."""
        return list(filterfalse(but.__contains__, titled(self.titles, patterns)))

    def column(self, wanted: str, option: str) -> int:
        """The one that the user names by its title, or by its number from 1."""
        for same in (str.strip, str.casefold):
            found = [n for n, title in enumerate(self.titles) if same(title) == same(wanted)]
            if len(found) == 1:
                return found[0]
            if found:
                raise UsageError(
                    f"{self.source} has several columns {wanted!r}; give {named(option)} a number"
                )
        if re.fullmatch(r"[0-9]{1,9}", wanted) and 1 <= int(wanted) <= self.width:
            return int(wanted) - 1
        has = listed(filter(None, self.titles)) or f"{self.width} columns and no header"
        raise UsageError(f"{named(option)}: {self.source} has no column {wanted!r}; it has {has}")

    def columns_but(self, taken: Collection[int] = (), among: int = 200) -> list[int]:
        """Only the first columns are searched for a role; a wider table is a matrix."""
        return [column for column in range(min(self.width, among)) if column not in taken]

    def numeric_but(self, taken: Collection[int], among: int = 50) -> list[int]:
        return [c for c in self.columns_but(taken, among) if is_numeric(self.sample(c))]

    def sample(self, column: int) -> list[str]:
        """The column's filled cells in the head."""
        if column not in self._samples:
            cells = (cell_at(row, column) for row in self.head)
            self._samples[column] = [cell for cell in cells if cell.casefold() not in MISSING]
        return self._samples[column]

    def is_whole(self, column: int) -> bool:
        """Does it hold whole numbers? pandas writes 7157.0 in a column with a gap."""
        return "".join(cell.removesuffix(".0") for cell in self.sample(column)).isdecimal()

    @property
    def may_be_numbered(self) -> bool:
        """R and pandas give their row numbers no title. Filtering leaves gaps, but no repeats."""
        cells = self.sample(0)
        return not cell_at(self.titles, 0) and self.is_whole(0) and len(set(cells)) == len(cells)
