"""A chain's state: the active terms, and counts from which any term's gain follows at once.

Each active term sits in a numbered slot. A gene belongs to FREE if no active term covers it, to
a term's slot if only that term covers it, and otherwise to none. For each slot, `counts` holds
how many of its study genes and other genes lie in every term. The genes that a term would newly
cover in place of a slot's term are then those of that slot and of FREE.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontosift import Rows, Study, kernel
from ontosift_methods.arrays import Ints, Mask

BLOCK = 128  # terms are weighed in blocks, so that hopeless ones can be skipped
EMPTY = np.int64(-1)  # as a plain int it would get a compiled version of its own

Floats32 = NDArray[np.float32]
Longs = NDArray[np.int64]


MISS, HIT = 0, 1  # a gene outside the study, and one in it
FREE = 0  # the slot of the genes that no active term covers

_TOTALS = [
    ("active", np.int64),  # terms
    ("hits", np.int64),  # covered genes
    ("misses", np.int64),
    ("p", np.float64),
    ("q", np.float64),
    ("work", np.int64),  # array operations so far: a clock that is the same on every machine
]


class Problem(NamedTuple):
    term_genes: Rows
    gene_terms: Rows
    in_study: Mask
    hits: int  # all genes in the study
    misses: int


class State(NamedTuple):
    counts: Floats32  # [slot, MISS or HIT, term]; whole numbers
    slots: Longs  # the slots in use, then the spare ones
    term_in: Longs  # by slot
    slot_of: Longs  # by term; FREE if it is not active
    cover: Ints  # by gene: how many active terms hold it
    slot_sum: Ints  # by gene: the sum of those terms' slots
    now: Any  # a record of _TOTALS, which kernels can change in place


def empty_state(study: Study, p: float) -> State:
    """It has no slot yet."""
    universe = study.universe
    padded = -(-universe.term_count // BLOCK) * BLOCK
    counts = np.zeros((1, 2, padded), np.float32)
    counts[FREE, :, : universe.term_count] = universe.term_sizes - study.hits, study.hits
    q = (study.size + 1) / (universe.gene_count + 2)
    return State(
        counts=counts,
        slots=np.empty(0, np.int64),
        term_in=np.full(1, EMPTY, np.int64),
        slot_of=np.zeros(universe.term_count, np.int64),
        cover=np.zeros(universe.gene_count, np.int32),
        slot_sum=np.zeros(universe.gene_count, np.int32),
        now=np.array([(0, 0, 0, p, q, 0)], np.dtype((np.record, _TOTALS)))[0],
    )


def with_slots(state: State, count: int) -> State:
    old, used = len(state.slots), [FREE, *state.slots[: state.now.active]]
    counts = np.zeros((count + 1, *state.counts.shape[1:]), np.float32)
    counts[used] = state.counts[used]
    return state._replace(
        counts=counts,
        slots=np.concatenate([state.slots, np.arange(old + 1, count + 1, dtype=np.int64)]),
        term_in=np.concatenate([state.term_in, np.full(count - old, EMPTY, np.int64)]),
    )


@kernel
def set_slot(problem: Problem, state: State, slot: int, term: int | np.int64) -> None:
    """Put `term`, or EMPTY, in a slot. Genes that the old term shares cost no time."""
    start, genes = problem.term_genes
    terms_start, terms = problem.gene_terms
    counts, cover, slot_sum = state.counts, state.cover, state.slot_sum
    old = state.term_in[slot]
    state.term_in[slot] = term
    if old != EMPTY:
        state.slot_of[old] = FREE
    if term != EMPTY:
        state.slot_of[term] = slot
    # Walk both terms' genes in step, to find those that leave and those that join.
    i, i_end = (start[old], start[old + 1]) if old != EMPTY else (0, 0)
    j, j_end = (start[term], start[term + 1]) if term != EMPTY else (0, 0)
    while i < i_end or j < j_end:
        if j == j_end or (i < i_end and genes[i] < genes[j]):
            gene, step = genes[i], -1
            i += 1
        elif i == i_end or genes[j] < genes[i]:
            gene, step = genes[j], 1
            j += 1
        else:
            i += 1
            j += 1
            continue
        side, others = int(problem.in_study[gene]), cover[gene] - (step < 0)
        other_slot = slot_sum[gene] - slot * (step < 0)
        cover[gene] += step
        slot_sum[gene] += step * slot
        if others > 1:
            continue
        # Covering a gene takes it from FREE, or from the one other term that covers it.
        change, own, other = np.float32(step), counts[slot, side], counts[other_slot, side]
        holders = terms[terms_start[gene] : terms_start[gene + 1]]
        state.now.work += len(holders)
        if others:
            for k in range(len(holders)):
                other[np.uint32(holders[k])] -= change
        else:
            state.now.hits += step * (side == HIT)
            state.now.misses += step * (side == MISS)
            for k in range(len(holders)):
                holder = np.uint32(holders[k])
                other[holder] -= change
                own[holder] += change


@kernel
def add_term(problem: Problem, state: State, term: int | np.int64) -> None:
    set_slot(problem, state, state.slots[state.now.active], term)
    state.now.active += 1


@kernel
def remove_term(problem: Problem, state: State, term: int | np.int64) -> None:
    slot, last = state.slot_of[term], state.now.active - 1
    set_slot(problem, state, slot, EMPTY)
    for i in range(last):
        if state.slots[i] == slot:
            state.slots[i], state.slots[last] = state.slots[last], slot
    state.now.active = last
