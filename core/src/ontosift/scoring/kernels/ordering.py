"""Sorting terms by their p-values."""

import numpy as np

from ontosift.base.arrays import Floats, Offsets, read_only
from ontosift.base.kernels.jit import lean_kernel

_ALL_BUT_SIGN = (1 << 63) - 1


def by_p_value(log_p: Floats) -> tuple[Offsets, int]:
    """The terms in order, and how many have p < 1. Of nearly equal ones, the smaller is first."""
    # Each term's number replaces its value's last bits: sorting is much faster than argsort.
    number_bits, keys = (1 << len(log_p).bit_length()) - 1, np.empty(len(log_p) + 1, np.int64)
    below_one = _fill_keys(read_only(log_p.view(np.int64)), number_bits, keys)
    keys[:below_one].sort()
    keys[:below_one] &= number_bits
    return keys[:-1], below_one


@lean_kernel
def _fill_keys(log_p_bits: Offsets, number_bits: int, keys: Offsets) -> int:
    """First the keys of the terms with p < 1, then the numbers of the others."""
    end = 0
    for term in range(len(log_p_bits)):
        magnitude = log_p_bits[term] & _ALL_BUT_SIGN
        keys[np.uint64(end)] = ~magnitude & ~number_bits | term
        end += magnitude != 0
    below_one = end
    for term in range(len(log_p_bits)):
        keys[np.uint64(end)] = term
        end += log_p_bits[term] & _ALL_BUT_SIGN == 0
    return below_one
