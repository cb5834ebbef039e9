"""The likelihood of every term as the occupant of one slot.

Weights are whole numbers: their sums then vectorise and are the same on every processor.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontosift import kernel
from ontosift_methods.arrays import Ints
from ontosift_methods.mgsa.model import gene_gains
from ontosift_methods.mgsa.state import BLOCK, FREE, HIT, MISS, State

_FRACTION_BITS = 11
_LEVELS_PER_NAT = 2**_FRACTION_BITS / math.log(2)
_LOWEST = -(2**30) + 1
_TOP_BITS = 24  # the best term weighs just under 2 ** 24, so that a block's sum fits in 32 bits

# 2 ** -x for x from 0 to 1, to a relative 1e-4.
_C0, _C1, _C2, _C3 = (np.float32(c * 2**_TOP_BITS) for c in (0.99992, -0.69108, 0.23060, -0.03947))
_FRACTION = np.float32(2.0**-_FRACTION_BITS)
_LIMIT = np.float32(2**30 - 128)


class Weights(NamedTuple):
    of_term: Ints  # valid only in the blocks whose sum is not zero
    of_block: NDArray[np.int64]


def make_weights(state: State) -> Weights:
    padded = state.counts.shape[2]
    return Weights(np.zeros(padded, np.int32), np.zeros(padded // BLOCK, np.int64))


@kernel
def weigh(state: State, slot: int, candidates: int, weights: Weights) -> tuple[int, float]:
    """Weigh the first `candidates` terms; return the sum, and the log of its true value."""
    miss_gain, hit_gain = gene_gains(state.now.p, state.now.q)
    per_miss, per_hit = (
        np.float32(miss_gain * _LEVELS_PER_NAT),
        np.float32(hit_gain * _LEVELS_PER_NAT),
    )
    counts, level, of_block = state.counts, weights.of_term, weights.of_block
    free_misses, free_hits = counts[FREE, MISS], counts[FREE, HIT]
    own_misses, own_hits = counts[slot, MISS], counts[slot, HIT]
    for t in range(len(level)):
        gain = (free_hits[t] + own_hits[t]) * per_hit + (free_misses[t] + own_misses[t]) * per_miss
        level[t] = np.int32(min(max(gain, -_LIMIT), _LIMIT))
    for t in range(candidates, len(level)):
        level[t] = _LOWEST
    for i in range(state.now.active):
        if state.slots[i] != slot:
            level[state.term_in[state.slots[i]]] = _LOWEST

    top = _LOWEST
    for block in range(len(of_block)):
        best = np.int32(_LOWEST)
        for i in range(BLOCK):
            best = max(best, level[np.uint64(block * BLOCK + i)])
        of_block[block] = best
        top = max(top, int(best))

    # Each level, a log likelihood, now gives way to its weight.
    total = 0
    for block in range(len(of_block)):
        block_sum = np.int32(0)
        if top - of_block[block] < _TOP_BITS << _FRACTION_BITS:
            state.now.work += BLOCK // 2
            for i in range(BLOCK):
                at = np.uint64(block * BLOCK + i)
                drop = np.int32(min(np.int32(top - level[at]), np.int32(31 << _FRACTION_BITS)))
                x = np.float32(np.int32(drop & (2**_FRACTION_BITS - 1))) * _FRACTION
                # 2 ** -(the drop's whole part), made by writing a float's exponent.
                halvings = np.int32((127 - (drop >> _FRACTION_BITS)) << 23).view(np.float32)
                level[at] = weight = np.int32((_C0 + x * (_C1 + x * (_C2 + x * _C3))) * halvings)
                block_sum = np.int32(block_sum + weight)
        of_block[block] = block_sum
        total += int(block_sum)
    state.now.work += len(level) // 4 + 200
    return total, top / _LEVELS_PER_NAT + math.log(total * 2.0**-_TOP_BITS)


@kernel
def draw_term(weights: Weights, total: int, uniform: float) -> int:
    rest = min(int(uniform * total), total - 1)
    block = 0
    while rest >= weights.of_block[block]:
        rest -= weights.of_block[block]
        block += 1
    term = block * BLOCK
    while rest >= weights.of_term[term]:
        rest -= weights.of_term[term]
        term += 1
    return term
