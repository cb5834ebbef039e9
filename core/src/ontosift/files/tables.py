"""Any table as rows of text: tabs, commas, semicolons or spaces, a workbook, or a DataFrame."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from io import BufferedReader
from itertools import chain, islice, repeat
from operator import itemgetter
from pathlib import PurePath
from typing import Any

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.delimited import PADDING, Allowance, Batch, find_separator, split_lines
from ontosift.files.opening import StrPath, as_text, is_path, lines_of, open_bytes
from ontosift.files.workbooks import is_workbook, read_sheets

NumberedCells = tuple[int, list[str]]  # a line's number, and its cells up to the last filled one
Fits = Callable[["Table"], object]

TITLE_ROWS = 100  # how far down a header may be
_HEAD_ROWS, _HEAD_CELLS = 500, 2_000_000
_MARKUP = re.compile(r"(?i)\s*<(!doctype|html|\?xml|head|body)")


class Table:
    """The rows of a file or a sheet. Those below its `head` stream, once.

    A text file also has its `lines`, which may be read instead, and their `opening`.
    """

    def __init__(self, source: str, batches: Iterator[Batch]) -> None:
        self.source, self.name = source, PurePath(source).name  # notes are kept and passed on
        self.separator, self.opening, self.lines = "\t", list[str](), iter(list[str]())
        self.allowance = Allowance(math.inf, math.inf)
        self._read: list[Batch] = []
        self._unread, self._margin = batches, 0

    @cached_property
    def head(self) -> list[NumberedCells]:
        """The first filled rows, by which a layout is told."""
        head = list(islice(_filled_rows(self._remembered()), _HEAD_ROWS))
        self._margin = min((row.index(next(filter(None, row))) for _, row in head), default=0)
        return [(line, cells[self._margin :]) for line, cells in head]

    @cached_property
    def first_rows(self) -> list[list[str]]:
        """The cells of the `head`."""
        return [cells for _, cells in self.head]

    def _remembered(self) -> Iterator[Batch]:
        cell_count = 0
        while cell_count < _HEAD_CELLS and (batch := next(self._unread, None)):
            cell_count += sum(map(len, batch[1]))
            self._read.append(batch)
            yield batch

    def batches(self, start: int = 0) -> Iterator[Batch]:
        """The rows below the first `start` of the head."""
        above = max((line for line, _ in self.head[:start]), default=0)
        for lines, rows in chain(self._read, self._unread):
            if lines[0] <= above:
                skipped = sum(line <= above for line in lines)
                lines, rows = lines[skipped:], rows[skipped:]
            yield lines, [row[self._margin :] for row in rows] if self._margin else rows

    def rows(self, start: int = 0) -> Iterator[NumberedCells]:
        return _filled_rows(self.batches(start))

    def lift_limits(self, lines: float = math.inf) -> None:
        """For a reader that streams the rows, and keeps none."""
        self.allowance.characters, self.allowance.lines = math.inf, lines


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


def cell_text(value: object) -> str:
    """A value as it would be typed: the Entrez id 7157.0 is `7157`."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None or type(value).__name__ == "NAType" else str(value)


def is_table(value: object) -> bool:
    """A file or a DataFrame, and not the genes or scores themselves."""
    return is_path(value) or (hasattr(value, "columns") and hasattr(value, "iloc"))


@contextmanager
def open_tables(
    given: Any,
    fits: Fits = bool,
    sheet: str | None = None,
    *,
    option: str | None = "sheet",
    size_limit: float = limits.TABLE_SIZE,
    label: str = "the table",
) -> Iterator[dict[str, Table]]:
    """A workbook's `sheet`, which `option` names, or else those that fit, or else the first.

    A text file has one table, under no name. So has a DataFrame, which messages call `label`.
    """
    if not is_path(given):
        yield _chosen({"": _frame_table(given, label)}, label, fits, sheet, option)
        return
    with open_bytes(given) as stream:
        yield _chosen(tables_in(stream, given, size_limit), str(given), fits, sheet, option)


def tables_in(stream: BufferedReader, path: StrPath, size_limit: float) -> dict[str, Table]:
    if not is_workbook(stream):
        return {"": _text_table(lines_of(as_text(stream), path), path, size_limit)}
    sheets = {name: value_table(str(path), rows) for name, rows in read_sheets(stream, path)}
    return {name: table for name, table in sheets.items() if table.head}


@contextmanager
def open_table(
    given: Any,
    fits: Fits = bool,
    sheet: str | None = None,
    *,
    option: str | None = None,
    **more: Any,
) -> Iterator[Table]:
    """As `open_tables`, where only one sheet can be meant."""
    with open_tables(given, fits, sheet, option=option, **more) as tables:
        if len(tables) > 1:
            remedy = f"name one with {named(option)}" if option else "save one as its own file"
            problem = f"several sheets could be meant; {remedy}: {listed(tables)}"
            raise DataError(problem, place=given)
        yield from tables.values()


def _chosen(
    tables: dict[str, Table], source: str, fits: Fits, sheet: str | None, option: str | None
) -> dict[str, Table]:
    if sheet is None or option is None:
        fitting = {name: each for name, each in tables.items() if len(tables) == 1 or fits(each)}
        return fitting or dict(islice(tables.items(), 1)) or {"": value_table(source, [])}
    if "" in tables:
        raise UsageError(f"{source} is no workbook; leave out {named(option)}")
    if sheet not in tables:
        raise UsageError(f"{source} has no filled sheet {sheet!r}; it has {listed(tables)}")
    return {sheet: tables[sheet]}


def _text_table(rest: Iterator[str], path: StrPath, size_limit: float) -> Table:
    opening, size, rows = [], 0, 0
    for line in islice(rest, 100 * _HEAD_ROWS):
        opening.append(line)
        size, rows = size + len(line), rows + (line[:1] not in "!#")
        if rows == _HEAD_ROWS or size > limits.LINE_LENGTH:
            break
    if _MARKUP.match("".join(opening[:1])):
        raise DataError("this is an HTML or XML page, not a table", place=path)
    lines, separator = chain(opening, rest), find_separator(opening)
    allowance = Allowance(size_limit, limits.TABLE_LINES)
    table = Table(str(path), split_lines(lines, separator, allowance, path))
    table.lines, table.opening = lines, opening
    table.separator, table.allowance = separator, allowance
    return table


def _frame_table(frame: Any, source: str) -> Table:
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
