import numpy as np
from numpy.typing import NDArray

from ontosift import Floats, Ints, Rows, Scores, Study, Universe, bit_count, fisher_log_p, kernel

_WORDS = 4  # genes are counted 256 at a time, as bits


class Scorer:
    def __init__(self, universe: Universe, join: str) -> None:
        self._union = join == "union"
        self._parent_sizes = self._in_parents(Study(universe, np.ones(universe.gene_count, bool)))

    def score(self, study: Study, rng: object) -> Scores:
        u = study.universe
        hits = study.hits * ~u.roots  # a root has no parents to be tested among
        counts = hits, u.term_sizes, self._in_parents(study), self._parent_sizes
        return Scores(log_p=_test(counts, u.log_factorial))

    def _in_parents(self, study: Study) -> Ints:
        """For each term with a study gene, the study genes in its joined parents, or else all."""
        u, terms = study.universe, (study.hits > 0).nonzero()[0]
        counts = np.zeros(u.term_count, np.int32)
        for first in range(0, study.size, 64 * _WORDS):
            genes = study.genes[first : first + 64 * _WORDS]
            bits = np.zeros((u.term_count, _WORDS), np.uint64)
            _count(u.gene_terms, u.parents, genes, terms, self._union, bits, counts)
        return counts


@kernel
def _count(
    gene_terms: Rows,
    parents: Rows,
    genes: Ints,
    terms: NDArray[np.intp],
    union: bool,
    bits: NDArray[np.uint64],
    counts: Ints,
) -> None:
    for i in range(len(genes)):
        bit = np.uint64(1) << np.uint64(i & 63)
        for term in gene_terms.items[gene_terms.start[genes[i]] : gene_terms.start[genes[i] + 1]]:
            bits[np.uint32(term), i >> 6] |= bit
    # An intersection is the complement of the union of the complements.
    flip = np.uint64(0) if union else ~np.uint64(0)
    for term in terms:
        above = parents.items[parents.start[term] : parents.start[term + 1]]
        if not len(above):
            counts[term] += len(genes)
            continue
        a = b = c = d = np.uint64(0)
        for parent in above:
            own = bits[np.uint32(parent)]
            a, b, c, d = a | own[0] ^ flip, b | own[1] ^ flip, c | own[2] ^ flip, d | own[3] ^ flip
        for joined in (a, b, c, d):
            counts[term] += bit_count(joined ^ flip)


@kernel
def _test(counts: tuple[Ints, Ints, Ints, Ints], log_factorial: Floats) -> Floats:
    hits, sizes, parent_hits, parent_sizes = counts
    log_p = np.zeros(len(hits))
    for t in range(len(hits)):
        if hits[t]:
            log_p[t] = fisher_log_p(
                hits[t], sizes[t], parent_hits[t], parent_sizes[t], log_factorial
            )
    return log_p
