"""A table's body by columns, read once and kept compactly until a column is asked for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress, islice, zip_longest
from typing import Any

import numpy as np

from ontosift.base import limits
from ontosift.base.arrays import Floats, Mask
from ontosift.base.errors import DataError
from ontosift.files.cells import MISSING, decimal_marks, is_either_way, to_number
from ontosift.files.delimited import PADDING
from ontosift.files.headers import Headed
from ontosift.files.opening import paused_collector
from ontosift.files.tables import Table, cell_text, trimmed

_WIDEST = 20_000
_BLANKS: dict[Any, Any] = dict.fromkeys(["NA", ""], "nan")


class Grid(Headed):
    """All rows of a table, without comments, blank rows and repeated headers."""

    def __init__(self, table: Table, start: int, has_header: bool, *, strict: bool = False) -> None:
        """If `strict`, a row with more cells than titles is refused."""
        super().__init__(table, start, has_header)
        self.lines: list[int] = []
        self.header_repeats = False
        self._is_text = bool(table.opening)
        self._parts: list[list[Any]] = []  # for each batch, each column; text is joined by NULs
        self._cells: dict[int, list[str]] = {}
        self._numbers: dict[int, tuple[Floats, DataError | None]] = {}
        with paused_collector():
            for lines, rows in table.batches(start):
                if max(map(len, rows), default=0) > (len(self.titles) or self.width):
                    self._check_widths(lines, rows, strict)
                self._add(lines, rows)

    def _check_widths(self, lines: Sequence[int], rows: Any, strict: bool) -> None:
        """Between tabs a longer row has a remark; else a separator in a cell has shifted it."""
        separator = self.table.separator
        for line, cells in zip(lines, map(trimmed, rows), strict=True):
            if len(cells) <= len(self.titles) or not self._is_data(cells):
                continue
            if not self.titles:
                self.width = max(self.width, len(cells))
            elif strict and separator != "\t":
                raise DataError(
                    f"{len(cells)} cells under {len(self.titles)} "
                    f"titles; a cell that holds {separator!r} must be in quotes",
                    place=f"{self.source}, line {line}",
                )

    def _add(self, lines: Sequence[int], rows: Any) -> None:
        # Lines wider than any spreadsheet are a list, not a table.
        most = limits.TABLE_CELLS if self.width <= _WIDEST else limits.LIST_IDS
        if (len(self.lines) + len(rows)) * self.width > most:
            raise self.error(f"the table is over the limit of {most:,} cells")
        columns: list[Any] = list(islice(zip_longest(*rows, fillvalue=""), self.width))
        if not columns:
            return
        # Only a row that starts as the header, a comment or a blank row does needs a closer look.
        starts = columns[0] if self._is_text else list(map(cell_text, columns[0]))
        first = self._header[0] if self._header else ""
        odd = {i: trimmed(rows[i]) for i, c in enumerate(starts) if c == first or c[:1] in "#` "}
        self.header_repeats |= self._header in odd.values()
        if dropped := {i for i, cells in odd.items() if not self._is_data(cells)}:
            kept = [i not in dropped for i in range(len(rows))]
            lines = list(compress(lines, kept))
            columns = [tuple(compress(column, kept)) for column in columns]
        if lines:
            self.lines += lines
            self._parts.append(list(map("\0".join, columns)) if self._is_text else list(columns))

    def __len__(self) -> int:
        return len(self.lines)

    def cells(self, column: int) -> list[str]:
        if column not in self._cells:
            values = self._values(column)
            texts = values if self._is_text else map(cell_text, values)
            self._cells[column] = [text.strip(PADDING) for text in texts]
        return self._cells[column]

    def is_filled(self, column: int) -> Mask:
        return np.fromiter(map(bool, self.cells(column)), bool)

    def keys(self, *columns: int) -> Iterator[tuple[str, ...]]:
        """Each row's cells in these columns."""
        return zip(*map(self.cells, columns), strict=True)

    def count_values(self, *columns: int) -> int:
        """How many different keys the rows have."""
        return len(set(self.keys(*columns) if len(columns) != 1 else self.cells(columns[0])))

    def numbers(self, column: int, *, strict: bool = False) -> Floats:
        """NaN where one is missing. Text is missing too or, if `strict`, an error."""
        if column not in self._numbers:
            self._numbers[column] = self._parsed(column)
        numbers, problem = self._numbers[column]
        if strict and problem:
            raise problem
        return numbers

    def _parsed(self, column: int) -> tuple[Floats, DataError | None]:
        """A column's numbers, and what is wrong with the first cell that gives none."""
        values = self._values(column)
        texts = (value for value in values if isinstance(value, str))  # a workbook's number is sure
        if not (_are_counts(self.sample(column)) and any(map(is_either_way, texts))):
            with suppress(ValueError, TypeError):
                filled: Iterator[Any] = map(_BLANKS.get, values, values)
                return np.fromiter(map(float, filled), np.float64), None
        cells = self.cells(column)
        mark = self._decimal_mark(cells)
        unclear = [row for row, cell in enumerate(cells) if "," in cell and is_either_way(cell)]
        if unclear and not mark:
            return np.full(len(cells), np.nan), self.cell_error(
                unclear[0],
                column,
                "could have a decimal comma or a comma for thousands; "
                "save the column with decimal points, and no commas",
            )
        parsed = [to_number(cell, mark) for cell in cells]
        numbers = np.array(parsed, np.float64)
        if None in parsed:
            return numbers, self.cell_error(parsed.index(None), column, "is not a number")
        return numbers, None

    def _decimal_mark(self, cells: Sequence[str]) -> str:
        """The column's own, or else the table's. Beside `987`, `1,234` is a count."""
        marks = decimal_marks(cells)
        if not marks and _are_counts(cells):
            marks = {"." if "," in "".join(cells) else ","}
        marks = marks or decimal_marks(cell for row in self.head[:50] for cell in row[:50])
        return marks.pop() if len(marks) == 1 else ""

    def cell_error(self, row: int, column: int, problem: str) -> DataError:
        cell = f"{self.cells(column)[row][:40]!r} in {self.label(column)!r}"
        return DataError(f"{cell} {problem}", place=f"{self.source}, line {self.lines[row]}")

    def _values(self, column: int) -> list[Any]:
        parts = []
        for part in self._parts:
            values = part[column if column < len(part) else 0]
            values = values.split("\0") if self._is_text else values
            parts.append(values if column < len(part) else [""] * len(values))
        return list(chain.from_iterable(parts))


def _are_counts(cells: Sequence[str]) -> bool:
    """Whole numbers in the hundreds, and larger ones with grouped thousands, as lengths are."""
    filled = [cell for cell in cells if cell.casefold() not in MISSING]
    if not all(re.fullmatch(r"0|[1-9]\d{0,2}([.,]\d{3})*", cell) for cell in filled):
        return False
    lengths = set(map(len, filled))
    return 3 in lengths and max(lengths) > 3
