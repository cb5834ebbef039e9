"""A study: the genes of interest within one universe."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontosift.base.arrays import Floats, Ints, Mask, read_only
from ontosift.base.rows import Rows
from ontosift.scoring.classic_tests import fisher_each, ks_each
from ontosift.scoring.corrections import Corrected, corrected
from ontosift.scoring.settings import Correction, Settings
from ontosift.scoring.universe import Universe

if TYPE_CHECKING:
    from ontosift.scoring.kernels import TermTest

ROW_COUNT = "number of rows"  # a covariate wherever some gene has several rows
_NO_TIES = read_only(np.empty(0, np.int32))


class Samples(NamedTuple):
    """The samples of a study's contrast, the first group's first, as read-only arrays."""

    names: tuple[str, ...]
    matrix: Floats | None
    """Genes by samples, as normalised logarithms, if a method of the run has `needs_matrix`.
    A gene that the matrix lacks, or that does not vary, has NaN."""
    design: Floats
    """A row for each sample. The first column is 1 in the first group; the others mark blocks."""
    scores: Floats
    """Terms by samples."""
    difference: Floats
    """For each term, the first group's score less the second's."""
    p_value: Floats
    """Of a two-sided moderated t-test."""
    p_adjusted: Floats
    differs: Mask
    """The terms that pass it in the study's direction, and so may be findings."""


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """A list of the universe's genes, a ranking of them, or both, as read-only arrays.

    What several methods need is computed once, on first use.
    """

    universe: Universe
    mask: Mask
    scores: Floats | None = None
    """Each gene's score, the lowest first, if the study is to be tested as a ranking."""
    name: str = ""
    signed: Floats | None = None
    """Whenever the input has a ranking: high in the study's direction, NaN for no score."""
    direction: Literal["", "up", "down"] = ""
    covariates: Mapping[str, Floats] = field(default_factory=dict)
    """What may bias the choice of genes, such as their length; NaN for no value."""
    has_list: bool = True
    """False for a ranking alone, whose `mask` is empty because nothing chose genes."""
    alpha: float = Settings.alpha
    correction: Correction = "bh"
    samples: Samples | None = None
    """If the run has a matrix."""

    def __post_init__(self) -> None:
        arrays: dict[str, object] = {"mask": self._per_gene(self.mask, np.bool_)}
        if self.scores is not None:
            arrays["scores"] = self._per_gene(self.scores)
            unscored = self.scores == np.inf
            arrays["signed"] = read_only(np.where(unscored, np.nan, -self.scores))
        if self.signed is not None:
            arrays["signed"] = self._per_gene(self.signed)
        covariates = {name: self._per_gene(values) for name, values in self.covariates.items()}
        vars(self).update(arrays, covariates=MappingProxyType(covariates))

    def _per_gene(self, values: NDArray[Any], dtype: type = np.float64) -> NDArray[Any]:
        # Kernels do not check their bounds.
        if values.shape != (self.universe.gene_count,):
            raise ValueError("a study needs one entry for each gene of its universe")
        return read_only(values.astype(dtype))

    def as_ranking(self) -> "Study":
        """The same study, to be tested by its ranking."""
        if self.scores is not None:
            return self
        if self.signed is None:
            raise ValueError("the study has no ranking")
        return replace(self, scores=np.where(np.isnan(self.signed), np.inf, 0.0 - self.signed))

    def significant(self, log_p: Floats) -> Mask:
        """The terms that these p-values call, at the run's `alpha` and with its `correction`.

        With `samples`, only those that also differ between them.
        """
        p_adjusted = self.corrected(log_p, self.correction).p_adjusted
        called: Mask = (p_adjusted <= self.alpha) & (log_p != 0)
        return called & self.samples.differs if self.samples else called

    def corrected(self, log_p: Floats, correction: Correction) -> Corrected:
        """A method and the engine both correct the classic p-values, so those are kept."""
        if log_p is vars(self).get("log_p") and correction == self.correction:
            return self._classic_corrected
        return corrected(log_p, correction)

    @cached_property
    def _classic_corrected(self) -> Corrected:
        return corrected(self.log_p, self.correction)

    @cached_property
    def genes(self) -> Ints:
        """The study genes' numbers, ascending."""
        return read_only(self.mask.nonzero()[0].astype(np.int32))

    @property
    def size(self) -> int:
        return len(self.genes)

    @cached_property
    def hits(self) -> Ints:
        """The number of study genes in each term."""
        u = self.universe
        if 2 * self.size > u.gene_count:  # the other genes are fewer to count
            return read_only(u.term_sizes - u.count_by_term(np.flatnonzero(~self.mask)))
        return read_only(u.count_by_term(self.genes))

    @cached_property
    def log_p(self) -> Floats:
        """Each term's classic p-value, as a natural logarithm: ks with scores, else Fisher's."""
        u = self.universe
        if self.scores is not None:
            return read_only(ks_each(self.term_ranks, self.ranks[1]))
        return read_only(
            fisher_each(self.hits, u.term_sizes, self.size, u.gene_count, u.log_factorial)
        )

    @cached_property
    def relevant(self) -> Mask:
        """The terms that graph methods visit: all with scores, else those with a study gene."""
        return read_only(self.hits > (0 if self.scores is None else -1))

    @property
    def test(self) -> "TermTest":
        """The argument of `log_p_without`, with scratch space that no other method shares."""
        return self._test._replace(removed=np.zeros_like(self._test.study_bits))

    @cached_property
    def ranks(self) -> tuple[Ints, Ints]:
        """The genes by score and, for each rank, the number of genes up to its last tie."""
        assert self.scores is not None
        order = np.argsort(self.scores, kind="stable").astype(np.int32)
        ordered = self.scores[order]
        tie_end = np.searchsorted(ordered, ordered, side="right").astype(np.int32)
        return read_only(order), read_only(tie_end)

    @cached_property
    def term_ranks(self) -> Rows:
        """Each term's genes, numbered by their rank."""
        return self.universe.places_among(self.ranks[0])

    @cached_property
    def _test(self) -> "TermTest":
        from ontosift.scoring.kernels import TermTest, bits_of_large_terms, no_bits, set_bits

        universe, ranked = self.universe, self.scores is not None
        if ranked:
            members, tie_end = self.term_ranks, self.ranks[1]
            large_terms = bits_of_large_terms(members, universe.gene_count)
        else:
            members, tie_end, large_terms = universe.term_genes, _NO_TIES, universe.large_terms
        set_bits(study_bits := no_bits(universe.gene_count), self.genes, 0, self.size)
        return TermTest(
            ranked=ranked,
            gene_start=members.start,
            genes=members.items,
            in_study=self.mask,
            study_size=self.size,
            hits=self.hits,
            tie_end=tie_end,
            log_factorial=universe.log_factorial,
            large_terms=large_terms,
            study_bits=read_only(study_bits),
            removed=study_bits,
        )

    def __repr__(self) -> str:
        return f"<Study {self.name!r}: {self.size:,} of {self.universe.gene_count:,} genes>"
