"""Writing a table's rows. Python's formatting would take ten times as long as the scoring."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontosift.base.arrays import Floats, Ints, Offsets, Words
from ontosift.base.kernels.jit import lean_kernel

Bytes = NDArray[np.uint8]

SLACK = 16  # text is copied this many bytes at a time, so every buffer has that much to spare
LONGEST_NUMBER = 16
NUMBER, TEXT, LIST, SAME_LIST = range(4)

_TAB, _NEWLINE, _COMMA, _SPACE, _MINUS, _PLUS, _POINT, _ZERO, _E = b"\t\n, -+.0e"
_POWERS_OF_TEN = np.array([float(f"1e{power}") for power in range(-308, 309)])
_ONE = np.uint64(1)
_ZEROS, _ZERO_POINT = np.frombuffer(b"000000000.000000", np.int64)


def quoted(cell: str) -> str:
    """A cell with a quotation mark is quoted: pandas and R would else swallow the next rows."""
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


class Texts:
    """What a column's cells point to. White space that would break a table becomes one space."""

    def __init__(self, values: Sequence[str]) -> None:
        joined = " ".join(values)
        if "  " in f" {joined} " or not joined.isprintable():
            values = [text if (tidy := " ".join(text.split())) == text else tidy for text in values]
        self.values, self.has_quotes = values, '"' in joined

    def take(self, codes: Ints) -> list[str]:
        texts: list[str] = self._objects.take(codes).tolist()
        return texts

    @cached_property
    def _objects(self) -> NDArray[np.object_]:
        return np.array(self.values, object)

    def lines(self) -> str:
        """As they are written, one on each line."""
        return "\n".join(map(quoted, self.values) if self.has_quotes else self.values)


def as_words(buffer: Bytes) -> Words:
    """A view in which item i is the eight bytes from byte i."""
    return np.ndarray(len(buffer) - 7, np.uint64, buffer, strides=(1,))


@lean_kernel
def write_rows(
    plan: Offsets,
    cells: Floats,
    start: Offsets,
    words: Words,
    items: Ints,
    out: Bytes,
    out_words: Words,
) -> int:
    """Write a line for each row, and return the number of bytes.

    `plan[column]` is the column's kind, its first text in `start` and its first item in `items`.
    `cells[column, row]` is a number, the number of a text, or where the row's list ends.
    """
    end = list_start = list_end = len(out) - len(out)  # a literal 0 would compile the callees twice
    for row in range(cells.shape[1]):
        for column in range(len(plan)):
            value, kind, first_text = cells[column, row], plan[column, 0], plan[column, 1]
            if kind == NUMBER:
                if not math.isnan(value):
                    end = _write_number(value, out, out_words, end)
            elif kind == TEXT:
                text = np.uint64(first_text + int(value))
                end = _copy(words, start[text], start[text + _ONE] - 1, out_words, end)
            elif kind == LIST:
                low, high = int(cells[column, row - 1]) if row else 0, int(value)
                list_start = end
                for i in range(plan[column, 2] + low, plan[column, 2] + high):
                    text = np.uint64(first_text + items[np.uint64(i)])
                    end = _copy(words, start[text], start[text + _ONE] - 1, out_words, end)
                    out[np.uint64(end)], out[np.uint64(end + 1)] = _COMMA, _SPACE
                    end += 2
                end = list_end = end - 2 * (low < high)
            else:
                end = _copy(out_words, list_start, list_end, out_words, end)
            out[np.uint64(end)] = _TAB
            end += 1
        out[end - 1] = _NEWLINE
    return end


@lean_kernel
def _copy(words: Words, first: int, last: int, out_words: Words, end: int) -> int:
    done = 0
    while True:
        out_words[np.uint64(end + done)] = words[np.uint64(first + done)]
        out_words[np.uint64(end + done + 8)] = words[np.uint64(first + done + 8)]
        done += SLACK
        if done >= last - first:
            return end + last - first


@lean_kernel
def _write_number(value: float, out: Bytes, out_words: Words, end: int) -> int:
    """Write a finite number as "%.8g" does."""
    out[np.uint64(end)] = _MINUS
    end += value < 0
    value = abs(value)
    exponent = 0
    if value < 1e8 and value == int(value):
        count = 1
        for power in range(1, 8):
            count += value >= _POWERS_OF_TEN[308 + power]
        digits, whole = _eight_digits(int(value)) >> 8 * (8 - count), count
    else:
        if value < 1e-290:
            value, exponent = value * 1e100, -100
        # 1233 / 4096 is log10(2), which makes this the power of ten or one under it.
        power = (int(np.float64(value).view(np.int64) >> 52) - 1023) * 1233 >> 12
        power += value >= _POWERS_OF_TEN[309 + power]
        power -= value < _POWERS_OF_TEN[308 + power]
        rounded = int(np.rint(value * _POWERS_OF_TEN[315 - power]))
        exponent += power
        if rounded == 10**8:
            rounded, exponent = 10**7, exponent + 1
        whole = exponent + 1 if -4 <= exponent < 8 else 1
        exponent -= whole - 1
        digits, count = _eight_digits(rounded), 8
        while count > whole and not digits >> 8 * (count - 1):
            count -= 1
    if whole < 1:
        out_words[np.uint64(end)] = _ZERO_POINT
        end += 2 - whole
        whole = count
    out_words[np.uint64(end)] = digits + _ZEROS
    if count > whole:
        out[np.uint64(end + whole)] = _POINT
        out_words[np.uint64(end + whole + 1)] = (digits >> 8 * whole) + _ZEROS
    end += count + (count > whole)
    if exponent:
        out[end], out[end + 1] = _E, _MINUS if exponent < 0 else _PLUS
        exponent = abs(exponent)
        out[end + 2] = _ZERO + exponent // 100
        end += 4 + (exponent >= 100)
        out[end - 2], out[end - 1] = _ZERO + exponent // 10 % 10, _ZERO + exponent % 10
    return end


@lean_kernel
def _eight_digits(number: int) -> int:
    """A digit in each byte, the first in the lowest: halves, then quarters, then eighths."""
    high = number // 10_000
    fours = high | (number - 10_000 * high) << 32
    high = fours * 10_486 >> 20 & 0x7F_0000_007F  # each half, divided by 100
    twos = high | (fours - 100 * high) << 16
    high = twos * 103 >> 10 & 0xF_000F_000F_000F  # each quarter, divided by 10
    return high | (twos - 10 * high) << 8
