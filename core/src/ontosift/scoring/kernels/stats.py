"""Fisher's exact test and the Kolmogorov-Smirnov test, in natural logarithms."""

import math
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Ints, Mask, Offsets, Words, read_only
from ontosift.base.kernels.jit import lean_kernel
from ontosift.base.rows import Rows
from ontosift.scoring.kernels.bits import bit_count, has_bit, set_bits


class TermTest(NamedTuple):
    """One study's test, in a form that kernels accept. Get it from `Study.test`.

    With `ranked`, genes are numbered by their rank, and `tie_end` counts the genes up to the
    last one that has the same score.
    """

    ranked: bool
    gene_start: Offsets
    genes: Ints
    in_study: Mask
    study_size: int
    hits: Ints
    tie_end: Ints
    log_factorial: Floats
    large_terms: Words  # the genes of the last terms again, as bits
    study_bits: Words
    removed: Words  # scratch; all zero between calls


def log_factorials(largest: int) -> Floats:
    _fill_log_factorials(table := np.empty(largest + 1))
    return read_only(table)


@lean_kernel
def _fill_log_factorials(table: Floats) -> None:
    for i in range(len(table)):
        table[i] = math.lgamma(i + 1.0)


@lean_kernel
def fisher_log_p(hits: int, size: int, study: int, total: int, log_factorial: Floats) -> float:
    """log P(X >= hits), where X counts the study's genes in a term of `size` among `total`."""
    rest = total - size - study
    if hits <= 0 or hits + rest <= 0:
        return 0.0
    if hits > size or hits > study:
        return -math.inf
    # Sum the tail that falls away from the mode: it converges fast and loses no precision.
    upper = (hits + 1.0) * (total + 2.0) > (size + 1.0) * (study + 1.0) + total + 2.0
    k = hits if upper else hits - 1
    f = log_factorial
    log_first = (
        (f[size] + f[study])
        + (f[total - size] + f[total - study])
        - f[total]
        - f[k]
        - (f[size - k] + f[study - k])
        - f[rest + k]
    )
    # The 2x2 table: each step takes one from a and b, and gives one to c and d.
    if upper:
        a, b, c, d = float(size - k), float(study - k), k + 1.0, rest + k + 1.0
    else:
        a, b, c, d = float(k), float(rest + k), size - k + 1.0, study - k + 1.0
    step = tail = 1.0
    while step > 1e-14 * tail:
        step *= (a * b) / (c * d)
        tail += step
        a, b, c, d = a - 1.0, b - 1.0, c + 1.0, d + 1.0
    if upper:
        return min(0.0, log_first + math.log(tail))
    return math.log1p(-math.exp(log_first) * tail)


@lean_kernel
def _ks_log_p(genes: Ints, removed: Words, removed_count: int, tie_end: Ints) -> float:
    size = len(genes) - removed_count
    others = len(tie_end) - len(genes)
    if size == 0 or others == 0:
        return 0.0
    kept = 0
    widest = 0
    for i in range(len(genes)):
        kept += not has_bit(removed, genes[i])
        end = tie_end[genes[i]]
        if i + 1 == len(genes) or genes[i + 1] >= end:
            widest = max(widest, kept * others - (end - i - 1) * size)
    return _ks_tail(widest, size, others)


@lean_kernel
def _ks_tail(widest: int, size: int, others: int) -> float:
    return -2.0 * float(widest) ** 2 / (float(size) * others * (size + others))


@lean_kernel
def log_p_without(test: TermTest, term: int, descendants: Ints) -> float:
    """Test a term after removing the genes of some of its descendants, from the universe too."""
    start, removed, large = test.gene_start, test.removed, test.large_terms
    first_large = len(test.hits) - len(large)
    for descendant in descendants:
        if descendant < first_large:
            set_bits(removed, test.genes[start[descendant] : start[descendant + 1]])
        else:
            for i in range(len(removed)):
                removed[i] |= large[np.uint64(descendant - first_large), i]
    removed_count = removed_hits = 0
    for i in range(len(removed)):
        removed_count += bit_count(removed[i])
        removed_hits += bit_count(removed[i] & test.study_bits[i])
    genes = test.genes[start[term] : start[term + 1]]
    if test.ranked:
        log_p = _ks_log_p(genes, removed, removed_count, test.tie_end)
    else:
        log_p = fisher_log_p(
            test.hits[term] - removed_hits,
            len(genes) - removed_count,
            test.study_size - removed_hits,
            len(test.in_study) - removed_count,
            test.log_factorial,
        )
    for i in range(len(removed)):
        removed[i] = 0
    return log_p


def fisher_each(hits: Ints, sizes: Ints, study: int, total: int, log_factorial: Floats) -> Floats:
    """Fisher's test for every term."""
    log_p, last_with = np.empty(len(hits)), np.full(study + 1, -1, np.int32)
    _fisher_each(hits, sizes, total, log_factorial, last_with, log_p)
    return log_p


@lean_kernel
def _fisher_each(
    hits: Ints, sizes: Ints, total: int, log_factorial: Floats, last_with: Ints, log_p: Floats
) -> None:
    """Terms of equal size and hits share one computation: that of the term `last_with[hits]`."""
    for term in range(len(hits)):
        k, size = hits[term], sizes[term]
        twin = last_with[np.uint32(k)]
        if twin >= 0 and sizes[np.uint32(twin)] == size:
            log_p[term] = log_p[np.uint32(twin)]
        else:
            last_with[k] = term
            log_p[term] = fisher_log_p(k, size, len(last_with) - 1, total, log_factorial)


def ks_each(gene_terms: Rows, order: Ints, tie_end: Ints, sizes: Ints) -> Floats:
    """The test of every term, in one walk down the ranking `order`."""
    seen, widest = np.zeros((2, len(sizes)), np.int64)
    _ks_each(gene_terms, order, tie_end, sizes, seen, widest, log_p := np.zeros(len(sizes)))
    return log_p


@lean_kernel
def _ks_each(
    gene_terms: Rows,
    order: Ints,
    tie_end: Ints,
    sizes: Ints,
    seen: Offsets,
    widest: Offsets,
    log_p: Floats,
) -> None:
    total = len(order)
    for rank in range(total):
        gene, end = order[rank], np.int64(tie_end[rank])
        for i in range(gene_terms.start[gene], gene_terms.start[gene + 1]):
            term = np.uint32(gene_terms.items[np.uint64(i)])
            seen[term] += total
            widest[term] = max(widest[term], seen[term] - end * sizes[term])
    for each in range(len(sizes)):
        if sizes[each] < total:
            log_p[each] = _ks_tail(widest[each], int(sizes[each]), total - sizes[each])
