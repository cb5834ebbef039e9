"""Any table as rows of text: tabs, commas, semicolons or spaces, a workbook, or a DataFrame."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat
from operator import itemgetter
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.delimited import PADDING, Allowance, Batch, find_separator, split_lines
from ontosift.files.opening import StrPath, as_text, lines_of, open_bytes
from ontosift.files.workbooks import is_workbook as is_workbook
from ontosift.files.workbooks import read_sheets

if TYPE_CHECKING:
    import pandas as pd

NumberedCells = tuple[int, list[str]]  # a line's number, and its cells up to the last filled one

HEAD_ROWS = 500
TITLE_ROWS = 100  # how far down a header may be

_HEAD_CELLS = 2_000_000
_MARKUP = re.compile(r"(?i)\s*<(!doctype|html|\?xml|head|body)")


class Table:
    """`head` holds the first filled rows, by which a layout is told; the others stream, once.

    `opening` has the first lines of a text file.
    """

    def __init__(
        self,
        source: str,
        batches: Iterator[Batch],
        separator: str = "\t",
        opening: Sequence[str] = (),
        allowance: Allowance | None = None,
    ) -> None:
        self._allowance = allowance or Allowance(math.inf, math.inf)
        self.source, self.separator, self.opening = source, separator, opening
        self.name = PurePath(source).name  # for notes, which are kept and passed on
        self._read: list[Batch] = []
        self._unread = batches
        head = list(islice(_filled_rows(self._remembered()), HEAD_ROWS))
        self._margin = min((next(i for i, c in enumerate(row) if c) for _, row in head), default=0)
        self.head: list[NumberedCells] = [(line, cells[self._margin :]) for line, cells in head]

    def _remembered(self) -> Iterator[Batch]:
        cell_count = 0
        while cell_count < _HEAD_CELLS and (batch := next(self._unread, None)):
            cell_count += sum(map(len, batch[1]))
            self._read.append(batch)
            yield batch

    def batches(self, start: int = 0) -> Iterator[Batch]:
        """The rows below the first `start` of the head."""
        above = self.head[start - 1][0] if start else 0
        for lines, rows in chain(self._read, self._unread):
            if lines[0] <= above:
                skipped = sum(line <= above for line in lines)
                lines, rows = lines[skipped:], rows[skipped:]
            yield lines, [row[self._margin :] for row in rows] if self._margin else rows

    def rows(self, start: int = 0) -> Iterator[NumberedCells]:
        return _filled_rows(self.batches(start))

    def lift_limits(self) -> None:
        """For a reader that streams the rows, and keeps none."""
        self._allowance.characters = self._allowance.lines = math.inf

    def find_row(self, test: Callable[[list[str]], object]) -> int | None:
        """The place in `head` of the first row that passes."""
        return next((i for i, (_, cells) in enumerate(self.head[:TITLE_ROWS]) if test(cells)), None)

    def titles(self, header: int) -> list[str]:
        """A header row's titles. R leaves out the one above its row names."""
        titles = [self.head[header][1][0].lstrip("# "), *self.head[header][1][1:]]
        widths = [len(cells) for _, cells in self.head[header + 1 :]]
        shifted = titles[0] and 2 * widths.count(len(titles) + 1) > len(widths)
        return ["", *titles] if shifted else titles


def _filled_rows(batches: Iterable[Batch]) -> Iterator[NumberedCells]:
    for lines, rows in batches:
        yield from filter(itemgetter(1), zip(lines, map(trimmed, rows), strict=True))


def trimmed(row: Sequence[Any]) -> list[str]:
    try:
        cells = list(map(str.strip, row, repeat(PADDING)))
    except TypeError:  # a workbook's numbers
        return trimmed(list(map(cell_text, row)))
    while cells and not cells[-1]:
        cells.pop()
    return cells


@contextmanager
def open_tables(
    path: StrPath, size_limit: float = limits.TABLE_SIZE, most_lines: int = limits.TABLE_LINES
) -> Iterator[dict[str, Table]]:
    """A workbook's filled sheets by their names, or a text file's table under no name."""
    with open_bytes(path) as stream:
        if is_workbook(stream):
            yield sheet_tables(stream, path)
        else:
            yield {"": text_table(lines_of(as_text(stream), path), path, most_lines, size_limit)}


