import numpy as np
from numpy.random import Generator

from ontosift import Rows, Scores, Study, Universe, bit_count, fisher_log_p, kernel
from ontosift_methods.arrays import Floats, Ints, Mask

_WORDS = 8  # genes are counted 512 at a time, as bits


class ParentChildScorer:
    def __init__(self, universe: Universe, union: bool) -> None:
        self._union = union
        every_gene = np.arange(universe.gene_count, dtype=np.int32)
        self._parent_sizes = _count_in_parents(
            universe.gene_terms, universe.parents, every_gene, union
        )

    def score(self, study: Study, rng: Generator) -> Scores:
        u = study.universe
        parent_hits = _count_in_parents(u.gene_terms, u.parents, study.genes, self._union)
        return Scores(
            log_p=_test(
                study.hits, u.term_sizes, parent_hits, self._parent_sizes, u.roots, u.log_factorial
            )
        )


@kernel
def _count_in_parents(gene_terms: Rows, parents: Rows, genes: Ints, union: bool) -> Ints:
    """How many of `genes` lie in each term's joined parents; all of them if it has no parent."""
    term_count = len(parents.start) - 1
    counts = np.zeros(term_count, np.int32)
    # An intersection is the complement of the union of the complements.
    flip = np.uint64(0) if union else ~np.uint64(0)
    joined = np.zeros(_WORDS, np.uint64)
    for first in range(0, len(genes), 64 * _WORDS):
        batch = genes[first : first + 64 * _WORDS]
        bits = np.zeros(term_count * _WORDS, np.uint64)
        for i in range(len(batch)):
            bit = np.uint64(1) << np.uint64(i & 63)
            for term in gene_terms.items[
                gene_terms.start[batch[i]] : gene_terms.start[batch[i] + 1]
            ]:
                bits[np.uint64(term * _WORDS + (i >> 6))] |= bit
        for term in range(term_count):
            if parents.start[term] == parents.start[term + 1]:
                counts[term] += len(batch)
                continue
            for parent in parents.items[parents.start[term] : parents.start[term + 1]]:
                for word in range(_WORDS):
                    joined[word] |= bits[np.uint64(parent * _WORDS + word)] ^ flip
            for word in range(_WORDS):
                counts[term] += bit_count(joined[word] ^ flip)
                joined[word] = 0
    return counts


@kernel
def _test(
    hits: Ints,
    sizes: Ints,
    parent_hits: Ints,
    parent_sizes: Ints,
    roots: Mask,
    log_factorial: Floats,
) -> Floats:
    log_p = np.zeros(len(hits))
    for t in range(len(hits)):
        if hits[t] and not roots[t]:
            log_p[t] = fisher_log_p(
                hits[t], sizes[t], parent_hits[t], parent_sizes[t], log_factorial
            )
    return log_p
