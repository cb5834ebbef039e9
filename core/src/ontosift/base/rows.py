"""Ragged rows of integers: which genes a term has, which parents, and so on."""

from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Ints, Offsets, read_only


class Rows(NamedTuple):
    """Compressed sparse rows: row `i` is `items[start[i]:start[i + 1]]`. Kernels accept it."""

    start: Offsets
    items: Ints

    def row(self, i: int) -> Ints:
        return self.items[self.start[i] : self.start[i + 1]]

    def sizes(self) -> Ints:
        return np.diff(self.start).astype(np.int32)

    def take(self, chosen: Ints) -> "Rows":
        """These rows, in this order."""
        firsts = self.start.take(chosen)
        sizes = self.start.take(chosen + 1) - firsts
        start = np.concatenate([[0], sizes.cumsum()])
        shifts = np.repeat(firsts - start[:-1], sizes)
        return Rows(start, self.items.take(np.arange(start[-1]) + shifts))


def frozen_rows(start: Offsets, items: Ints) -> Rows:
    return Rows(read_only(start), read_only(items))


def group_pairs(keys: Ints, items: Ints, row_count: int) -> Rows:
    """The items of each key, in their given order."""
    start = np.zeros(row_count + 1, np.int64)
    np.cumsum(np.bincount(keys, minlength=row_count), out=start[1:])
    return frozen_rows(start, items[np.argsort(keys, kind="stable")].astype(np.int32))
