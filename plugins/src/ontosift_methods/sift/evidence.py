"""The evidence that terms have an effect, beyond the effects that their genes already have."""

from collections.abc import Collection

import numpy as np

from ontosift import Rows, Universe, kernel
from ontosift_methods.arrays import Floats, Ints
from ontosift_methods.bias import EFFECTS, LOWEST, STEP, Response

# The effects that a term may have, in levels: odds ratios from 1.5 to 400.
RISES = np.array([4, 8, 12, 17, 23, 31, 42, 60], np.int32)
_TOP_LEVEL = len(EFFECTS) - 1 - RISES[-1]


class Model:
    """One view of a study: a value from 0 to 1 for each gene, and its level without any term."""

    def __init__(self, universe: Universe, values: Floats, covariates: Collection[Floats]) -> None:
        self.universe, self.values = universe, values
        response = Response(values)
        effects = response.fit(covariates) if covariates else np.zeros(len(values))
        self.levels: Ints = (np.rint(effects / STEP) - LOWEST).clip(0, _TOP_LEVEL).astype(np.int32)
        starts = np.arange(_TOP_LEVEL + 1)[:, None]
        # A term's gain at a rise is the sum of its genes' values times the rise, less these costs.
        self.costs: Floats = response.log_total[starts + RISES] - response.log_total[starts]
        self.sums = universe.sum_by_term(values, values.nonzero()[0])
        if covariates:
            self.gains = self.gains_of(universe.term_genes, np.arange(universe.term_count))
        else:
            self.gains = np.outer(STEP * RISES, self.sums)
            self.gains -= np.outer(self.costs[-LOWEST], universe.term_sizes)
        self.evidence = evidence_from(self.gains)

    def gains_of(self, genes: Rows, terms: Ints) -> Floats:
        """The log likelihood ratio of each rise (rows) in the genes of each term (columns)."""
        gains = np.zeros((len(terms), len(RISES)))
        _sum_gains(genes, terms.astype(np.int32), self.values, self.levels, self.costs, gains)
        return gains.T.copy()


class Fit:
    """The gains of some terms, kept up to date as the genes of chosen ones are raised."""

    def __init__(self, model: Model, terms: Ints) -> None:
        self._model, self._levels = model, model.levels.copy()
        self._gains = model.gains.take(terms, axis=1)
        self._places = np.full(model.universe.term_count, -1, np.int32)
        self._places[terms] = np.arange(len(terms))

    def evidence(self) -> Floats:
        return evidence_from(self._gains)

    def take_out(self, term: int, share: float) -> None:
        """Give a term's genes this share of the effect that fits them best."""
        model, gains = self._model, self._gains[:, self._places[term]]
        rise = round(share * RISES[gains.argmax()]) if gains.max() > 0 else 0
        genes, gene_terms = model.universe.term_genes.row(term), model.universe.gene_terms
        _raise(gene_terms, genes, rise, self._levels, model.costs, self._places, self._gains)


def evidence_from(gains: Floats) -> Floats:
    """The logarithm of the mean likelihood ratio over the rises: a log Bayes factor."""
    best = gains.max(axis=0)
    ratios = np.exp(np.maximum(gains - best, -40))  # exp is slow where it underflows
    evidence: Floats = best + np.log(ratios.sum(axis=0) / len(RISES))
    return evidence


@kernel
def _sum_gains(
    genes: Rows, terms: Ints, values: Floats, levels: Ints, costs: Floats, gains: Floats
) -> None:
    for place in range(len(terms)):
        total = 0.0
        for i in range(genes.start[terms[place]], genes.start[terms[place] + 1]):
            gene = np.uint32(genes.items[i])  # unsigned: numba then skips a check
            total += values[gene]
            level = np.uint32(levels[gene])
            for rise in range(len(RISES)):
                gains[place, rise] -= costs[level, rise]
        for rise in range(len(RISES)):
            gains[place, rise] += total * STEP * RISES[rise]


@kernel
def _raise(
    gene_terms: Rows,
    genes: Ints,
    by: int,
    levels: Ints,
    costs: Floats,
    places: Ints,
    gains: Floats,
) -> None:
    for gene in genes:
        old = levels[gene]
        new = levels[gene] = min(old + by, _TOP_LEVEL)
        for i in range(gene_terms.start[gene], gene_terms.start[gene + 1]):
            place = places[np.uint32(gene_terms.items[i])]
            if place >= 0:
                for rise in range(len(RISES)):
                    gains[rise, place] -= costs[new, rise] - costs[old, rise]
