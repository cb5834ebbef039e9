"""Kernels that test a single term, also after some of its genes are removed.

The removed genes are kept as bits: joining two sets takes a step for every 64 genes, or fewer.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Ints, Mask, Offsets, Words, read_only
from ontosift.base.kernels.jit import kernel
from ontosift.base.rows import Rows
from ontosift.scoring.classic_tests import NEGLIGIBLE, ks_tail, tail_start

_ONE, _SIX, _LAST_BIT = np.uint64(1), np.uint64(6), np.uint64(63)
_LARGE_SHARE = 1 / 256  # of the genes: a smaller term is joined faster gene by gene

_tail_start, _ks_tail = kernel(tail_start), kernel(ks_tail)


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
    removed: Words  # scratch


def no_bits(gene_count: int) -> Words:
    return np.zeros(-(-gene_count // 64), np.uint64)


def bits_of_large_terms(term_genes: Rows, gene_count: int) -> Words:
    """A row for each of the last terms, which are the largest."""
    start, genes = term_genes
    count = int(np.count_nonzero(term_genes.sizes() >= _LARGE_SHARE * gene_count))
    bits = np.tile(no_bits(gene_count), (count, 1))
    for row, (first, end) in zip(bits, pairwise(start[-count - 1 :].tolist()), strict=True):
        set_bits(row, genes, first, end)
    return read_only(bits)


@kernel
def set_bits(bits: Words, genes: Ints, first: int, end: int) -> None:
    """Add `genes[first:end]`. A slice would have its references counted, which is slow."""
    for i in range(first, end):
        gene = np.uint64(genes[np.uint64(i)])
        bits[gene >> _SIX] |= _ONE << (gene & _LAST_BIT)


@kernel
def has_bit(bits: Words, gene: np.int32) -> bool:
    return bool(bits[np.uint64(gene) >> _SIX] >> (np.uint64(gene) & _LAST_BIT) & _ONE)


@kernel
def bit_count(word: np.uint64) -> int:
    count = 0
    while word:  # the compiler turns this loop into one instruction
        word &= word - _ONE
        count += 1
    return count


@kernel
def fisher_log_p(hits: int, size: int, study: int, total: int, log_factorial: Floats) -> float:
    """log P(X >= hits), where X counts the study's genes in a term of `size` among `total`."""
    if hits <= max(size + study - total, 0):
        return 0.0
    if hits > size or hits > study:
        return -math.inf
    upper, log_first, (a, b, c, d) = _tail_start(hits, size, study, total, log_factorial)
    step = tail = 1.0
    while step > NEGLIGIBLE * tail:
        step *= (a * b) / (c * d)
        tail += step
        a, b, c, d = a - 1.0, b - 1.0, c + 1.0, d + 1.0
    if upper:
        return min(0.0, float(log_first) + math.log(tail))
    return math.log1p(-math.exp(log_first) * tail)


@kernel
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
    return float(_ks_tail(widest, size, others))


@kernel
def log_p_without(test: TermTest, term: int, descendants: Ints) -> float:
    """Test a term after removing the genes of some of its descendants, from the universe too."""
    # Unpacked at once: numba counts references, slowly, for each later look into the tuple.
    ranked, start, genes, _, study_size, hits, tie_end, factorials, large, in_study, removed = test
    first_large, total = len(hits) - len(large), len(factorials) - 1
    first, end, term_hits = start[term], start[term + 1], hits[term]
    for i in range(len(removed)):
        removed[i] = 0
    for place in range(len(descendants)):
        below = descendants[place]
        if below < first_large:
            set_bits(removed, genes, start[below], start[below + 1])
        else:
            for i in range(len(removed)):
                removed[i] |= large[np.uint64(below - first_large), i]
    lost = lost_hits = 0
    for i in range(len(removed)):
        lost += bit_count(removed[i])
        lost_hits += bit_count(removed[i] & in_study[i])
    if ranked:
        return _ks_log_p(genes[first:end], removed, lost, tie_end)
    return fisher_log_p(
        term_hits - lost_hits, end - first - lost, study_size - lost_hits, total - lost, factorials
    )
