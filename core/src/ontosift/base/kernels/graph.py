"""Walks over the ontology graph and over sparse rows."""

import numpy as np

from ontosift.base.arrays import Floats, Ints, Mask, Offsets
from ontosift.base.kernels.jit import kernel, lean_kernel
from ontosift.base.rows import Rows


@kernel
def reach_upwards(seeds: Rows, parents: Rows, stop: Mask) -> tuple[Offsets, Ints]:
    """For each row of seed terms: the seeds and their ancestors, not going beyond `stop`."""
    row_count, term_count = len(seeds.start) - 1, len(stop)
    start = np.zeros(row_count + 1, np.int64)
    reached = np.empty(8 * len(seeds.items) + term_count + 1, np.int32)
    last_row = np.zeros(term_count, np.int32)
    end = 0
    for row in range(row_count):
        if end + term_count >= len(reached):
            larger = np.empty(2 * len(reached), np.int32)
            for i in range(end):
                larger[i] = reached[i]
            reached = larger
        cursor = end
        # A term that was seen is written too, and then overwritten: that saves a branch.
        for i in range(seeds.start[row], seeds.start[row + 1]):
            term = np.uint32(seeds.items[np.uint64(i)])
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
    return start, reached[:end]


@kernel
def transpose(rows: Rows, order: Ints, number_of: Ints, column_count: int) -> tuple[Offsets, Ints]:
    """For each item, its rows' positions in `order`. Items are renumbered; -1 drops one."""
    start = np.zeros(column_count + 2, np.int64)
    for row in order:
        for i in range(rows.start[row], rows.start[row + 1]):
            column = number_of[rows.items[i]]
            if column >= 0:
                start[column + 2] += 1
    for column in range(column_count):
        start[column + 2] += start[column + 1]
    items = np.empty(start[column_count + 1], np.int32)
    for position in range(len(order)):
        row = order[position]
        for i in range(rows.start[row], rows.start[row + 1]):
            column = number_of[rows.items[i]]
            if column >= 0:
                items[start[column + 1]] = position
                start[column + 1] += 1
    return start[: column_count + 1], items


@kernel
def count_items(rows: Rows, chosen: Ints, item_count: int) -> Ints:
    """How many of the chosen rows hold each item."""
    counts = np.zeros(item_count, np.int32)
    for row in chosen:
        for item in rows.items[rows.start[row] : rows.start[row + 1]]:
            counts[np.uint32(item)] += 1
    return counts


@lean_kernel
def sum_items(rows: Rows, chosen: Ints, weights: Floats, sums: Floats) -> None:
    """Add each chosen row's weight to the sum of each of its items."""
    for place in range(len(chosen)):
        row, weight = chosen[place], weights[place]
        for i in range(rows.start[row], rows.start[row + 1]):
            sums[np.uint32(rows.items[np.uint64(i)])] += weight  # unsigned: no check for a minus
