"""Walks over the ontology graph and over sparse rows."""

import numpy as np

from ontosift.base.arrays import Floats, Ints, Mask, Offsets, read_only
from ontosift.base.kernels.jit import lean_kernel
from ontosift.base.rows import Rows, frozen_rows


def reach_upwards(seeds: Rows, parents: Rows, stop: Mask) -> Rows:
    """For each row of seed terms: the seeds and their ancestors, not going beyond `stop`."""
    start, last_row = np.zeros(len(seeds.start), np.int64), np.zeros(len(stop), np.int32)
    reached, row = np.empty(12 * len(seeds.items) + len(stop) + 1, np.int32), 0
    while (row := _reach(seeds, parents, stop, row, last_row, start, reached)) < len(start) - 1:
        reached = np.pad(reached, (0, len(reached)))
    return frozen_rows(start, reached[: start[-1]])


@lean_kernel
def _reach(
    seeds: Rows,
    parents: Rows,
    stop: Mask,
    first_row: int,
    last_row: Ints,
    start: Offsets,
    reached: Ints,
) -> int:
    """Go on from `first_row` while there is room, and return the next row to do."""
    end = start[first_row]
    for row in range(first_row, len(start) - 1):
        if end + len(stop) >= len(reached):
            return row
        cursor = end
        # A term that was seen is written too, and then overwritten: that saves a branch.
        for i in range(seeds.start[row], seeds.start[row + 1]):
            term = np.uint32(seeds.items[np.uint64(i)])  # unsigned: no check for a minus
            reached[np.uint64(end)] = term
            end += last_row[term] <= row
            last_row[term] = row + 1
        while cursor < end:
            term = np.uint32(reached[np.uint64(cursor)])
            cursor += 1
            if not stop[term]:
                for i in range(parents.start[term], parents.start[term + 1]):
                    parent = np.uint32(parents.items[np.uint64(i)])
                    reached[np.uint64(end)] = parent
                    end += last_row[parent] <= row
                    last_row[parent] = row + 1
        start[row + 1] = end
    return len(start) - 1


def count_items(rows: Rows, chosen: Ints, item_count: int) -> Ints:
    """How many of the chosen rows hold each item."""
    counts = np.zeros(item_count, np.int32)
    _count(rows, _numbers(chosen), counts)
    return counts


@lean_kernel
def _count(rows: Rows, chosen: Ints, counts: Ints) -> None:
    for row in chosen:
        for i in range(rows.start[row], rows.start[row + 1]):
            counts[np.uint32(rows.items[np.uint64(i)])] += 1


def sum_items(rows: Rows, chosen: Ints, weights: Floats, item_count: int) -> Floats:
    """For each item, the sum of the weights of the chosen rows that hold it."""
    sums = np.zeros(item_count)
    _sum(rows, _numbers(chosen), weights.astype(np.float64), sums)
    return sums


@lean_kernel
def _sum(rows: Rows, chosen: Ints, weights: Floats, sums: Floats) -> None:
    for place in range(len(chosen)):
        row, weight = chosen[place], weights[place]
        for i in range(rows.start[row], rows.start[row + 1]):
            sums[np.uint32(rows.items[np.uint64(i)])] += weight


def holders(rows: Rows, chosen: Ints, names: Ints, counts: Ints, wanted: Ints) -> Rows:
    """For each wanted item, the names of the chosen rows that hold it, as `counts` counts them."""
    start = np.zeros(len(wanted) + 1, np.int64)
    counts.take(wanted).cumsum(out=start[1:])
    cursor, found = np.full(len(counts), start[-1], np.int32), np.empty(start[-1] + 1, np.int32)
    cursor.put(wanted, start[:-1])
    _scatter(rows, _numbers(chosen), _numbers(names), cursor, found)
    return frozen_rows(start, found[:-1])


@lean_kernel
def _scatter(rows: Rows, chosen: Ints, names: Ints, cursor: Ints, found: Ints) -> None:
    # Unwanted items all write to one spare place, which saves a branch that is hard to predict.
    spare = len(found) - 1
    for place in range(len(chosen)):
        row, name = chosen[place], names[place]
        for i in range(rows.start[row], rows.start[row + 1]):
            item = np.uint32(rows.items[np.uint64(i)])
            at = cursor[item]
            found[np.uint32(at)] = name
            cursor[item] = at + (at != spare)


def transpose(rows: Rows, order: Ints, item_count: int, wanted: Ints | None = None) -> Rows:
    """For each item, or each wanted one, the positions in `order` of the rows that hold it."""
    wanted = np.arange(item_count, dtype=np.int32) if wanted is None else wanted
    counts = count_items(rows, order, item_count)
    return holders(rows, order, np.arange(len(order), dtype=np.int32), counts, wanted)


def _numbers(values: Ints) -> Ints:
    """Always one type of array, since a kernel is compiled and loaded once for each."""
    return read_only(values.astype(np.int32))
