"""How many study genes terms share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ontosift import Study
from ontosift_methods.arrays import Floats


class StudyGenes:
    """Keeps each term's study genes as bits, from its first use."""

    def __init__(self, study: Study) -> None:
        self.hits = study.hits
        self._study, self._term_genes = study, study.universe.term_genes
        self._words = study.size // 64 + 1
        self._position = np.where(study.mask, np.cumsum(study.mask), 0)  # 0 for other genes
        self._bits: dict[int, NDArray[np.uint64]] = {}

    def shared(self, terms: Sequence[int]) -> NDArray[np.int64]:
        """The count for every pair of `terms`."""
        bits = np.array([self._bits_of(term) for term in terms], np.uint64).reshape(-1, self._words)
        counts = [np.bitwise_count(bits & row).sum(axis=1) for row in bits]
        return np.array(counts, np.int64).reshape(len(terms), len(terms))

    def fingerprints(self) -> Floats:
        """A number for each term, the same for terms with the same study genes."""
        universe = self._study.universe
        marks = np.random.default_rng(0).random(universe.gene_count)
        return universe.sum_by_term(marks, self._study.genes)

    def _bits_of(self, term: int) -> NDArray[np.uint64]:
        if term not in self._bits:
            held = np.zeros(64 * self._words, np.bool_)
            held[self._position[self._term_genes.row(term)]] = True
            held[0] = False
            self._bits[term] = np.packbits(held).view(np.uint64)
        return self._bits[term]
