"""Any table as rows of text: tabs, commas, semicolons or spaces, a workbook, or a DataFrame."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from operator import itemgetter
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath, as_text, lines_of, open_bytes
from ontosift.files.workbooks import is_workbook as is_workbook
from ontosift.files.workbooks import read_sheets

if TYPE_CHECKING:
    import pandas as pd

NumberedCells = tuple[int, list[str]]  # a line's number, and its cells up to the last filled one
Batch = tuple[Sequence[int], Any]  # some lines' numbers, and their values as they came

HEAD_ROWS = 500
TITLE_ROWS = 100  # how far down a header may be
PADDING = " \t\xa0\u200b\ufeff\ufffd\u3000\x1a"

_BATCH_SIZE = 1 << 16  # characters
_BREAKS_IN_A_ROW = 50
_HEAD_CELLS = 2_000_000
_MARKUP = re.compile(r"(?i)\s*<(!doctype|html|\?xml|head|body)")


class EvenRows:
    """Rows of one width, kept as one list of cells, from which columns are cut at little cost."""

    def __init__(self, text: str, separator: str) -> None:
        self._count = text.count("\n") + 1
        self._cells = text.replace("\n", f"{separator}\n{separator}").split(separator)
        self.width = (len(self._cells) + 1) // self._count - 1
        ends = self._cells[self.width :: self.width + 1]
        self.are_even = ends.count("\n") == len(ends) == self._count - 1

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, row: int) -> list[str]:
        first = row * (self.width + 1)
        return self._cells[first : first + self.width]

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return zip(*self.columns(), strict=True)

    def columns(self) -> list[list[str]]:
        return [self._cells[column :: self.width + 1] for column in range(self.width)]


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
    ) -> None:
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
                lines, rows = lines[skipped:], list(rows)[skipped:]
            yield lines, [row[self._margin :] for row in rows] if self._margin else rows

    def rows(self, start: int = 0) -> Iterator[NumberedCells]:
        return _filled_rows(self.batches(start))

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


def trimmed(row: Iterable[object]) -> list[str]:
    cells = [(cell if type(cell) is str else cell_text(cell)).strip(PADDING) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


@contextmanager
def open_tables(path: StrPath, size_limit: int = limits.TABLE_SIZE) -> Iterator[dict[str, Table]]:
    """A workbook's filled sheets by their names, or a text file's table under no name."""
    with open_bytes(path) as stream:
        if is_workbook(stream):
            yield sheet_tables(stream, path)
        else:
            yield {"": text_table(lines_of(as_text(stream), path, size_limit), path)}


def text_table(lines: Iterator[str], path: StrPath, most_lines: int = limits.TABLE_LINES) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    opening = first_lines(lines)
    if opening and _MARKUP.match(opening[0]):
        raise DataError(f"{path}: this is an HTML or XML page, not a table")
    separator = _find_separator(opening)
    batches = _split(chain(opening, lines), separator, most_lines, path)
    return Table(str(path), batches, separator, opening)


def first_lines(lines: Iterator[str]) -> list[str]:
    """Enough lines to tell a layout by, however long each is."""
    opening, size, rows = [], 0, 0
    for line in islice(lines, 100 * HEAD_ROWS):
        opening.append(line)
        size, rows = size + len(line), rows + (line[:1] not in "!#")
        if rows == HEAD_ROWS or size > limits.LINE_LENGTH:
            break
    return opening


def _find_separator(opening: Sequence[str]) -> str:
    """The one that splits most lines alike; none if the file is a single column."""
    filled = [line for line in opening if line.strip()]
    lines = [line for line in filled if not line.startswith("#")] or filled
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"
    unquoted = re.sub(r'"[^"\n]*"|"[^"]{0,1000}"', "x", "\n".join(lines))
    bare = [line.strip() for line in unquoted.split("\n")]
    evenness = {}
    for separator in (";", ",", "|"):
        counts = Counter(filter(None, (line.count(separator) for line in bare)))
        # Bars are also part of ids, such as sp|P04637|P53_HUMAN.
        if 2 * counts.total() >= len(bare) and (separator != "|" or _has_header(bare)):
            evenness[separator] = max(counts.values())
    if evenness:
        return max(evenness, key=evenness.__getitem__)
    if any("\t" in line for line in lines):
        return "\t"
    return " " if 2 * sum(" " in line for line in bare) > len(bare) else ""


def _has_header(lines: Sequence[str]) -> bool:
    return "|" in lines[0] and not re.search(r"\|\W*\d|\d{3}", lines[0])


def _split(lines: Iterator[str], separator: str, most_lines: int, path: StrPath) -> Iterator[Batch]:
    numbered, cell_count = enumerate(lines, 1), 0
    while True:
        texts, size, last = [], 0, 0
        for last, line in numbered:  # noqa: B007
            texts.append(line)
            size += len(line) + 1
            if size > _BATCH_SIZE and (len(texts) >= 32 or size > 64 * _BATCH_SIZE):
                break
        if not texts:
            return
        if last > most_lines:
            raise DataError(f"{path}: the file is over the limit of {most_lines:,} lines")
        numbers = range(last + 1 - len(texts), last + 1)
        if not any(texts):
            continue
        text = "\n".join(texts)
        cell_count += text.count(separator) if separator else 0
        if cell_count > (most_cells := limits.CELLS_IN_A_LINE * most_lines):
            raise DataError(f"{path}: the file is over the limit of {most_cells:,} cells")
        if not separator:
            yield numbers, [[line.strip(PADDING + '",;')] for line in texts]
        elif (bare := _without_quotes(text, separator)) is None:
            yield _split_quoted(numbers, texts, numbered, separator, path)
        elif separator != " " and (even := EvenRows(bare, separator)).are_even:
            yield numbers, even
        else:
            yield numbers, [line.split(separator.strip(" ") or None) for line in bare.split("\n")]


def _without_quotes(text: str, separator: str) -> str | None:
    """The lines without their quotation marks, if these protect nothing, as is usual with R."""
    if '"' not in text:
        return text
    pieces = text.split('"')
    quoted = "".join(pieces[1::2])
    before = {piece[-1:] for piece in pieces[2:-1:2]} | {pieces[0][-1:] or "\n"}
    if len(pieces) % 2 == 0 or before - {separator, "\n"} or separator in quoted or "\n" in quoted:
        return None
    return None if separator == " " and '""' in text else "".join(pieces)


def _split_quoted(
    places: range, texts: list[str], later: Iterator[tuple[int, str]], separator: str, path: StrPath
) -> Batch:
    with suppress(csv.Error):
        rows = list(csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True))
        if len(rows) == len(texts):
            return places, rows
    # A cell runs over a line's end, or a quotation mark is stray.
    lines, numbers, rows = zip(places, texts, strict=True), [], []
    for number, line in lines:
        numbers.append(number)
        if '"' not in line:
            rows.append(line.split(separator.strip(" ") or None))
            continue
        following = map(itemgetter(1), islice(chain(lines, later), _BREAKS_IN_A_ROW))
        more = chain([line.strip(" ")], following)
        # Where a cell runs over a line's end, only strict quoting tells it from a stray quote.
        strict = line.count('"') % 2 == 1
        reader = csv.reader(more, delimiter=separator, skipinitialspace=True, strict=strict)
        try:
            rows.append(next(reader))
        except csv.Error as error:
            raise DataError(f"{path}, line {number}: a quotation mark is not closed") from error
    return numbers, rows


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
            f"{path}: the sheets {listed(tables)} could each be meant; save one as its own file"
        )
    return next(iter(tables.values()))


def choose_sheets(
    tables: dict[str, Table], path: StrPath, sheet: str | None, fits: Callable[[Table], object]
) -> dict[str, Table]:
    """The sheet that is named, or else those that fit, or else the first."""
    if sheet is not None and "" in tables:
        raise UsageError(f"{path} is no workbook; leave out {named('sheet')}")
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
    has = f"{listed(filter(None, titles))}" if any(titles) else f"{width} columns and no header"
    raise UsageError(f"{named(option)}: {table.source} has no column {wanted!r}; it has {has}")


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def listed(words: Iterable[str], most: int = 12) -> str:
    """Users' words for a message: quoted, and cut short."""
    shown = [repr(word[:40]) for word in islice(words, most + 1)]
    return ", ".join(shown[:most] + ["..."] * (len(shown) > most))
