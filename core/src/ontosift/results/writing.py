"""`Results` as the text of the results table.

msgspec writes the numbers and flags: JSON spells them as a table may, in a third of Python's time.
"""

from collections.abc import Iterable, Mapping
from itertools import groupby, islice, repeat
from typing import Any

import msgspec
import numpy as np

from ontosift.base.arrays import Floats
from ontosift.results.columns import type_of
from ontosift.results.model import Cells, Results

_DIGITS = 8
_EXACT_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])
_EMPTY = msgspec.Raw(b"")
_JSON = msgspec.json.Encoder()
_AS_TABS = bytes.maketrans(b",[", b"\t\t")

_Piece = str | list[str]  # of a line: the same in every row, or one for each


def format_header(columns: Iterable[str]) -> bytes:
    return ("\t".join(columns) + "\n").encode()


def quoted(cell: str) -> str:
    """A cell with a quotation mark is quoted: pandas and R would else swallow the next rows."""
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


def as_cell(text: str) -> str:
    """Any text, without the white space that would break a table."""
    return quoted(" ".join(text.split()))


def format_rows(results: Results) -> bytes:
    pieces: list[_Piece] = []
    for is_text, run in groupby(results.columns.items(), lambda each: type_of(each[0]).is_text):
        columns: dict[str, Any] = dict(run)
        if is_text:
            for each in columns.values():
                pieces += ["\t", each.tolist() if isinstance(each, np.ndarray) else as_cell(each)]
        else:
            pieces.append(_numbers(columns, results.row_count))
    pieces = [*pieces[1:], "\n"]  # a table begins with a text, and that needs no tab
    text = _lines(pieces, results.row_count)
    if '"' in text:
        pieces = [each if isinstance(each, str) else list(map(quoted, each)) for each in pieces]
        text = _lines(pieces, results.row_count)
    return text.encode(errors="replace")


def _lines(pieces: list[_Piece], row_count: int) -> str:
    """One join of all rows' pieces is quicker than one for each row."""
    columns: list[_Piece] = []
    for piece in pieces:
        if columns and isinstance(piece, str) and isinstance(columns[-1], str):
            columns[-1] += piece
        else:
            columns.append(piece)
    whole = [""] * (len(columns) * row_count)
    for place, each in enumerate(columns):
        whole[place :: len(columns)] = [each] * row_count if isinstance(each, str) else each
    return "".join(whole)


def _numbers(columns: Mapping[str, Cells], row_count: int) -> _Piece:
    """For each row, its cells of these columns, each after a tab."""
    cells: dict[str, Iterable[Any]] = {}
    fractions = {}
    for name, column in columns.items():
        kind = type_of(name).python_type
        if not isinstance(column, np.ndarray):
            cells[name] = repeat(_cell(column, kind))
        elif kind is float:
            fractions[name] = column
        elif column.dtype.kind == "f":  # counts or flags, of which some may be missing
            cells[name] = [kind(each) if each == each else _EMPTY for each in column.tolist()]
        else:
            cells[name] = column.tolist()
    if fractions:
        cells.update(zip(fractions, _rounded(np.array([*fractions.values()])), strict=True))
    varies = any(isinstance(column, np.ndarray) for column in columns.values())
    rows = zip(*(cells[name] for name in columns), strict=False)
    text = _JSON.encode_lines(islice(rows, row_count if varies else 1))
    lines = text.translate(_AS_TABS).decode().split("]\n")[:-1]
    return lines if varies else lines[0]


def _rounded(columns: Floats) -> list[list[Any]]:
    """To their significant digits: all at once where that is exact, and the rest one by one."""
    with np.errstate(all="ignore"):
        decimals = _DIGITS - 1 - np.floor(np.log10(abs(columns) + (columns == 0)))
        exact = (decimals >= 0) & (decimals < len(_EXACT_POWERS_OF_TEN))
        scale = _EXACT_POWERS_OF_TEN.take(decimals.astype(np.intp), mode="clip")
    cells: list[list[Any]] = (np.rint(columns * scale) / scale + 0.0).tolist()  # -0 becomes 0
    places, values = np.argwhere(~exact).tolist(), columns[~exact].tolist()
    for (column, row), value in zip(places, values, strict=True):
        cells[column][row] = _cell(value, float)
    return cells


def _cell(value: Any, kind: type) -> object:
    if value != value:
        return _EMPTY
    if kind is float:  # JSON has no infinity
        return msgspec.Raw(b"%.*g" % (_DIGITS, value))
    return kind(value)