def text_table(
    lines: Iterator[str],
    path: StrPath,
    most_lines: int = limits.TABLE_LINES,
    size_limit: float = math.inf,
) -> Table:
    opening = first_lines(lines)
    if _MARKUP.match("".join(opening[:1])):
        raise DataError("this is an HTML or XML page, not a table", place=path)
    separator, allowance = find_separator(opening), Allowance(size_limit, most_lines)
    batches = split_lines(chain(opening, lines), separator, allowance, path)
    return Table(str(path), batches, separator, opening, allowance)


def first_lines(lines: Iterator[str]) -> list[str]:
    """Enough lines to tell a layout by, however long each is."""
    opening, size, rows = [], 0, 0
    for line in islice(lines, 100 * HEAD_ROWS):
        opening.append(line)
        size, rows = size + len(line), rows + (line[:1] not in "!#")
        if rows == HEAD_ROWS or size > limits.LINE_LENGTH:
            break
    return opening


def sheet_tables(stream: io.BufferedReader, path: StrPath) -> dict[str, Table]:
    tables = {name: value_table(str(path), rows) for name, rows in read_sheets(stream, path)}
    return {name: table for name, table in tables.items() if table.head}


def workbook_table(
    stream: io.BufferedReader, path: StrPath, sheet: str | None, fits: Callable[[Table], object]
) -> Table:
    """The sheet that is named, or else the only one that `fits`."""
    tables = choose_sheets(sheet_tables(stream, path), path, sheet, fits)
    if len(tables) > 1:
        raise DataError(
            f"the sheets {listed(tables)} could each be meant; save one as its own file", place=path
        )
    return next(iter(tables.values()))


def choose_sheets(
    tables: dict[str, Table],
    path: StrPath,
    sheet: str | None,
    fits: Callable[[Table], object],
    option: str = "sheet",
) -> dict[str, Table]:
    """The sheet that is named, or else those that fit, or else the first."""
    if sheet is not None and "" in tables:
        raise UsageError(f"{path} is no workbook; leave out {named(option)}")
    if sheet is not None and sheet not in tables:
        raise UsageError(f"{path} has no filled sheet {sheet!r}; it has {listed(tables)}")
    if sheet is not None:
        return {sheet: tables[sheet]}
    fitting = {name: table for name, table in tables.items() if len(tables) == 1 or fits(table)}
    return fitting or dict(islice(tables.items(), 1)) or {"": value_table(str(path), [])}


def frame_table(frame: pd.DataFrame, source: str) -> Table:
    """A DataFrame's rows. Its index comes first, as R's row names do."""
    titles = [name or "" for name in frame.index.names]
    titles += [" ".join(map(str, t)) if isinstance(t, tuple) else t for t in frame.columns]
    labels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    columns = [column.tolist() for column in (*labels, *(column for _, column in frame.items()))]
    table = value_table(source, [titles, *zip(*columns, strict=True)])
    table.name = source
    return table


def value_table(source: str, rows: list[Any]) -> Table:
    return Table(source, iter([(range(1, len(rows) + 1), rows)] if rows else []))


def cell_text(value: object) -> str:
    """A value as it would be typed: the Entrez id 7157.0 is `7157`."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None or type(value).__name__ == "NAType" else str(value)


def column_number(table: Table, titles: Sequence[str], wanted: str, option: str) -> int:
    """The column that a user names by its title, or by its number from 1."""
    for same in (str.strip, str.casefold):
        found = [i for i, title in enumerate(titles) if same(title) == same(wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            raise UsageError(
                f"{table.source} has several columns {wanted!r}; give {named(option)} a number"
            )
    width = max((len(cells) for _, cells in table.head), default=0)
    if re.fullmatch(r"[0-9]{1,9}", wanted) and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    has = listed(filter(None, titles)) if any(titles) else f"{width} columns and no header"
    raise UsageError(f"{named(option)}: {table.source} has no column {wanted!r}; it has {has}")


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""
