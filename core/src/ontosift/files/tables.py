"""Any table as rows of text: tabs, commas, semicolons or spaces, a workbook, or a DataFrame."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath, as_text, lines_of, open_bytes

if TYPE_CHECKING:
    import pandas as pd

NumberedCells = tuple[int, list[str]]  # a line's number, and its cells up to the last filled one

HEAD_ROWS = 500
TITLE_ROWS = 100  # how far down a header may be

_BREAKS_IN_A_ROW = 50
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MARKUP = re.compile(r"(?i)\s*<(!doctype|html|\?xml|head|body)")
_PADDING = " \t\xa0\u200b\ufeff\ufffd\u3000\x1a"


@dataclass
class Table:
    """`head` holds the first filled rows, by which a layout is told; `rest` streams the others."""

    source: str
    head: list[NumberedCells]
    rest: Iterator[NumberedCells]
    separator: str = "\t"

    def rows(self, start: int = 0) -> Iterator[NumberedCells]:
        return chain(self.head[start:], self.rest)

    def find_row(self, test: Callable[[list[str]], object]) -> int | None:
        """The place in `head` of the first row that passes."""
        return next((i for i, (_, cells) in enumerate(self.head[:TITLE_ROWS]) if test(cells)), None)

    def titles(self, header: int) -> list[str]:
        """A header row's titles. R leaves out the one above its row names."""
        titles = [self.head[header][1][0].lstrip("# "), *self.head[header][1][1:]]
        widths = [len(cells) for _, cells in self.head[header + 1 :]]
        shifted = titles[0] and 2 * widths.count(len(titles) + 1) > len(widths)
        return ["", *titles] if shifted else titles


@contextmanager
def open_table(
    path: StrPath, sheet: str | None = None, fits: Callable[[Table], object] = bool
) -> Iterator[Table]:
    """Of a workbook's sheets, it takes `sheet`, or else the only one that `fits`."""
    with open_bytes(path) as stream:
        if is_workbook(stream):
            yield workbook_table(stream, path, sheet, fits)
        else:
            yield text_table(lines_of(as_text(stream), path, limits.TABLE_SIZE), path)


def text_table(lines: Iterator[str], path: StrPath, most_lines: int = limits.TABLE_LINES) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    opening = first_lines(lines)
    if opening and _MARKUP.match(opening[0]):
        raise DataError(f"{path}: this is an HTML or XML page, not a table")
    separator = _find_separator(opening)
    rows = _split(_limited(chain(opening, lines), most_lines, path), separator, path)
    return _table(str(path), rows, separator)


def _limited(lines: Iterator[str], most: int, path: StrPath) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, with their numbers."""
    yield from filter(itemgetter(1), enumerate(islice(lines, most), 1))
    if next(lines, None) is not None:
        raise DataError(f"{path}: the file is over the limit of {most:,} lines")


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


def _split(
    lines: Iterator[tuple[int, str]], separator: str, path: StrPath
) -> Iterator[NumberedCells]:
    if not separator:
        for number, line in lines:
            yield number, [line.strip(_PADDING + '",;')]
        return
    for number, line in lines:
        if '"' not in line:
            yield number, line.split(separator) if separator != " " else line.split()
            continue
        following = map(itemgetter(1), islice(lines, _BREAKS_IN_A_ROW))
        more = chain([line.strip(" ")], following)
        # Where a cell runs over a line's end, only strict quoting tells it from a stray quote.
        strict = line.count('"') % 2 == 1
        reader = csv.reader(more, delimiter=separator, skipinitialspace=True, strict=strict)
        try:
            cells = next(reader)
        except csv.Error as error:
            raise DataError(f"{path}, line {number}: a quotation mark is not closed") from error
        yield number, cells


def _table(source: str, rows: Iterable[NumberedCells], separator: str = "\t") -> Table:
    rest = _trimmed(rows)
    head, cell_count = [], 0
    for row in islice(rest, HEAD_ROWS):
        head.append(row)
        if (cell_count := cell_count + len(row[1])) > limits.LINE_LENGTH:
            break
    margin = min((next(i for i, c in enumerate(cells) if c) for _, cells in head), default=0)
    if margin:
        head = [(number, cells[margin:]) for number, cells in head]
        rest = ((number, cells[margin:]) for number, cells in rest if cells[margin:])
    return Table(source, head, rest, separator)


def _trimmed(rows: Iterable[NumberedCells]) -> Iterator[NumberedCells]:
    for number, raw in rows:
        cells = [cell.strip(_PADDING) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def is_workbook(stream: io.BufferedReader) -> bool:
    return stream.peek(4).startswith(_WORKBOOK_SIGNATURES)


def workbook_table(
    stream: io.BufferedReader, path: StrPath, sheet: str | None, fits: Callable[[Table], object]
) -> Table:
    tables = {}
    for name, rows in _read_sheets(stream, path).items():
        numbered = ((number, list(map(cell_text, row))) for number, row in enumerate(rows, 1))
        if (table := _table(str(path), numbered)).head:
            tables[name] = table
    if sheet is not None:
        if sheet not in tables:
            raise UsageError(f"{path} has no filled sheet {sheet!r}; it has {listed(tables)}")
        return tables[sheet]
    fitting = [name for name, table in tables.items() if fits(table)] or list(tables)[:1]
    if len(fitting) > 1:
        raise DataError(
            f"{path}: the sheets {listed(fitting)} could each be meant; save one as a file of "
            f"its own or, if it has the genes of interest, name it with {named('sheet')}"
        )
    return tables[fitting[0]] if fitting else _table(str(path), ())


def _read_sheets(stream: io.BufferedReader, path: StrPath) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    data = io.BytesIO(stream.read(limits.WHOLE_FILE + 1))
    try:
        size = len(data.getbuffer())
        if size <= limits.WHOLE_FILE and data.getvalue().startswith(b"PK"):
            size = sum(entry.file_size for entry in zipfile.ZipFile(data).infolist())
        if size > limits.WHOLE_FILE:
            raise DataError(
                f"{path}: unpacked, the workbook is over the limit of "
                f"{limits.WHOLE_FILE / 1e6:,.0f} MB"
            )
        data.seek(0)
        workbook = CalamineWorkbook.from_filelike(data)
        return {
            name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in workbook.sheet_names
        }
    except (CalamineError, zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise DataError(f"{path}: this is neither text nor a readable workbook") from error


def frame_table(frame: pd.DataFrame) -> Table:
    """A DataFrame's rows. Its index comes first, as R's row names do."""
    titles = [name or "" for name in frame.index.names] + list(frame.columns)
    labels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    columns = [column.tolist() for column in (*labels, *(column for _, column in frame.items()))]
    rows = chain([titles], zip(*columns, strict=True))
    return _table("the table", ((n, list(map(cell_text, row))) for n, row in enumerate(rows, 1)))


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
