"""A chain's state: the active terms, and counts from which any term's gain follows at once.

For some sweeps, a chain weighs only a shortlist of a few hundred terms, which is far quicker. It
has the active terms, and each other term by a chance of its own. Given the shortlist, a term's
weight is divided by its chance. So a chain that draws both in turn stays exact.

Each active term sits in a numbered slot. A gene belongs to FREE if no active term covers it, to
a term's slot if only that term covers it, and otherwise to none. For each slot, `counts` holds
how many of its study genes and other genes lie in every term. The genes that a term would newly
cover in place of a slot's term are then those of that slot and of FREE.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontosift import Floats, Ints, Mask, Rows, Study, Universe, kernel

Floats32 = NDArray[np.float32]
Longs = NDArray[np.int64]

EMPTY = np.int64(-1)  # as a plain int it would get a compiled version of its own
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

_FRACTION_BITS = 11  # a level is 1/2048 of a halving, so rounding errs by under 0.04%
_LEVELS_PER_NAT = np.float32(2**_FRACTION_BITS / math.log(2))
_LOWEST = -(2**30) + 1
_TOP_BITS = 24  # the best term weighs just under 2 ** 24

# 2 ** -x for x from 0 to 1, to a relative 1e-4.
_C0, _C1, _C2, _C3 = (np.float32(c * 2**_TOP_BITS) for c in (0.99992, -0.69108, 0.23060, -0.03947))
_FRACTION = np.float32(2.0**-_FRACTION_BITS)
_LIMIT = np.float32(2**30 - 128)  # so that the difference of two levels fits 32 bits


class State(NamedTuple):
    """Terms are numbered by their place on the shortlist."""

    terms: Ints  # their numbers in the universe
    log_boost: Floats32  # by term: makes up for its chance to be listed
    term_genes: Rows  # the universe's
    gene_terms: Rows
    in_study: Mask
    study_size: int
    others: int  # the genes outside the study
    counts: Floats32  # [slot, MISS or HIT, term]; whole numbers
    slots: Longs  # the slots in use, then the spare ones
    term_in: Longs  # by slot
    slot_of: Longs  # by term; FREE if it is not active
    cover: Ints  # by gene: how many active terms hold it
    slot_sum: Ints  # by gene: the sum of those terms' slots
    weights: Ints  # by term, as last weighed
    scratch: Longs  # two rows, by term
    now: Any  # a record of _TOTALS, which kernels can change in place


def empty_state(
    study: Study, terms: Ints, gene_terms: Rows, chances: Floats, slots: int, p: float, q: float
) -> State:
    universe, hits = study.universe, study.hits[terms]
    counts = np.zeros((slots + 1, 2, len(terms)), np.float32)
    counts[FREE] = universe.term_sizes[terms] - hits, hits
    return State(
        terms=terms,
        log_boost=-np.log(chances[terms], dtype=np.float32),
        term_genes=universe.term_genes,
        gene_terms=gene_terms,
        in_study=study.mask,
        study_size=study.size,
        others=universe.gene_count - study.size,
        counts=counts,
        slots=np.arange(1, slots + 1),
        term_in=np.full(slots + 1, EMPTY),
        slot_of=np.zeros(len(terms), np.int64),
        cover=np.zeros(universe.gene_count, np.int32),
        slot_sum=np.zeros(universe.gene_count, np.int32),
        weights=np.empty(len(terms), np.int32),
        scratch=np.empty((2, len(terms)), np.int64),
        now=np.array([(0, 0, 0, p, q, 0)], _TOTALS)[0],
    )


def listed_terms_of_genes(universe: Universe, terms: Ints) -> Rows:
    if len(terms) == universe.term_count:
        return universe.gene_terms
    start = np.zeros(universe.gene_count + 2, np.int64)
    holders = _transpose(universe.term_genes, terms, start)
    # As the universe's are, or kernels would compile twice.
    start.flags.writeable = holders.flags.writeable = False
    return Rows(start, holders)


@kernel
def _transpose(term_genes: Rows, terms: Ints, ends: Longs) -> Ints:
    """`Rows.take` and `Rows.transposed` would take longer than the sweeps of the shortlist."""
    start, genes = term_genes
    for term in terms:
        for gene in genes[start[term] : start[term + 1]]:
            ends[np.uint32(gene + 2)] += 1
    total = 0
    for gene in range(len(ends)):
        total += ends[gene]
        ends[gene] = total
    holders = np.empty(total, np.int32)
    for place, term in enumerate(terms):
        for gene in genes[start[term] : start[term + 1]]:
            at = np.uint32(gene + 1)
            holders[np.uint64(ends[at])] = place
            ends[at] += 1
    return holders


@kernel
def set_slot(state: State, slot: int, term: int | np.int64) -> None:
    """Put `term`, or EMPTY, in a slot. Genes that the old term shares cost no time."""
    start, genes = state.term_genes
    terms_start, terms = state.gene_terms
    counts, cover, slot_sum, in_study = state.counts, state.cover, state.slot_sum, state.in_study
    old = state.term_in[slot]
    state.term_in[slot] = term
    if old != EMPTY:
        state.slot_of[old] = FREE
    if term != EMPTY:
        state.slot_of[term] = slot
    # Walk both terms' genes in step, to find those that leave and those that join.
    # EMPTY gets no genes without a branch, which would make numba count references here.
    was, becomes = state.terms[old], state.terms[term]
    i, i_end = start[was], start[was + (old != EMPTY)]
    j, j_end = start[becomes], start[becomes + (term != EMPTY)]
    work, hits, covered = 2 * (i_end - i + j_end - j), 0, 0
    while i < i_end or j < j_end:
        leaving = genes[np.uint64(i)] if i < i_end else len(cover)
        joining = genes[np.uint64(j)] if j < j_end else len(cover)
        leaves, joins = leaving <= joining, joining <= leaving
        i += leaves
        j += joins
        gene, step = np.uint64(min(leaving, joining)), int(joins) - int(leaves)
        if not step:
            continue
        others, other_slot = cover[gene] - leaves, np.uint64(slot_sum[gene] - slot * leaves)
        cover[gene] += step
        slot_sum[gene] += step * slot
        if others > 1:
            continue
        # Covering a gene takes it from FREE, or from the one other term that covers it.
        side, gained = np.uint64(in_study[gene]), step * (1 - others)
        covered += gained
        hits += gained * in_study[gene]
        first, end = terms_start[gene], terms_start[gene + np.uint64(1)]
        work += end - first + 10
        for k in range(first, end):
            holder = np.uint32(terms[np.uint64(k)])
            counts[other_slot, side, holder] -= np.float32(step)
            counts[np.uint64(slot), side, holder] += np.float32(gained)
    state.now.hits += hits
    state.now.misses += covered - hits
    state.now.work += work


@kernel
def add_term(state: State, term: int | np.int64) -> None:
    set_slot(state, state.slots[state.now.active], term)
    state.now.active += 1


@kernel
def remove_term(state: State, term: int | np.int64) -> None:
    slot, last = state.slot_of[term], state.now.active - 1
    set_slot(state, slot, EMPTY)
    for i in range(last):
        if state.slots[i] == slot:
            state.slots[i], state.slots[last] = state.slots[last], slot
    state.now.active = last


@kernel
def gene_gains(p: float, q: float) -> tuple[float, float]:
    """The gain in log likelihood from covering one more gene: not in the study, and in it."""
    return math.log((1 - p) / (1 - q)), math.log(p / q)


@kernel
def weigh(state: State, slot: int) -> tuple[int, float]:
    """Weigh every term as the slot's occupant; return the sum, and the log of its true value.

    Weights are whole numbers: their sums then vectorise and are the same on every processor.
    """
    miss_gain, hit_gain = gene_gains(state.now.p, state.now.q)
    per_miss, per_hit = np.float32(miss_gain), np.float32(hit_gain)
    counts, level, log_boost = state.counts, state.weights, state.log_boost
    free_misses, free_hits = counts[FREE, MISS], counts[FREE, HIT]
    own_misses, own_hits = counts[slot, MISS], counts[slot, HIT]
    for t in range(len(level)):
        gain = (free_hits[t] + own_hits[t]) * per_hit + (free_misses[t] + own_misses[t]) * per_miss
        level[t] = np.int32(min(max((gain + log_boost[t]) * _LEVELS_PER_NAT, -_LIMIT), _LIMIT))
    for i in range(state.now.active):
        if state.slots[i] != slot:
            level[state.term_in[state.slots[i]]] = _LOWEST
    top = np.int32(_LOWEST)
    for t in range(len(level)):
        top = max(top, level[t])

    # Each level, a log likelihood, now gives way to its weight.
    total = 0
    for t in range(len(level)):
        drop = np.int32(min(np.int32(top - level[t]), np.int32(31 << _FRACTION_BITS)))
        x = np.float32(np.int32(drop & (2**_FRACTION_BITS - 1))) * _FRACTION
        # 2 ** -(the drop's whole part), made by writing a float's exponent.
        halvings = np.int32((127 - (drop >> _FRACTION_BITS)) << 23).view(np.float32)
        level[t] = weight = np.int32((_C0 + x * (_C1 + x * (_C2 + x * _C3))) * halvings)
        total += int(weight)
    state.now.work += len(level) // 2 + 200
    return total, int(top) / np.float64(_LEVELS_PER_NAT) + math.log(total * 2.0**-_TOP_BITS)


@kernel
def draw_term(weights: Ints, total: int, uniform: float) -> int:
    rest, term = min(int(uniform * total), total - 1), 0
    while rest >= weights[np.uint64(term)]:
        rest -= weights[np.uint64(term)]
        term += 1
    return term
