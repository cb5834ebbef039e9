"""Fisher's exact test and the one-sided Kolmogorov-Smirnov test, in natural logarithms."""

import functools
import math
from typing import Any

import numpy as np

from ontosift.base.arrays import Floats, Ints, read_only
from ontosift.base.rows import Rows, first_of_each

NEGLIGIBLE = 1e-14  # of a tail: where its sum stops
_STRETCH = 22  # steps, which are enough for most tails


def log_factorials(largest: int) -> Floats:
    return _log_factorials(1 << largest.bit_length())[: largest + 1]


@functools.cache
def _log_factorials(count: int) -> Floats:
    return read_only(np.fromiter(map(math.lgamma, range(1, count + 1)), np.float64))


def fisher_each(hits: Ints, sizes: Ints, study: int, total: int, log_factorial: Floats) -> Floats:
    """For each term, log P(X >= hits), where X counts the study's genes in a term of its size."""
    impossible = (hits > sizes) | (hits > study)
    unsure = ((hits > 0) & (hits > sizes + (study - total)) & ~impossible).nonzero()[0]
    # Terms of equal size and hits share one computation.
    firsts, pair_of = first_of_each(sizes.take(unsure) * np.int64(study + 1) + hits.take(unsure))
    count, size = (each.take(unsure.take(firsts)).astype(np.int64) for each in (hits, sizes))
    upper, log_first, cells = tail_start(count, size, study, total, log_factorial)
    tail = _tail_sums(*cells)
    from_above = np.minimum(log_first + np.log(tail), 0)
    from_below = np.log1p(-np.exp(log_first) * tail * ~upper)
    log_p = np.zeros(len(hits))
    log_p[impossible] = -np.inf
    log_p[unsure] = np.where(upper, from_above, from_below).take(pair_of)
    return log_p


def tail_start(hits: Any, size: Any, study: int, total: int, f: Floats) -> tuple[Any, Any, Any]:
    """The tail that falls away from the mode, whose sum converges fast and loses no precision.

    Returns whether it is the upper one, its first table's log probability, and cells a, b, c, d:
    the next table is ab / cd times as likely, and has one less in a and b, and one more in c and d.
    It has no branch, so that it serves arrays here and single numbers in kernels.
    """
    rest = total - size - study
    upper = (hits + 1.0) * (total + 2.0) > (size + 1.0) * (study + 1.0) + total + 2.0
    k = hits - 1 + upper
    log_first = (
        (f[size] + f[study])
        + (f[total - size] + f[total - study])
        - f[total]
        - f[k]
        - (f[size - k] + f[study - k])
        - f[rest + k]
    )
    a = k + upper * (size - 2.0 * k)  # size - k in the upper tail, else k
    b = rest + k + upper * (study - rest - 2.0 * k)  # study - k, else rest + k
    return upper, log_first, (a, b, size - a + 1, total - size - b + 1)


def _tail_sums(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """Each tail over its first table, summed a stretch at a time until it has converged."""
    # After j steps the ratio is (a - j)(b - j) / (c + j)(d + j): two polynomials in j.
    ones = np.ones(len(a))
    polynomials = np.array([a * b, -(a + b), ones, c * d, c + d, ones])
    tails, last, going = ones.copy(), ones, np.arange(len(a))
    steps = np.arange(float(_STRETCH))
    while len(going):
        powers = np.array([np.ones(_STRETCH), steps, steps * steps]).T
        tables = powers @ polynomials[:3]
        tables /= powers @ polynomials[3:]
        for table in tables:  # several times quicker than cumprod
            table *= last
            last = table
        tails[going] += tables.sum(axis=0)
        unfinished = (last > NEGLIGIBLE).nonzero()[0]
        going, last = going.take(unfinished), last.take(unfinished)
        polynomials = polynomials.take(unfinished, axis=1)
        steps += _STRETCH
    return tails


def ks_each(term_ranks: Rows, tie_end: Ints) -> Floats:
    """Test every term, from its genes' ranks and the number of genes up to each rank's last tie."""
    total, sizes, firsts = len(tie_end), term_ranks.sizes(), term_ranks.start[:-1]
    # A term's lead at a gene is seen * total - tie_end * size; `seen` is counted across rows here.
    lead = np.arange(1, len(term_ranks.items) + 1) * total
    lead -= np.multiply(tie_end.take(term_ranks.items), sizes.repeat(sizes), dtype=np.int64)
    widest = np.maximum(np.maximum.reduceat(lead, firsts) - firsts * total, 0)
    log_p: Floats = ks_tail(widest, sizes, np.maximum(total - sizes, 1))
    return log_p


def ks_tail(widest: Any, size: Any, others: Any) -> Any:
    """The log p-value of the distance widest / (size * others), for arrays or single numbers."""
    return -2.0 * (1.0 * widest) ** 2 / (1.0 * size * others * (size + others))
