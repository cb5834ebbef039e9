"""The evidence that terms have an effect, beyond the effects that their genes already have."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontosift import Floats, Ints, Universe
from ontosift_methods.bias import EFFECTS, LOWEST, STEP, Response, levels_of

# The effects that a term may have, in levels: odds ratios from 1.5 to 400.
RISES = np.array([4, 8, 12, 17, 23, 31, 42, 60], np.int32)
_TOP_LEVEL = len(EFFECTS) - 1 - int(RISES[-1])  # leaves room for any rise


class Model:
    """One view of a study: a value from 0 to 1 for each gene, and its level without any term."""

    def __init__(self, universe: Universe, values: Floats, design: Floats | None) -> None:
        self.universe, self.values = universe, values
        self.response = response = Response(values)
        self.levels = np.full(len(values), -LOWEST, np.int32)
        starts = np.arange(_TOP_LEVEL + 1)[:, None]
        # A term's gain at a rise is the sum of its genes' values times the rise, less these costs.
        self.costs: Floats = response.log_total[starts + RISES] - response.log_total[starts]
        self._responds = values > 0
        self._all_or_nothing = bool((values[self._responds] == 1).all())
        self.sums = self.sums_among(self._responds.nonzero()[0].astype(np.int32))
        self.means = self.sums / universe.term_sizes
        by_level: Iterable[tuple[int, Ints]] = [(-LOWEST, universe.term_sizes)]
        if design is not None:
            self.levels = np.minimum(levels_of(response.fit(design)), _TOP_LEVEL)
            groups = _by_level(np.arange(len(values), dtype=np.int32), self.levels)
            by_level = ((level, universe.count_by_term(genes)) for level, genes in groups)
        self.gains = self._gains(self.sums, by_level)
        self.evidence = evidence_from(self.gains)

    def sums_among(self, genes: Ints) -> Floats:
        """For each term, the sum of the values of those of these genes that it has."""
        responding = genes[self._responds.take(genes)]
        if self._all_or_nothing:  # counting is twice as quick
            return self.universe.count_by_term(responding).astype(np.float64)
        return self.universe.sum_by_term(self.values, responding)

    def direct_gains(self, terms: Ints) -> Floats:
        """The gains of these terms in the genes that are annotated to themselves."""
        direct = self.universe.direct_genes.take(terms)
        places, count = direct.owners(), len(terms)
        sums = np.bincount(places, self.values.take(direct.items), count).astype(np.float64)
        groups = _by_level(places, self.levels.take(direct.items))
        return self._gains(
            sums, ((level, np.bincount(each, minlength=count)) for level, each in groups)
        )

    def _gains(self, sums: Floats, by_level: Iterable[tuple[int, NDArray[Any]]]) -> Floats:
        """The log likelihood ratio of each rise (rows) in the genes of each term (columns).

        `by_level` has each level with the number of each term's genes at that level.
        """
        gains: Floats = (STEP * RISES)[:, None] * sums
        for level, counts in by_level:
            gains -= self.costs[level, :, None] * counts.astype(np.float64)
        return gains


class Fit:
    """The gains of some terms, kept up to date as the genes of chosen ones are raised."""

    def __init__(self, model: Model, terms: Ints) -> None:
        self._model, self._terms, self._levels = model, terms, model.levels.copy()
        self._gains = model.gains.take(terms, axis=1)

    def evidence(self) -> Floats:
        return evidence_from(self._gains)

    def take_out(self, place: int, share: float) -> None:
        """Give the genes of `terms[place]` this share of the effect that fits them best."""
        universe, costs, gains = self._model.universe, self._model.costs, self._gains[:, place]
        if gains.max() <= 0:
            return
        rise = round(share * int(RISES[gains.argmax()]))
        members = universe.term_genes.row(self._terms[place])
        levels = self._levels.take(members)
        self._levels[members] = np.minimum(levels + rise, _TOP_LEVEL)
        # Genes of one level change a term's gains alike, so they need only be counted.
        for old, genes in _by_level(members, levels):
            change = costs[min(old + rise, _TOP_LEVEL)] - costs[old]
            counts = universe.count_by_term(genes).take(self._terms).astype(np.float64)
            self._gains -= change[:, None] * counts


def _by_level(items: Ints, levels: Ints) -> Iterator[tuple[int, Ints]]:
    for level in np.bincount(levels).nonzero()[0].tolist():
        yield level, items[levels == level]


def evidence_from(gains: Floats) -> Floats:
    """The logarithm of the mean likelihood ratio over the rises: a log Bayes factor."""
    best = gains.max(axis=0)
    ratios = gains - best
    np.exp(np.maximum(ratios, -40, out=ratios), out=ratios)  # exp is slow where it underflows
    evidence: Floats = best + np.log(ratios.sum(axis=0) / len(RISES))
    return evidence
