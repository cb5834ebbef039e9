"""Corrections for testing many terms."""

from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Offsets
from ontosift.scoring.settings import Correction


class Corrected(NamedTuple):
    order: Offsets  # the terms by p-value; of nearly equal ones, the smaller is first
    p_adjusted: Floats  # for each term


def corrected(log_p: Floats, correction: Correction) -> Corrected:
    tested, is_one = len(log_p), log_p == 0
    below_one = (~is_one).nonzero()[0]
    # Each term's number replaces its value's last bits: sorting is much faster than argsort.
    number_bits = (1 << tested.bit_length()) - 1
    keys = ~np.abs(log_p.take(below_one)).view(np.int64) & ~number_bits | below_one
    keys.sort()
    order = keys & number_bits
    p, rank = np.exp(log_p.take(order)), np.arange(1.0, len(order) + 1)
    if correction == "bonferroni":
        p = p * tested
    elif correction == "holm":
        p = np.maximum.accumulate(p * (tested + 1 - rank))
    elif correction in ("bh", "by"):
        dependence = (1 / np.arange(1, tested + 1)).sum() if correction == "by" else 1.0
        p = np.minimum.accumulate((p * (tested * dependence) / rank)[::-1])[::-1]
    p_adjusted = np.ones(tested)
    p_adjusted[order] = np.minimum(p, 1.0)
    return Corrected(np.concatenate([order, is_one.nonzero()[0]]), p_adjusted)


def adjust_by_permutation(log_p: Floats, null_best: Floats) -> Floats:
    """The share of random lists whose best p-value, in sorted `null_best`, is as small."""
    # Equal p-values that come from different counts may differ in their last bits.
    as_small = np.searchsorted(null_best, log_p + 1e-9, side="right")
    return (1.0 + as_small) / (1.0 + len(null_best))
