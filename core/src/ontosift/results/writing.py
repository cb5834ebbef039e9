"""`Results` as the text of the results table."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontosift.results.columns import type_of
from ontosift.results.kernels import text
from ontosift.results.kernels.text import Bytes, Texts, as_words, quoted, write_rows
from ontosift.results.model import Cells, ListColumn, Results, TextColumn

_Written = TextColumn | ListColumn | NDArray[Any] | str

_TRUTH_VALUES = Texts(["false", "true", ""])
_NO_ITEMS = np.empty(0, np.int32)
_POOL_BYTES = 1 << 22


def format_header(columns: Iterable[str]) -> bytes:
    return ("\t".join(columns) + "\n").encode()


class RowFormatter:
    """It keeps its buffers, and the texts that it has packed, for the next rows."""

    def __init__(self) -> None:
        self._pool, self._out = _TextPool(), np.empty(0, np.uint8)

    def format(self, results: Results) -> memoryview:
        """The rows' text, which is valid until the next call."""
        pool, columns = self._pool, _with_constants_joined(results)
        pool.forget_if_full()
        cells = np.empty((len(columns), results.row_count))
        plan, items, room = [], [_NO_ITEMS], text.SLACK
        last_list = None
        for place, column in enumerate(columns):
            if isinstance(column, np.ndarray):
                cells[place], step, longest = column, (text.NUMBER, 0, 0), text.LONGEST_NUMBER
            elif isinstance(column, str):
                first, longest = pool.add_line(column)
                cells[place], step = 0, (text.TEXT, first, 0)
            elif isinstance(column, TextColumn):
                first, longest = pool.add(column.texts)
                cells[place], step = column.codes, (text.TEXT, first, 0)
            else:
                first, longest = pool.add(column.texts)
                cells[place], step = column.codes.start[1:], (text.SAME_LIST, 0, 0)
                if column is not last_list:
                    step, last_list = (text.LIST, first, sum(map(len, items))), column
                    items.append(column.codes.items)
                room += len(column.codes.items) * (longest + 1)
            plan.append(step)
            room += results.row_count * (longest + 1)
        if len(self._out) < room:
            self._out = np.empty(2 * room, np.uint8)
        sources = np.array(plan), cells, pool.start, as_words(pool.data), np.concatenate(items)
        return self._out[: write_rows(*sources, self._out, as_words(self._out))].data


def _with_constants_joined(results: Results) -> list[_Written]:
    """The columns as numbers, texts and lists. Neighbours that never change are one text."""
    joined: list[_Written] = []
    columns = [_as_written(name, column) for name, column in results.columns.items()]
    for kind, group in groupby(columns, type):
        neighbours = list(group)
        joined += ["\t".join(map(str, neighbours))] if kind is str else neighbours
    return joined


def _as_written(name: str, column: Cells) -> _Written:
    if isinstance(column, float):
        if column != column:
            return ""
        return _TRUTH_VALUES.values[int(column)] if _is_flag(name) else f"{column:.8g}"
    if isinstance(column, str):
        return quoted(" ".join(column.split()))
    if isinstance(column, ListColumn) and column.texts.has_quotes:  # they go around the cell
        return TextColumn.of(column.joined())
    if isinstance(column, np.ndarray) and _is_flag(name):
        return TextColumn(np.fmin(column, 2), _TRUTH_VALUES)  # NaN becomes the empty text
    return column


@cache
def _is_flag(name: str) -> bool:
    return type_of(name).python_type is bool


class _TextPool:
    """Texts end to end: text i is the bytes from `start[i]` to `start[i + 1] - 1`."""

    def __init__(self) -> None:
        self.data, self.start = np.empty(text.SLACK, np.uint8), np.zeros(1, np.int64)
        self._count = self._size = 0
        self._known: dict[Texts | str, tuple[int, int]] = {}

    def forget_if_full(self) -> None:
        if self._size > _POOL_BYTES:
            self._count = self._size = 0
            self._known.clear()

    def add(self, texts: Texts) -> tuple[int, int]:
        """The number of the first text, and the length of the longest."""
        return self._known.get(texts) or self._append(texts, texts.lines())

    def add_line(self, line: str) -> tuple[int, int]:
        return self._known.get(line) or self._append(line, line)

    def _append(self, key: Texts | str, lines: str) -> tuple[int, int]:
        data: Bytes = np.frombuffer(f"{lines}\n".encode(errors="replace"), np.uint8)
        ends = (data == ord("\n")).nonzero()[0] + (self._size + 1)
        first, count, size = self._count, self._count + len(ends), self._size + len(data)
        self.data = _at_least(self.data, size + text.SLACK)
        self.start = _at_least(self.start, count + 1)
        self.data[self._size : size], self.start[first + 1 : count + 1] = data, ends
        self._count, self._size = count, size
        longest = len(data) if len(ends) == 1 else int((ends - self.start[first:count]).max())
        self._known[key] = first, longest
        return first, longest


def _at_least(buffer: NDArray[Any], length: int) -> NDArray[Any]:
    if len(buffer) >= length:
        return buffer
    larger = np.empty(2 * length, buffer.dtype)
    larger[: len(buffer)] = buffer
    return larger
