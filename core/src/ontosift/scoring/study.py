"""A study: the genes of interest within one universe."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ontosift.base.arrays import Floats, Ints, Mask, read_only
from ontosift.base.kernels.graph import count_items, transpose
from ontosift.base.rows import frozen_rows
from ontosift.scoring.kernels.stats import TermTest, fisher_each, ks_each
from ontosift.scoring.universe import Universe

_NO_TIES = np.empty(0, np.int32)


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """A mask over the universe's genes and, for the ks test, a score for each (lowest first).

    What several methods need is computed once, on first use.
    """

    universe: Universe
    mask: Mask
    scores: Floats | None = None
    name: str = ""

    def __post_init__(self) -> None:
        # Kernels do not check their bounds.
        for array in (self.mask, self.scores):
            if array is not None and array.shape != (self.universe.gene_count,):
                raise ValueError("a study needs one entry for each gene of its universe")
        object.__setattr__(self, "mask", read_only(self.mask.astype(np.bool_)))

    @cached_property
    def genes(self) -> Ints:
        """The study genes' numbers, ascending."""
        return self.mask.nonzero()[0].astype(np.int32)

    @property
    def size(self) -> int:
        return len(self.genes)

    @cached_property
    def hits(self) -> Ints:
        """The number of study genes in each term."""
        universe = self.universe
        return read_only(count_items(universe.gene_terms, self.genes, universe.term_count))

    @cached_property
    def log_p(self) -> Floats:
        """Each term's classic p-value, as a natural logarithm: ks with scores, else Fisher's."""
        if self.scores is not None:
            return read_only(ks_each(self.test))
        u = self.universe
        return read_only(
            fisher_each(self.hits, u.term_sizes, self.size, u.gene_count, u.log_factorial)
        )

    @cached_property
    def relevant(self) -> Mask:
        """The terms that graph methods visit: all with scores, else those with a study gene."""
        return read_only(self.hits > (0 if self.scores is None else -1))

    @cached_property
    def test(self) -> TermTest:
        """The argument of `log_p_without`."""
        universe = self.universe
        members, tie_end = universe.term_genes, _NO_TIES
        if self.scores is not None:
            order = np.argsort(self.scores, kind="stable").astype(np.int32)
            ordered = self.scores[order]
            tie_end = np.searchsorted(ordered, ordered, side="right").astype(np.int32)
            terms = np.arange(universe.term_count, dtype=np.int32)
            members = frozen_rows(*transpose(universe.gene_terms, order, terms, len(terms)))
        return TermTest(
            ranked=self.scores is not None,
            gene_start=members.start,
            genes=members.items,
            in_study=self.mask,
            study_size=self.size,
            hits=self.hits,
            tie_end=tie_end,
            log_factorial=universe.log_factorial,
            removed=np.zeros(universe.gene_count, np.bool_),
        )

    def __repr__(self) -> str:
        return f"<Study {self.name!r}: {self.size:,} of {self.universe.gene_count:,} genes>"
