"""Ragged rows of integers: which genes a term has, which parents, and so on."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontosift.base.arrays import Ints, Mask, Offsets, read_only

_Keys = NDArray[np.integer[Any]]


class Rows(NamedTuple):
    """Compressed sparse rows: row `i` is `items[start[i]:start[i + 1]]`. Kernels accept it."""

    start: Offsets
    items: Ints

    def row(self, i: int) -> Ints:
        return self.items[self.start[i] : self.start[i + 1]]

    def sizes(self) -> Ints:
        return (self.start[1:] - self.start[:-1]).astype(np.int32)

    def owners(self) -> Ints:
        """The row of each item."""
        return np.arange(len(self.start) - 1, dtype=np.int32).repeat(self.sizes())

    def take(self, chosen: Ints) -> "Rows":
        """These rows, in this order."""
        firsts = self.start.take(chosen)
        sizes = self.start.take(chosen + 1) - firsts
        start = np.concatenate([[0], sizes.cumsum()])
        places = np.repeat(firsts - start[:-1], sizes)
        places += np.arange(len(places))
        return frozen_rows(start, self.items.take(places))

    def transposed(self, item_count: int) -> "Rows":
        """For each item, the rows that hold it, ascending."""
        return sets_of_pairs(self.items, self.owners(), item_count)

    def as_bytes(self) -> NDArray[np.object_]:
        """Each row on its own, for `joined`."""
        whole, bounds = self.items.tobytes(), pairwise((self.start * self.items.itemsize).tolist())
        return np.fromiter([whole[first:end] for first, end in bounds], object)


def joined(rows: NDArray[np.object_], chosen: Ints | Offsets) -> Ints:
    """The items of the chosen rows. Joining bytes is several times as quick as `Rows.take`."""
    return np.frombuffer(b"".join(rows.take(chosen).tolist()), np.int32)


def frozen_rows(start: Offsets, items: Ints) -> Rows:
    return Rows(read_only(start), read_only(items))


def group_pairs(keys: Ints, items: Ints, row_count: int) -> Rows:
    """The items of each key, in their given order."""
    start, places = sets_of_pairs(keys, np.arange(len(keys), dtype=np.int32), row_count)
    return frozen_rows(start, items.take(places).astype(np.int32))


def sets_of_pairs(rows: Ints, items: Ints, row_count: int) -> Rows:
    """The distinct items of each row, ascending."""
    # A pair is packed into one number, since sorting is far quicker than argsort.
    bits = int(items.max(initial=0)).bit_length()
    packed: type[np.signedinteger[Any]] = np.int32 if (row_count + 1) << bits < 2**31 else np.int64
    keys: _Keys = np.left_shift(rows, bits, dtype=packed)
    keys |= items
    keys = distinct(keys)
    if len(keys) < 4 * row_count:  # counting costs by the pair, and searching by the row
        start = np.bincount((keys >> bits) + 1, minlength=row_count + 1).cumsum()
    else:
        start = keys.searchsorted(np.arange(row_count + 1, dtype=packed) << bits)
    keys &= (1 << bits) - 1
    return frozen_rows(start, keys.astype(np.int32, copy=False))


def reach_upwards(seeds: Rows, parents: Rows) -> Rows:
    """For each row of seed terms: the seeds and their ancestors, ascending."""
    term_count = len(parents.start) - 1
    steps = [(seeds.owners(), seeds.items)]
    while len(steps[-1][0]):
        rows, terms = steps[-1]
        above = parents.take(terms)
        keys = rows.astype(np.int64).repeat(above.sizes()) * term_count + above.items
        steps.append(np.divmod(distinct(keys), term_count))
    rows, terms = (np.concatenate(each, dtype=np.int32) for each in zip(*steps, strict=True))
    return sets_of_pairs(rows, terms, len(seeds.start) - 1)


def first_of_each(keys: Offsets) -> tuple[Offsets, Offsets]:
    """The place where each distinct key is first, and each key's number among those.

    `np.unique` gives the same in twice the time. A key times their number must fit 62 bits.
    """
    bits = len(keys).bit_length()
    packed = np.sort(keys << bits | np.arange(len(keys)))
    places, first = packed & (1 << bits) - 1, _starts_a_run(packed >> bits)
    numbers = np.empty(len(keys), np.int64)
    numbers[places] = first.cumsum() - 1
    return places.compress(first), numbers


def distinct(keys: _Keys) -> _Keys:
    """Like `np.unique`, whose hash table is many times slower. It sorts `keys` in place."""
    keys.sort()
    first = _starts_a_run(keys)
    return keys if first.all() else keys.compress(first)


def _starts_a_run(keys: _Keys) -> Mask:
    first = np.ones(len(keys), np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return first
